"""Long work is shared among cores. Results keep their order, and no worker outlives its parent."""

import gc
import os
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, nullcontext, redirect_stderr, suppress
from functools import cached_property
from itertools import chain
from typing import Any, Generic, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

SECONDS_WORTH_PROCESSES = 0.5
_MOST_WORKERS = 4  # One process cannot feed more.
_QUEUED_FOR_EACH = 3
_MOST_WAITING = 16  # Memory then stays the same, however slowly results are taken.


def _start_worker(parent_id: int, gc_threshold: tuple[int, int, int], _generation: int = 0) -> None:
    def end_with_parent() -> None:
        # If the parent is killed, a worker would wait for ever to hand over its result.
        # Windows gives an orphan no new parent, so os.getppid() would not show it.
        import psutil

        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.set_threshold(*gc_threshold)


@contextmanager
def without_collecting() -> Iterator[None]:
    """Pause the garbage collector, which would walk a whole catalog as it loads, for nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def in_parallel(
    calls: Iterable[Any], workers: int = -1, *, share_arrays: bool = False, fresh: bool = False
) -> Iterator[Iterator[Any]]:
    """Give the results of joblib's `delayed` calls. They start at once, and end with the block.

    Shared arrays reach the workers once, and read-only. Others are copied for every call.
    `fresh` starts new workers, since those that joblib kept may hold a module's older code.
    """
    from joblib import Parallel

    results = Parallel(
        workers,
        return_as="generator",
        batch_size=1,
        max_nbytes="64K" if share_arrays else None,
        initializer=_start_worker,
        initargs=(os.getpid(), gc.get_threshold(), time.time_ns() if fresh else 0),
    )(calls)
    try:
        yield chain(results)  # Unwrapped, a caller's `yield from` would close it.
    finally:
        with warnings.catch_warnings(action="ignore"):  # It warns of calls that were cancelled.
            results.close()


class Jobs(Generic[Task, Result]):
    """A stream of tasks is shared with other cores once it proves long.

    `here` does a task in this process, and `there`, which must pickle, the same in another. A
    `backlog` of so many tasks keeps the workers busy while this process turns to something else.
    """

    def __init__(
        self, here: Callable[[Task], Result], there: Callable[[Task], Result], backlog: int = 0
    ) -> None:
        self._here, self._there, self._backlog = here, there, backlog
        self._waiting: deque[tuple[Future[Result], Task]] = deque()
        self._seconds_here = 0.0
        self._pool: Any = None

    def map(self, tasks: Iterable[Task]) -> Iterator[Result]:
        with closing(self):
            for task in tasks:
                yield from self.add(task)
            yield from self.rest()

    def add(self, task: Task) -> list[Result]:
        """Start a task, and give the results that are ready by now."""
        waiting, ready, most = self._waiting, [], _MOST_WAITING + 2 * self._backlog
        waiting.append((self._handed_over(task) or self._done_here(task), task))
        while waiting and (len(waiting) > most or waiting[0][0].done()):
            ready.append(waiting.popleft()[0].result())
        return ready

    def rest(self) -> Iterator[Result]:
        """This process works from the end of what is queued, until it meets the workers."""
        waiting = self._waiting
        for place in reversed(range(len(waiting))):
            future, task = waiting[place]
            if future.cancel():
                waiting[place] = self._done_here(task), task
        while waiting:
            yield waiting.popleft()[0].result()

    def close(self) -> None:
        if self._pool:
            # With `kill_workers`, loky prints a KeyError if a task is still in its queue.
            for future, _ in self._waiting:
                future.cancel()
            self._pool.shutdown()
            self._pool = None

    @cached_property
    def _workers(self) -> int:
        from joblib import cpu_count

        return min(int(cpu_count()) - 1, _MOST_WORKERS)  # This process keeps one core busy.

    def _handed_over(self, task: Task) -> Future[Result] | None:
        """Give the task to a worker, unless the work is still short or the workers are busy."""
        if self._seconds_here < SECONDS_WORTH_PROCESSES:
            return None
        from joblib.externals.loky import ProcessPoolExecutor

        workers = self._workers
        queued = sum(not future.done() for future, _ in self._waiting)
        if not workers or queued >= _QUEUED_FOR_EACH * workers + self._backlog:
            return None
        # New processes inherit standard error, and the TUI's stand-in for it is no file.
        with nullcontext() if self._pool else redirect_stderr(sys.__stderr__):
            # Not the shared pool, which joblib could no longer use for a build.
            self._pool = self._pool or ProcessPoolExecutor(
                workers, initializer=_start_worker, initargs=[os.getpid(), gc.get_threshold()]
            )
            future: Future[Result] = self._pool.submit(self._there, task)
        return future

    def _done_here(self, task: Task) -> Future[Result]:
        future: Future[Result] = Future()
        started = time.thread_time()
        future.set_result(self._here(task))
        self._seconds_here += time.thread_time() - started
        return future
