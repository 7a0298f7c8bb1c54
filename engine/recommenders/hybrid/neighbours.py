"""Finds each recipe's closest few among very many, without comparing every pair.

Sorting by random min-hashes of their terms puts alike recipes side by side, so a few orders and a
short window find good neighbours in time that grows with the number of recipes.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Floats, Indices

_ORDERS = 6
_KEYS = 3
_WINDOW = 3
_THREADS = 2  # each holds several copies of the features


def closest(
    terms: csr_array, features: csr_array, appeal: Floats, count: int, seed: int
) -> tuple[NDArray[np.int32], Floats]:
    """Find `count` others for each row. A strength is the product of features, times appeal.

    A place that no neighbour fills holds the row itself, with a strength of 0.
    """
    rows = np.arange(terms.shape[0], dtype=np.int32)[:, None]
    best, strengths = rows.repeat(count, axis=1), np.zeros((len(rows), count), np.float32)
    with ThreadPoolExecutor(_THREADS) as pool:
        windows = list(pool.map(partial(_within_window, features), _orders(terms, seed)))
    for found, products in windows:
        products *= appeal[found]
        for known in best.T:
            products[found == known[:, None]] = 0
        best, strengths = strongest(
            np.hstack([best, found]), np.hstack([strengths, products]), count
        )
        best = np.where(strengths > 0, best, rows)
    return best, strengths


def strongest(
    places: NDArray[np.int32], values: Floats, count: int
) -> tuple[NDArray[np.int32], Floats]:
    """Find the greatest values of each row, with their places."""
    kept = np.argpartition(-values, count - 1, axis=1)[:, :count]
    return np.take_along_axis(places, kept, axis=1), np.take_along_axis(values, kept, axis=1)


def _orders(terms: csr_array, seed: int) -> Iterator[Indices]:
    # A term is picked in proportion to how much it adds to a likeness.
    uses = np.bincount(terms.indices, minlength=terms.shape[1])
    weight = (terms.power(2).sum(axis=0) + 1e-9) / (uses + 1)
    draws = np.random.default_rng(seed).exponential(size=(_ORDERS, len(weight))) / weight
    described = np.diff(terms.indptr) > 0
    hashes = np.zeros((_ORDERS, terms.shape[0]))
    for row, draw in zip(hashes, draws, strict=True):
        row[described] = np.minimum.reduceat(draw[terms.indices], terms.indptr[:-1][described])
    for turn in range(_ORDERS):
        yield np.lexsort(np.roll(hashes, turn, axis=0)[:_KEYS])


def _within_window(features: csr_array, order: Indices) -> tuple[NDArray[np.int32], Floats]:
    ordered = features[order]
    found = np.zeros((len(order), 2 * _WINDOW), np.int32)
    products = np.zeros(found.shape, np.float32)
    for step in range(1, min(_WINDOW + 1, len(order))):
        product = ordered[:-step].multiply(ordered[step:]).sum(axis=1)
        before, after = order[:-step], order[step:]
        found[before, step - 1], products[before, step - 1] = after, product
        found[after, -step], products[after, -step] = before, product
    return found, products
