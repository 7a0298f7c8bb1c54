"""This module works out a recipe's grade as one number, which the health weight blends with taste.

The scale is fixed, so that a recipe's number does not depend on the others.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.catalog import Floats
from engine.food.grading.nutri_score import GRADE_BOUNDS
from store.records import FoodCategory, RecipeFacts

DEFAULT_HEALTH_WEIGHT = 0.4
UNKNOWN_HEALTH = -0.5  # A recipe without a grade stands with the D's.

# These are the numbers at the best A, between each two grades, and at the worst E. They put home
# cooking at a mean of about 0 and a deviation of about 1.
_STEPS = (1.8, 1.1, 0.7, -0.3, -1.1, -1.8)
_OUTER_POINTS = 10
# These are not eaten as a dish, so a good grade does not lift them up a list.
_EXTRAS = ("condiment", "drink")


def health_of(facts: Sequence[RecipeFacts]) -> Floats:
    """Higher is healthier. 0 is an ordinary recipe, and 1 is one deviation better."""
    return np.array([_health(each) for each in facts], np.float32)


def _health(facts: RecipeFacts) -> float:
    if facts.grade_parts is None or facts.scores.grade_points is None:
        return _by_other_scores(facts)
    health = _on_scale(facts.scores.grade_points, facts.grade_parts.category)
    return min(health, 0) if facts.course in _EXTRAS else health


def _by_other_scores(facts: RecipeFacts) -> float:
    """An item without ingredients has no grade, but its data set may publish a score."""
    fsa, who, best, worst = facts.scores.fsa, facts.scores.who, _STEPS[0], _STEPS[-1]
    if facts.foods or (fsa is None and who is None):
        return UNKNOWN_HEALTH
    if fsa is not None:
        return float(np.interp(fsa, (4, 12), (best, worst)))
    return float(np.interp(who or 0, (0, facts.scores.who_out_of or 7), (worst, best)))


@cache
def _on_scale(points: int, category: FoodCategory) -> float:
    borders = [bound + 0.5 for bound in GRADE_BOUNDS[category]]
    ends = [borders[0] - _OUTER_POINTS, *borders, borders[-1] + _OUTER_POINTS]
    return float(np.interp(points, ends, _STEPS))
