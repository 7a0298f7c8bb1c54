"""Does a study's work off the event loop, so that slow work never holds up a page."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from engine.study import PREPARING, Page, Participation, Study, Ticket

_FRESH_SECONDS = 5


class StudyWorker:
    """One thread turns pages and one runs the models, so writers hardly ever wait for a lock."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._pages, self._models = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._next: dict[Ticket, tuple[float, Page]] = {}

    async def turn(self, ticket: Ticket, action: Callable[[Participation], Page]) -> Page:
        def quickly() -> Page:
            self.study = self.study.refreshed()
            return action(Participation(self.study, ticket, may_prepare=False))

        page = await asyncio.wrap_future(self._pages.submit(quickly))
        if page is PREPARING:
            slowly = Participation(self.study, ticket).carry_on
            page = await asyncio.wrap_future(self._models.submit(slowly))
        return page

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
        self._pages.shutdown()
        self._models.shutdown(cancel_futures=True)
