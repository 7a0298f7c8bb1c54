"""This module holds the person's own lists: ratings, saved recipes,
and whatever an answer listed."""

from collections.abc import Mapping

from engine.application.views import Card, Favourite, PastMeal
from engine.application.wording import counted
from tui.drawing.cards import Row
from tui.drawing.layout import flowed, hint
from tui.panes.listing import ListPane
from tui.visit import Visit

_CORRECTIONS = (
    ("1-5", "Change", "choose_stars"),
    ("0", "Remove", "unrate"),
    ("i", "Don't use it for my list, or use it again", "ignore"),
)


class RatingsPane(ListPane):
    def on_mount(self) -> None:
        self.toolbar.draw(lambda width: flowed((hint(*each) for each in _CORRECTIONS), width))

    def reload(self) -> None:
        self.visit.jobs.read(
            self, lambda: self.application.people.rated(self.session.viewers), self._show
        )

    def _show(self, cards: list[Card]) -> None:
        self.show_cards(
            cards,
            f"{counted(len(cards), 'rating')}, latest first",
            "You haven't rated anything yet. Press / to find a dish that you know, and then a "
            "key from 1 to 5.",
        )


class SavedPane(ListPane):
    def on_mount(self) -> None:
        hints = [
            hint("s", "Save for later, or unsave", "mark('saved')"),
            hint("x", "Not this one, or allow it again", "mark('dismissed')"),
        ]
        self.toolbar.draw(lambda width: flowed(hints, width))

    def reload(self) -> None:
        people, user = self.application.people, self.session.viewers
        self.visit.jobs.read(
            self,
            lambda: (people.marked(user, "saved"), people.marked(user, "dismissed")),
            lambda found: self._show(*found),
        )

    def _show(self, saved: list[Card], dismissed: list[Card]) -> None:
        self.show_cards(
            saved + dismissed,
            f"{len(saved):,} saved" + f", {len(dismissed):,} set aside" * bool(dismissed),
            "Nothing is saved yet. Press s on any recipe to keep it here for later.",
        )


class HistoryPane(ListPane):
    """It lists the favourites that are due again, and then the latest meal of each other recipe."""

    def on_mount(self) -> None:
        hints = [hint("M", "We cooked this", "cooked"), hint("W", "Who is eating", "choose_eaters")]
        self.toolbar.draw(lambda width: flowed(hints, width))

    def reload(self) -> None:
        history, eaters = self.application.history, self.session.eaters
        self.visit.jobs.read(
            self,
            lambda: (history.favourites(eaters), history.meals(eaters)),
            lambda found: self._show(*found),
        )

    def _show(self, due: list[Favourite], meals: list[PastMeal]) -> None:
        rows = {each.card.key: Row(each.card, f"Cook again: {each.text}") for each in due}
        for meal in meals:
            rows.setdefault(meal.card.key, Row(meal.card, meal.text))
        self.recipes.show(
            list(rows.values()),
            f"Cook again: {len(due):,} due, {counted(len(meals), 'meal')} recorded",
            "Nothing is here yet. Press M on a recipe when you have cooked it. Dishes that you "
            "gave 4 or 5 stars come back here when it has been a while.",
        )


class AnswerPane(ListPane):
    """These are recipes that the conversation listed, or the ratings behind a taste."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._recipes: Mapping[str, str] = {}
        self._title = ""
        self._new = False

    def hold(self, title: str, recipes: Mapping[str, str]) -> None:
        self._title, self._recipes, self._new = title, recipes, True

    def reload(self) -> None:
        cookbook, user, recipes = self.application.cookbook, self.session.viewers, self._recipes
        self.visit.jobs.read(self, lambda: cookbook.cards(recipes, user), self._show)

    def _show(self, cards: list[Card]) -> None:
        corrections = _CORRECTIONS if all(card.rating for card in cards) else ()
        self.toolbar.draw(lambda width: flowed((hint(*each) for each in corrections), width))
        rows = [
            Row(card, self._recipes.get(card.id, ""), rank)
            for rank, card in enumerate(cards, start=1)
        ]
        self.recipes.show(rows, self._title, "", from_top=self._new)
        self._new = False
