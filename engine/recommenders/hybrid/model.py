"""Recipe-to-recipe weights, learnt from ratings and from what the recipes are made of."""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import NO_STARS, Catalog, Floats, Indices
from engine.recommenders.base import LinearRecommender

HEAD_SIZE = 3000


class Hybrid(LinearRecommender):
    place: Indices
    dense: Floats
    prior: Floats

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        liking = self._signals(ratings).maximum(0)
        fans = liking.sum(axis=0)
        head = np.sort(np.argsort(-fans, kind="stable")[:HEAD_SIZE])
        words = [[*catalog.names[row].lower().split(), *catalog.facts[row].foods] for row in head]
        content = TfidfVectorizer(analyzer=list, dtype=np.float32).fit_transform(words)
        weighted = liking[:, head] * np.maximum(np.diff(liking.indptr), 1)[:, None] ** -0.4
        gram = (weighted.T @ weighted).toarray() + 2 * (content @ content.T).toarray()
        inverse = np.linalg.inv(gram + 30 * np.eye(len(head)))
        self.dense = np.pad(-inverse / inverse.diagonal(), (0, 1)).astype(np.float32)
        np.fill_diagonal(self.dense, 0)
        self.place = np.full(len(catalog), len(head))
        self.place[head] = np.arange(len(head))
        self.prior = (0.01 * fans / max(fans.max(), 1)).astype(np.float32)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        rated = np.unique(ratings.indices).astype(np.intp)
        moved: Floats = self._signals(ratings)[:, rated] @ self.weights(rated, candidates)
        return moved + self.baseline(candidates)

    def reach(self, rated: Indices) -> Indices | None:
        if len(self.place) <= HEAD_SIZE:
            return None
        return np.flatnonzero(self.place < HEAD_SIZE)

    def baseline(self, candidates: Indices) -> Floats:
        return self.prior[candidates]

    def signal(self, stars: Floats) -> Floats:
        graded = np.where(stars == 0, 0, (stars - 3) / 2)
        return np.where(stars == NO_STARS, 0.5, graded).astype(np.float32)

    def weights(self, rated: Indices, candidates: Indices) -> Floats:
        return self.dense[self.place[rated]].take(self.place[candidates], axis=1)

    def _signals(self, ratings: csr_array) -> csr_array:
        parts = self.signal(ratings.data), ratings.indices, ratings.indptr
        return csr_array(parts, shape=ratings.shape)
