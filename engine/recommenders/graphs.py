"""Defines GF-CF, EASE and RP3beta: closed forms on the graph of who liked what.

Their settings are class attributes, so a subclass can change them.
"""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices
from engine.recommenders.base import LinearRecommender
from engine.recommenders.neighbours import ItemKNN, nearest_links
from engine.recommenders.signals import (
    compact,
    most_liked,
    positives,
    preference,
    preferences,
    scale_rows,
    take,
)


class _WithoutBaseline(LinearRecommender):
    def baseline(self, candidates: Indices) -> Floats:
        return np.zeros(len(candidates), np.float32)

    def signal(self, stars: Floats) -> Floats:
        return preference(stars)


class GraphFilter(_WithoutBaseline):
    """This is GF-CF (Shen et al., 2021): shared fans, plus an ideal low-pass filter."""

    FACTORS = 8
    LOW_PASS = 3.0

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        from sklearn.utils.extmath import randomized_svd

        fans, counts = _damped_fans(ratings, 0.5, 0.5)
        self.fans = fans
        directions = np.zeros((len(counts), 1), np.float32)
        if fans.nnz:
            directions, strengths, _ = randomized_svd(
                fans, self.FACTORS, n_oversamples=30, n_iter=15, random_state=seed
            )
            directions = directions * (strengths > 1e-4)
        self.inward = (self.LOW_PASS * directions / np.sqrt(counts)[:, None]).astype(np.float32)
        self.outward: Floats = directions * np.sqrt(counts)[:, None]

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        rated, asked = compact(preferences(ratings))
        return self._filtered(asked @ self.fans[rated], asked @ self.inward[rated], candidates)

    def weights(self, rated: Indices, candidates: Indices) -> Floats:
        return self._filtered(self.fans[rated], self.inward[rated], candidates)

    def _filtered(self, people: csr_array, tastes: Floats, candidates: Indices) -> Floats:
        scores: Floats = tastes @ take(self.outward, candidates).T
        scores += (take(self.fans, candidates) @ people.T).T.toarray()
        return scores


class EASE(_WithoutBaseline):
    """This is Steck's EASE (2019): a ridge regression of each recipe's likes on all the others'."""

    RIDGE = 1000.0
    MOST_RECIPES = 5000  # The table grows with the square. A less liked recipe scores 0.

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        from scipy.linalg import inv

        self.head = most_liked(ratings, self.MOST_RECIPES)
        size, liked = len(self.head), positives(ratings)[:, self.head]
        gram = (liked.T @ liked).toarray()
        gram[np.diag_indices(size)] += self.RIDGE
        inverse = inv(gram, overwrite_a=True)
        # A last row and column of zeros serve every recipe outside the head.
        self.table: Floats = np.pad(inverse / -inverse.diagonal(), (0, 1))
        np.fill_diagonal(self.table, 0)
        self.place = np.full(len(catalog), size)
        self.place[self.head] = np.arange(size)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        rated, asked = compact(preferences(ratings))
        return np.asarray(asked @ self.table[self.place[rated]]).take(self.place[candidates], 1)

    def reach(self, rated: Indices) -> Indices:
        return self.head

    def weights(self, rated: Indices, candidates: Indices) -> Floats:
        weights: Floats = self.table[self.place[rated]].take(self.place[candidates], axis=1)
        return weights


class RP3beta(ItemKNN):
    """This is RP3beta (Paudel et al., 2016): a walk of three steps, less the fame of its end."""

    ALPHA = 0.6  # the power of each step's probability
    BETA = 0.2  # the power of popularity that a score is divided by

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        fans, counts = _damped_fans(ratings, self.ALPHA / 2, self.BETA)
        self.links = scale_rows(nearest_links(fans), counts ** (self.BETA - self.ALPHA))


def _damped_fans(
    ratings: csr_array, by_person: float, by_recipe: float
) -> tuple[csr_array, Floats]:
    """Give recipes by people, divided by these powers of their counts, and the recipes' counts."""
    liked = positives(ratings)
    likes, counts = (np.maximum(liked.sum(axis=axis), 1) for axis in (1, 0))
    fans = csr_array(scale_rows(liked, likes**-by_person).T)
    return scale_rows(fans, counts**-by_recipe), counts
