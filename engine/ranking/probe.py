"""Asks a black box about one person: as they are, with other stars, or with ratings left out."""

import numpy as np

from engine.catalog import Floats, Indices, Mask
from engine.recommenders.base import LinearRecommender, Recommender, checked_scores
from engine.recommenders.content.model import ContentModel
from engine.recommenders.signals import is_rising, preference
from engine.taste import Taste

_MOST_KEPT_WEIGHTS = 1 << 20
_BATCH = 256


class Probe:
    """A probe works with any black box, by scoring again. Columns count among the candidates."""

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
        ratings = self._taste.rows(stars, self._recipes)
        if is_rising(candidates):
            return np.ascontiguousarray(
                checked_scores(self._model, ratings, candidates), np.float32
            )
        # Models are promised sorted candidates.
        order = candidates.argsort()
        scores = np.empty((len(stars), len(candidates)), np.float32)
        scores[:, order] = checked_scores(self._model, ratings, candidates[order])
        return scores

    def without(self, removed: Mask) -> Floats:
        """Give every candidate's score, for each row of ratings to leave out."""
        return self._score(np.where(removed, 0, self._taste.stars), self._candidates)

    def influence(self, columns: Indices) -> Floats:
        """Find how far each column's score falls without each rating, as ratings by columns."""
        count = len(self._taste.rated)
        falls = np.empty((count, len(columns)), np.float32)
        # Scored beside the others, so that rounding that depends on the call cancels out.
        whole = self._score(self._taste.stars[None], self._candidates[columns])
        for start in range(0, count, _BATCH):
            removed = np.arange(start, min(start + _BATCH, count))[:, None] == np.arange(count)
            stars = np.where(removed, 0, self._taste.stars)
            falls[start : start + _BATCH] = whole - self._score(stars, self._candidates[columns])
        return _beyond_rounding(falls, whole)

    def varied(self, positions: Indices, stars: Floats, columns: Indices) -> Floats:
        """Score some columns for each sample of other stars at these positions."""
        samples = np.tile(self._taste.stars, (len(stars), 1))
        samples[:, positions] = stars
        return self._score(samples, self._candidates[columns])


class LinearProbe(Probe):
    """This gives the same answers from a linear model's weights, without scoring again."""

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
            return self._weights.take(columns, axis=1)[positions]
        candidates, places = np.unique(self._candidates[columns], return_inverse=True)
        return self._model.weights(self._taste.rated[positions], candidates)[:, places]

    def without(self, removed: Mask) -> Floats:
        used = np.flatnonzero(removed.any(axis=0))
        if len(used) > 2 * len(removed) and len(used) * len(self.scores) > _MOST_KEPT_WEIGHTS:
            return super().without(removed)  # A few scorings cost less than all those weights.
        scores: Floats = (removed.take(used, axis=1) * -self._signal[used]) @ self._rows(used)
        scores += self.scores
        return scores

    def parts(self, positions: Indices) -> Floats:
        """Give the scores, and then what leaving out each of these ratings adds to them."""
        parts = np.empty((1 + len(positions), len(self.scores)), np.float32)
        parts[0] = self.scores
        np.multiply(self._rows(positions), -self._signal[positions, None], parts[1:])
        return parts

    def _rows(self, positions: Indices) -> Floats:
        if self._weights is None:
            return self._model.weights(self._taste.rated[positions], self._candidates)
        return self._weights.take(positions, axis=0)

    def influence(self, columns: Indices) -> Floats:
        return self._signal[:, None] * self._weights_on(slice(None), columns)

    def varied(self, positions: Indices, stars: Floats, columns: Indices) -> Floats:
        change = self._model.signal(stars) - self._signal[positions]
        scores: Floats = self.scores[columns] + change @ self._weights_on(positions, columns)
        return scores


class MeanProbe(Probe):
    """This gives the same answers for a model of content, whose score is a sum over a count."""

    _model: ContentModel

    def _own_scores(self) -> Floats:
        self._signal = preference(self._taste.stars)
        self._model = self._model.for_person(self._signal, self._taste.rated)
        totals = self._model.totals(self._signal[None], self._taste.rated, self._candidates)
        self._total: Floats = totals[0]
        return np.asarray(self._total / max(len(self._signal), 1), np.float32)

    def without(self, removed: Mask) -> Floats:
        gone, kept = removed * self._signal, ~removed * self._signal
        # Where little is kept, a difference would be slower, and mostly rounding.
        subtract = np.count_nonzero(gone, axis=1) < np.count_nonzero(kept, axis=1)
        shares = 1 / np.maximum((~removed).sum(axis=1, keepdims=True), 1, dtype=np.float32)
        signals = np.where(subtract[:, None], -gone, kept)
        used = signals.any(axis=0)
        scores = self._model.totals(signals[:, used], self._taste.rated[used], self._candidates)
        for row in np.flatnonzero(subtract):
            scores[row] += self._total
        scores *= shares
        return scores

    def influence(self, columns: Indices) -> Floats:
        similarities = self._model.similarities(self._taste.rated, self._candidates[columns])
        parts = self._signal[:, None] * similarities
        if len(parts) < 2:
            return parts
        whole = self.scores[columns]
        return _beyond_rounding(parts - whole, whole) / np.float32(len(parts) - 1)

    def varied(self, positions: Indices, stars: Floats, columns: Indices) -> Floats:
        recipes = self._taste.rated[positions]
        similarities = self._model.similarities(recipes, self._candidates[columns])
        totals = self._total[columns] + (preference(stars) - self._signal[positions]) @ similarities
        counts = len(self._signal) - (stars == 0).sum(axis=1, keepdims=True)
        scores: Floats = totals / np.maximum(counts, 1, dtype=np.float32)
        return scores


def _beyond_rounding(falls: Floats, whole: Floats) -> Floats:
    return np.where(np.abs(falls) > 1e-6 * np.abs(whole), falls, 0)


def probe(model: Recommender, taste: Taste, candidates: Indices, recipes: int) -> Probe:
    if isinstance(model, ContentModel):
        return MeanProbe(model, taste, candidates, recipes)
    kind = LinearProbe if isinstance(model, LinearRecommender) else Probe
    return kind(model, taste, candidates, recipes)
