"""Defines ways to part ratings into those that a model sees and those that it must find."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Dataset, Indices, Mask
from engine.recommenders.noise import corrected
from engine.recommenders.signals import with_values
from store.errors import DataError

FOLDS = 5


@dataclass(frozen=True)
class Split:
    """Each matrix is all people by all recipes."""

    stars: csr_array  # the training ratings as people gave them
    test: csr_array
    candidates: Indices
    newcomers: csr_array | None = None  # ratings of people whom training does not see
    top: int = 10  # the length of the lists
    keeps_stars: bool = False
    denoise: bool = False

    @cached_property
    def train(self) -> csr_array:
        """A model is fitted on these ratings."""
        if not self.keeps_stars:
            return all_positive(self.stars)
        return corrected(self.stars) if self.denoise else self.stars

    @cached_property
    def known(self) -> csr_array:
        """A model is told these ratings of the people whom it scores."""
        given = self.stars if self.newcomers is None else self.newcomers
        return given if self.keeps_stars else all_positive(given)

    @cached_property
    def people(self) -> Indices:
        """These people have something to find."""
        return np.flatnonzero(np.diff(self.test.indptr))


def all_positive(ratings: csr_array) -> csr_array:
    """The paper's protocol counts every rating as positive."""
    return with_values(ratings, np.full_like(ratings.data, 5))


def p_core(dataset: Dataset, core: int) -> Dataset:
    """Find the largest part in which every person and every recipe has at least `core` ratings."""
    people, recipes = _core(dataset.ratings, core)
    if len(people):
        return dataset.take(people, recipes)
    if not dataset.ratings.nnz:
        raise DataError("There are no ratings to evaluate on. Import some with `whydish import`.")
    largest, empty = 1, min(core, dataset.ratings.nnz + 1)
    while empty - largest > 1:
        middle = (largest + empty) // 2
        found = len(_core(dataset.ratings, middle)[0])
        largest, empty = (middle, empty) if found else (largest, middle)
    raise DataError(
        f"The {core}-core is empty: no group of people and recipes has {core} ratings each among "
        f"themselves. Try --core {largest}, the largest that keeps any."
    )


def folds(ratings: csr_array, seed: int) -> Iterator[Split]:
    """Make five splits, each holding out a different random fifth of the ratings."""
    fold_of = _deal(ratings.nnz, seed)
    for fold in range(FOLDS):
        yield held_out(ratings, fold_of == fold)


def held_out(ratings: csr_array, held: Mask) -> Split:
    return Split(_only(ratings, ~held), _only(ratings, held), np.arange(ratings.shape[1]))


def newcomer_folds(ratings: csr_array, seed: int, given: int) -> Iterator[Split]:
    """Each holds out a fifth of the people, who reveal `given` ratings and must find the rest."""
    counts = np.diff(ratings.indptr)
    person = np.repeat(np.arange(len(counts)), counts)
    shuffled = np.lexsort((np.random.default_rng(seed).random(ratings.nnz), person))
    revealed = np.empty(ratings.nnz, dtype=bool)
    revealed[shuffled] = np.arange(ratings.nnz) - ratings.indptr[person] < given
    fold_of = _deal(len(counts), seed)[person]
    for fold in range(FOLDS):
        held = fold_of == fold
        yield Split(
            _only(ratings, ~held),
            _only(ratings, held & ~revealed),
            np.arange(ratings.shape[1]),
            newcomers=_only(ratings, held & revealed),
        )


def unrated_folds(ratings: csr_array, seed: int) -> Iterator[Split]:
    """Each holds out every rating of a fifth of the recipes, and ranks those recipes alone."""
    fold_of = _deal(ratings.shape[1], seed)
    for fold in range(FOLDS):
        held = fold_of[ratings.indices] == fold
        yield Split(_only(ratings, ~held), _only(ratings, held), np.flatnonzero(fold_of == fold))


def _core(ratings: csr_array, core: int) -> tuple[Indices, Indices]:
    people, recipes = ratings.nonzero()
    while True:
        kept = (np.bincount(people)[people] >= core) & (np.bincount(recipes)[recipes] >= core)
        if kept.all():
            return np.unique(people).astype(np.intp), np.unique(recipes).astype(np.intp)
        people, recipes = people[kept], recipes[kept]


def _deal(count: int, seed: int) -> Indices:
    return np.random.default_rng(seed).permutation(count) % FOLDS


def _only(ratings: csr_array, kept: Mask) -> csr_array:
    return with_values(ratings, ratings.data * kept)
