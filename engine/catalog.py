"""Holds recipes and ratings as arrays. A recipe is a row of the catalog, and a column of the
ratings."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from store.records import Recipe, RecipeFacts

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Keys = NDArray[np.int64]  # The store knows recipes and people by these.
Number = TypeVar("Number", bound=np.number)

# A sparse matrix cannot hold "cooked, no stars" as 0, which there means "not rated".
NO_STARS = -1.0
IMPLICIT_STARS = 5.0  # Where feedback is implicit, each event is a like, and models read it so.

_CELLS_AT_ONCE = 1 << 22


def row_runs(rows: int, columns: int, cells: int | None = None) -> Iterator[slice]:
    """Runs of rows whose scores fit in a few megabytes, or in so many cells."""
    size = max((cells or _CELLS_AT_ONCE) // max(columns, 1), 1)
    return (slice(start, start + size) for start in range(0, rows, size))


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


def distinct(rows: NDArray[np.integer]) -> Indices:
    """Give the distinct rows in order. At a few thousand, this is several times as quick as
    `np.unique`."""
    ordered = np.sort(rows.astype(np.int32, copy=False))
    fresh = np.ones(len(ordered), bool)
    fresh[1:] = ordered[1:] != ordered[:-1]
    return np.asarray(ordered.compress(fresh), np.intp)


def nth_largest(values: NDArray[Number], count: int) -> NDArray[Number]:
    """Find the nth largest value along the last axis, counting from 1."""
    # NumPy takes twenty times as long to select from above many equal values as from below them.
    negated = np.negative(values, order="C")
    negated.partition(count - 1)
    return np.asarray(-negated[..., count - 1])


def top_k(values: Floats, count: int) -> Indices:
    """Find where the largest values are, largest first. Of equal ones, the earlier wins."""
    if count < len(values):
        places = (values >= nth_largest(values, count)).nonzero()[0]
    else:
        places = np.arange(len(values))
    ordered: Indices = places[(-values[places]).argsort(kind="stable")[:count]]
    return ordered


def union(first: NDArray[np.integer], second: NDArray[np.integer]) -> Indices:
    return distinct(np.concatenate([first, second]))


@dataclass(frozen=True)
class Catalog:
    names: Sequence[str]
    tags: Sequence[Sequence[str]]
    facts: Sequence[RecipeFacts]
    # Ingredient lines, steps and photos are large, so they are fetched by row when wanted.
    recipe: Callable[[int], Recipe]

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def distinctive_foods(self) -> list[list[str]]:
        """List each recipe's foods, staples aside."""
        return [[food for food in f.foods if food not in f.staples] for f in self.facts]

    def take(self, rows: Indices) -> "Catalog":
        kept = rows.tolist()
        return Catalog(
            [self.names[row] for row in kept],
            [self.tags[row] for row in kept],
            [self.facts[row] for row in kept],
            lambda row: self.recipe(kept[row]),
        )


@dataclass(frozen=True)
class Dataset:
    """A dataset holds people by recipes, as float32 stars from 1 to 5, or `NO_STARS`."""

    ratings: csr_array
    catalog: Catalog
    recipe_ids: Sequence[str]
    person_ids: Sequence[str]
    implicit: bool = False  # What had no stars has `IMPLICIT_STARS`.

    def take(self, people: Indices, recipes: Indices) -> "Dataset":
        return Dataset(
            self.ratings[people][:, recipes],
            self.catalog.take(recipes),
            [self.recipe_ids[row] for row in recipes],
            [self.person_ids[row] for row in people],
            self.implicit,
        )
