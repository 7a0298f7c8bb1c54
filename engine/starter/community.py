"""A simulated community that rates the starter recipes, so that every style of reason can be seen.

The ratings are the same everywhere: NumPy has frozen `RandomState`, the matrix product is of
integers, and the rest is arithmetic that IEEE 754 defines exactly (no powers or logarithms).
"""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from engine.starter.cookbook import FIRST_DISHES
from engine.starter.tastes import TRAITS, draw_taste, traits_of
from store.records import STARTER_SOURCE, Rating, Recipe

RATERS = 400
FEWEST_FANS = 6

# How much likelier a rater is to cook a dish, for each point of affinity from 0 up.
_PULL = np.array([1, 2, 5, 14, 32, 60, 90, 120])


def simulated_ratings(recipes: Sequence[Recipe], seed: int = 0) -> list[Rating]:
    """Undated ratings of `recipes` by the raters sim-001 to sim-400."""
    if not recipes:
        return []
    recipes = sorted(recipes, key=lambda recipe: recipe.source_id)
    random = RandomState(seed)
    tastes = [draw_taste(random) for _ in range(RATERS)]
    traits = np.array([[trait in found for trait in TRAITS] for found in map(traits_of, recipes)])
    likings = np.array([[taste.likings.get(trait, 0) for trait in TRAITS] for taste in tastes])
    refusals = np.array([[trait in taste.refuses for trait in TRAITS] for taste in tastes])
    affinity = likings @ traits.T
    eats = ~(refusals @ traits.T)

    fame = _fame(recipes, random)
    stars = _stars(affinity, random)
    # Priority sampling: the smallest waits are a weighted sample without replacement.
    pull = _PULL[affinity.clip(0, len(_PULL) - 1)] * fame
    wait = np.where(eats, random.random_sample(affinity.shape) / pull, np.inf)
    cooked = _ranks(wait, axis=1) < _activity(random)[:, None]
    fans = _ranks(np.where(stars >= 4, wait, np.inf), axis=0) < FEWEST_FANS

    raters, dishes = np.nonzero((cooked | fans) & eats)
    return [
        Rating(STARTER_SOURCE, f"sim-{rater + 1:03}", recipe.source, recipe.source_id, given)
        for rater, recipe, given in zip(
            raters.tolist(),
            (recipes[dish] for dish in dishes.tolist()),
            stars[raters, dishes].tolist(),
            strict=True,
        )
    ]


def _fame(recipes: Sequence[Recipe], random: RandomState) -> NDArray[np.float64]:
    """Give a long tail, headed by the dishes that everyone knows."""
    known = np.array([recipe.source_id in FIRST_DISHES for recipe in recipes])
    luck = random.random_sample(len(recipes))
    return np.where(known, 3 + 4 * luck, 0.6 / (1.15 - luck))


def _activity(random: RandomState) -> NDArray[np.float64]:
    """Tell how many dishes each rater has cooked: most about 25, a few nearly 100."""
    return 8 + 9 / (1.1 - random.random_sample(RATERS))


def _stars(affinity: NDArray[np.int64], random: RandomState) -> NDArray[np.float64]:
    """Give what each rater would give each dish: taste, generosity,
    the recipe's merit, and the day."""
    raters, dishes = affinity.shape
    generosity = random.random_sample((raters, 1)) - 0.5
    merit = random.random_sample(dishes) - 0.5
    day = random.random_sample(affinity.shape) - random.random_sample(affinity.shape)
    stars: NDArray[np.float64] = 2.9 + 0.36 * affinity + 0.8 * (generosity + merit) + 1.1 * day
    return stars.round().clip(1, 5)


def _ranks(values: NDArray[np.float64], axis: int) -> NDArray[np.intp]:
    return values.argsort(axis=axis, kind="stable").argsort(axis=axis, kind="stable")
