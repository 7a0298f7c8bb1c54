"""The 2023 Nutri-Score algorithm, which grades 100 g of a food or 100 ml of a drink."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from store.records import GRADES, FoodCategory, Grade, GradeParts

# An amount earns a point for each threshold that it is above.
_ENERGY_KJ = (335, 670, 1005, 1340, 1675, 2010, 2345, 2680, 3015, 3350)
_SUGARS_G = (3.4, 6.8, 10, 14, 17, 20, 24, 27, 31, 34, 37, 41, 44, 48, 51)
_SATURATES_G = tuple(range(1, 11))
_SALT_G = tuple(step / 5 for step in range(1, 21))
_PROTEIN_G = (2.4, 4.8, 7.2, 9.6, 12, 14, 17)
_FIBRE_G = (3.0, 4.1, 5.2, 6.3, 7.4)
_PRODUCE_PERCENT = (40, 60, 80, 80, 80)

_DRINK_ENERGY_KJ = (30, 90, 150, 210, 240, 270, 300, 330, 360, 390)
_DRINK_SUGARS_G = (0.5, 2, 3.5, 5, 6, 7, 8, 9, 10, 11)
_DRINK_PROTEIN_G = (1.2, 1.5, 1.8, 2.1, 2.4, 2.7, 3.0)
_DRINK_PRODUCE_PERCENT = (40, 40, 60, 60, 80, 80)
_SWEETENER_POINTS = 4

_SATURATES_KJ = tuple(range(120, 1201, 120))
_SATURATED_PERCENT = tuple(range(10, 65, 6))  # Reaching one of these is enough.
_KJ_PER_G_OF_FAT = 37

# With this many points against it, a food's protein no longer counts.
_PROTEIN_IGNORED_FROM = {"food": 11, "red meat": 11, "fat": 7}
_MOST_RED_MEAT_PROTEIN = 2

# The most points that A, B, C and D allow. Among drinks, only plain water is an A.
_FOOD_BOUNDS = (0, 2, 10, 18)
GRADE_BOUNDS: dict[FoodCategory, tuple[int, ...]] = {
    "food": _FOOD_BOUNDS,
    "cheese": _FOOD_BOUNDS,
    "red meat": _FOOD_BOUNDS,
    "fat": (-6, 2, 10, 18),
    "drink": (-19, 2, 6, 9),
}


class Per100g(NamedTuple):
    energy_kj: float
    sugars: float
    saturates: float
    salt: float
    protein: float = 0
    fibre: float = 0
    produce_percent: float = 0  # This counts fruit, vegetables and pulses.
    fat: float = 0  # Only fats, oils, nuts and seeds need it.
    sweetened: bool = False  # It has a non-nutritive sweetener, which counts only in drinks.


def points_for(food: Per100g, category: FoodCategory = "food") -> GradeParts:
    """Give the points that count against a food, and those that count for it."""
    is_drink = category == "drink"
    if category == "fat":
        energy = bisect_left(_SATURATES_KJ, food.saturates * _KJ_PER_G_OF_FAT)
        saturated_percent = 100 * food.saturates / food.fat if food.fat else 0
        saturates = bisect_right(_SATURATED_PERCENT, saturated_percent)
    else:
        energy = bisect_left(_DRINK_ENERGY_KJ if is_drink else _ENERGY_KJ, food.energy_kj)
        saturates = bisect_left(_SATURATES_G, food.saturates)
    sugars = bisect_left(_DRINK_SUGARS_G if is_drink else _SUGARS_G, food.sugars)
    salt = bisect_left(_SALT_G, food.salt)

    protein = bisect_left(_DRINK_PROTEIN_G if is_drink else _PROTEIN_G, food.protein)
    limit = _PROTEIN_IGNORED_FROM.get(category)
    if limit and energy + sugars + saturates + salt >= limit:
        protein = 0
    elif category == "red meat":
        protein = min(protein, _MOST_RED_MEAT_PROTEIN)
    return GradeParts(
        category,
        energy,
        sugars,
        saturates,
        salt,
        _SWEETENER_POINTS if is_drink and food.sweetened else 0,
        protein,
        bisect_left(_FIBRE_G, food.fibre),
        bisect_left(_DRINK_PRODUCE_PERCENT if is_drink else _PRODUCE_PERCENT, food.produce_percent),
    )


def total_points(parts: GradeParts) -> int:
    against = parts.energy + parts.sugars + parts.saturates + parts.salt + parts.sweetener
    return against - parts.protein - parts.fibre - parts.produce


def grade_for(points: int, category: FoodCategory = "food") -> Grade:
    return GRADES[bisect_left(GRADE_BOUNDS[category], points)]
