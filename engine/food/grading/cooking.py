"""Estimates what a dish weighs once it is cooked, since a grade is for 100 g as it is eaten."""

import re
from typing import NamedTuple

from engine.food.grading.mixture import Mixture
from store.records import Course, Recipe

_OVEN = re.compile(r"\b(?:bak(?:e|ed|ing)\b|roast|oven|grill|broil|barbecu|bbq)")
_HOB = re.compile(r"\b(?:fry|fried|saut|simmer|boil|cook|heat|stew|brais|steam|poach|sear)")
_CRISP = re.compile(r"cookie|cracker|shortbread|biscotti|granola|meringue|gingersnap|brittle")
_BOILED_DOWN = re.compile(r"\b(?:jam|jelly|marmalade|chutney|fudge|toffee|caramel|candy)$")

# These are the shares of a dish's water that cooking drives off.
_CRISP_LOSS, _BOILED_DOWN_LOSS, _OVEN_LOSS, _HOB_LOSS, _SOUP_LOSS = 0.7, 0.5, 0.25, 0.18, 0.12
# Outside soups and drinks, water beyond this share of the rest is taken to be poured away.
_MOST_WATER_KEPT = 1.0


class Cooked(NamedTuple):
    grams: float
    produce_percent: float


def water_lost(recipe: Recipe, course: Course | None, dish: str) -> float:
    """Give the share of its water that a recipe loses. Without steps, its course has to tell."""
    if course in ("drink", "salad"):
        return 0
    if course == "soup":
        return _SOUP_LOSS
    name = recipe.name.lower()
    method = " ".join((name, *recipe.steps)).lower()
    in_oven = _OVEN.search(method) if recipe.steps else course in ("dessert", "bread")
    if in_oven and "no bake" not in name.replace("-", " "):
        return _CRISP_LOSS if _CRISP.search(name) else _OVEN_LOSS
    if not (_HOB.search(method) if recipe.steps else course != "condiment"):
        return 0
    return _BOILED_DOWN_LOSS if _BOILED_DOWN.search(dish) else _HOB_LOSS


def cook(raw: Mixture, loss: float, course: Course | None) -> Cooked:
    """Dry foods take up the listed liquids first, and then water that no line mentions."""
    poured_away = 0.0
    if course not in ("soup", "drink"):
        kept = raw.thirst + _MOST_WATER_KEPT * (raw.grams - raw.plain_water)
        poured_away = max(raw.plain_water - kept, 0)
    soaked_up = min(raw.thirst, raw.liquid)
    before = raw.grams - poured_away + raw.thirst - soaked_up
    if before <= 0:
        return Cooked(0, 0)
    produce = raw.vegetables + raw.fruit + raw.pulses
    return Cooked(
        before - loss * max(raw.moisture - poured_away - soaked_up, 0),
        min(100 * produce / (before + raw.concentrate), 100),
    )
