"""Holds array steps that ranking and the explainers share."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Indices, Mask

Kind = TypeVar("Kind", bound=np.generic)


def where(mask: Mask) -> tuple[Indices, Indices]:
    """Find the rows and columns that `nonzero` gives, which is several times as slow on two
    axes."""
    flat = mask.ravel().nonzero()[0]
    rows = flat // mask.shape[1]
    return rows, flat - rows * mask.shape[1]


def count_marked(mask: Mask) -> Indices:
    """Count along the last axis, several times as fast as `sum` does."""
    by_byte = np.bitwise_count(np.packbits(mask, -1))
    return np.asarray(np.einsum("...i->...", by_byte, dtype=np.intp))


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
    return as_lists(ranked_columns(strengths, count))


def ranked_columns(strengths: NDArray[Any], count: int) -> Indices:
    """Give what `strongest` does as an array, whose short rows end in -1."""
    left, starts = strengths.copy(), np.arange(len(strengths)) * strengths.shape[1]
    columns = np.empty((min(count, left.shape[1]), len(left)), np.intp)
    for largest in columns:
        places = starts + left.argmax(axis=1, out=largest)
        largest[left.take(places) <= 0] = -1
        left.put(places, 0)
    return columns.T


def as_lists(columns: Indices) -> list[list[int]]:
    sizes = (columns >= 0).sum(axis=1).tolist()
    return [row[:size] for row, size in zip(columns.tolist(), sizes, strict=True)]
