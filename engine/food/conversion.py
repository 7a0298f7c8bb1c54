"""Converts an amount to metric or US units, by the food's density where cooks expect that."""

import re

from engine.food.table import Food
from engine.food.units import GRAMS, METRIC, MILLILITRES, SPOONS
from store.records import UnitSystem

_LIQUID_FAMILIES = frozenset(
    {"milk", "cream", "plant milk", "juice", "stock", "alcohol", "vinegar"}
)
_LIQUID_NAMES = ("water", "milk", "oil", "juice", "sauce", "coffee", "tea", "cream", "cola")
_SOLID_NAMES = ("sour cream", "ice cream", "whipped cream", "yogurt", "cheese", "fraiche")
# American cooks measure these in cups and spoons, and weigh the rest.
_BY_THE_CUP = frozenset(
    {"flour", "sugar", "grains", "butter", "yogurt", "nuts", "seeds", "dried fruit", "breadcrumbs",
     "jam", "spices", "oil", "cereal", "lentils", "mayonnaise"}
)  # fmt: skip
_MOST_SPOONS_ML = 8 * MILLILITRES["tbsp"]
_TEMPERATURE = re.compile(
    r"\b(\d{2,3}) ?(?:[°º˚] ?|degrees? )?(F|C)(?:ahrenheit|elsius)?\b(?<!\d C)"
)
_COOLEST_OVEN = {"F": 250, "C": 120}


def is_liquid(food: Food) -> bool:
    if food.name.endswith(_SOLID_NAMES):
        return False
    is_poured = food.name.endswith(_LIQUID_NAMES) or not _LIQUID_FAMILIES.isdisjoint(food.families)
    return is_poured and food.weights.get("cup", 240) > 210


def is_in(unit: str | None, system: UnitSystem) -> bool:
    """Spoons and counts belong to both systems."""
    is_measure = unit in GRAMS or unit in MILLILITRES
    return not is_measure or unit in SPOONS or (unit in METRIC) == (system == "metric")


def converted(
    quantity: float, unit: str | None, system: UnitSystem, food: Food | None = None
) -> tuple[float, str | None]:
    """Give the exact quantity and its unit in that system.

    Without a food, a volume stays a volume.
    """
    weights = food.weights if food else {}
    grams_per_ml = weights.get("cup", 0) / MILLILITRES["cup"]
    if system == "metric":
        if unit in GRAMS:
            return quantity * GRAMS[unit], "g"
        if unit == "stick" and unit in weights:
            return quantity * weights[unit], "g"
        if unit not in MILLILITRES:
            return quantity, unit
        volume = quantity * MILLILITRES[unit]
        if unit in SPOONS and volume <= _MOST_SPOONS_ML:
            return quantity, unit
        is_weighed = food and grams_per_ml and not is_liquid(food) and unit not in METRIC
        return (volume * grams_per_ml, "g") if is_weighed else (volume, "ml")
    if unit not in METRIC:
        return quantity, unit
    if unit in MILLILITRES:
        return quantity * MILLILITRES[unit] / MILLILITRES["cup"], "cup"
    grams = quantity * GRAMS[unit]
    if food and grams_per_ml and _is_spooned(food):
        return grams / grams_per_ml / MILLILITRES["cup"], "cup"
    return grams / GRAMS["oz"], "oz"


def _is_spooned(food: Food) -> bool:
    is_seasoning = "seasoning" in food.roles and {"herbs", "chili"}.isdisjoint(food.families)
    return is_seasoning or is_liquid(food) or not _BY_THE_CUP.isdisjoint(food.families)


def with_temperatures(step: str, system: UnitSystem | None) -> str:
    """Add the system's own degrees after each temperature, unless the step has them."""
    wanted = "C" if system == "metric" else "F"
    if not system or wanted in {match[2] for match in _TEMPERATURE.finditer(step)}:
        return step

    def both(match: re.Match[str]) -> str:
        degrees = int(match[1])
        other = (degrees - 32) / 1.8 if wanted == "C" else degrees * 1.8 + 32
        # An oven's dial has coarse marks, but meat and sugar need the exact degree.
        is_dial = (
            degrees >= _COOLEST_OVEN[match[2]] and degrees % (25 if wanted == "C" else 10) == 0
        )
        mark = (5 if wanted == "C" else 25) if is_dial and "oven" in step.lower() else 1
        return f"{match[0]} ({round(other / mark) * mark}°{wanted})"

    return _TEMPERATURE.sub(both, step)
