"""This module works out how much of a food a recipe usually has, which stands
in where a line gives no amount."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import islice
from math import exp, log
from operator import mul

from engine.food.grading.mixture import Mixture
from engine.food.table import Food, load_table
from engine.food.words import DATA, data_lines
from store.records import Nutrition

USUAL_WEIGHTS = DATA / "usual_weights.csv"
_SEASONING_GRAMS, _OTHER_GRAMS = 4.0, 100.0
_TRACE_GRAMS_A_KCAL = 0.004  # So little of a nutrient says nothing about the amounts.
_INERTIA = 0.1  # A food that supplies this share of the nutrients goes halfway with them.


@cache
def _by_name() -> dict[str, float]:
    rows = (line.rpartition(",") for line in data_lines(USUAL_WEIGHTS))
    return {name: float(grams) for name, _, grams in rows}


@cache
def _by_nutrients() -> dict[tuple[str, bool], float]:
    """A rare food is used like the middle one of those that share its nutrients."""
    foods, alike = load_table().foods, defaultdict(list)
    for name, grams in _by_name().items():
        if food := foods.get(name):
            alike[food.usda, "seasoning" in food.roles].append(grams)
    return {key: sorted(weights)[len(weights) // 2] for key, weights in alike.items()}


def usual_grams(food: Food) -> float:
    is_seasoning = "seasoning" in food.roles
    return (
        _by_name().get(food.name)
        or _by_nutrients().get((food.usda, is_seasoning))
        or (_SEASONING_GRAMS if is_seasoning else _OTHER_GRAMS)
    )


def fitted_factors(nutrition: Nutrition, parts: Sequence[Mixture]) -> list[float]:
    """Guess how much of each part is in a serving. Together they must have some energy.

    Each food grows or shrinks with the nutrients that it supplies: a serving with twice the usual
    fat has twice the butter, and about the usual onion. The whole is scaled to the stated energy.
    """
    energies, fats, _, sugars, _, proteins, carbs = islice(zip(*parts, strict=True), 7)
    scale = (nutrition.kcal or 0) / sum(energies)
    stated_sugars, stated_carbs = nutrition.sugar_g, nutrition.carbs_g
    stated_starch = None
    if stated_sugars is not None and stated_carbs is not None:
        stated_starch = max(stated_carbs - stated_sugars, 0)
    trace = _TRACE_GRAMS_A_KCAL * sum(energies)

    def compared(usual: float, stated: float | None) -> tuple[float, float]:
        """Give a gram's share of this nutrient, and that share times the log of the excess."""
        share = 1 / (usual + trace)
        return (0, 0) if stated is None else (share, share * log((stated / scale + trace) * share))

    fat, more_fat = compared(sum(fats), nutrition.fat_g)
    protein, more_protein = compared(sum(proteins), nutrition.protein_g)
    sugar, more_sugar = compared(sum(sugars), stated_sugars)
    starch, more_starch = compared(max(sum(carbs) - sum(sugars), 0), stated_starch)
    factors = [
        exp(
            (f * more_fat + p * more_protein + s * more_sugar + st * more_starch)
            / (f * fat + p * protein + s * sugar + st * starch + _INERTIA)
        )
        for f, p, s, c in zip(fats, proteins, sugars, carbs, strict=True)
        for st in [c - s if c > s else 0]
    ]
    scale = (nutrition.kcal or 0) / sum(map(mul, factors, energies))
    return [scale * factor for factor in factors]
