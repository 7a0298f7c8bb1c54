"""Keeps every call to the engine off the screen's thread."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import Future
from contextlib import asynccontextmanager
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from textual.app import App
from textual.worker import Worker

from engine.application.wording import clean_lines
from store.errors import DataError, WhydishError

T = TypeVar("T")

_JOBS = "jobs"  # the group of the workers that deliver results
_AT_ONCE_SECONDS = 0.05


class Lane:
    """This is one thread that works in order. Unlike an executor's, it never holds up quitting."""

    def __init__(self, name: str, on_close: Callable[[], None]) -> None:
        self._queue: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._on_close = on_close
        threading.Thread(target=self._serve, name=name, daemon=True).start()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._queue.put((work, future))
        return future

    def close(self) -> None:
        self._queue.put(None)

    def _serve(self) -> None:
        for work, future in iter(self._queue.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)
        self._on_close()


class Lanes:
    """Each job's result goes to `then` on the screen's thread, and its failure to a message.

    Searching never queues behind training, and neither waits for another process's lock.
    """

    def __init__(self, app: App[Any], on_close: Callable[[], None]) -> None:
        self._app = app
        self._lanes = {
            name: Lane(name, on_close) for name in ("read", "model", "write", "spare", "web")
        }
        self._latest: dict[object, Future[Any]] = {}
        self._unreported: list[Future[Any]] = []
        self.warn: Callable[[str], None] = partial(app.notify, markup=False)  # replaceable
        self._last_fault = ""
        self.running = self.preparing = 0

    def read(self, topic: object, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """A newer job on the same topic replaces this one."""
        self._replace(topic, self._lanes["read"].submit(work), then)

    def compute(self, topic: object, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """A read that needs the model, and so may have to train it first."""
        self._replace(topic, self._lanes["model"].submit(work), then)

    def fetch(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """A download, which holds up no read, list or write."""
        self._await(self._lanes["spare"].submit(work), then, lambda: True)

    def read_web(self, topic: object, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """A read that waits for a site, which neither a search nor a download queues behind."""
        self._replace(topic, self._lanes["web"].submit(work), then)

    async def prepare(self, work: Callable[[], object]) -> None:
        """Work that only makes later jobs quicker. If it fails, so will they, and say why."""
        self.preparing += 1
        try:
            await _settled(self._lanes["spare"].submit(work))
        finally:
            self.preparing -= 1

    def write(self, work: Callable[[], T], then: Callable[[T], object]) -> Future[T]:
        """Writes are made in the order given, even if the app has quit by then."""
        future = self._lanes["write"].submit(work)
        self._unreported.append(future)
        if self._app.is_running:
            self._await(future, then, lambda: True)
        return future

    def complain(self, error: Exception) -> None:
        if isinstance(error, WhydishError) and not isinstance(error, DataError):
            self.warn(message_of(error))
            return
        if message_of(error) == self._last_fault:
            self._app.clear_notifications()  # or each key of a search would add another
        self._last_fault = message_of(error)
        self._app.notify(self._last_fault, severity="error", timeout=12, markup=False)

    async def idle(self) -> None:
        """Wait until the reads that were asked for so far are done."""
        for future in list(self._latest.values()):
            await _settled(future)

    @asynccontextmanager
    async def in_one_frame(self) -> AsyncIterator[None]:
        """Draw the block's changes together with the results of its jobs, if those come at once.

        Drawing what they are about to replace would flicker, and would slow them down.
        """
        before = set(self._app.workers)
        with self._app.batch_update():
            yield
            started = (each for each in set(self._app.workers) - before if each.group == _JOBS)
            done = asyncio.gather(*(each.wait() for each in started), return_exceptions=True)
            await asyncio.wait([done], timeout=_AT_ONCE_SECONDS)
        self._app.screen.refresh()  # Textual does not wake the screen when a batch ends.

    def drop(self, topic: object) -> None:
        if earlier := self._latest.pop(topic, None):
            earlier.cancel()

    @property
    def writing(self) -> bool:
        return any(not future.done() for future in self._unreported)

    def finish(self) -> list[str]:
        """Wait for the remaining writes, and give the messages of those that failed."""
        for topic in list(self._latest):
            self.drop(topic)
        for lane in self._lanes.values():
            lane.close()
        errors = (future.exception() for future in self._unreported)
        return [message_of(error) for error in errors if error]

    def _replace(self, topic: object, future: Future[T], then: Callable[[T], object]) -> None:
        self.drop(topic)
        self._latest[topic] = future
        self._await(future, then, lambda: self._latest.get(topic) is future)

    def _await(
        self, future: Future[T], then: Callable[[T], object], wanted: Callable[[], bool]
    ) -> None:
        async def deliver() -> None:
            await _settled(future)
            self.running -= 1
            if not self._app.is_running:
                return
            if future in self._unreported:
                self._unreported.remove(future)
            if wanted():
                try:
                    then(future.result())
                except Exception as error:
                    self.complain(error)

        self.running += 1
        self._start(deliver)

    def _start(self, waiting: Callable[[], Coroutine[Any, Any, None]]) -> Worker[None]:
        return self._app.run_worker(waiting, group=_JOBS)


async def _settled(future: Future[Any]) -> None:
    """Cancelling this, as quitting does, leaves the job itself alone."""
    waited = asyncio.wrap_future(future)
    waited.add_done_callback(lambda _: waited.cancelled() or waited.exception())
    await asyncio.wait([waited])


def message_of(error: BaseException) -> str:
    if isinstance(error, WhydishError):
        return clean_lines(str(error))
    return clean_lines(f"That did not work. {type(error).__name__}: {error}")
