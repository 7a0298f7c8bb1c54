"""This module reads the food table, read from data/. docs/food.md describes its format."""

import csv
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from engine.food.traits import BITS
from engine.food.words import DATA, Key, data_lines, key_of, sections

# staple: every kitchen has it. seasoning: used in amounts too small to count.
# vague: says little alone, so an unlisted "plum sauce" is not understood from its two words.
# made: what a recipe's own steps may be making. part: a part of another food, as zest is.
# hint: no food, but tells of one ("breaded"). claim: takes traits away ("vegan").
ROLES = frozenset({"staple", "seasoning", "vague", "made", "part", "hint", "claim"})


class Food(Struct, frozen=True):
    name: str
    usda: str = ""  # FoodData Central's description of the food whose nutrients it takes
    weights: dict[str, float] = {}  # grams of a "cup", of "each", of a "slice"...
    contains: int = 0
    may_contain: int = 0
    clears: int = 0
    families: tuple[str, ...] = ()
    roles: frozenset[str] = frozenset()
    section: str = ""  # the [heading] that it stands under, which tells its aisle in a shop


# A known phrase that tells nothing of what is eaten: "finely", "baking paper".
PLAIN = Food("plain")
EQUIPMENT = Food("equipment")


class FoodTable(Struct, frozen=True):
    foods: dict[str, Food]
    phrases: dict[Key, Food]
    families: dict[Key, str]
    synonyms: list[str]


def _weights(cell: str) -> dict[str, float]:
    pairs = (entry.split() for entry in cell.split(",") if entry)
    return {unit: float(grams) for unit, grams in pairs}


@cache
def _traits(cell: str) -> tuple[int, int, int, tuple[str, ...], frozenset[str]]:
    """Reads "milk, ?eggs, -gluten, +cheese, staple"."""
    masks = {"": 0, "?": 0, "-": 0}
    families, roles = [], []
    for entry in filter(None, cell.split(", ")):
        sign = entry[0] if entry[0] in "?-+" else ""
        if sign == "+":
            families.append(entry[1:])
        elif entry in ROLES:
            roles.append(entry)
        else:
            masks[sign] |= BITS[entry.removeprefix(sign)]
    return masks[""], masks["?"], masks["-"], tuple(families), frozenset(roles)


def rows() -> Iterator[tuple[Food, list[str]]]:
    """Give each food with all its names. A [heading] gives weights and traits to the rows below."""
    for path in sorted((DATA / "foods").glob("*.txt")):
        shared_weights: dict[str, float] = {}
        shared_traits = section = ""
        for line in data_lines(path):
            names, usda, weights, traits, *_ = [*map(str.strip, line.split("|")), "", "", ""]
            if names.startswith("["):
                shared_weights, shared_traits, section = _weights(weights), traits, names[1:-1]
                continue
            row_weights = shared_weights | _weights(weights)
            details = _traits(f"{shared_traits}, {traits}")
            for group in names.split("; "):
                listed, _, own = group.removesuffix(")").partition(" (")
                synonyms = listed.split(", ")
                own_weights = row_weights | _weights(own) if own else row_weights
                yield Food(synonyms[0], usda, own_weights, *details, section), synonyms


@cache
def _rows() -> list[tuple[Food, list[str]]]:
    return list(rows())


@cache
def foods_by_name() -> dict[str, Food]:
    """This takes a third of the time that the whole table, with its phrases, does."""
    return {food.name: food for food, _ in _rows() if is_food(food)}


@cache
def load_table() -> FoodTable:
    words = sections("words.txt")
    units = [name for names in sections("units.txt").values() for name in names]
    phrases = {key_of(phrase): PLAIN for phrase in [*words["plain"], *units]}
    phrases |= {key_of(phrase): EQUIPMENT for phrase in words["equipment"]}
    foods, names = foods_by_name(), []
    for food, synonyms in _rows():
        for synonym in synonyms:
            phrases[key_of(synonym)] = food
        if is_food(food):
            names += synonyms
    families = {family for food in foods.values() for family in food.families}
    return FoodTable(foods, phrases, {key_of(family): family for family in sorted(families)}, names)


def is_food(entry: Food) -> bool:
    if entry is PLAIN or entry is EQUIPMENT:
        return False
    return "hint" not in entry.roles and "claim" not in entry.roles


@cache
def nutrients_per_100g() -> dict[str, tuple[float, ...]]:
    """By FoodData Central's description, in the order of `NUTRIENTS`; NaN where it has none."""
    _header, *figures = csv.reader(data_lines(DATA / "nutrients.csv"))
    return {row[0]: tuple(float(cell or "nan") for cell in row[2:]) for row in figures}
