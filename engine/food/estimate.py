"""Adds a recipe's lines up to the nutrition of the whole dish."""

import re
from collections.abc import Sequence
from math import isnan

from msgspec import Struct

from engine.food.grading.usual_weights import usual_grams
from engine.food.line_facts import LineFacts
from engine.food.lines import read_line
from engine.food.weighing import Portion, portion_of
from store.records import NUTRIENTS, Nutrition

# An unknown food is taken for a middling one, to judge whether it matters.
_UNKNOWN_KCAL_A_GRAM, _UNKNOWN_GRAMS_EACH = 1.6, 100
# There is no figure if the lines left out would add more than this share of the energy. One that
# has an amount counts double, since a line without one is most often a garnish.
_MOST_LEFT_OUT = 0.3
# A nutrient has no figure if USDA lacks it for more than this share of the dish's weight.
_MOST_LACKING = 0.05
_MAIN_FOODS = frozenset(
    {"meat", "seafood", "pasta", "noodles", "rice", "potato", "pastry", "flour"}
)
_ON_THE_SIDE = re.compile("serv|garnish|topping|optional|decorat", re.IGNORECASE)


class DishEstimate(Struct, frozen=True):
    nutrition: Nutrition  # of the whole dish
    grams: float  # before cooking


def total_grams(portions: Sequence[Portion]) -> float | None:
    """Give the dish's weight before cooking, unless a line that may matter cannot be weighed."""
    if any(portion.grams is None and not portion.negligible for portion in portions):
        return None
    return sum(portion.grams or 0 for portion in portions) or None


def left_out(lines: Sequence[LineFacts]) -> list[LineFacts]:
    return [line for line in lines if not line.portion.nutrients and line.portion.grams != 0]


def estimate(lines: Sequence[LineFacts]) -> DishEstimate | None:
    """There is none if a line that matters is unknown or cannot be weighed."""
    known = [line.portion for line in lines if line.portion.nutrients]
    grams = sum(line.portion.grams or 0 for line in lines)
    if not known or not grams:
        return None
    amounts: dict[str, float] = {}
    columns = zip(*(portion.nutrients for portion in known), strict=True)
    for name, column in zip(NUTRIENTS, columns, strict=True):
        total = sum(column)
        if isnan(total):
            lacking = sum(p.grams or 0 for p, n in zip(known, column, strict=True) if isnan(n))
            if lacking > _MOST_LACKING * grams:
                continue
            total = sum(n for n in column if not isnan(n))
        amounts[name] = total
    if sum(map(_likely_kcal, left_out(_in_the_dish(lines)))) > _MOST_LEFT_OUT * amounts.get(
        "kcal", 0
    ):
        return None
    return DishEstimate(Nutrition(**amounts, estimated=True), grams)


def _in_the_dish(lines: Sequence[LineFacts]) -> list[LineFacts]:
    """Leave out what is served with it: under "To serve", or last and without amounts."""
    end = len(lines)
    while end and _may_be_a_topping(lines[end - 1]):
        end -= 1
    kept, heading = [], ""
    for line in lines[: end if end >= len(lines) / 2 else None]:
        heading = line.heading or heading
        if line.portion.grams or not _ON_THE_SIDE.search(heading):
            kept.append(line)
    return kept


def _may_be_a_topping(line: LineFacts) -> bool:
    is_bare = line.portion.grams is None and not read_line(line.line).amount
    return is_bare and line.identity.identified and _MAIN_FOODS.isdisjoint(line.families)


def _likely_kcal(line: LineFacts) -> float:
    food, portion = line.identity.food, line.portion
    if portion.negligible:
        return 0
    amount = read_line(line.line).amount
    if food and food.usda:
        kcal = portion_of(food, usual_grams(food)).nutrients[0]
    else:
        count = amount.quantity if amount else 1
        kcal = _UNKNOWN_KCAL_A_GRAM * (portion.grams or count * _UNKNOWN_GRAMS_EACH)
    return 2 * kcal if amount else kcal


def times(nutrition: Nutrition, factor: float) -> Nutrition:
    amounts = {name: getattr(nutrition, name) for name in NUTRIENTS}
    scaled = {name: round(n * factor, 1) for name, n in amounts.items() if n is not None}
    return Nutrition(**scaled, estimated=nutrition.estimated)
