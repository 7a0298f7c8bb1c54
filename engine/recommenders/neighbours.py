"""Defines UserKNN and ItemKNN, both by cosine similarity."""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, nth_largest
from engine.recommenders.base import LinearRecommender, Recommender
from engine.recommenders.signals import (
    compact,
    for_implicit,
    positives,
    preference,
    preferences,
    take,
    unit_rows,
)

NEAREST_PEOPLE = 300
NEAREST_RECIPES = 1000

_MOST_LINKS = 8_000_000
_ROWS_AT_ONCE = 128


class UserKNN(Recommender):
    """This is the preferences of the nearest people, weighted by their similarity.

    The most opposite people are near too, and count against what they like.
    """

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        self.tastes = preferences(ratings)
        self.raters = csr_array(unit_rows(self.tastes).T)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        asked = unit_rows(preferences(ratings))
        scores = np.empty((asked.shape[0], len(candidates)), dtype=np.float32)
        for start in range(0, len(scores), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            people, similarities = self._neighbours(asked[rows])
            scores[rows] = (take(self.tastes[people], candidates, axis=1).T @ similarities).T
        return scores

    def _neighbours(self, asked: csr_array) -> tuple[Indices, Floats]:
        """Find those who are near any row, and their similarities as people by rows."""
        rated, asked = compact(asked)
        people, shared = compact(self.raters[rated])
        similarities = shared.T @ asked.T.toarray()
        if len(people) <= NEAREST_PEOPLE:
            return people, similarities
        strength = np.abs(similarities)
        # Enough people reach this floor in every row, so those who never do can be dropped first.
        floor = nth_largest(strength.min(axis=1), NEAREST_PEOPLE)
        near = strength.max(axis=1) >= floor
        strength = strength[near]
        # All who tie for the last place stay, so that a row's result is its own.
        least = nth_largest(strength.T, NEAREST_PEOPLE)
        return people[near], similarities[near] * (strength >= least)


class ItemKNN(LinearRecommender):
    """Each rated recipe votes for those whose fans are most like its own."""

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        self.links = nearest_links(unit_rows(csr_array(positives(ratings).T)))

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        rated, asked = compact(preferences(ratings))
        scores: Floats = (asked @ self.links[rated][:, candidates]).toarray()
        return scores

    def reach(self, rated: Indices) -> Indices:
        return compact(self.links[rated])[0]

    def baseline(self, candidates: Indices) -> Floats:
        return np.zeros(len(candidates), dtype=np.float32)

    def signal(self, stars: Floats) -> Floats:
        return preference(stars)

    def weights(self, rated: Indices, candidates: Indices) -> Floats:
        weights: Floats = self.links[rated][:, candidates].toarray()
        return weights


def nearest_links(fans: csr_array) -> csr_array:
    """Keep each row's largest products with the other rows."""
    from implicit.nearest_neighbours import all_pairs_knn

    size = fans.shape[0]
    nearest = min(NEAREST_RECIPES, size, _MOST_LINKS // max(size, 1))
    # A recipe is its own nearest neighbour, hence the one more.
    found = all_pairs_knn(
        for_implicit(fans.T).astype(np.float64), nearest + 1, num_threads=1, show_progress=False
    )
    found.data[found.row == found.col] = 0
    found.eliminate_zeros()
    return csr_array(found, dtype=np.float32)
