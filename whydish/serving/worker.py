"""Does a study's work off the event loop, so that slow work never holds up a page."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue

from engine.study import PREPARING, Page, Participation, Study, Ticket, turn_together

_FRESH_SECONDS = 5


class StudyWorker:
    """One thread runs the models, and one does all the writing, for whoever is waiting by then."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._writer, self._models = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._waiting: SimpleQueue[tuple[Callable[[], Page], Future[Page]]] = SimpleQueue()
        self._next: dict[Ticket, tuple[float, Page]] = {}

    async def turn(self, ticket: Ticket, action: Callable[[Participation], Page]) -> Page:
        self.study = self.study.refreshed()
        visit = Participation(self.study, ticket, may_prepare=False)
        page = await self._write(partial(action, visit))
        while page is PREPARING:
            prepared = await asyncio.wrap_future(self._models.submit(visit.prepare))
            page = await self._write(partial(visit.carry_on, prepared))
        return page

    async def glance(self, ticket: Ticket) -> Page:
        """It only reads, so it works even while nothing can be saved."""
        return await asyncio.to_thread(Participation(self.study, ticket).glance)

    async def withdraw(self, ticket: Ticket) -> Page:
        self._next.pop(ticket, None)
        return await asyncio.to_thread(Participation(self.study, ticket).withdraw)

    def keep(self, ticket: Ticket, page: Page) -> None:
        """Hold the page that follows an answer, which the browser is about to ask for."""
        self._next[ticket] = time.monotonic() + _FRESH_SECONDS, page

    async def current(self, ticket: Ticket) -> Page:
        until, page = self._next.pop(ticket, (0, PREPARING))
        return page if time.monotonic() < until else await self.turn(ticket, Participation.begin)

    async def tidy(self) -> None:
        """Finish any erasure that a reader held up, and forget pages that nobody came for."""
        self._next = {key: kept for key, kept in self._next.items() if kept[0] > time.monotonic()}
        await asyncio.to_thread(self.study.finish_erasing)

    def close(self) -> None:
        self._writer.shutdown()
        self._models.shutdown(cancel_futures=True)

    async def _write(self, turn: Callable[[], Page]) -> Page:
        done: Future[Page] = Future()
        done.set_running_or_notify_cancel()  # An answer is saved even if its browser has gone.
        self._waiting.put((turn, done))
        self._writer.submit(self._write_all)
        return await asyncio.wrap_future(done)

    def _write_all(self) -> None:
        batch = [self._waiting.get() for _ in range(self._waiting.qsize())]
        results = turn_together(self.study, [turn for turn, _ in batch]) if batch else []
        for (_, done), result in zip(batch, results, strict=True):
            done.set_exception(result) if isinstance(result, Exception) else done.set_result(result)
