"""Takes one participant through a study. There is nothing else in it for them to reach."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import ProgressBar, Static

from engine.study import Page, Participation
from store.errors import UsageError, WhydishError
from tui.study.leaving import Leaving, LeavingScreen
from tui.study.sheet import ReadingArea, Sheet
from tui.themes import DARK

_SLOW_SECONDS = 0.4


class StudyApp(App[WhydishError]):
    """It exits with an error if an answer could not be saved."""

    CSS_PATH = "study.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "leave"),
        ("pageup", "read(-1)"),
        ("pagedown", "read(1)"),
    ]

    def __init__(self, visit: Participation) -> None:
        super().__init__()
        self.register_theme(DARK)
        self.theme = DARK.name
        self._visit, self._busy = visit, False
        self._heading, self._number = Static(id="title"), Static(id="number")
        self._bar = ProgressBar(1, show_eta=False, show_percentage=False)
        self.sheet = Sheet()

    def compose(self) -> ComposeResult:
        top = Horizontal(self._heading, self._number, self._bar, id="top")
        yield Vertical(top, self.sheet, id="column")

    def on_mount(self) -> None:
        study = self._visit.study
        self._heading.update(Content(study.protocol.title + " (preview)" * study.cohort.simulated))
        self._turn(self._visit.begin)
        # Should this fail, so will the step that needs the models, which then says why.
        warm_up = partial(self.run_worker, study.warm_up, thread=True, exit_on_error=False)
        self.set_timer(_SLOW_SECONDS, warm_up)

    def action_answer(self) -> None:
        if self.sheet.reply is not None and not self._busy:
            self._turn(partial(self._visit.answer, *self.sheet.reply.reply))

    def action_read(self, direction: int) -> None:
        for reading in self.screen.query(ReadingArea):
            lines = max(reading.size.height - 1, 1)
            reading.scroll_relative(y=direction * lines, animate=False)

    def action_leave(self) -> None:
        if self.sheet.page and self.sheet.page.can_withdraw and not self._busy:
            self.push_screen(LeavingScreen(), self._leave)

    def _leave(self, how: Leaving | None) -> None:
        if how == "withdraw":
            self._turn(self._visit.withdraw)
        elif how == "pause":
            self.exit()

    def _turn(self, work: Callable[[], Page]) -> None:
        self._busy = True
        self.run_worker(self._show_after(work))

    async def _show_after(self, work: Callable[[], Page]) -> None:
        turning = asyncio.ensure_future(asyncio.to_thread(work))
        await asyncio.wait([turning], timeout=_SLOW_SECONDS)
        if not turning.done():
            self._number.update("One moment…", layout=False)
        try:
            page = await turning
            with self.batch_update():
                await self.sheet.show(page)
                self._bar.update(progress=page.progress)
        except UsageError as error:
            self.sheet.complain(str(error))
        except WhydishError as error:
            self.exit(error)
        if shown := self.sheet.page:
            self._number.update(f"Question {shown.number}" if shown.number else "", layout=False)
        self._busy = False
