"""Holds array steps that several explainers share."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Indices, Mask, distinct

Kind = TypeVar("Kind", bound=np.generic)


def gather(starts: NDArray[Any], rows: Indices) -> tuple[Indices, Indices]:
    """Find the entries of some rows of a CSR matrix: the row that owns each, and where it is.

    SciPy's own row indexing costs more than a whole explainer does.
    """
    return spans(starts[rows], starts[rows + 1])


def spans(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """Give every number in some ranges, after the range that it is from."""
    lengths = ends - starts
    owners = np.arange(len(starts)).repeat(lengths)
    return owners, np.arange(len(owners)) + (ends - lengths.cumsum()).repeat(lengths)


def where(mask: Mask) -> tuple[Indices, Indices]:
    """Find the rows and columns that `nonzero` gives, which is several times as slow on two
    axes."""
    flat = mask.ravel().nonzero()[0]
    rows = flat // mask.shape[1]
    return rows, flat - rows * mask.shape[1]


def renumber(values: NDArray[Any], limit: int) -> tuple[Indices, Indices]:
    """Give the distinct values below a limit, in order, and each value's place among them."""
    # Sorting costs the same in any crowd, where marking them off would grow with its size.
    present = distinct(values)
    places = np.empty(limit, np.intp)
    places[present] = np.arange(len(present))
    return present, places.take(values)


def padded(arrays: Sequence[NDArray[Kind]]) -> NDArray[Kind]:
    """Stacks arrays of different sizes, filling with zeros. No axis of the result is empty."""
    shape = [max(1, *sizes) for sizes in zip(*(each.shape for each in arrays), strict=True)]
    stack = np.zeros((len(arrays), *shape), arrays[0].dtype)
    for room, each in zip(stack, arrays, strict=True):
        room[tuple(map(slice, each.shape))] = each
    return stack


def by_row(values: NDArray[Kind]) -> NDArray[Kind]:
    """Merge all axes but the last into one."""
    return values.reshape(-1, values.shape[-1])


def strongest(strengths: NDArray[Any], count: int) -> list[list[int]]:
    """Find the columns of each row's largest positive values, largest first."""
    left, rows = strengths.copy(), np.arange(len(strengths))
    columns = np.empty((min(count, left.shape[1]), len(left)), np.intp)
    sizes = np.zeros(len(left), np.intp)
    for largest in columns:
        left.argmax(axis=1, out=largest)
        sizes += left[rows, largest] > 0
        left[rows, largest] = 0
    return [row[:size] for row, size in zip(columns.T.tolist(), sizes.tolist(), strict=True)]
