"""This module holds the dialogs for substitutes and for adapting a recipe."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.application.views import Adaptation, Card, Change
from tui.dialogs import Chooser, Dialog, Prompt
from tui.drawing.layout import MUTED, Lines, stacked, wrapped
from tui.visit import Visit
from tui.widgets.text import Scroller, Text

_USUAL_CHANGES = (
    "healthier", "less salt", "less sugar", "less fat", "milder",
    "vegetarian", "vegan", "gluten-free", "dairy-free",
)  # fmt: skip
_OWN_WORDS = "own words"


class Findings(Dialog):
    """It shows an answer, which Enter may save."""

    DEFAULT_CSS = "Findings Scroller { height: auto; max-height: 100%; }"
    BINDINGS: ClassVar = [Binding("enter", "accept", show=False)]

    def __init__(self, title: str, text: str, save: Callable[[], object] | None = None) -> None:
        super().__init__(title)
        self._text, self._save = text, save
        if save:
            self.box.border_subtitle = "Enter saves it as your own recipe · Esc closes"

    def compose(self) -> ComposeResult:
        text = Text()
        text.draw(partial(_answer_lines, self._text))
        with self.box, Scroller():
            yield text

    def action_accept(self) -> None:
        if self.is_active:
            self.dismiss()
            if self._save:
                self._save()


def _answer_lines(text: str, width: int) -> Lines:
    """Each item of a list gets a bullet, and its note is dimmed."""
    blocks: list[Lines] = [[]]
    for line in text.splitlines():
        if line.startswith("- "):
            item, stop, note = line.removeprefix("- ").partition(". ")
            content = Content.assemble(item, stop, (note, MUTED))
            blocks[-1] += wrapped(content, width, bullet=Content.styled("• ", MUTED))
        else:
            blocks.append(wrapped(line, width, "bold" * (blocks == [[]])))
    return stacked(*blocks)


def substitute(visit: Visit, card: Card) -> None:
    def answer(food: str) -> None:
        visit.jobs.read(
            "substitute",
            lambda: visit.session.substitute(food, card.id),
            lambda found: visit.open_dialog(Findings("Substitutes", found.text)),
        )

    if foods := {food: food for food in card.facts.foods if food != "water"}:
        visit.open_dialog(Chooser("A substitute for what?", foods, answer))
    else:
        visit.jobs.warn("It lists no ingredients.")


def adapt(visit: Visit, card: Card, open_recipe: Callable[[str], object]) -> None:
    def opened(change: Change) -> None:
        visit.confirm(change.text, undoable=change.changed)
        open_recipe(change.recipe or card.id)

    def show(adaptation: Adaptation) -> None:
        def save() -> None:
            visit.jobs.write(lambda: visit.session.save_adapted(adaptation), opened)

        visit.open_dialog(Findings("Adapted", adaptation.text, save if adaptation.recipe else None))

    def answer(words: str) -> None:
        visit.jobs.read("adapt", lambda: visit.session.adapt(card.id, words), show)

    def chosen(words: str) -> None:
        if words == _OWN_WORDS:
            question = 'Say "without the peanuts", or "tofu instead of chicken, and milder".'
            visit.open_dialog(Prompt(f"Adapt {card.name}", question, answer))
        else:
            answer(words)

    choices = {"": "To fit my profile"} if card.conflicts else {}
    choices[_OWN_WORDS] = "Without a food, or in my own words…"
    for words in _USUAL_CHANGES:
        choices[words] = words.replace("salt", "sodium" if card.sodium else "salt").capitalize()
    visit.open_dialog(Chooser(f"Adapt {card.name}", choices, chosen))
