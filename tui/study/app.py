"""Takes one participant through a study. There is nothing else in it for them to reach."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.driver import Driver
from textual.widgets import ProgressBar, Static

from engine.study.pages import Page
from engine.study.participation import Participation
from engine.study.script import TASTE
from store.errors import UsageError, WhydishError
from tui.study.leaving import Leaving, LeavingScreen
from tui.study.sheet import Reading, Sheet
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

    def __init__(self, visit: Participation, driver: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver)
        self.register_theme(DARK)
        self.theme = DARK.name
        self._visit = visit
        self._busy = self._models_wanted = False
        self.sheet: Sheet | None = None

    def compose(self) -> ComposeResult:
        study = self._visit.study
        title = study.protocol.title + " (preview)" * study.cohort.simulated
        with Vertical(id="column"), Horizontal(id="top"):
            yield Static(Content(title), id="title")
            yield Static(id="number")
            yield ProgressBar(1, show_eta=False, show_percentage=False)

    def on_mount(self) -> None:
        self._turn(self._visit.begin)

    def action_answer(self) -> None:
        if self.sheet and self.sheet.reply is not None and not self._busy:
            self._turn(partial(self._visit.answer, *self.sheet.reply.reply))

    def action_read(self, direction: int) -> None:
        for reading in self.screen.query(Reading):
            lines = max(reading.size.height - 1, 1)
            reading.scroll_relative(y=direction * lines, animate=False)

    def action_leave(self) -> None:
        if self.sheet and self.sheet.page.can_withdraw and not self._busy:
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
        number = self.screen_stack[0].query_one("#number", Static)
        slow = self.set_timer(_SLOW_SECONDS, lambda: number.update("One moment…"))
        try:
            page = await asyncio.to_thread(work)
            slow.stop()
            await self._show(page)
        except UsageError as error:
            assert self.sheet is not None
            self.sheet.complain(str(error))
        except WhydishError as error:
            self.exit(error)
        finally:
            slow.stop()
        if self.sheet:
            number.update(f"Question {self.sheet.page.number}" if self.sheet.page.number else "")
        self._busy = False

    async def _show(self, page: Page) -> None:
        screen, sheet = self.screen_stack[0], Sheet(page)
        with self.batch_update():
            await screen.query(Sheet).remove()
            await screen.query_one("#column").mount(sheet)
            screen.query_one(ProgressBar).update(progress=page.progress)
            sheet.take_focus()
        self.sheet = sheet
        if page.question is TASTE and not self._models_wanted:
            self._models_wanted = True
            # Should it fail, so will the step that needs the models, which then says why.
            self.run_worker(self._visit.load_models, thread=True, exit_on_error=False)
