"""Passing wishes: the filters in force until they are dropped. None is ever stored."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from store.records import Filters

Kind = Literal[
    "name", "word", "include", "exclude", "have", "allergen", "diet", "course", "minutes", "kcal",
    "low", "high",
]  # fmt: skip

_LABELS: dict[Kind, str] = {
    "name": '"{}"',
    "include": "with {}",
    "exclude": "no {}",
    "have": "have {}",
    "allergen": "free of {}",
    "minutes": "up to {:,} min",
    "kcal": "up to {:,} kcal",
    "low": "low in {}",
    "high": "high in {}",
}
_ONE_AT_A_TIME = frozenset({"name", "course", "minutes", "kcal"})
_OPPOSED = ({"include", "exclude"}, {"have", "exclude"}, {"low", "high"})


class Wish(Struct, frozen=True):
    kind: Kind
    value: Any

    @property
    def label(self) -> str:
        return _LABELS.get(self.kind, "{}").format(self.value)

    @property
    def protects(self) -> bool:
        """Someone may fall ill if it goes unnoticed, so a new request keeps it."""
        return self.kind == "allergen" or (self.kind == "diet" and self.value.endswith("-free"))

    def replaces(self, other: "Wish") -> bool:
        if self.kind == other.kind:
            return self.kind in _ONE_AT_A_TIME or self == other
        return self.value == other.value and {self.kind, other.kind} in _OPPOSED


Wishes = tuple[Wish, ...]


def added(wishes: Wishes, more: Iterable[Wish]) -> Wishes:
    for wish in more:
        wishes = (*(old for old in wishes if not wish.replaces(old)), wish)
    return wishes


def values(wishes: Wishes, *kinds: Kind) -> tuple[Any, ...]:
    return tuple(wish.value for wish in wishes if wish.kind in kinds)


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
