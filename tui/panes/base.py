"""This module holds what every pane can do, and the keys
that act on a recipe wherever one is shown."""

from datetime import date
from functools import partial
from typing import ClassVar, Literal

from textual.binding import Binding
from textual.message import Message

from engine.application.views import Card, Mark
from tui import adapting, household, planning, teaching, upkeep
from tui.commands import ON_A_RECIPE, labelled
from tui.cooking_screen import open_cooking
from tui.dialogs import Chooser
from tui.drawing.cards import stars
from tui.visit import Visit
from tui.widgets.boxes import Box
from tui.widgets.text import run_nearest

Detail = Literal["recipe", "why"]


class Open(Message):
    """Show a recipe, or its reasons, on top of the pane in view."""

    def __init__(self, detail: Detail, card: Card | str) -> None:
        super().__init__()
        self.detail = detail
        self.recipe = card if isinstance(card, str) else card.id


class Pane(Box):
    origin = "for_you"  # the tab that Escape leads to

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.visit = visit
        self.session, self.application = visit.session, visit.application

    @property
    def card(self) -> Card | None:
        """Give the recipe that keys and "it" refer to."""
        return None

    @property
    def listed(self) -> list[Card]:
        """Give the recipes that "the second one" counts along."""
        return []

    def reload(self) -> None:
        """Called when the pane comes into view, and after every change while it is there."""

    def arrive(self) -> None:
        """Called before that, when the person comes from another tab."""

    def take_focus(self) -> None:
        self.screen.set_focus(next(w for w in self.query("*") if w.focusable))

    def back(self) -> bool:
        """Tell whether Escape had something to do here."""
        return False


class RecipePane(Pane):
    BINDINGS: ClassVar = [
        Binding("1", "rate(1)", "Rate", key_display="1-5"),
        *(Binding(key, f"rate({key})", show=False) for key in "2345"),
        Binding("0", "unrate", show=False),
        Binding("w", "open('why')", "Why?"),
        Binding("s", "mark('saved')", "Save"),
        Binding("x", "mark('dismissed')", show=False),
        Binding("i", "ignore", show=False),
        Binding("full_stop", "more", "More", key_display="."),
        Binding("M", "cooked", show=False),
        Binding("O", "put_in_plan", show=False),
        Binding("E", "edit", show=False),
        Binding("T", "teach", show=False),
        Binding("C", "cook", show=False),
        Binding("V", "adapt", show=False),
        Binding("S", "substitute", show=False),
    ]

    def action_open(self, detail: Detail) -> None:
        if self.card:
            self.post_message(Open(detail, self.card))

    def action_more(self) -> None:
        if self.card:
            choices = {command.action: labelled(command) for command in ON_A_RECIPE}
            self.app.push_screen(Chooser(self.card.name, choices, partial(run_nearest, self)))

    def action_cooked(self, day: date | None = None) -> None:
        if card := self.card:
            household.cooked(self.visit, card, partial(self._choose_stars, card), day)

    def action_cooked_earlier(self) -> None:
        household.choose_day(self.visit, self.action_cooked)

    def action_put_in_plan(self) -> None:
        if self.card:
            planning.put_on_a_day(self.visit, self.card)

    def action_cook(self) -> None:
        if self.card:
            open_cooking(self.visit, self.card.id, self.visit.sizes.get(self.card.id))

    def action_adapt(self) -> None:
        if self.card:
            adapting.adapt(
                self.visit, self.card, lambda id_: self.post_message(Open("recipe", id_))
            )

    def action_substitute(self) -> None:
        if self.card:
            adapting.substitute(self.visit, self.card)

    def action_edit(self) -> None:
        if self.card:
            upkeep.edit(self.visit, self.card)

    def action_remove(self) -> None:
        if self.card:
            upkeep.remove(self.visit, self.card)

    def action_teach(self) -> None:
        if self.card:
            teaching.teach(self.visit, self.card)

    def action_rate(self, given: int | None) -> None:
        if card := self.card:
            self.visit.change(lambda session: session.rate(card.id, given))

    def action_choose_stars(self) -> None:
        if self.card:
            self._choose_stars(self.card)

    def _choose_stars(self, card: Card) -> None:
        """The card is held, since by then the list may have moved on."""

        def rate(given: int | None) -> None:
            self.visit.change(lambda session: session.rate(card.id, given))

        choices = {given: stars(given) for given in (5, 4, 3, 2, 1, None)}
        self.app.push_screen(Chooser(f"Your rating of {card.name}", choices, rate, 5))

    def action_unrate(self) -> None:
        if card := self.card:
            self.visit.change(lambda session: session.unrate(card.id))

    def action_mark(self, mark: Mark) -> None:
        if card := self.card:
            # The card is read again, since a key pressed twice is quicker than a reload.
            now = partial(self.session.card, card.id)
            self.visit.change(
                lambda session: session.mark(card.id, None if now().mark == mark else mark)
            )

    def action_ignore(self) -> None:
        if self.card:
            self.switch_rating(self.card.id)

    def switch_rating(self, recipe: str) -> None:
        """Stop using a rating for recommendations, or use it again."""

        def unused() -> bool:
            rating = self.session.card(recipe).rating
            return bool(rating and rating.ignored)

        self.visit.change(lambda session: session.use_rating(recipe, unused()))
