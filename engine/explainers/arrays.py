"""Array steps that several explainers share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Indices


def gather(starts: NDArray[Any], rows: Indices) -> tuple[Indices, Indices]:
    """For some rows of a CSR matrix: which of them owns each entry, and where that entry is.

    SciPy's own row indexing costs more than a whole explainer does.
    """
    first = starts[rows]
    lengths = starts[rows + 1] - first
    owners = np.arange(len(rows)).repeat(lengths)
    return owners, np.arange(len(owners)) + (first - lengths.cumsum() + lengths).repeat(lengths)


def renumber(values: NDArray[Any], limit: int) -> tuple[Indices, Indices]:
    """The distinct values below a limit, in order, and each value's place among them."""
    present = np.zeros(limit, bool)
    present[values] = True
    distinct = present.nonzero()[0]
    places = np.empty(limit, np.intp)
    places[distinct] = np.arange(len(distinct))
    return distinct, places[values]


def strongest(strengths: NDArray[Any], count: int) -> list[list[int]]:
    """For each row, the columns of its largest positive values, largest first."""
    columns = (-strengths).argsort(axis=1, kind="stable")[:, :count]
    positive = np.minimum((strengths > 0).sum(axis=1), count)
    return [row[:size] for row, size in zip(columns.tolist(), positive.tolist(), strict=True)]
