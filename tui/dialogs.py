"""Small questions in a box: one of several choices, or a line of text. Escape declines."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import SuggestFromList
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from engine.application.wording import clean_text
from tui.widgets.paging import PatientPaging

T = TypeVar("T")


class Options(PatientPaging):
    BINDINGS: ClassVar = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
        Binding("g", "first", show=False),
        Binding("G", "last", show=False),
    ]

    def fill(self, options: Iterable[Option]) -> None:
        """The cursor keeps its place."""
        place = self.highlighted or 0
        self.set_options(options)
        self.highlighted = None if self.options[0].disabled else place


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar = [Binding("escape", "dismiss", "Cancel")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self.box = Vertical(classes="box")
        self.box.border_title = Content(title)
        self.box.border_subtitle = "Esc closes"

    def on_click(self, event: events.Click) -> None:
        if self.is_active and not self.box.region.contains_point(event.screen_offset):
            self.dismiss()


class Chooser(Dialog, Generic[T]):
    def __init__(
        self,
        title: str,
        choices: Mapping[T, str] | Mapping[T, Content],
        then: Callable[[T], object],
        current: object = None,
    ) -> None:
        super().__init__(title)
        self._choices, self._then, self._current = choices, then, current

    def compose(self) -> ComposeResult:
        values = list(self._choices)
        menu = Options(*(Content.assemble(label) for label in self._choices.values()), compact=True)
        menu.highlighted = next((n for n, v in enumerate(values) if v == self._current), 0)
        with self.box:
            yield menu

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss()
            self._then(list(self._choices)[event.option_index])


class Prompt(Dialog):
    def __init__(
        self,
        title: str,
        question: str,
        then: Callable[[str], object],
        value: str = "",
        completions: Sequence[str] = (),
    ) -> None:
        super().__init__(title)
        self._question, self._then = question, then
        self._input = Input(value, suggester=SuggestFromList(completions, case_sensitive=False))

    def compose(self) -> ComposeResult:
        with self.box:
            yield Static(Content(self._question))
            yield self._input

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.is_active and (answer := clean_text(event.value)):
            self.dismiss()
            self._then(answer)
