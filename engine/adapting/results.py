"""This module holds what `substitute` and `adapt` give back."""

from typing import Literal

from msgspec import Struct

from engine.adapting.changes import DishChanges
from engine.cards import Card
from store.records import Recipe, RecipeFacts

# A dish is "unsure" when a line or a remark that whydish cannot deal with may break the limits.
Verdict = Literal["unchanged", "works", "different", "unsure", "impossible"]


class Substitute(Struct, frozen=True):
    role: str  # It says what the food does: "to thicken".
    replaces: str  # This is the recipe's line, or a usual amount of the food.
    lines: tuple[str, ...]  # With none, the food is left out.
    note: str
    allergens: dict[str, str]  # It maps each to "contains" or "may contain".


class Substitutes(Struct, frozen=True):
    food: str
    recipe: str | None
    options: list[Substitute]
    ruled_out: int  # So many others are against a profile.
    text: str


class LineChange(Struct, frozen=True):
    before: str
    after: tuple[str, ...]  # With none, it is left out.
    note: str = ""


class Adaptation(Struct, frozen=True):
    original: Card
    asked: DishChanges
    verdict: Verdict
    lines: list[LineChange]
    problems: list[str]  # Each is a sentence on what is lost, or on what could not be changed.
    recipe: Recipe | None  # There is none if the dish is unchanged or impossible.
    before: RecipeFacts  # Its nutrition is worked out in the same way as that of `after`.
    after: RecipeFacts | None
    text: str = ""
