"""Asks a black box about one person: as they are, with other stars, or with ratings left out."""

import numpy as np

from engine.catalog import Floats, Indices, Mask
from engine.recommenders.base import LinearRecommender, Recommender
from engine.taste import Taste

_MOST_KEPT_WEIGHTS = 1 << 20
_BATCH = 256


class Probe:
    """Works with any black box, by scoring again. Columns count among the candidates."""

    def __init__(self, model: Recommender, taste: Taste, candidates: Indices, recipes: int) -> None:
        self._model = model
        self._taste = taste
        self._candidates = candidates
        self._recipes = recipes
        self.scores = self._own_scores()

    def _own_scores(self) -> Floats:
        scores: Floats = self._score(self._taste.stars[None], self._candidates)[0]
        return scores

    def _score(self, stars: Floats, candidates: Indices) -> Floats:
        # Models are promised sorted candidates.
        order = candidates.argsort()
        scores = np.empty((len(stars), len(candidates)), np.float32)
        scores[:, order] = self._model.score(
            self._taste.rows(stars, self._recipes), candidates[order]
        )
        return scores

    def without(self, removed: Mask) -> Floats:
        """Every candidate's score, for each row of ratings to leave out."""
        return self._score(np.where(removed, 0, self._taste.stars), self._candidates)

    def influence(self, columns: Indices) -> Floats:
        """Ratings by columns: how far each score falls without that one rating."""
        count = len(self._taste.rated)
        falls = np.empty((count, len(columns)), np.float32)
        # Scored beside the others, so that rounding that depends on the call cancels out.
        whole = self._score(self._taste.stars[None], self._candidates[columns])
        for start in range(0, count, _BATCH):
            removed = np.arange(start, min(start + _BATCH, count))[:, None] == np.arange(count)
            stars = np.where(removed, 0, self._taste.stars)
            falls[start : start + _BATCH] = whole - self._score(stars, self._candidates[columns])
        falls[np.abs(falls) <= 1e-6 * np.abs(whole)] = 0
        return falls

    def varied(self, positions: Indices, stars: Floats, columns: Indices) -> Floats:
        """Samples by columns: the scores when the ratings at these positions have other stars."""
        samples = np.tile(self._taste.stars, (len(stars), 1))
        samples[:, positions] = stars
        return self._score(samples, self._candidates[columns])


class LinearProbe(Probe):
    """The same answers from a linear model's weights, without scoring again."""

    _model: LinearRecommender

    def _own_scores(self) -> Floats:
        rated = self._taste.rated
        self._signal = self._model.signal(self._taste.stars)
        self._weights: Floats | None = None
        if len(rated) * len(self._candidates) > _MOST_KEPT_WEIGHTS:
            return super()._own_scores()
        self._weights = self._model.weights(rated, self._candidates)
        return self._model.baseline(self._candidates) + self._signal @ self._weights

    def _weights_on(self, positions: Indices | slice, columns: Indices) -> Floats:
        if self._weights is not None:
            return self._weights[:, columns][positions]
        candidates, places = np.unique(self._candidates[columns], return_inverse=True)
        return self._model.weights(self._taste.rated[positions], candidates)[:, places]

    def without(self, removed: Mask) -> Floats:
        used = np.flatnonzero(removed.any(axis=0))
        if self._weights is None:
            weights = self._model.weights(self._taste.rated[used], self._candidates)
        else:
            weights = self._weights[used]
        scores: Floats = (removed[:, used] * -self._signal[used]) @ weights
        scores += self.scores
        return scores

    def influence(self, columns: Indices) -> Floats:
        return self._signal[:, None] * self._weights_on(slice(None), columns)

    def varied(self, positions: Indices, stars: Floats, columns: Indices) -> Floats:
        change = self._model.signal(stars) - self._signal[positions]
        scores: Floats = self.scores[columns] + change @ self._weights_on(positions, columns)
        return scores


def probe(model: Recommender, taste: Taste, candidates: Indices, recipes: int) -> Probe:
    kind = LinearProbe if isinstance(model, LinearRecommender) else Probe
    return kind(model, taste, candidates, recipes)
