"""This module holds every recipe: search as you type, filters and sorting."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from engine.application.cookbook import with_profile
from engine.application.views import COURSES, Card, Filters, Sort
from engine.application.wording import SORT_NAMES, counted, duration
from tui.dialogs import Chooser
from tui.drawing.cards import Row
from tui.drawing.layout import Lines, flowed, hint
from tui.panes.listing import ListPane
from tui.visit import Visit
from tui.widgets.search_box import SearchBox

_PAGE = 60
_CHOICES: dict[str, tuple[str, str, Mapping[Any, str]]] = {
    "course": ("c", "Course", {course: course for course in COURSES}),
    "max_minutes": ("d", "Done in", {most: duration(most) for most in (15, 30, 45, 60, 120)}),
    "max_kcal": ("e", "Energy", {most: f"≤ {most} kcal" for most in (200, 300, 400, 600, 800)}),
}


class Query(Struct, frozen=True):
    text: str = ""
    filters: Filters = Filters()
    sort: Sort = "popular"
    with_conflicts: bool = False


class Found(Struct, frozen=True):
    query: Query
    cards: list[Card]
    complete: bool
    restricted: bool  # whether the person has a profile to keep to
    guessed: bool = False
    total: int | None = None  # known only for the whole cookbook
    hidden: Card | None = None  # the one that the text names, if the profile hides it


def _is_named(card: Card, text: str) -> bool:
    return text.casefold() in card.name.casefold()


class Browse(ListPane):
    BINDINGS: ClassVar = [
        *(Binding(key, f"filter('{name}')", show=False) for name, (key, *_) in _CHOICES.items()),
        Binding("o", "sort", show=False),
        Binding("exclamation_mark", "switch_conflicts", show=False),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.search = SearchBox(self.recipes)
        self._query = Query()
        self._found = Found(self._query, [], complete=True, restricted=False)
        self._early_keys: list[events.Key] = []

    def above(self) -> ComposeResult:
        yield self.search
        yield self.toolbar

    def reload(self, more: int = 0) -> None:
        query = self._query
        same = query == self._found.query
        count = max(_PAGE, same * len(self._found.cards) + more)
        kept = self._found.cards if same and more else []
        self.visit.jobs.read(self, lambda: self._find(query, kept, count), self._show)

    def back(self) -> bool:
        if self.search.has_focus:
            self.take_focus()
        elif self._query != Query():
            self._start(Query())
        else:
            return False
        return True

    def arrive(self) -> None:
        if self._query.filters.only_unidentified:  # that errand is over
            self._start(Query())

    def list_unidentified(self) -> None:
        self._start(Query(filters=Filters(only_unidentified=True), with_conflicts=True))

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self._query.text:
            self._amend(text=event.value)

    def on_key(self, event: events.Key) -> None:
        """Keys for the results wait until those are in, or they would rate the wrong recipe."""
        for_results = self.screen.focused is self.recipes and event.key not in ("escape", "q")
        if for_results and self._searching:
            self._early_keys.append(copy(event))
            event.stop()

    @property
    def _searching(self) -> bool:
        return replace(self._query, text=self.search.value) != self._found.query

    def on_recipe_list_near_end(self) -> None:
        if not self._found.complete and self._found.query == self._query:
            self.reload(more=_PAGE)

    def action_filter(self, name: str) -> None:
        _, title, choices = _CHOICES[name]
        filters = self._query.filters
        self._choose(
            title,
            {None: "any", **choices},
            getattr(filters, name),
            lambda value: self._amend(filters=replace(filters, **{name: value})),
        )

    def action_start_over(self) -> None:
        self._start(Query())

    def action_sort(self) -> None:
        self._choose("Order", SORT_NAMES, self._query.sort, lambda sort: self._amend(sort=sort))

    def action_switch_conflicts(self) -> None:
        if not self._query.filters.only_unidentified:
            self._amend(with_conflicts=not self._query.with_conflicts)

    def _choose(
        self, title: str, choices: Mapping[Any, str], now: object, then: Callable[[Any], None]
    ) -> None:
        self.app.push_screen(Chooser(title, choices, then, now))

    def _start(self, query: Query) -> None:
        self._query, self._early_keys = query, []
        self.search.clear()
        self.reload()

    def _amend(self, **fields: object) -> None:
        self._query = replace(self._query, **fields)
        self.reload()

    def _find(self, query: Query, kept: list[Card], count: int) -> Found:
        cookbook, user = self.application.cookbook, self.session.viewers
        words = query.text.split()
        text = " ".join(word for word in words if not word.startswith("-"))
        left_out = tuple(word[1:] for word in words if word.startswith("-") and word[1:])
        asked = replace(query.filters, exclude=left_out)
        strict = with_profile(asked, self.application.people.profile(user))
        filters = asked if query.with_conflicts else strict
        cards = kept + cookbook.search(
            text, user, filters, query.sort, count - len(kept), len(kept)
        )
        found = Found(query, cards, len(cards) < count, strict != asked)
        is_missed = cards and not any(_is_named(card, text) for card in cards)
        if is_missed and filters != asked:
            best = cookbook.search(text, user, asked, query.sort, 1)
            named = (card for card in best if card.conflicts and _is_named(card, text))
            found = replace(found, hidden=next(named, None))
        if not text and filters == Filters():
            return replace(found, total=cookbook.size())
        if cards or asked != Filters() or cookbook.has_match(text):
            return found
        near = [card for card, _ in cookbook.lookalikes(text, user, 10)]
        fitting = [card for card in near if query.with_conflicts or not card.conflicts]
        return replace(found, cards=fitting, guessed=True)

    def _show(self, found: Found) -> None:
        before, self._found = self._found, found
        self.toolbar.draw(self._toolbar)
        count = f"{len(found.cards):,}{'' if found.complete else '+'} found"
        if found.total is not None:
            count = counted(found.total, "recipe")
        title = "No match. The nearest names" if found.guessed else count
        unknown = found.query.filters.only_unidentified
        rows = [
            Row(card, f"Not identified: {'; '.join(card.facts.unidentified)}" * unknown)
            for card in found.cards
        ]
        self.recipes.show(rows, title, self._when_empty(), from_top=found.query != before.query)
        while self._early_keys and not self._searching:  # on their way again, ahead of later ones
            self.ancestors[0].post_message(self._early_keys.pop(0))

    def _when_empty(self) -> str:
        found = self._found
        if found.query == Query(filters=Filters(only_unidentified=True), with_conflicts=True):
            return "Every ingredient of every recipe was identified. Esc lists them all."
        if found.restricted and not (found.query.with_conflicts or found.guessed):
            return "Nothing that fits your diet matches. Press ! in the list to see the rest."
        if found.query == Query():
            return (
                "There are no recipes yet. Run `whydish import FILE`, or press t for the starter."
            )
        return "Nothing matches. Try fewer words, or press Esc to clear the search and filters."

    def _toolbar(self, width: int) -> Lines:
        query = self._found.query
        chips = [
            hint(key, title, f"filter('{name}')", choices.get(getattr(query.filters, name), "any"))
            for name, (key, title, choices) in _CHOICES.items()
        ]
        chips.append(hint("o", "Order", "sort", SORT_NAMES[query.sort]))
        if query.filters.only_unidentified:
            chips.append(hint("T", "Teach an unknown word", "teach"))
            chips.append(hint("Esc", "Only those with unknown words: show all", "start_over"))
        elif hidden := self._found.hidden:
            chips.append(
                hint("!", f"{hidden.name} is hidden. Show it, and why", "switch_conflicts")
            )
        elif self._found.restricted:
            state = "shown, and flagged" if query.with_conflicts else "hidden"
            chips.append(hint("!", "Recipes against your diet are", "switch_conflicts", state))
        return flowed(chips, width, "   ")
