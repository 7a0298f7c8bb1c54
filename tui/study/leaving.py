"""Asks someone who wants to stop whether to keep their answers."""

from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from engine.study import WITHDRAWAL_WARNING
from tui.study.replies import SingleClickButton

Leaving = Literal["pause", "withdraw"]

_CONFIRMATION = "withdraw"


class LeavingScreen(ModalScreen[Leaving | None]):
    """Withdrawing takes a typed word, which no repeated click or key can supply."""

    AUTO_FOCUS = "#stay"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "dismiss"),
        ("up", "app.focus_previous"),
        ("down", "app.focus_next"),
    ]

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(f"Your answers so far are saved. {WITHDRAWAL_WARNING}")
            yield SingleClickButton("Go back", id="stay", action="screen.dismiss")
            yield SingleClickButton(
                "Close, and keep my answers", id="pause", action="screen.dismiss('pause')"
            )
            yield SingleClickButton(
                "Withdraw, and erase my answers", "error", id="withdraw", action="screen.confirm"
            )
            with Vertical(id="confirming"):
                yield Static(f"To erase them, type {_CONFIRMATION} and press Enter.")
                yield Input()

    def action_confirm(self) -> None:
        self.query_one("#withdraw").display = False
        self.query_one("#confirming").display = True
        self.query_one(Input).focus()

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if submitted.value.strip().casefold() == _CONFIRMATION:
            self.dismiss("withdraw")
