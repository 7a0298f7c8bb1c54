"""Lists all the global rules by sparse products, one recipe at a time to bound memory."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from engine.catalog import Indices, Mask
from engine.explainers.crowd import Crowd
from engine.explainers.styles.rules import GlobalRules
from store.records import LIKED_STARS

# A rule is its antecedents, its target, the number of people who like the antecedents, the number
# who like the target too, and its lift.
ListedRule = tuple[list[int], int, int, int, float]

_ALL_BUT_EACH = {2: [[1], [0]], 3: [[1, 2], [0, 2], [0, 1]]}


class _Itemsets(NamedTuple):
    """These are pairs, or triples, of recipes that enough people like."""

    recipes: Indices  # a row for each set
    both: Indices  # how many like the whole set
    holders: Indices  # for each of its recipes, how many like the others


def all_rules(
    crowd: Crowd, keys: Indices, least_people: int | None = None, start_from: Indices | None = None
) -> Iterator[ListedRule]:
    """Give every rule, with recipes by their `keys`, or those from the rows `start_from` alone."""
    everyone, rows = len(crowd), range(len(crowd.starts) - 1)
    liked = (crowd.stars >= LIKED_STARS).astype(np.int32)
    likes = csc_array((liked, crowd.raters.copy(), crowd.starts.copy()), (everyone, len(rows)))
    likes.eliminate_zeros()
    fans = np.diff(likes.indptr).astype(np.int64)
    may_start = np.isin(rows, rows if start_from is None else start_from)

    for sets in _itemsets(likes, fans, least_people or GlobalRules.least_people, may_start):
        antecedents = np.sort(sets.recipes[:, _ALL_BUT_EACH[sets.recipes.shape[1]]])
        both = np.broadcast_to(sets.both[:, None], sets.recipes.shape).astype(np.int64)
        lift = both * everyone / (sets.holders * fans[sets.recipes])
        kept = (lift > 1) & may_start[antecedents].all(axis=2)
        columns = keys[antecedents], keys[sets.recipes], sets.holders, both, lift
        yield from zip(*(column[kept].tolist() for column in columns), strict=True)


def _itemsets(likes: csc_array, fans: Indices, least: int, may_start: Mask) -> Iterator[_Itemsets]:
    """A set is counted once, among the fans of its least liked recipe, where candidates are few."""
    by_person, fame = likes.tocsr(), fans.argsort(kind="stable").argsort()
    for anchor in np.flatnonzero(fans >= least).tolist():
        baskets = by_person[likes.indices[likes.indptr[anchor] : likes.indptr[anchor + 1]]]
        others, shared = np.unique(baskets.indices, return_counts=True)
        wanted = (fame[others] > fame[anchor]) & (may_start[others] | may_start[anchor])
        wanted &= shared >= least
        others, shared = others[wanted], shared[wanted]
        if not len(others):
            continue
        yield _Itemsets(_table(anchor, others), shared, _table(fans[others], fans[anchor]))
        with_anchor = _together(baskets[:, others])
        pairs = np.argwhere(np.triu(with_anchor >= least, 1))
        if len(pairs):
            paired, places = np.unique(others[pairs], return_inverse=True)
            without = _together(likes[:, paired])[*places.reshape(pairs.shape).T]
            recipes, holders = _table(anchor, *others[pairs].T), shared[pairs[:, ::-1]]
            yield _Itemsets(recipes, with_anchor[*pairs.T], _table(without, *holders.T))


def _together(likes: csc_array | csr_array) -> Indices:
    """Count, for every two of these recipes, the people who like both."""
    return np.asarray((likes.T @ likes).toarray())


def _table(*columns: Indices | int) -> Indices:
    return np.column_stack(np.broadcast_arrays(*columns))
