"""Tells whether a food that a step names is one of the ingredient list's, or another."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, takewhile
from operator import attrgetter

from msgspec import Struct

from engine.food.ingredients import Identity
from engine.food.table import Food
from engine.food.traits import mask
from engine.food.words import PUNCTUATION, Key, sections

LEAD_IN_WORDS = 4
SERVING_CUES = frozenset(sections("prose.txt")["serving cues"])
_ADDING_CUES = frozenset(sections("prose.txt")["adding cues"])
_AMOUNT_CUES = frozenset(sections("prose.txt")["amount cues"])
_BRINGING_IN = _ADDING_CUES | {"with", "over", "on"}
_MEANS_CUES = frozenset({"with", "in", "on", "onto", "over", "under", "through", "use"})
_JOINING = PUNCTUATION | {"and", "or", "then", "with", "add", "in", "on", "over", "into", "onto"}
_REFERRING = frozenset({"the", "each", "remaining", "reserved"})
_SHORT_NAMES = attrgetter("short_names")
_STOCKS = frozenset({"stock", "broth"})
_BREADS = frozenset({"bread", "flour", "cookies", "crackers", "breadcrumbs"})


class FoodContext(Struct, frozen=True):
    """This is what the words around a food say of it."""

    is_known_thing: bool  # "the milk"
    is_served: bool  # "serve with bread"
    is_added: bool  # "fold in cookies", "top with the cookies"
    is_measured: bool  # "a knob of butter"
    is_verb: bool  # "butter a dish"
    is_means: bool = False  # "thicken with a roux", "put it on toast"


def lead_in(before: Key) -> Iterator[str]:
    """Give the words that belong with a food that follows them, nearest first."""
    return takewhile(lambda word: word not in _JOINING, before[: -LEAD_IN_WORDS - 1 : -1])


def read_setting(words: Key, start: int, end: int) -> FoodContext:
    before = words[:start]
    is_verb = words[end : end + 1] in (("the",), ("a",), ("an",))
    if not _REFERRING.isdisjoint(lead_in(before)):
        is_added = not _BRINGING_IN.isdisjoint(before[-LEAD_IN_WORDS:])
        return FoodContext(True, False, is_added, False, is_verb)
    return FoodContext(
        is_known_thing=False,
        is_served=not SERVING_CUES.isdisjoint(before),
        is_added=not _ADDING_CUES.isdisjoint(before),
        is_measured=not _AMOUNT_CUES.isdisjoint(lead_in(before)),
        is_verb=is_verb,
        is_means=not _MEANS_CUES.isdisjoint(before[-LEAD_IN_WORDS:]),
    )


class Listed(Struct, frozen=True):
    """This is the ingredient list, to which a step may refer in short:
    "the milk" is the coconut milk."""

    lines: Sequence[Identity]
    foods: Collection[str]
    families: Collection[str]

    @property
    def has_bread_or_flour(self) -> bool:
        return not _BREADS.isdisjoint(self.families)

    def bakes(self, food: Food) -> bool:
        return "flour" in self.families and not {"bread", "pastry"}.isdisjoint(food.families)

    def covers(self, food: Food, name: Key) -> bool:
        return food.name in self.families or self.says(name)

    def says(self, name: Key) -> bool:
        return name in chain.from_iterable(map(_SHORT_NAMES, self.lines))

    def lacks(self, food: Food, name: Key, setting: FoodContext, title: Key) -> bool:
        """Tell whether the food that a step calls `name` is more than the list has or makes."""
        if "vague" in food.roles or food.name in self.foods:
            return False
        if "stock" in food.families and not food.contains:
            return self._lacks_stock(name, setting, title)
        if "made" in food.roles:
            if name[-1] in title or self.covers(food, name[-1:]):
                return False
            if setting.is_known_thing and self._could_make(food):
                return False
            is_bought = setting.is_means and not self._has_makings_of(food)
            return setting.is_served or setting.is_added or is_bought
        if setting.is_served or setting.is_verb:
            return True
        if setting.is_measured and "staple" in food.roles:  # "a knob of butter" is no peanut butter
            return food.name not in self.families
        is_named = name[-1] in title or (setting.is_known_thing and len(name) == 1)
        return not ((self.bakes(food) and is_named) or self.covers(food, name))

    def _lacks_stock(self, name: Key, setting: FoodContext, title: Key) -> bool:
        if "stock" in self.families or not _STOCKS.isdisjoint(title):
            return False
        is_bought = setting.is_added and not setting.is_known_thing
        return is_bought or name != ("broth",) or "water" not in self.foods  # a soup's own broth

    def _has_makings_of(self, food: Food) -> bool:
        """Flour may have become the cake that a step covers, but it makes no meringue."""
        if "meat" in food.families:
            return "meat" in self.families or "meat substitute" in self.families
        return "flour" in self.families and bool(food.contains & mask("gluten"))

    def _could_make(self, food: Food) -> bool:
        """Tell whether "the biscuits" or "the patties" may be what the ingredients have become."""
        return "flour" in self.families or "meat" in food.families or not food.contains
