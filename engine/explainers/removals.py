"""Searches for a few ratings without which a recipe leaves the list."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from engine.catalog import Floats, Indices, Mask
from engine.ranking.probe import LinearProbe
from engine.ranking.ranking import Ranking

MOST_REMOVED = 5
RIVALS = 10
# A recipe that only just drops out often climbs back when the model is trained again.
_CLEAR_FALL = 1.5
_MOST_SEARCHED = 12  # With up to so many ratings, every set of them is looked at.
_MOST_CHECKED = 2  # sets of each size, for each recipe
_SHORT_CATALOG = 10_000
_NEARLY = -0.02  # An estimate that misses by less, in deviations, is still checked.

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


def needs_every_set(ranking: Ranking) -> bool:
    """Falls can be estimated where a score is a sum, and a baseline says which rivals are likely.
    Otherwise each set must be tried, which a light rater on a short catalog can afford."""
    is_estimated = isinstance(ranking.probe, LinearProbe) and ranking.has_baseline
    is_short = len(ranking.candidate_mask.allowed) <= _SHORT_CATALOG
    return is_short and 1 < len(ranking.taste.rated) <= _MOST_SEARCHED and not is_estimated


def by_every_set(
    ranking: Ranking, columns: Sequence[int], margins: Floats, lifts: Mask, listed: Mask
) -> list[Fall | None]:
    """Find what `smallest_removals` does, among all sets of the favourable ratings.

    `lifts` are columns by ratings. A set begins with such a rating, or with one that would lift the
    recipe if it were the only one: of two ratings that each suffice, neither is missed alone.
    """
    found: list[Fall | None] = [None] * len(columns)
    deepest, clear = np.full(len(columns), ranking.settings.top), clear_fall(ranking)
    sets, sizes = _all_sets(len(ranking.taste.rated), MOST_REMOVED)
    stars = ranking.taste.stars
    each_alone = np.vstack([np.diag(stars), np.zeros_like(stars)])
    alone = ranking.probe.varied(np.arange(len(stars)), each_alone, np.array(columns))
    lifts = (lifts[:, : len(stars)] | (alone[:-1] > alone[-1]).T) & listed[:, None]
    citable = ~sets[:, ~ranking.taste.favourable].any(axis=1)
    for size in np.unique(sizes[citable]):
        if not (places := np.flatnonzero(lifts.any(axis=1) & (deepest <= clear)).tolist()):
            break
        tried = sets[citable & (sizes == size)]
        for removed, rank_of in zip(tried, ranking.without(tried), strict=True):
            for place in places:
                rank = rank_of(columns[place])
                if rank > deepest[place] and lifts[place, removed].any():
                    firsts = _in_order(removed & lifts[place], margins[place])
                    others = _in_order(removed & ~lifts[place], margins[place])
                    found[place], deepest[place] = (firsts + others, rank), rank
    return found


def _in_order(removed: Mask, margins: Floats) -> list[int]:
    out = np.flatnonzero(removed)
    ordered: list[int] = out[(-margins[out]).argsort(kind="stable")].tolist()
    return ordered


def shortened(
    ranking: Ranking, columns: Sequence[int], margins: Floats, found: list[Fall | None]
) -> list[Fall | None]:
    """Look through every set of a light rater's ratings, for smaller ones than these.

    `margins` are columns by ratings, and NaN where a rating may not be cited.
    """
    count, clear = len(ranking.taste.rated), clear_fall(ranking)
    if not 2 < count <= _MOST_SEARCHED:
        return found
    margins = margins[:, :count]
    to_beat = [len(fall[0]) if fall and fall[1] > clear else MOST_REMOVED + 1 for fall in found]
    if max(to_beat) == 1:
        return found
    sets, sizes = _all_sets(count, max(to_beat) - 1)
    hopeful = (sizes[:, None] < to_beat) & ~(sets @ np.isnan(margins).T.astype(np.float32) > 0)
    hopeful[sizes == count] &= (margins <= 0).any(axis=1)  # If not, that set was tried already.
    if not (kept := hopeful.any(axis=1)).any():
        return found
    sets, sizes = sets[kept], sizes[kept]
    falls = ranking.estimated_falls(sets, np.array(columns), int(clear))
    falls[sizes == count] = 0  # Without any ratings, the list is made in another way.
    hopeful = hopeful[kept] & (falls > _NEARLY)
    while hopeful.any():
        size = sizes[hopeful.any(axis=1).argmax()]
        tried: dict[int, list[int]] = {}
        chances = np.where(hopeful & (sizes == size)[:, None], falls, -np.inf)
        for place in np.flatnonzero(np.isfinite(chances).any(axis=0)).tolist():
            for row in (-chances[:, place]).argsort(kind="stable")[:_MOST_CHECKED].tolist():
                if np.isfinite(chances[row, place]):
                    tried.setdefault(row, []).append(place)
        for row, rank_of in zip(tried, ranking.without(sets[list(tried)]), strict=True):
            for place in tried[row]:
                if hopeful[row, place] and (rank := rank_of(columns[place])) > clear:
                    found[place] = _in_order(sets[row], margins[place]), rank
                    hopeful[:, place] = False
        hopeful[sizes == size] = False
    return found


@cache
def _all_sets(count: int, most: int) -> tuple[Mask, Indices]:
    """Give every set of up to so many ratings, smallest first, and their sizes."""
    chosen = [each for size in range(1, most + 1) for each in combinations(range(count), size)]
    sets = np.array([[at in each for at in range(count)] for each in chosen])
    return sets, sets.sum(axis=1)
