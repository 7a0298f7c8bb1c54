"""Diets, allergies and dislikes. Each edit is reported as it is made."""

from collections.abc import Callable, Collection, Sequence
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.strip import Strip
from textual.widgets import Input, SelectionList

from engine.application.views import ALLERGENS, DIETS, Profile
from tui.widgets.paging import PatientPaging
from tui.widgets.text import run_nearest

Save = Callable[[Callable[[Profile], Profile]], None]


class TickList(SelectionList[str], PatientPaging):
    BINDINGS: ClassVar = [
        Binding("space", "select", "Tick"),
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
    ]

    def __init__(
        self, title: str, choices: Sequence[str], label: Callable[[str], str] = str
    ) -> None:
        super().__init__(*((Content(label(choice)), choice) for choice in choices))
        self.border_title, self._choices = title, choices

    def show(self, ticked: Collection[str]) -> None:
        self.deselect_all()
        for choice in self._choices:
            if choice in ticked:
                self.select(choice)

    def ticked(self, choice: str, is_ticked: bool) -> None:
        """A subclass may act on each tick as it is made."""

    def action_select(self) -> None:
        """Textual ticks by a message, and by then quick keys have moved on to another box."""
        if self.highlighted is None:
            return
        choice = self.get_option_at_index(self.highlighted).value
        self.ticked(choice, choice in self.toggle(choice).selected)

    def render_line(self, y: int) -> Strip:
        """Textual draws an X in every box, and tells the ticked ones by colour alone."""
        line, place = list(super().render_line(y)), y + self.scroll_offset.y
        if place < self.option_count:
            box = "[x]" if self.get_option_at_index(place).value in self.selected else "[ ]"
            line[:3] = [line[3]._replace(text=box)]
        return Strip(line)


class Ticks(TickList):
    """It shows one field of a profile, and saves each tick at once."""

    def __init__(self, field: str, title: str, choices: Sequence[str], save: Save) -> None:
        super().__init__(title, choices)
        self._field, self._save = field, save

    def ticked(self, choice: str, is_ticked: bool) -> None:
        def edit(profile: Profile) -> Profile:
            others = [each for each in getattr(profile, self._field) if each != choice]
            return replace(profile, **{self._field: (*others, *[choice] * is_ticked)})

        self._save(edit)


class ProfileForm(Container):
    def __init__(self, save: Save) -> None:
        super().__init__()
        self._save = save
        self._diets = Ticks("diets", "Diet", DIETS, save)
        self._allergens = Ticks("allergens", "Allergies", ALLERGENS, save)
        self._dislikes = Input(placeholder="with commas between them", select_on_focus=False)
        self._dislikes.border_title = "Other foods to leave out"
        self._typed = ""

    def compose(self) -> ComposeResult:
        yield self._diets
        yield self._allergens
        yield self._dislikes

    def show(self, profile: Profile) -> None:
        self._diets.show(profile.diets)
        self._allergens.show(profile.allergens)
        if self._dislikes.value == self._typed:
            self._dislikes.value = self._typed = ", ".join(profile.dislikes)

    def on_input_submitted(self) -> None:
        run_nearest(self, "next_box(1)")

    def on_input_blurred(self) -> None:
        self._save_dislikes()

    def on_unmount(self) -> None:
        self._save_dislikes()

    def _save_dislikes(self) -> None:
        if self._dislikes.value != self._typed:
            shown, self._typed = _foods(self._typed), self._dislikes.value
            typed = _foods(self._typed)

            def edit(profile: Profile) -> Profile:
                """A food that was saved elsewhere meanwhile was never in the box, so it stays."""
                unseen = (food for food in profile.dislikes if food not in shown)
                return replace(profile, dislikes=(*typed, *unseen))

            self._save(edit)


def _foods(text: str) -> list[str]:
    return [food.strip() for food in text.split(",")]
