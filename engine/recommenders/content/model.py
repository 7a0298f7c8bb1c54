"""Defines the paper's scoring function: a recipe's mean similarity to a person's recipes."""

from abc import abstractmethod
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, Mask, row_runs
from engine.recommenders.base import Recommender
from engine.recommenders.content.ledger import Ledger
from engine.recommenders.signals import compact, preferences, take

_ROWS_AT_ONCE = 512

# Not attributes, since those are saved with the model.
_ledgers: WeakKeyDictionary["ContentModel", Ledger] = WeakKeyDictionary()


class ContentModel(Recommender):
    """Each similarity counts by the person's preference, so a dislike counts against."""

    described: Mask  # the recipes that have the data

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        self.fit_with_stars(ratings, ratings, catalog, seed)

    def fit_with_stars(
        self, ratings: csr_array, stars: csr_array, catalog: Catalog, seed: int
    ) -> None:
        """A recipe's average stars describe it even where a protocol makes `ratings` all alike."""
        _ledgers.pop(self, None)
        self._learn(ratings, stars, catalog, seed)

    @abstractmethod
    def _learn(self, ratings: csr_array, stars: csr_array, catalog: Catalog, seed: int) -> None: ...

    @abstractmethod
    def similarities(self, rated: Indices, candidates: Indices) -> Floats:
        """Give the similarities of rated recipes by candidates, from 0 to 1."""

    def for_person(self, signal: Floats, rated: Indices) -> "ContentModel":
        """Give the model to rank with for these rising recipes: this one, or a quicker one."""
        return self

    def totals(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        """Give `signals @ similarities(rated, candidates)`, without ever holding all those
        pairs."""
        if len(rated) and 2 * len(candidates) > len(self.described):
            if (ledger := _ledgers.get(self)) is None:
                ledger = _ledgers[self] = Ledger(len(self.described))
            return take(ledger.totals(self.similarities, signals, rated), candidates, axis=1)
        totals = np.zeros((len(signals), len(candidates)), dtype=np.float32)
        for block in row_runs(len(rated), len(candidates)):
            totals += signals[:, block] @ self.similarities(rated[block], candidates)
        return totals

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        asked = preferences(ratings)
        scores = np.empty((asked.shape[0], len(candidates)), dtype=np.float32)
        for start in range(0, len(scores), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            rated, signals = compact(asked[rows])
            scores[rows] = self.totals(signals.toarray(), rated, candidates)
        scores /= np.maximum(ratings.count_nonzero(axis=1), 1, dtype=np.float32)[:, None]
        return scores
