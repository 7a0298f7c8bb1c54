"""Defines what stars mean to a model that learns from preferences rather than predicting stars."""

from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, csr_matrix

from engine.catalog import NO_STARS, Floats, Indices, gather
from store.errors import DataError

Table = TypeVar("Table", bound=NDArray[Any] | csr_array)

_FEW_ROWS = 30
_STARS = (NO_STARS, 0, 1, 2, 3, 4, 5)
# Most ratings are 5, so 3 is already lukewarm. To have cooked a dish at all shows some interest.
_PREFERENCE = (0.5, 0, -1, -0.5, 0, 0.75, 1)
_SLOPES = np.diff(_PREFERENCE, append=_PREFERENCE[-1]).astype(np.float32)
_INTERCEPTS = (_PREFERENCE - _SLOPES * _STARS).astype(np.float32)


class NotAvailableError(DataError):
    """The data that a model needs is missing."""


def preference(stars: Floats) -> Floats:
    """Turn stars into a preference, from -1 for one star to 1 for five. Unrated counts 0."""
    # What `np.interp` gives, in a fifth of the time.
    piece = (stars - NO_STARS).astype(np.intp)
    liking = _INTERCEPTS.take(piece, mode="clip") + _SLOPES.take(piece, mode="clip") * stars
    return np.asarray(liking, dtype=np.float32)


def with_values(ratings: csr_array, values: Floats) -> csr_array:
    """Give the same entries with other values, leaving out those that are now 0."""
    matrix = csr_array((values, ratings.indices, ratings.indptr), ratings.shape, copy=True)
    matrix.eliminate_zeros()
    return matrix


def preferences(ratings: csr_array) -> csr_array:
    return with_values(ratings, preference(ratings.data))


def positives(ratings: csr_array) -> csr_array:
    """Put 1 wherever a rating speaks for the recipe."""
    return with_values(ratings, (preference(ratings.data) > 0).astype(np.float32))


def compact(ratings: csr_array) -> tuple[Indices, csr_array]:
    """Give the recipes that any row rated, and the rows with only those columns."""
    used = np.zeros(ratings.shape[1], dtype=bool)
    used[ratings.indices] = True
    rated = np.flatnonzero(used)
    place = np.empty(len(used), dtype=ratings.indices.dtype)
    place[rated] = np.arange(len(rated))
    shape = (ratings.shape[0], len(rated))
    return rated, csr_array((ratings.data, place[ratings.indices], ratings.indptr), shape)


def take(table: Table, recipes: Indices, axis: int = 0) -> Table:
    """Give some recipes' part of a dense or sparse table. For all of them, that is the table
    itself."""
    if len(recipes) == table.shape[axis] and is_rising(recipes):
        return table
    return cast(Table, table[:, recipes] if axis else table[recipes])


def dense_product(left: csr_array, rows: Indices, right: csr_array) -> Floats:
    """Give `left[rows] @ right`. For a few rows, SciPy's checks take longer than its arithmetic."""
    if len(rows) > _FEW_ROWS:
        return np.asarray((left[rows] @ right).toarray())
    owners, firsts = gather(left.indptr, rows)
    pairs, seconds = gather(right.indptr, left.indices[firsts])
    product = np.zeros((len(rows), right.shape[1]), np.float32)
    cells = (owners * right.shape[1]).take(pairs) + right.indices.take(seconds)
    np.add.at(product.ravel(), cells, left.data[firsts].take(pairs) * right.data.take(seconds))
    return product


def is_rising(recipes: Indices) -> bool:
    return bool((recipes[1:] > recipes[:-1]).all())


def for_implicit(matrix: csr_array) -> csr_matrix:
    """The implicit library takes only the older matrix class, with 32-bit indices."""
    rows = matrix.tocsr()
    indices, starts = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    return csr_matrix((rows.data, indices, starts), rows.shape)


def unit_rows(matrix: csr_array) -> csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return with_values(matrix, matrix.data / np.repeat(lengths, np.diff(matrix.indptr)))


def most_liked(ratings: csr_array, count: int) -> Indices:
    """Find the most liked recipes, in the catalog's order."""
    return np.sort(np.argsort(-positives(ratings).sum(axis=0), kind="stable")[:count])


def scale_rows(matrix: csr_array, factors: Floats) -> csr_array:
    values = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return csr_array((values, matrix.indices, matrix.indptr), matrix.shape)
