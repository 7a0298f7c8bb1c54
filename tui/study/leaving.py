"""Asks someone who wants to stop whether to keep their answers."""

from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Static

Leaving = Literal["pause", "withdraw"]


class LeavingScreen(ModalScreen[Leaving | None]):
    AUTO_FOCUS = "#stay"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "dismiss"),
        ("up", "app.focus_previous"),
        ("down", "app.focus_next"),
    ]

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(
                "Your answers so far are saved. If you withdraw, they are erased for good, and "
                "you cannot take part again."
            )
            yield Button("Go back", id="stay", action="screen.dismiss")
            yield Button("Close, and keep my answers", id="pause", action="screen.dismiss('pause')")
            yield Button(
                "Withdraw, and erase my answers",
                "error",
                id="withdraw",
                action="screen.dismiss('withdraw')",
            )
