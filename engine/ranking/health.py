"""One number for how healthy a recipe is, whatever the size of its portion.

The WHO score alone crowns white rice, and calls a cake with 11% of its energy in sugar no better
than one with 70%. So it is joined by the distance from a balanced plate, by how far the limits are
overshot, and by vegetables. The scale is fixed: a recipe's number does not depend on the others.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Floats
from store.records import RecipeFacts

DEFAULT_HEALTH_WEIGHT = 0.35
UNKNOWN_HEALTH = -0.3

_WHO, _IMBALANCE, _EXCESS, _PRODUCE = 1.0, 0.2, 0.3, 0.1
# These put home cooking at a mean of about 0 and a deviation of about 1.
_CENTRE, _SPREAD = 0.11, 0.18
_TARGETS, _USUALLY_MET = 6, 0.25  # few sources give the seventh, fibre

# Not eaten as a dish, so their make-up earns no credit.
_EXTRAS = ("condiment", "drink")
# Shares of energy at which a dish without produce starts to lose its credit, and has lost most.
_STARCHY, _SUGARY = (0.4, 0.55), (0.2, 0.4)
_MOST_CREDIT_LOST = 0.5
_PLENTY_OF_PRODUCE = 3

Values = NDArray[np.float64]


def health_index(facts: Sequence[RecipeFacts]) -> Floats:
    """Higher is healthier. 0 is an ordinary recipe, and 1 is one deviation better."""
    table = np.array([_figures(fact) for fact in facts], np.float64).reshape(-1, 8)
    kcal, met, judged, balance, sugar_g, saturates_g, sodium_mg, carbs_g = table.T
    kcal[kcal <= 0] = np.nan
    sugar, starch = 4 * sugar_g / kcal, 4 * (carbs_g - np.nan_to_num(sugar_g)) / kcal
    excess = (
        _between(sugar, 0.1, 0.5)
        + _between(9 * saturates_g / kcal, 0.1, 0.3)
        + _between(sodium_mg / kcal, 1, 5)
    ) / 3
    imbalance = np.minimum(balance / kcal, 1.4)
    produce = _produce(facts)
    # A target that cannot be judged is taken to be met as often as usual.
    unjudged = np.maximum(_TARGETS - judged, 0)
    who = (met + _USUALLY_MET * unjudged) / (judged + unjudged)
    merit = _WHO * who - _IMBALANCE * imbalance - _EXCESS * excess + _PRODUCE * produce
    index = (merit - _CENTRE) / _SPREAD

    plainness = np.maximum(_between(starch, *_STARCHY), _between(sugar, *_SUGARY)) * (1 - produce)
    is_dish = np.array([fact.course not in _EXTRAS for fact in facts], bool)
    index = np.minimum(index, index * is_dish * (1 - _MOST_CREDIT_LOST * plainness))
    return np.asarray(np.nan_to_num(index, nan=UNKNOWN_HEALTH), np.float32)


def _figures(fact: RecipeFacts) -> tuple[float | None, ...]:
    food, scores = fact.nutrition, fact.scores
    return (
        food.kcal, scores.who, scores.who_out_of, scores.balance,
        food.sugar_g, food.saturated_fat_g, food.sodium_mg, food.carbs_g,
    )  # fmt: skip


def _between(amounts: Values, low: float, high: float) -> Values:
    """0 up to `low` and 1 from `high`. An unknown amount is taken to be ordinary."""
    return np.nan_to_num(np.interp(amounts, (low, high), (0, 1)), nan=0.25)


def _produce(facts: Sequence[RecipeFacts]) -> Values:
    """From 0 for no vegetables, pulses or fresh fruit, to 1 for plenty. Pulses count twice."""
    from engine.food.table import load_table

    worth = {
        name: 2 if "beans" in food.families else 1
        for name, food in load_table().foods.items()
        if {"vegetables", "beans", "fruit"}.intersection(food.families)
        and not {"potato", "onion", "citrus", "dried fruit"}.intersection(food.families)
        and "seasoning" not in food.roles
    }
    counts = np.array([sum([worth.get(name, 0) for name in fact.foods]) for fact in facts])
    return np.asarray(np.minimum(counts / _PLENTY_OF_PRODUCE, 1))
