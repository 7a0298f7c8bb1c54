"""Approximates similarities so cheaply that a long catalog can be scored for everyone.

A cosine is nearly all in a few large entries of each vector, which are looked up in an index. All
that this leaves out, such as distances between titles, is estimated by Nyström's method: two
recipes are as similar as their similarities to some landmarks suggest.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from engine.catalog import Floats, Indices, row_runs
from engine.recommenders.signals import take
from engine.recommenders.state import stored_as

_LEAST_ENTRY = 0.05  # of a vector of length 1
_LANDMARKS = 192
_MOST_FACTORS = 32
_LEAST_FACTOR = 0.01  # what it adds to a typical pair, in deviations of the similarities


@stored_as("sketch")
@dataclass(frozen=True)
class Sketch:
    entries: csr_array  # recipes by features
    index: csr_array  # the same, by feature
    factors: Floats  # factors by recipes
    signs: Floats  # A factor may count against a pair, since a distance is no dot product.

    @classmethod
    def of(
        cls,
        similarities: Callable[[Indices, Indices], Floats],
        cosines: Sequence[tuple[Floats | csr_array, float]],
        recipes: int,
        seed: int,
    ) -> "Sketch":
        """`cosines` are the vectors of those that the similarities include, with their shares."""
        large = [csr_array(each * (each >= _LEAST_ENTRY)) * share**0.5 for each, share in cosines]
        entries = hstack([csr_array((recipes, 1)), *large], "csr", np.float32)
        everything = np.arange(recipes)
        landmarks = np.random.default_rng(seed).permutation(recipes)[:_LANDMARKS]

        def left_out(candidates: Indices) -> Floats:
            indexed = entries[candidates] @ entries[landmarks].T.toarray()
            return np.asarray(similarities(landmarks, candidates) - indexed.T)

        values, vectors = np.linalg.eigh(left_out(landmarks))
        kept = np.argsort(-abs(values))[:_MOST_FACTORS]
        least = _LEAST_FACTOR * similarities(landmarks, landmarks).std()
        kept = kept[abs(values[kept]) / len(landmarks) > least]
        weights = (vectors[:, kept] / np.sqrt(abs(values[kept]))).T
        factors = [weights @ left_out(everything[run]) for run in row_runs(recipes, _LANDMARKS)]
        return cls(entries, entries.T.tocsr(), np.hstack(factors), np.sign(values[kept]))

    def totals(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        """Estimate `signals @ similarities(rated, candidates)`."""
        totals: Floats = signals @ self.factors[:, rated].T * self.signs @ self.factors
        for total, profile in zip(totals, signals @ self.entries[rated], strict=True):
            used = np.flatnonzero(profile)
            total += profile[used] @ self.index[used]
        return take(totals, candidates, axis=1)

    def similarities(self, rated: Indices, candidates: Indices) -> Floats:
        if 2 * len(candidates) > self.entries.shape[0]:
            return self.totals(np.eye(len(rated), dtype=np.float32), rated, candidates)
        found: Floats = (self.factors[:, rated].T * self.signs) @ self.factors[:, candidates]
        found += (self.entries[rated] @ self.entries[candidates].T).toarray()
        return found
