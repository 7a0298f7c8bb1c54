"""Saves a combination from comparing every title of a long catalog with each of a person's.

Its quick parts score all recipes, and choose those that its slow parts are worked out for. Any
other recipe gets from the slow parts what it gets on average.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, nth_largest, union
from engine.recommenders.content.model import ContentModel
from engine.recommenders.signals import take

Weighted = Sequence[tuple[ContentModel, float]]

LONG_CATALOG = 20_000
SHORTLIST_SIZE = 3000
_MOST_ROWS = 24  # of rated recipes by the whole catalog, which one person may keep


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
        self,
        quick: Weighted,
        slow: Weighted,
        usual: Floats,
        well_known: Indices,
        signal: Floats,
        rated: Indices,
    ) -> None:
        """`usual` is each recipe's mean similarity by the slow parts. `rated` must rise."""
        self._quick, self._usual, self._rated = quick, usual, rated
        self._everything = np.arange(len(usual))
        self._rows: dict[int, Floats] = {}
        self._signal, self._rough = (
            signal[None],
            self._roughly(signal[None], rated, self._everything),
        )
        [rough] = self._rough
        best = np.flatnonzero(rough >= nth_largest(rough, SHORTLIST_SIZE))[:SHORTLIST_SIZE]
        self._exact = union(best, well_known)
        self._beyond_usual = similarities_of(slow, rated, self._exact) - usual[self._exact]

    def _learn(self, ratings: csr_array, stars: csr_array, catalog: Catalog, seed: int) -> None:
        raise TypeError("A shortlisted model is made from a fitted one.")

    def similarities(self, rated: Indices, candidates: Indices) -> Floats:
        found = similarities_of(self._quick, rated, candidates) + self._usual[candidates]
        columns, corrections = self._corrections(rated, candidates)
        found[:, columns] += corrections
        return found

    def totals(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        if np.array_equal(signals, self._signal):
            totals = self._rough.take(candidates, axis=1)
        else:
            totals = self._roughly(signals, rated, candidates)
        columns, corrections = self._corrections(rated, candidates)
        totals[:, columns] += signals @ corrections
        return totals

    def _roughly(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        if len(rated) and len(self._rows.keys() | rated.tolist()) <= _MOST_ROWS:
            return take(signals @ self._rows_of(rated), candidates, axis=1)
        totals = totals_of(self._quick, signals, rated, candidates)
        usual = take(self._usual, candidates)
        for row, weight in zip(totals, signals.sum(axis=1), strict=True):
            row += weight * usual
        return totals

    def _rows_of(self, rated: Indices) -> Floats:
        """Explainers ask about the same few ratings, and each pass over the catalog is slow."""
        if missing := [recipe for recipe in rated.tolist() if recipe not in self._rows]:
            rows = similarities_of(self._quick, np.array(missing), self._everything)
            rows += self._usual
            self._rows.update(zip(missing, rows, strict=True))
        return np.array([self._rows[recipe] for recipe in rated.tolist()])

    def _corrections(self, rated: Indices, candidates: Indices) -> tuple[Indices, Floats]:
        """Find the shortlisted candidates, and what the slow parts add to their usual values."""
        rows = self._beyond_usual[self._rated.searchsorted(rated)]
        if take(self._everything, candidates) is self._everything:
            return self._exact, rows
        places = self._exact.searchsorted(candidates).clip(max=len(self._exact) - 1)
        columns = np.flatnonzero(self._exact[places] == candidates)
        return columns, rows[:, places[columns]]
