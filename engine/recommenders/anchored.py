"""Lets any fitted model score recipes that came after its fit, through similar ones that it knows.

Those are a recipe's anchors. It appeals to a person as they do on average, without their fame, and
a rating of it counts as a share of a rating of each.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, distinct, union
from engine.recommenders.base import LinearRecommender, Recommender, checked_scores
from engine.recommenders.content.model import ContentModel
from engine.recommenders.signals import compact, with_values


@dataclass(frozen=True)
class Anchors:
    """The later recipes take the catalog rows from `fitted` on."""

    fitted: int
    rows: Indices  # later recipes by anchors, the closest first
    shares: Floats  # Each recipe's shares add up to 1 at most.

    def spread(self, recipes: Indices) -> tuple[Indices, csr_array]:
        """Give the fitted rows that stand for some recipes, and each recipe's share of each."""
        is_later = recipes >= self.fitted
        later, width = recipes[is_later] - self.fitted, self.rows.shape[1]
        owners = np.concatenate([np.flatnonzero(~is_later), np.flatnonzero(is_later).repeat(width)])
        rows = np.concatenate([recipes[~is_later], self.rows[later].ravel()])
        shares = np.ones(len(rows), np.float32)
        shares[len(recipes) - len(later) :] = self.shares[later].ravel()
        used = distinct(rows)
        return used, csr_array(
            (shares, (owners, used.searchsorted(rows))), (len(recipes), len(used))
        )

    def across(self, candidates: Indices, values_of: Callable[[Indices], Floats]) -> Floats:
        """Give a column for each candidate, from a function that knows only the fitted ones."""
        is_later = candidates >= self.fitted
        if not is_later.any():
            return values_of(candidates)
        anchors, shares = self.spread(candidates[is_later])
        values: Floats = np.ascontiguousarray((shares @ values_of(anchors).T).T, np.float32)
        if is_later.all():
            return values
        values = np.hstack([values_of(candidates[~is_later]), values])
        if is_later[-shares.shape[0] :].all():
            return values
        return values[:, is_later.argsort(kind="stable").argsort()]

    def between(
        self, rated: Indices, candidates: Indices, pairs: Callable[[Indices, Indices], Floats]
    ) -> Floats:
        """Give rated recipes by candidates, from a function that knows only the fitted ones."""
        if (rated < self.fitted).all():
            return self.across(candidates, lambda known: pairs(rated, known))
        anchors, shares = self.spread(rated)
        return self.across(candidates, lambda known: shares @ pairs(anchors, known))


class Anchored(Recommender):
    """Any black box takes stars, so here a later recipe's go to its closest anchor alone."""

    def __init__(self, model: Recommender, anchors: Anchors, baseline: Floats) -> None:
        self._model, self._anchors, self._baseline = model, anchors, baseline
        self.health_scale = model.health_scale

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        raise TypeError("An anchored model is made from a fitted one.")

    def reach(self, rated: Indices) -> Indices | None:
        reached = self._model.reach(self._anchors.spread(rated)[0])
        later = np.arange(self._anchors.fitted, len(self._baseline))
        return None if reached is None else union(reached, later)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        anchors = self._anchors
        known, later = ratings[:, : anchors.fitted], ratings[:, anchors.fitted :]
        for recipe in np.unique(later.indices):
            people, closest = later[:, [recipe]].tocoo(), anchors.rows[recipe, :1]
            places = people.row, closest.repeat(people.nnz).astype(people.row.dtype)
            moved = csr_array((people.data, places), known.shape)
            known = known + (moved - moved * (known != 0))
        return self._scored(known, candidates)

    def _scored(self, known: csr_array, candidates: Indices) -> Floats:
        def lifts(rows: Indices) -> Floats:
            return checked_scores(self._model, known, rows) - self._baseline[rows]

        return self._anchors.across(candidates, lifts) + self._baseline[candidates]


class AnchoredLinear(Anchored, LinearRecommender):
    _model: LinearRecommender

    def baseline(self, candidates: Indices) -> Floats:
        return self._baseline[candidates]

    def signal(self, stars: Floats) -> Floats:
        return self._model.signal(stars)

    def weights(self, rated: Indices, candidates: Indices) -> Floats:
        return self._anchors.between(rated, candidates, self._model.weights)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        fitted = self._anchors.fitted
        scores, later = self._scored(ratings[:, :fitted], candidates), ratings[:, fitted:]
        if later.nnz:
            rated, signals = compact(with_values(later, self.signal(later.data)))
            scores += signals @ self.weights(rated + fitted, candidates)
        return scores


class AnchoredContent(ContentModel):
    def __init__(self, model: ContentModel, anchors: Anchors) -> None:
        self._model, self._anchors = model, anchors

    def _learn(self, ratings: csr_array, stars: csr_array, catalog: Catalog, seed: int) -> None:
        raise TypeError("An anchored model is made from a fitted one.")

    def similarities(self, rated: Indices, candidates: Indices) -> Floats:
        return self._anchors.between(rated, candidates, self._model.similarities)

    def for_person(self, signal: Floats, rated: Indices) -> ContentModel:
        anchors, shares = self._anchors.spread(rated)
        return AnchoredContent(self._model.for_person(signal @ shares, anchors), self._anchors)

    def totals(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        anchors, shares = self._anchors.spread(rated)
        spread = signals @ shares
        return self._anchors.across(
            candidates, lambda rows: self._model.totals(spread, anchors, rows)
        )


def anchored(model: Recommender, anchors: Anchors, baseline: Floats) -> Recommender:
    """`baseline` has every recipe's score for no ratings, the later ones' included."""
    if not len(anchors.rows):
        return model
    if isinstance(model, ContentModel):
        return AnchoredContent(model, anchors)
    kind = AnchoredLinear if isinstance(model, LinearRecommender) else Anchored
    return kind(model, anchors, baseline)
