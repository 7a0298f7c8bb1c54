"""Folds a few added, edited or removed recipes into a fitted model, so that it need not be fitted.

Health, dishes and foods are exact. Only a new recipe's appeal is estimated, from its anchors.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from engine.catalog import Indices
from engine.precompute.model import Model
from engine.recommenders.anchored import Anchors, anchored
from engine.recommenders.state import Arrays, attributes

FOLDED = "folded"  # the name under which they are stored, beside the model's arrays


class FoldedRecipe(Struct, frozen=True):
    key: int
    removed: bool
    health: float
    wholesome: bool
    balance: float | None
    dish: int
    foods: list[str]
    # Only a recipe that came after the fit has these.
    anchors: list[int] = []
    shares: list[float] = []


def folded_in(arrays: Arrays) -> list[FoldedRecipe]:
    if FOLDED not in arrays:
        return []
    return msgspec.json.decode(arrays[FOLDED].tobytes(), type=list[FoldedRecipe])


def from_arrays(arrays: Arrays) -> Model:
    return fold(Model(**attributes(arrays)), folded_in(arrays))


def fold(model: Model, recipes: Sequence[FoldedRecipe]) -> Model:
    """Give a fitted model with these recipes, whose keys rise."""
    if not recipes:
        return model
    features, crowd, fitted = model.features, model.crowd, len(model.features)
    later = [each for each in recipes if each.anchors]
    keys = np.append(model.recipe_keys, np.array([each.key for each in later], np.int64))
    rows = keys.searchsorted([each.key for each in recipes])
    raters = np.diff(crowd.starts)
    unknown = np.median(features.baseline[raters == raters.min()])

    def grown(values: NDArray[Any], filling: Any = 0) -> NDArray[Any]:
        return np.append(values, np.full(len(later), filling, values.dtype))

    features = replace(
        features,
        health=_with(grown(features.health), rows, [each.health for each in recipes]),
        wholesome=_with(grown(features.wholesome), rows, [each.wholesome for each in recipes]),
        balance=_with(
            grown(features.balance),
            rows,
            [np.inf if each.balance is None else each.balance for each in recipes],
        ),
        dish=_with(grown(features.dish), rows, [each.dish for each in recipes]),
        popularity_prior=grown(features.popularity_prior),
        baseline=grown(features.baseline, unknown),
    )
    anchors = Anchors(
        fitted,
        np.array([each.anchors for each in later], np.intp),
        np.array([each.shares for each in later], np.float32),
    )
    return replace(
        model,
        recommender=anchored(model.recommender, anchors, features.baseline),
        features=features,
        crowd=replace(crowd, starts=grown(crowd.starts, crowd.starts[-1])),
        foods=model.foods.with_foods(rows.tolist(), [each.foods for each in recipes]),
        recipe_keys=keys,
        removed=tuple(each.key for each in recipes if each.removed),
    )


def _with(values: NDArray[Any], rows: Indices, given: Sequence[object]) -> NDArray[Any]:
    values[rows] = given
    return values
