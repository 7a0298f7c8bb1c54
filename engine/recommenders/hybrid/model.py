"""Defines the fitted model: dense weights within the head, and three thin paths for all other
recipes."""

from concurrent.futures import Executor, ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices
from engine.recommenders.base import LinearRecommender, Recommender
from engine.recommenders.hybrid.blend import Blend
from engine.recommenders.hybrid.features import gather
from engine.recommenders.hybrid.head import Head
from engine.recommenders.hybrid.tail import Tail
from engine.recommenders.hybrid.tuning import choose_settings
from engine.recommenders.signals import (
    compact,
    dense_product,
    is_rising,
    most_liked,
    preference,
    preferences,
    take,
)
from engine.recommenders.terms import describe
from engine.recommenders.traits import SharedTraits

_LEAST_CROWD = 8  # raters; a household is no crowd
_FEW_OF_THE_HEAD = 20  # times as many


class Hybrid(LinearRecommender):
    # A catalog of up to `ALL_HEAD` recipes has no tail. A larger one needs the room for it.
    ALL_HEAD = 4400
    HEAD_SIZE = 3000
    MOST_NEWCOMERS = 600

    chosen: NDArray[np.float64]  # the `Settings` that validation picked
    prior: Floats
    head: Indices
    dense: Floats  # head by head

    # Only with a tail.
    place: NDArray[np.int32]  # each recipe's place in the head, or -1
    tastes: NDArray[np.float16]
    taste_weights: Floats
    terms: csr_array
    term_weights: csr_array
    neighbours: NDArray[np.int32]
    neighbour_weights: NDArray[np.float16]

    def suited_to(self, ratings: csr_array) -> Recommender:
        people, recipes = ratings.shape
        return SharedTraits() if people < _LEAST_CROWD and recipes <= self.ALL_HEAD else self

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        import scipy.linalg  # noqa: F401  # its BLAS must be loaded to be limited
        from threadpoolctl import threadpool_limits

        # The BLAS's threads gain little at this size, and on a busy machine they wait for each
        # other many times as long as they work.
        with threadpool_limits(1), ThreadPoolExecutor(1) as beside:
            self._fit(ratings, catalog, seed, beside)

    def _fit(self, ratings: csr_array, catalog: Catalog, seed: int, beside: Executor) -> None:
        size = len(catalog)
        terms = describe(catalog)
        self.head = most_liked(ratings, size if size <= self.ALL_HEAD else self.HEAD_SIZE)
        # A cook's own recipes would be lost in a long tail, so the latest unrated ones join it.
        unrated = np.flatnonzero(np.bincount(ratings.indices, minlength=size) == 0)
        self.head = np.union1d(self.head, unrated[-self.MOST_NEWCOMERS :])
        items = gather(ratings, terms, self.head)
        preparing = beside.submit(Head, items.take(self.head), seed)
        settings = choose_settings(ratings, catalog, terms, self.head, seed)
        self.chosen = np.array(settings)
        head = preparing.result()
        regression = head.regress(settings)
        if size > len(self.head):
            self.place = np.full(size, -1, np.int32)
            self.place[self.head] = np.arange(len(self.head))
            tail = Tail(items, self.head, settings)
            neighbours = beside.submit(tail.neighbours, seed)
            self.tastes, self.taste_weights = tail.through_tastes(head, regression)
            self.terms, self.term_weights = tail.through_terms(head, regression)
            self.neighbours, self.neighbour_weights = neighbours.result()
        blend = Blend(head, catalog.take(self.head))
        self.dense, worth = blend.weights_and_baseline(regression, settings)
        self.prior = items.votes * worth

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        if not self._has_tail:
            scores: Floats = take(preferences(ratings) @ self.dense, candidates, axis=1)
            scores += self.baseline(candidates)
            return scores
        liking = preferences(ratings)
        rated, signals = compact(liking)
        moved = self._of_the_head(liking) @ self.dense
        moved += signals @ self.tastes[rated].astype(np.float32) @ self.taste_weights
        moved += (signals @ self.terms[rated] @ self.term_weights).toarray()
        # Few recipes of a long catalog are moved at all, so only those are touched.
        scores = np.tile(take(self.prior, candidates), (len(moved), 1))
        places = take(self.place, candidates)
        in_head = np.flatnonzero(places >= 0)
        scores[:, in_head] += moved[:, places[in_head]]
        rows, columns, weights = self._links(rated, candidates)
        linked, columns = np.unique(columns, return_inverse=True)
        links = csr_array((weights, (rows, columns)), (len(rated), len(linked)))
        scores[:, linked] += (signals @ links).toarray()
        return scores

    def reach(self, rated: Indices) -> Indices | None:
        if not self._has_tail:
            return None
        return np.concatenate([self.head, self.neighbours[rated].ravel()])

    def baseline(self, candidates: Indices) -> Floats:
        return self.prior[candidates]

    def signal(self, stars: Floats) -> Floats:
        return preference(stars)

    def weights(self, rated: Indices, candidates: Indices) -> Floats:
        if not self._has_tail:
            return take(self.dense[rated], candidates, axis=1)
        # Working out the whole head and picking from it is quicker, unless few are wanted.
        few = _FEW_OF_THE_HEAD * len(candidates) < len(self.head)
        places = self.place.take(candidates)
        weights = self._on_head(rated, places) if few else self._on_head(rated).take(places, axis=1)
        weights *= (places >= 0).astype(np.float32)
        rows, columns, links = self._links(rated, candidates)
        weights[rows, columns] = links
        return weights

    @property
    def _has_tail(self) -> bool:
        return len(self.head) < len(self.prior)

    def _of_the_head(self, liking: csr_array) -> csr_array:
        """Give `liking[:, self.head]`, for which SciPy would go through the whole catalog."""
        places = self.place.take(liking.indices)
        kept = np.flatnonzero(places >= 0)
        entries = liking.data[kept], places[kept], kept.searchsorted(liking.indptr)
        return csr_array(entries, (liking.shape[0], len(self.head)))

    def _on_head(self, rated: Indices, wanted: NDArray[np.int32] | None = None) -> Floats:
        """Give the weights of rated recipes on the wanted places in the head, or on all of them."""
        places = self.place[rated]
        moved = self.dense[places] if wanted is None else self.dense[places[:, None], wanted]
        if len(outside := rated[places < 0]):
            by_taste, by_term = self.taste_weights, self.term_weights
            if wanted is not None:
                by_taste, by_term = by_taste[:, wanted], by_term[:, wanted]
            through = self.tastes[outside].astype(np.float32) @ by_taste
            through += dense_product(self.terms, outside, by_term)
            moved[places < 0] = through
        return moved

    def _links(self, rated: Indices, candidates: Indices) -> tuple[Indices, Indices, Floats]:
        """Find the rows, columns and weights of the neighbours that are among the candidates."""
        if not len(candidates):
            return candidates, candidates, np.zeros(0, np.float32)
        neighbours, weights = self.neighbours[rated], self.neighbour_weights[rated]
        if is_rising(candidates):
            columns = candidates.searchsorted(neighbours).clip(max=len(candidates) - 1)
        else:
            order = candidates.argsort(kind="stable")
            columns = order.take(candidates.searchsorted(neighbours, sorter=order), mode="clip")
        kept = (candidates[columns] == neighbours) & (weights != 0)
        return kept.nonzero()[0], columns[kept], weights[kept].astype(np.float32)
