"""Holds array steps that several explainers share."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Indices, Mask, distinct

Kind = TypeVar("Kind", bound=np.generic)


def where(mask: Mask) -> tuple[Indices, Indices]:
    """Find the rows and columns that `nonzero` gives, which is several times as slow on two
    axes."""
    flat = mask.ravel().nonzero()[0]
    rows = flat // mask.shape[1]
    return rows, flat - rows * mask.shape[1]


def renumber(values: NDArray[Any], count: int, limit: int) -> tuple[Indices, Indices]:
    """Give the distinct ones among the first few values, in order, and each value's place among
    them, or else -1. All are below the limit."""
    present = distinct(values[:count])
    places = np.full(limit, -1, np.int32)
    places[present] = np.arange(len(present))
    return present, places.take(values).astype(np.intp)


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
