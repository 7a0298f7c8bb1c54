"""The paper's scoring function: a recipe's mean similarity to a person's recipes."""

from abc import abstractmethod
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, Mask
from engine.recommenders.base import Recommender
from engine.recommenders.signals import compact, preferences

_CELLS_AT_ONCE = 2**22
_CELLS_KEPT = 2**24

# Explainers ask about the same rated recipes again and again, and so do other people's lists.
_recent_rows: WeakKeyDictionary["ContentModel", dict[int, Floats]] = WeakKeyDictionary()


class ContentModel(Recommender):
    """Each similarity counts by the person's preference, so a dislike counts against."""

    described: Mask  # the recipes that have the data

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        self.fit_with_stars(ratings, ratings, catalog, seed)

    def fit_with_stars(
        self, ratings: csr_array, stars: csr_array, catalog: Catalog, seed: int
    ) -> None:
        """A recipe's average stars describe it even where a protocol makes `ratings` all alike."""
        _recent_rows.pop(self, None)
        self._learn(ratings, stars, catalog, seed)

    @abstractmethod
    def _learn(self, ratings: csr_array, stars: csr_array, catalog: Catalog, seed: int) -> None: ...

    @abstractmethod
    def similarities(self, rated: Indices, candidates: Indices) -> Floats:
        """Rated recipes by candidates, from 0 to 1."""

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        rated, asked = compact(preferences(ratings))
        scores = np.zeros((asked.shape[0], len(candidates)), dtype=np.float32)
        most = 2 * len(candidates) > len(self.described)
        compare = self._remembered_similarities if most else self.similarities
        step = max(_CELLS_AT_ONCE // max(len(candidates), 1), 1)
        for start in range(0, len(rated), step):
            block = slice(start, start + step)
            scores += asked[:, block] @ compare(rated[block], candidates)
        scores /= np.maximum(ratings.count_nonzero(axis=1), 1)[:, None]
        return scores

    def _remembered_similarities(self, rated: Indices, candidates: Indices) -> Floats:
        recipes = np.arange(len(self.described))
        rows = _recent_rows.get(self, {})
        if len(rows) * len(recipes) > _CELLS_KEPT:
            rows = {}
        if missing := [row for row in rated.tolist() if row not in rows]:
            rows.update(zip(missing, self.similarities(np.array(missing), recipes), strict=True))
        _recent_rows[self] = rows
        return np.array([rows[row] for row in rated.tolist()]).take(candidates, axis=1)
