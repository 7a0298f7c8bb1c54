"""This module holds the TUI's application: who is using it, and how it looks."""

import gc
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from engine.application import Application
from engine.application.session import Session
from engine.application.views import ME
from tui.dialogs import Chooser, Prompt
from tui.jobs import Lanes
from tui.main_screen import MainScreen
from tui.photos import ask_the_terminal
from tui.themes import DARK, LIGHT, TERMINAL, TITLES


class WhydishApp(App[None]):
    """After it has run, call `jobs.finish()`, which waits for the last changes to be saved."""

    TITLE = "whydish"
    CSS_PATH = Path(__file__).with_name("whydish.tcss")
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, application: Application, user: str | None = None, *others: str) -> None:
        """`others` eat with the user, in place of the usual table."""
        # With its own colours, Textual would answer NO_COLOR in shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        # Drawing makes so many objects that a full collection would stall one key in five.
        gc.set_threshold(10_000, 5, 200)
        # Beside long work, each row that a search reads would wait for the default 5 ms.
        sys.setswitchinterval(0.0002)
        self.VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]
        self.application = application
        self.jobs = Lanes(self, on_close=application.close)
        self._session, self._newcomer = self._seat(user or ME)
        if others:
            self._session.seat([self._session.user, *others])
        # Asking the terminal takes a moment, which a cookbook without photos is spared.
        if not self.no_color and application.cookbook.has_photos():
            ask_the_terminal()
            self.add_class("-photos", update=False)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        theme = TERMINAL if self.no_color else application.preference("theme")
        self.theme = theme if theme in self.available_themes else DARK.name

    def on_mount(self) -> None:
        self.push_screen(MainScreen(self._session, self.jobs, self._newcomer))

    async def on_event(self, event: events.Event) -> None:
        """A text box would take a pasted recipe for itself, and keep only its first line."""
        is_pasted = isinstance(event, events.Paste) and not event.is_forwarded
        screen = self.screen if is_pasted else None
        if not (
            isinstance(screen, MainScreen) and screen.takes_as_recipe(getattr(event, "text", ""))
        ):
            await super().on_event(event)

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        """A key that fails gives a message, where Textual would close the app."""
        try:
            return await super().run_action(*arguments, **options)
        except Exception as error:
            self.jobs.complain(error)
            return True

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return ()

    def action_choose_person(self) -> None:
        def chosen(user: str | None) -> None:
            if user:
                self._become(user)
            else:
                self.push_screen(Prompt("Someone new", "What is their name?", self._become))

        choices: dict[str | None, str] = {
            n: n for n in [*self.application.people.names(), self._session.user]
        }
        self.push_screen(
            Chooser("Who is cooking?", choices | {None: "Someone new…"}, chosen, self._session.user)
        )

    def _become(self, user: str) -> None:
        def switch(seated: tuple[Session, bool]) -> None:
            self._session, self._newcomer = seated
            self.switch_screen(MainScreen(self._session, self.jobs, self._newcomer))

        if user != self._session.user:
            self.jobs.write(lambda: self._seat(user), switch)

    def _seat(self, user: str) -> tuple[Session, bool]:
        """Start a person's session, and tell whether this is their first visit."""
        session = Session(self.application, user, may_add=True)
        newcomer = not self.application.people.is_known(session.user)
        if newcomer and session.user != ME:
            session.register()
        session.seat(session.usual_table())
        return session, newcomer

    def action_change_theme(self) -> None:
        def chosen(theme: str) -> None:
            self.theme = theme
            self.jobs.write(lambda: self.application.remember("theme", theme), lambda _: None)

        if self.no_color:
            self.jobs.warn("NO_COLOR is set, so there are no themes to choose from.")
            return
        others = {name: name for name in sorted(self.available_themes) if name not in TITLES}
        self.push_screen(Chooser("Theme", TITLES | others, chosen, self.theme))
