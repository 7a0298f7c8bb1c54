"""Holds the kinds of similarity: between numbers, and between vectors."""

import weakref
from abc import abstractmethod
from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar, cast

import numpy as np
from scipy.sparse import csr_array, issparse

from engine.catalog import Catalog, Floats, Indices, Mask
from engine.recommenders.content.model import ContentModel
from engine.recommenders.signals import NotAvailableError, take, unit_rows

_SAMPLE = 150
# With fewer recipes described, a score would measure the gaps rather than the feature.
_LEAST_SHARE = 0.05
# Combinations divide by the spread, and must not magnify a feature that all recipes share.
_ROUNDING = 1e-5
_FEW_ROWS = 3

Arguments = ParamSpec("Arguments")
Features = TypeVar("Features")


def per_catalog(
    extract: Callable[Concatenate[Catalog, Arguments], Features],
) -> Callable[Concatenate[Catalog, Arguments], Features]:
    """Keep a result while its catalog lives, since folds and combinations all ask for it."""
    results: dict[tuple[Any, ...], Features] = {}

    @wraps(extract)
    def remembered(
        catalog: Catalog, /, *args: Arguments.args, **named: Arguments.kwargs
    ) -> Features:
        key = (id(catalog), *args, *named.items())
        if key not in results:
            results[key] = extract(catalog, *args, **named)
            weakref.finalize(catalog, results.pop, key, None)
        return results[key]

    return remembered


class Similarity(ContentModel):
    """A similarity compares recipes by one feature. A pair of which either recipe lacks it is as
    similar as a typical pair."""

    NEEDS: ClassVar[str]
    OF_RATINGS: ClassVar[bool] = False  # whether the feature comes from the ratings

    @abstractmethod
    def _describe(self, stars: csr_array, catalog: Catalog, seed: int) -> Mask:
        """Keep each recipe's feature, and say which recipes have one."""

    @abstractmethod
    def _compare(self, rated: Indices, candidates: Indices) -> Floats: ...

    def _learn(self, ratings: csr_array, stars: csr_array, catalog: Catalog, seed: int) -> None:
        self.described = self._describe(stars, catalog, seed)
        if (count := self.described.sum()) <= _LEAST_SHARE * len(catalog):
            found = f"only {count:,} of {len(catalog):,} recipes have" if count else "no recipe has"
            raise NotAvailableError(f"This model needs {self.NEEDS}, which {found}.")
        sample = np.random.default_rng(seed).permutation(np.flatnonzero(self.described))[:_SAMPLE]
        pairs = self._compare(sample, sample)[np.triu_indices(len(sample), 1)]
        self.typical = float(pairs.mean()) if len(pairs) else 0.0
        self.spread = float(pairs.std()) if len(pairs) and np.ptp(pairs) > _ROUNDING else 0.0

    def similarities(self, rated: Indices, candidates: Indices) -> Floats:
        found = self._compare(rated, candidates)
        found[~self.described[rated]] = self.typical
        found[:, np.flatnonzero(~take(self.described, candidates))] = self.typical
        return found


class ProfileSimilarity(Similarity):
    """This is one for which a person's recipes boil down to a profile, however many there are."""

    @abstractmethod
    def _sum(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        """Give `signals @ _compare(rated, candidates)`, by way of the profile."""

    def totals(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        known = self.described[rated]
        totals = self._sum(signals[:, known], rated[known], candidates)
        if not known.all():
            totals += self.typical * signals[:, ~known].sum(axis=1, keepdims=True)
        lacking = np.flatnonzero(~take(self.described, candidates))
        totals[:, lacking] = self.typical * signals.sum(axis=1, keepdims=True)
        return totals


class NumberSimilarity(ProfileSimilarity):
    """This is 1 - |a - b|, with the catalog's range scaled to run from 0 to 1."""

    @abstractmethod
    def _numbers(self, stars: csr_array, catalog: Catalog) -> Floats:
        """Give each recipe's number, or NaN where it has none."""

    def _describe(self, stars: csr_array, catalog: Catalog, seed: int) -> Mask:
        numbers = self._numbers(stars, catalog)
        described = np.isfinite(numbers)
        if described.any():
            if not (span := np.ptp(numbers[described])):
                raise NotAvailableError(f"This model needs {self.NEEDS} that differ by recipe.")
            self.numbers: Floats = np.nan_to_num((numbers - np.nanmin(numbers)) / span)
        return described

    def _compare(self, rated: Indices, candidates: Indices) -> Floats:
        found: Floats = 1 - np.abs(self.numbers[rated, None] - take(self.numbers, candidates))
        return found

    def _sum(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        """From one rated recipe's number to the next, the sum is a straight line."""
        order = self.numbers[rated].argsort()
        corners, numbers = self.numbers[rated[order]], take(self.numbers, candidates)
        signals = signals[:, order]
        stretch = corners.searchsorted(numbers)
        starts = signals.sum(axis=1, keepdims=True) - _above_less_below(signals * corners)
        totals: Floats = _above_less_below(signals).take(stretch, axis=1)
        totals *= numbers
        totals += starts.take(stretch, axis=1)
        return totals


def _above_less_below(values: Floats) -> Floats:
    """Give the sum above less the sum below each cut of a row, from first to last."""
    below = np.pad(values.cumsum(axis=1, dtype=np.float64), ((0, 0), (1, 0)))
    return np.asarray(below[:, -1:] - 2 * below, dtype=np.float32)


class CosineSimilarity(ProfileSimilarity):
    @abstractmethod
    def _vectors(self, catalog: Catalog, seed: int) -> Floats | csr_array:
        """Give each recipe's vector, dense or sparse, and all 0 where it has none."""

    def _describe(self, stars: csr_array, catalog: Catalog, seed: int) -> Mask:
        vectors = self._vectors(catalog, seed)
        lengths = np.sqrt((vectors * vectors).sum(axis=1))
        described: Mask = lengths > 0
        scale = np.where(described, lengths, 1)[:, None]
        # Dense ones are kept by column, where products with them take half the time.
        self.vectors: Any = (
            unit_rows(vectors) if issparse(vectors) else np.asfortranarray(vectors / scale)
        )
        return described

    def by_recipe(self) -> Floats | csr_array:
        """Give the vectors, and keep them by row from now on, where a few are found sooner."""
        if not issparse(self.vectors):
            self.vectors = np.ascontiguousarray(self.vectors)
        return cast("Floats | csr_array", self.vectors)

    def _compare(self, rated: Indices, candidates: Indices) -> Floats:
        return products(self.vectors, rated, candidates)

    def _sum(self, signals: Floats, rated: Indices, candidates: Indices) -> Floats:
        return _dots(signals @ self.vectors[rated], take(self.vectors, candidates))


def products(vectors: Any, rated: Indices, candidates: Indices) -> Floats:
    """Give the dot products of dense or sparse rows."""
    own = vectors[rated]
    return _dots(own.toarray() if issparse(own) else own, take(vectors, candidates))


def _dots(few: Floats, many: Any) -> Floats:
    if 1 < len(few) <= _FEW_ROWS and not issparse(many):
        return np.array([many @ row for row in few])  # BLAS would first copy all of `many`.
    return np.ascontiguousarray(few @ many.T)
