"""This module holds the ways to answer a question.

Nothing is chosen to begin with, so a key that is pressed twice cannot answer the next one too.
"""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Button, Input

from tui.study.keys import Typing
from tui.widgets.paging import PatientPaging

# The page keys belong to the text above the question.
_READING = [Binding("pageup", "app.read(-1)"), Binding("pagedown", "app.read(1)")]


class SingleClickButton(Button):
    """The second half of a double click was meant for whatever stood here before."""

    def on_click(self, click: events.Click) -> None:
        if click.chain > 1:
            click.stop().prevent_default()


class MarkedOptions(PatientPaging):
    """Marks say what is chosen, so that it does not depend on seeing colours."""

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._labels: Sequence[str] = ()

    def ask(self, labels: Sequence[str]) -> None:
        same, self._labels, self.highlighted = labels == self._labels, labels, None
        if same:
            self._mark_again()
            self.scroll_to(y=0, animate=False, immediate=True)
        else:
            self.set_options(self._line(at) for at in range(len(labels)))

    def _mark(self, at: int) -> str:
        raise NotImplementedError

    def _line(self, at: int) -> Content:
        return Content(f"{self._mark(at)} {self._labels[at]}")

    def _mark_again(self) -> None:
        for at, option in enumerate(self.options):
            if option.prompt != (line := self._line(at)):
                self.replace_option_prompt_at_index(at, line)


class OneOf(MarkedOptions):
    """Whichever is highlighted is the answer. A click only chooses, so a slip can be put right."""

    KEYS = "Choose with its key, ↑ ↓ or a click, then press Enter."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "app.answer"), *_READING]

    def ask(self, labels: Sequence[str]) -> None:
        self._typing = Typing(labels)
        super().ask(labels)

    @property
    def reply(self) -> tuple[list[int], str]:
        return [] if self.highlighted is None else [self.highlighted], ""

    def on_key(self, event: events.Key) -> None:
        if event.character and (event.character.isalnum() or event.character == "-"):
            self.highlighted = self._typing.place_after(event.character)
            self._mark_again()

    def unchoose(self) -> None:
        self.highlighted = None
        self._mark_again()

    def on_option_list_option_highlighted(self) -> None:
        self._mark_again()

    def _mark(self, at: int) -> str:
        return f"{self._typing.keys[at]:>2} {'●' if at == self.highlighted else '○'}"


class AnyOf(MarkedOptions):
    """Enter ticks, and never moves on, so that no allergy is lost by a slip."""

    KEYS = "Tick with ↑ ↓ and Enter, or a click. Then press N, or click Next."
    BINDINGS: ClassVar[list[BindingType]] = [("space", "select"), ("n,N", "app.answer"), *_READING]

    _ticked: frozenset[int] = frozenset()

    def ask(self, labels: Sequence[str]) -> None:
        self._ticked = frozenset()
        super().ask(labels)

    @property
    def reply(self) -> tuple[list[int], str]:
        return sorted(self._ticked), ""

    def action_select(self) -> None:
        if self.highlighted is not None:
            self._ticked ^= {self.highlighted}
            self._mark_again()

    def _mark(self, at: int) -> str:
        return " [x]" if at in self._ticked else " [ ]"


class Words(Input):
    """The choices below it are the way to give no answer, or the dishes of a conversation."""

    KEYS = "Type an answer, or press ↓ to give none. Then press Enter."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "app.answer"),
        Binding("down", "choose(1)"),
        Binding("up", "choose(-1)"),
        *_READING,
    ]

    def __init__(self, choices: OneOf) -> None:
        super().__init__(select_on_focus=False)
        self._choices = choices

    def ask(self, labels: Sequence[str]) -> None:
        self._choices.ask(labels)
        self._choices.display = bool(labels)

    @property
    def reply(self) -> tuple[list[int], str]:
        return self._choices.reply[0], self.value

    def action_choose(self, direction: int) -> None:
        if (count := self._choices.option_count) and not self.value.strip():
            at = self._choices.highlighted
            self._choices.highlighted = 0 if at is None else (at + direction) % count

    def on_input_changed(self) -> None:
        if self.value:
            self._choices.unchoose()

    def _on_paste(self, paste: events.Paste) -> None:
        """Textual would keep only the first line."""
        self.replace(" ".join(paste.text.splitlines()), *self.selection)
        paste.stop().prevent_default()


Reply = OneOf | AnyOf | Words
