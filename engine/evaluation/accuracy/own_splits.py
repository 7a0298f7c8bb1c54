"""Makes the splits that a protocol asks for: by chance, by date, or from files."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from engine.catalog import Dataset
from engine.evaluation.accuracy.protocol import AccuracyProtocol
from engine.evaluation.accuracy.splits import FOLDS, Split, folds, held_out, p_core
from engine.evaluation.own_files import own_split
from engine.recommenders.signals import with_values
from store.errors import DataError
from store.records import LIKED_STARS

RatingRows = Callable[[], Iterable[Mapping[str, Any]]]  # gives each rating's user, recipe and date


def data_and_splits(
    dataset: Dataset, core: int, protocol: AccuracyProtocol, seed: int, rows: RatingRows
) -> tuple[Dataset, list[Split]]:
    """Give the part of the data that is used, and its splits. A test file is not cut to a core."""
    if protocol.test:
        data, test = own_split(dataset, protocol.train, protocol.test, stars=protocol.stars)
        return data, [Split(data.ratings, test, np.arange(len(data.catalog)))]
    data = p_core(dataset, core)
    if protocol.split == "folds":
        return data, list(folds(data.ratings, seed))
    return data, [_by_date(data, rows(), protocol, seed)]


def under(protocol: AccuracyProtocol, split: Split) -> Split:
    """Give a split the protocol's length of list, and its reading of stars."""
    test = split.test
    if protocol.stars:
        test = with_values(test, test.data * (test.data >= LIKED_STARS))
    return replace(
        split, test=test, top=protocol.k, keeps_stars=protocol.stars, denoise=protocol.denoise
    )


def _by_date(
    data: Dataset, rows: Iterable[Mapping[str, Any]], protocol: AccuracyProtocol, seed: int
) -> Split:
    """An undated rating stays in training, and only people who have one there are tested."""
    dated = {(row["user"], row["recipe"]): row["date"] for row in rows}
    ratings = data.ratings
    person = np.repeat(np.arange(ratings.shape[0]), np.diff(ratings.indptr))
    pairs = zip(person.tolist(), ratings.indices.tolist(), strict=True)
    dates = np.array([dated.get((data.person_ids[p], data.recipe_ids[r])) or "" for p, r in pairs])
    known = np.sort(dates[dates != ""])
    if 2 * len(known) < len(dates):
        raise DataError(
            f"The {protocol.split} split needs dates, which only {len(known):,} of the "
            f"{len(dates):,} ratings have."
        )
    if protocol.split == "temporal":
        held = dates > known[(len(known) - 1) * (FOLDS - 1) // FOLDS]
    else:
        order = np.lexsort((np.random.default_rng(seed).random(len(dates)), dates, person))
        held = np.zeros(len(dates), bool)
        held[order[ratings.indptr[1:] - 1]] = True
        held &= dates != ""
    split = held_out(ratings, held)
    is_known = np.repeat(np.diff(split.stars.indptr) > 0, np.diff(split.test.indptr))
    return replace(split, test=with_values(split.test, split.test.data * is_known))
