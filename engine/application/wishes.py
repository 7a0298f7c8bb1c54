"""Passing wishes: the filters in force until they are dropped. None is ever stored."""

from collections.abc import Iterable
from math import inf
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.sentences.phrases import duration, listed
from store.records import Filters

Kind = Literal[
    "name", "word", "include", "exclude", "allergen", "diet", "course", "minutes", "kcal",
    "have", "either", "unlike", "most", "least", "slow", "healthy", "rated",
]  # fmt: skip

# The store's filters cannot say these, so they are applied to the ranked recipes.
SIFTING: tuple[Kind, ...] = ("either", "unlike", "most", "least", "slow", "healthy", "rated")
_ONE_AT_A_TIME = frozenset({"name", "course", "rated"})
_OPPOSED = ({"include", "exclude"}, {"have", "exclude"}, {"name", "exclude"})


class Wish(Struct, frozen=True):
    kind: Kind
    value: Any
    is_allergy: bool = False  # of a food to exclude

    @property
    def label(self) -> str:
        match self.kind, self.value:
            case "name", words:
                return f'"{words}"'
            case "minutes", minutes:
                return f"up to {duration(minutes)}"
            case "slow", minutes:
                return f"at least {duration(minutes)}"
            case "kcal", kcal:
                return f"up to {kcal:,} kcal"
            case "either", foods:
                return f"with {listed(foods, 'or')}"
            case "unlike", wish:
                return f"not {wish.label}"
            case "most" | "least", (nutrient, amount):
                bound = "up to" if self.kind == "most" else "at least"
                return f"{bound} {amount:g}{' g' * (nutrient != 'calories')} {nutrient}"
            case "rated", stars:
                return f"rated {stars:g} or more"
            case "healthy", _:
                return "healthy"
        lead = {"include": "with ", "exclude": "no ", "allergen": "no ", "have": "have "}
        return f"{lead.get(self.kind, '')}{self.value}"

    @property
    def protects(self) -> bool:
        """Someone may fall ill if it goes unnoticed, so only they may drop it."""
        is_free_of = self.kind == "diet" and self.value.endswith("-free")
        return self.kind == "allergen" or self.is_allergy or is_free_of

    @property
    def rules_out(self) -> bool:
        """It says what must not be eaten, rather than what is wanted."""
        return self.kind in ("allergen", "diet", "exclude")

    @property
    def bound(self) -> tuple[str, float, float] | None:
        """What it measures, and the least and the most that it allows."""
        match self.kind, self.value:
            case "minutes" | "kcal", most:
                return self.kind, 0, most
            case "slow", least:
                return "minutes", least, inf
            case "most", (nutrient, most):
                return nutrient, 0, most
            case "least", (nutrient, least):
                return "kcal" if nutrient == "calories" else nutrient, least, inf
        return None

    def replaces(self, other: "Wish") -> bool:
        if (own := self.bound) and (others := other.bound):
            clash = max(own[1], others[1]) >= min(own[2], others[2])
            return own[0] == others[0] and (self.kind == other.kind or clash)
        if self.kind == other.kind:
            return self.kind in _ONE_AT_A_TIME or self.value == other.value
        if other.value == self or self.value == other:
            return True
        if self.kind == "allergen":
            return other.kind in ("include", "have") and self.value.startswith(other.value)
        return self.value == other.value and {self.kind, other.kind} in _OPPOSED


Wishes = tuple[Wish, ...]


def added(wishes: Wishes, more: Iterable[Wish]) -> Wishes:
    for wish in more:
        if replace(wish, is_allergy=True) in wishes:
            continue
        wishes = (*(old for old in wishes if not wish.replaces(old)), wish)
    return wishes


def values(wishes: Iterable[Wish], kind: Kind) -> tuple[Any, ...]:
    return tuple(wish.value for wish in wishes if wish.kind == kind)


def labels(wishes: Iterable[Wish]) -> str:
    return ", ".join(wish.label for wish in wishes)


def as_filters(wishes: Wishes) -> Filters:
    def only(kind: Kind) -> Any:
        return next(iter(values(wishes, kind)), None)

    return Filters(
        words=(*(only("name") or "").split(), *values(wishes, "word")),
        include=values(wishes, "include"),
        exclude=values(wishes, "exclude"),
        allergens=values(wishes, "allergen"),
        diets=values(wishes, "diet"),
        course=only("course"),
        max_minutes=only("minutes"),
        max_kcal=only("kcal"),
    )
