"""Imitates first visits, to compare ways of choosing the dishes that a newcomer is asked about.

A newcomer can answer for a random half of what they really rated, and the other half is to be
found. So every way is tested on the same ratings.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Dataset, Indices, top_k
from engine.evaluation.accuracy.splits import Split, newcomer_folds
from engine.ranking.turns import ASKED, POOL, in_turns
from engine.recommenders.signals import with_values

Way = Callable[[csr_array, Catalog, np.random.Generator], Indices]


def _popular(ratings: csr_array, count: int = ASKED) -> Indices:
    return top_k(ratings.count_nonzero(axis=0).astype(np.float32), count)


def _varied(ratings: csr_array, catalog: Catalog, random: np.random.Generator) -> Indices:
    pool = _popular(ratings, POOL)
    return pool[in_turns([catalog.facts[row] for row in pool])[:ASKED]]


def _divisive(ratings: csr_array, catalog: Catalog, random: np.random.Generator) -> Indices:
    """This is Rashid et al.'s log popularity times the entropy of the stars."""
    from scipy.special import entr

    counts = np.array([(ratings.rint() == stars).sum(axis=0) for stars in range(1, 6)])
    raters = counts.sum(axis=0).clip(min=1)
    return top_k(np.log(raters) * entr(counts / raters).sum(axis=0), ASKED)


def _reaching(ratings: csr_array, catalog: Catalog, random: np.random.Generator) -> Indices:
    """Take in turn the dish known to the most people who know few of those before it."""
    raters = csr_array((ratings != 0).T, dtype=np.float32)
    chosen: list[int] = []
    wanted = np.ones(ratings.shape[0], np.float32)
    for _ in range(min(ASKED, len(catalog))):
        gains = raters @ wanted
        gains[chosen] = -1
        chosen.append(int(gains.argmax()))
        wanted[raters[[chosen[-1]]].indices] /= 2
    return np.array(chosen)


WAYS: dict[str, Way] = {
    "varied": _varied,
    "popular": lambda ratings, catalog, random: _popular(ratings),
    "reaching": _reaching,
    "divisive": _divisive,
    "random": lambda ratings, catalog, random: random.permutation(len(catalog))[:ASKED],
    "none": lambda ratings, catalog, random: np.empty(0, np.intp),
}


def first_visits(core: Dataset, seed: int) -> Iterator[list[Split]]:
    """Give five folds of people, each with a split for every way."""
    random = np.random.default_rng(seed)
    for fold in newcomer_folds(core.ratings, seed, 0):
        theirs = fold.test
        answerable = random.random(theirs.nnz) < 0.5
        test = with_values(theirs, theirs.data * ~answerable)
        asked = [
            np.isin(theirs.indices, w(fold.stars, core.catalog, random)) for w in WAYS.values()
        ]
        yield [
            replace(fold, test=test, newcomers=with_values(theirs, theirs.data * answerable * each))
            for each in asked
        ]
