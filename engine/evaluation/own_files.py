"""Turns a researcher's files of splits, lists and explanations into rows of a data set."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Dataset, Indices
from engine.recommenders.signals import with_values
from store.errors import DataError
from store.readers.made_elsewhere import ListedRecipe, read_entries

Lists = dict[int, Indices]  # each person's recipes, best first
Citations = dict[int, dict[int, dict[str, list[int]]]]  # by person, recipe and style

_LIKE = 5.0  # A row without stars counts as this.


class _Rows:
    """Finds ids. One that is unknown is an error, since leaving it out would change a result."""

    def __init__(self, ids: Sequence[str], kind: str) -> None:
        self._rows, self._kind = {id_: row for row, id_ in enumerate(ids)}, kind

    def of(self, id_: str, entry: ListedRecipe) -> int:
        if id_ not in self._rows:
            raise DataError(f'{entry.where}: the data has no {self._kind} with the id "{id_}".')
        return self._rows[id_]


def own_split(
    dataset: Dataset, train: Path | None, test: Path, *, stars: bool
) -> tuple[Dataset, csr_array]:
    """Give the data with only the training ratings, and the held-out ratings.

    Without a training file, the database's other ratings are for training.
    """
    held = read_entries(test, stars=stars)
    given = read_entries(train, stars=stars) if train else []
    known = [] if train else dataset.person_ids
    ids = list(dict.fromkeys([*known, *(entry.user for entry in (*given, *held))]))
    people, recipes = _Rows(ids, "person"), _Rows(dataset.recipe_ids, "recipe")

    def matrix(entries: Iterable[ListedRecipe]) -> csr_array:
        cells = {(people.of(e.user, e), recipes.of(e.recipe, e)): e.stars for e in entries}
        values = np.array([each or _LIKE for each in cells.values()], np.float32)
        return csr_array((values, np.array(list(cells)).T), (len(ids), len(dataset.catalog)))

    wanted = matrix(held)
    ratings = matrix(given) if train else dataset.ratings.copy()
    ratings.resize(wanted.shape)
    both = ratings.multiply(wanted != 0)
    if train and (count := both.count_nonzero()):
        raise DataError(f"{count:,} of the ratings in {test} are in {train} too.")
    ratings = csr_array(ratings - both)
    return replace(dataset, ratings=with_values(ratings, ratings.data), person_ids=ids), wanted


def own_lists(dataset: Dataset, path: Path, people: Iterable[str] | None = None) -> Lists:
    """Read everyone's lists, or only those of some people."""
    rows, recipes = _Rows(dataset.person_ids, "person"), _Rows(dataset.recipe_ids, "recipe")
    wanted = None if people is None else set(people)
    lists: dict[int, dict[int, None]] = {}
    for entry in sorted(read_entries(path), key=lambda each: each.order):
        if wanted is None or entry.user in wanted:
            lists.setdefault(rows.of(entry.user, entry), {})[recipes.of(entry.recipe, entry)] = None
    if not lists:
        raise DataError(f"{path}: it has a list for none of the people who are tested.")
    return {person: np.array(list(listed), np.intp) for person, listed in lists.items()}


def own_citations(dataset: Dataset, path: Path) -> Citations:
    """Several rows for one explanation add to it. A style is called `file`, or `file:STYLE`."""
    people, recipes = _Rows(dataset.person_ids, "person"), _Rows(dataset.recipe_ids, "recipe")
    found: Citations = {}
    for entry in read_entries(path, because=True):
        person = people.of(entry.user, entry)
        rated = dataset.ratings.indices[slice(*dataset.ratings.indptr[person:][:2])]
        styles = found.setdefault(person, {}).setdefault(recipes.of(entry.recipe, entry), {})
        cited = styles.setdefault(f"file:{entry.style}".removesuffix(":"), [])
        for id_ in entry.because:
            if (row := recipes.of(id_, entry)) not in rated:
                raise DataError(f'{entry.where}: "{entry.user}" has no rating of "{id_}" to cite.')
            cited += [row] * (row not in cited)
    return found
