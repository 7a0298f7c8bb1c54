"""The whole set of global rules, listed by mlxtend one consequent at a time to bound memory."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from mlxtend.frequent_patterns import apriori
from scipy.sparse import csc_array

from engine.catalog import Indices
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
    least = least_people or LEAST_PEOPLE_GLOBAL
    shape = len(crowd), len(crowd.starts) - 1
    liked = (crowd.stars >= LIKED_STARS).astype(np.int32)
    by_recipe = csc_array((liked, crowd.raters.copy(), crowd.starts.copy()), shape=shape)
    by_recipe.eliminate_zeros()
    by_person, fans = by_recipe.tocsr(), np.diff(by_recipe.indptr)
    may_start = (
        np.ones(shape[1], bool) if start_from is None else np.isin(range(shape[1]), start_from)
    )

    for target in (fans >= least).nonzero()[0].tolist():
        baskets = by_person[
            by_recipe.indices[by_recipe.indptr[target] : by_recipe.indptr[target + 1]]
        ]
        recipes, counts = np.unique(baskets.indices, return_counts=True)
        recipes = recipes[(counts >= least) & may_start[recipes] & (recipes != target)]
        if not len(recipes):
            continue
        frequent = apriori(
            pd.DataFrame(baskets[:, recipes].toarray().astype(bool)),
            min_support=(least - 0.5) / fans[target],
            max_len=MOST_ANTECEDENTS,
            low_memory=True,
        )
        # A rule has at most two antecedents, so one product counts who liked them all.
        holders = (by_recipe[:, recipes].T @ by_recipe[:, recipes]).toarray()
        rows, target_fans = recipes.tolist(), int(fans[target])
        for support, itemset in zip(frequent["support"], frequent["itemsets"], strict=True):
            places = sorted(itemset)
            people, both = holders.item(places[0], places[-1]), round(support * target_fans)
            if both * shape[0] > people * target_fans:
                lift = both * shape[0] / (people * target_fans)
                yield ListedRule([rows[place] for place in places], target, people, both, lift)
