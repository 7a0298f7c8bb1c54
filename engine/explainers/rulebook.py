"""The whole set of global rules, listed by mlxtend one recipe at a time to bound memory."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from mlxtend.frequent_patterns import apriori
from scipy.sparse import csc_array

from engine.catalog import Indices, Mask
from engine.explainers.crowd import Crowd
from engine.explainers.rules import LEAST_PEOPLE_GLOBAL, MOST_ANTECEDENTS
from store.records import LIKED_STARS


class ListedRule(NamedTuple):
    antecedents: list[int]  # catalog rows
    target: int
    people: int
    both: int
    lift: float


def all_rules(
    crowd: Crowd, least_people: int | None = None, start_from: Indices | None = None
) -> Iterator[ListedRule]:
    """With `start_from`, only the rules whose antecedents are all among those recipes."""
    shape = len(crowd), len(crowd.starts) - 1
    liked = (crowd.stars >= LIKED_STARS).astype(np.int32)
    likes = csc_array((liked, crowd.raters.copy(), crowd.starts.copy()), shape=shape)
    likes.eliminate_zeros()
    may_start = (
        np.ones(shape[1], bool) if start_from is None else np.isin(range(shape[1]), start_from)
    )
    fans, starts = np.diff(likes.indptr).tolist(), may_start.tolist()

    for itemset, both, holders in _itemsets(likes, least_people or LEAST_PEOPLE_GLOBAL, may_start):
        for target, people in zip(itemset, holders, strict=True):
            antecedents = sorted(row for row in itemset if row != target)
            lift = both * shape[0] / (people * fans[target])
            if lift > 1 and all(starts[row] for row in antecedents):
                yield ListedRule(antecedents, target, people, both, lift)


def _itemsets(
    likes: csc_array, least: int, may_start: Mask
) -> Iterator[tuple[list[int], int, list[int]]]:
    """Each set of recipes that enough people like, their number, and for each recipe in it the
    number who like all the others.

    A set is mined once, among the fans of its least liked recipe, where candidates are fewest.
    """
    by_person, fans = likes.tocsr(), np.diff(likes.indptr)
    fame = fans.argsort(kind="stable").argsort()
    for anchor in (fans >= least).nonzero()[0].tolist():
        baskets = by_person[likes.indices[likes.indptr[anchor] : likes.indptr[anchor + 1]]]
        recipes, counts = np.unique(baskets.indices, return_counts=True)
        wanted = (fame[recipes] > fame[anchor]) & (may_start[recipes] | may_start[anchor])
        recipes = recipes[wanted & (counts >= least)]
        if not len(recipes):
            continue
        frequent = apriori(
            pd.DataFrame(baskets[:, recipes].toarray().astype(bool)),
            min_support=(least - 0.5) / fans[anchor],
            max_len=MOST_ANTECEDENTS,
            low_memory=True,
        )
        # A rule has at most two antecedents, so counts of pairs cover them all.
        rows = [anchor, *recipes.tolist()]
        together = (likes[:, rows].T @ likes[:, rows]).toarray()
        for support, others in zip(frequent["support"], frequent["itemsets"], strict=True):
            places = [0, *sorted(int(place) + 1 for place in others)]
            rests = [[place for place in places if place != left_out] for left_out in places]
            holders = [together.item(rest[0], rest[-1]) for rest in rests]
            yield [rows[place] for place in places], round(support * fans.item(anchor)), holders
