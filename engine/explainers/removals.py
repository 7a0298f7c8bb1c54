"""Searches for a few ratings without which a recipe leaves the list."""

from collections.abc import Collection, Sequence

import numpy as np

from engine.catalog import Mask
from engine.ranking.ranking import Ranking

MOST_REMOVED = 5
RIVALS = 10
# A recipe that only just drops out often climbs back when the model is trained again.
_CLEAR_FALL = 1.5

Attempt = tuple[int, list[int]]  # a column, and the positions of the ratings to leave out
Fall = tuple[list[int], int]  # those positions, and the rank that follows


def clear_fall(ranking: Ranking) -> float:
    """Give the rank that a recipe must fall past."""
    return _CLEAR_FALL * ranking.settings.top


def ranks_without(ranking: Ranking, removals: Sequence[list[int]], column: int) -> list[int]:
    """Give a column's rank without the ratings at each of these lists of positions."""
    return ranking.ranks_without(_masks(ranking, removals), column)


def _masks(ranking: Ranking, removals: Collection[Collection[int]]) -> Mask:
    count = len(ranking.taste.rated)
    removed = np.zeros((len(removals), count), bool)
    removed.put([row * count + at for row, out in enumerate(removals) for at in out], True)
    return removed


def smallest_removals(ranking: Ranking, ordered: Sequence[Attempt]) -> list[Fall | None]:
    """Find, for each column with its movers in order, the fewest of them that make it fall
    clearly out of the list, or else those that make it fall furthest out."""
    found: list[Fall | None] = [None] * len(ordered)
    deepest, clear = [ranking.settings.top] * len(ordered), clear_fall(ranking)
    for sizes in (range(1, 3), range(3, MOST_REMOVED + 1)):
        # Recipes often share their movers, and each set of ratings is scored once.
        tried: dict[frozenset[int], list[int]] = {}
        for size in sizes:
            for place, (_, row) in enumerate(ordered):
                if size <= len(row) and deepest[place] <= clear:
                    tried.setdefault(frozenset(row[:size]), []).append(place)
        for out, rank_of in zip(tried, ranking.without(_masks(ranking, tried)), strict=True):
            for place in tried[out]:
                column, row = ordered[place]
                if deepest[place] <= clear and (rank := rank_of(column)) > deepest[place]:
                    found[place], deepest[place] = (row[: len(out)], rank), rank
    return found
