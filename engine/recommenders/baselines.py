"""Holds the two models that know nothing of a person's taste."""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices
from engine.recommenders.base import LinearRecommender, Recommender
from engine.recommenders.signals import positives, with_values


class Popular(LinearRecommender):
    """A recipe scores the number of people who rated it well or cooked it."""

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        self.counts: Floats = positives(ratings).sum(axis=0)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        return np.tile(self.baseline(candidates), (ratings.shape[0], 1))

    def reach(self, rated: Indices) -> Indices:
        return rated[:0]

    def baseline(self, candidates: Indices) -> Floats:
        return self.counts[candidates]

    def signal(self, stars: Floats) -> Floats:
        return np.zeros_like(stars)

    def weights(self, rated: Indices, candidates: Indices) -> Floats:
        return np.zeros((len(rated), len(candidates)), dtype=np.float32)


class Random(Recommender):
    """This is a shuffle of its own for each set of rated recipes, and the same one every time."""

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        self.keys = np.random.default_rng(seed).integers(2**64, size=len(catalog), dtype=np.uint64)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        rated = with_values(ratings, (ratings.data != 0).astype(np.float32)).astype(np.uint64)
        # Multiply-shift hashing: the top bits of a product with a random odd number.
        hashed = np.outer(2 * (rated @ self.keys) + 1, self.keys[candidates]) >> np.uint64(40)
        return hashed.astype(np.float32) / np.float32(2**24)
