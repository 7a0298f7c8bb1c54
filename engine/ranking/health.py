"""One number for how healthy a recipe is, whatever the size of its portion.

The WHO score alone crowns white rice and calls a cake with 11% of its energy in sugar no better
than one with 70%. So it is joined by how far a dish is from a balanced plate, and by how far it
overshoots the limits. The scale is fixed, so a recipe's number does not depend on the others.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Floats
from store.records import RecipeFacts

DEFAULT_HEALTH_WEIGHT = 0.4
UNKNOWN_HEALTH = -0.3

# These put home cooking at a mean of about 0 and a deviation of about 1.
_CENTRE = 0.05
_SPREAD = 0.24
_WHO, _IMBALANCE, _EXCESS = 1.0, 0.3, 0.3

# Not eaten as a dish, so their make-up earns no credit.
_EXTRAS = ("condiment", "drink")
# The share of energy from starch at which a dish starts to lose its credit, and has lost most.
_STARCHY = (0.5, 0.7)
_STARCH_CREDIT = 0.3

Values = NDArray[np.float64]


def health_index(facts: Sequence[RecipeFacts]) -> Floats:
    """Higher is healthier. 0 is an ordinary recipe, and 1 is one deviation better."""
    table = np.array([_figures(fact) for fact in facts], np.float64).reshape(-1, 9)
    kcal, met, judged, balance, sugar, saturates, sodium, carbs, is_extra = table.T
    kcal[kcal <= 0] = np.nan
    excess = (
        _overshoot(4 * sugar / kcal, 0.1, 0.5)
        + _overshoot(9 * saturates / kcal, 0.1, 0.3)
        + _overshoot(sodium / kcal, 1, 5)
    )
    merit = (
        _WHO * met / judged - _IMBALANCE * np.minimum(balance / kcal, 1.4) - _EXCESS * excess / 3
    )
    index = (merit - _CENTRE) / _SPREAD
    starch = np.nan_to_num(4 * (carbs - np.nan_to_num(sugar)) / kcal)
    credit = np.interp(starch, _STARCHY, (1, _STARCH_CREDIT)) * (1 - is_extra)
    index = np.minimum(index, index * credit)
    return np.nan_to_num(index, nan=UNKNOWN_HEALTH).astype(np.float32)


def _figures(fact: RecipeFacts) -> tuple[float | None, ...]:
    food, scores = fact.nutrition, fact.scores
    return (
        food.kcal, scores.who, scores.who_out_of, scores.balance, food.sugar_g,
        food.saturated_fat_g, food.sodium_mg, food.carbs_g, fact.course in _EXTRAS,
    )  # fmt: skip


def _overshoot(amounts: Values, limit: float, worst: float) -> Values:
    """0 within the limit and 1 at the worst. An unknown amount is taken to be ordinary."""
    return np.nan_to_num(np.interp(amounts, (limit, worst), (0, 1)), nan=0.25)
