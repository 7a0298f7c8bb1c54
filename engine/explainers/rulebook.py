"""Lists all the global rules with mlxtend, one recipe at a time to bound memory."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from mlxtend.frequent_patterns import apriori
from scipy.sparse import csc_array

from engine.catalog import Indices, Mask
from engine.explainers.crowd import Crowd
from engine.explainers.rules import MOST_ANTECEDENTS
from engine.explainers.styles.rules import GlobalRules
from engine.jobs import Jobs
from store.records import LIKED_STARS

# Recipes are catalog rows. A rule is its antecedents, its target, the number of people who like
# the antecedents, the number who like the target too, and its lift.
ListedRule = tuple[list[int], int, int, int, float]
# A recipe, some others, and which of those each of its fans likes.
Baskets = tuple[int, list[int], Mask]
# That recipe, and the others and pairs of others that enough of its fans like, with how many do.
Frequent = tuple[int, dict[int, int], list[tuple[int, int, int]]]


def all_rules(
    crowd: Crowd, least_people: int | None = None, start_from: Indices | None = None
) -> Iterator[ListedRule]:
    """Yield every rule, or with `start_from` those whose antecedents are all among those
    recipes."""
    shape = len(crowd), len(crowd.starts) - 1
    liked = (crowd.stars >= LIKED_STARS).astype(np.int32)
    likes = csc_array((liked, crowd.raters.copy(), crowd.starts.copy()), shape=shape)
    likes.eliminate_zeros()
    may_start = (
        np.ones(shape[1], bool) if start_from is None else np.isin(range(shape[1]), start_from)
    )
    fans, starts = np.diff(likes.indptr).tolist(), may_start.tolist()

    for itemset, both, holders in _itemsets(
        likes, least_people or GlobalRules.least_people, may_start
    ):
        ordered = sorted(itemset)
        for target, people in zip(itemset, holders, strict=True):
            lift = both * shape[0] / (people * fans[target])
            antecedents = ordered.copy()
            antecedents.remove(target)
            if lift > 1 and all(map(starts.__getitem__, antecedents)):
                yield antecedents, target, people, both, lift


def _itemsets(
    likes: csc_array, least: int, may_start: Mask
) -> Iterator[tuple[list[int], int, list[int]]]:
    """List each set of recipes that enough people like, their number, and for each recipe in it the
    number who like all the others."""
    fans, mine = np.diff(likes.indptr).tolist(), partial(_frequent, least)
    for anchor, singles, pairs in Jobs(mine, mine).map(_baskets(likes, least, may_start)):
        for other, both in singles.items():
            yield [anchor, other], both, [fans[other], fans[anchor]]
        if not pairs:
            continue
        firsts, seconds, _ = zip(*pairs, strict=True)
        rows, places = np.unique([firsts, seconds], return_inverse=True)
        among = likes[:, rows]
        together = (among.T @ among).toarray()[*places.reshape(2, -1)].tolist()
        for (first, second, both), others in zip(pairs, together, strict=True):
            yield [anchor, first, second], both, [others, singles[second], singles[first]]


def _baskets(likes: csc_array, least: int, may_start: Mask) -> Iterator[Baskets]:
    """A set is mined once, among the fans of its least liked recipe, where candidates are few."""
    by_person, fans = likes.tocsr(), np.diff(likes.indptr)
    fame = fans.argsort(kind="stable").argsort()
    for anchor in (fans >= least).nonzero()[0].tolist():
        baskets = by_person[likes.indices[likes.indptr[anchor] : likes.indptr[anchor + 1]]]
        recipes, counts = np.unique(baskets.indices, return_counts=True)
        wanted = (fame[recipes] > fame[anchor]) & (may_start[recipes] | may_start[anchor])
        recipes = recipes[wanted & (counts >= least)]
        if len(recipes):
            yield anchor, recipes.tolist(), baskets[:, recipes].toarray().astype(bool)


def _frequent(least: int, baskets: Baskets) -> Frequent:
    anchor, recipes, liked = baskets
    frequent = apriori(
        pd.DataFrame(liked),
        min_support=(least - 0.5) / len(liked),
        max_len=MOST_ANTECEDENTS,
        low_memory=True,
    )
    singles, pairs = {}, []
    for support, itemset in zip(frequent["support"].tolist(), frequent["itemsets"], strict=True):
        first, second, both = (
            recipes[min(itemset)],
            recipes[max(itemset)],
            round(support * len(liked)),
        )
        if first == second:
            singles[first] = both
        else:
            pairs.append((first, second, both))
    return anchor, singles, pairs
