"""Saves a combination from comparing every title of a long catalog with each of a person's.

A quick estimate scores all recipes, and chooses those that are then scored exactly.
"""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, Mask, nth_largest
from engine.recommenders.content.model import ContentModel
from engine.recommenders.signals import take

LONG_CATALOG = 20_000
SHORTLIST_SIZE = 3000
_MOST_ROWS = 24  # of rated recipes by the whole catalog, which one person may keep


class Part(Protocol):
    def similarities(self, rated: Indices, candidates: Indices) -> Floats: ...

    def totals(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats: ...


Weighted = Sequence[tuple[Part, float]]


def similarities_of(parts: Weighted, rated: Indices, candidates: Indices) -> Floats:
    found = ((part.similarities(rated, candidates), share) for part, share in parts)
    return _added(np.multiply(each, share, out=each) for each, share in found)


def totals_of(parts: Weighted, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
    return _added(part.totals(share * signals, rated, candidates) for part, share in parts)


def _added(arrays: Iterator[Floats]) -> Floats:
    """Add them up in the first, since new arrays of a whole catalog are slow to make."""
    total = next(arrays)
    for each in arrays:
        total += each
    return total


class Shortlisted(ContentModel):
    """It serves one person, so it may be asked only about recipes that they rated."""

    def __init__(
        self, exact: Weighted, rough: Weighted, well_known: Mask, signal: Floats, rated: Indices
    ) -> None:
        """The `well_known` recipes are always scored exactly. `rated` must rise."""
        self._rough, self._rated, self._signal = rough, rated, signal[None]
        self._everything = np.arange(len(well_known))
        self._rows: dict[int, Floats] = {}
        self._own_totals = totals_of(rough, self._signal, rated, self._everything)
        [own] = self._own_totals
        self._is_exact = well_known.copy()
        self._is_exact[np.flatnonzero(own >= nth_largest(own, SHORTLIST_SIZE))[:SHORTLIST_SIZE]] = 1
        self._shortlist = np.flatnonzero(self._is_exact)
        self._exact = similarities_of(exact, rated, self._shortlist)

    def _learn(self, ratings: csr_array, stars: csr_array, catalog: Catalog, seed: int) -> None:
        raise TypeError("A shortlisted model is made from a fitted one.")

    def similarities(self, rated: Indices, candidates: Indices) -> Floats:
        columns, exact = self._exactly(rated, candidates)
        if len(columns) == len(candidates):
            return exact
        found = similarities_of(self._rough, rated, candidates)
        found[:, columns] = exact
        return found

    def totals(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        if np.array_equal(signals, self._signal):
            totals = self._own_totals.take(candidates, axis=1)
        elif len(rated) and len(self._rows.keys() | rated.tolist()) <= _MOST_ROWS:
            totals = take(signals @ self._rows_of(rated), candidates, axis=1)
        else:
            totals = totals_of(self._rough, signals, rated, candidates)
        columns, exact = self._exactly(rated, candidates)
        totals[:, columns] = signals @ exact
        return totals

    def _rows_of(self, rated: Indices) -> Floats:
        """Explainers ask about the same few ratings, and each pass over the catalog is slow."""
        if missing := [recipe for recipe in rated.tolist() if recipe not in self._rows]:
            rows = similarities_of(self._rough, np.array(missing), self._everything)
            self._rows.update(zip(missing, rows, strict=True))
        return np.array([self._rows[recipe] for recipe in rated.tolist()])

    def _exactly(self, rated: Indices, candidates: Indices) -> tuple[Indices, Floats]:
        """Find the shortlisted candidates, and their similarities."""
        columns = np.flatnonzero(take(self._is_exact, candidates))
        places = self._shortlist.searchsorted(candidates[columns])
        return columns, take(self._exact, places, axis=1)[self._rated.searchsorted(rated)]
