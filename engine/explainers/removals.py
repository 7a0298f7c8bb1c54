"""Searches for a few ratings without which a recipe leaves the list."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import combinations, groupby, islice
from operator import itemgetter

import numpy as np

from engine.arrays import where
from engine.catalog import Floats, Indices, Mask
from engine.ranking.contenders import Contenders, estimated_falls, has_closed_form, proven_ranks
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

Fall = tuple[list[int], int]  # the positions of ratings to leave out, and the rank that follows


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


def foreseen_ranks(
    rankings: Sequence[Ranking], columns: Sequence[Indices], movers: Indices
) -> Indices:
    """Give the ranks without the first one, two and more movers, where a closed form proves them.

    Arrays run people by columns by movers, of which -1 is none. An unproven rank is 0.
    """
    ranks, is_mover = np.zeros_like(movers), movers >= 0
    moved = np.flatnonzero(is_mover.any(axis=(1, 2))).tolist()
    people: list[int] = [at for at in moved if has_closed_form(rankings[at])]
    if not people:
        return ranks
    movers, is_mover, (size, most) = movers[people], is_mover[people], movers.shape[1:]
    person, column, step = is_mover.nonzero()
    used = np.zeros((len(people), movers.max() + 1), bool)
    used[person, movers[is_mover]] = True
    rows = used.cumsum(axis=1) - 1
    removed = np.zeros((*movers.shape, rows.max() + 1), bool)
    removed[person, column, step, rows[person, movers[is_mover]]] = True
    removed = np.logical_or.accumulate(removed, axis=2) & is_mover[..., None]
    contenders = [
        Contenders.of(rankings[at], own.nonzero()[0], columns[at])
        for at, own in zip(people, used, strict=True)
    ]
    targets = np.arange(size).repeat(most)
    proven = proven_ranks(contenders, removed.reshape(len(people), size * most, -1), targets)
    # Without any ratings, the list is made in another way.
    counts = np.array([len(rankings[at].taste.rated) for at in people])
    ranks[people] = proven.reshape(movers.shape) * (np.arange(1, most + 1) < counts[:, None, None])
    return ranks


def smallest_removals(
    ranking: Ranking, columns: Sequence[int], movers: Sequence[list[int]], ranks: list[list[int]]
) -> list[Fall | None]:
    """Find, for each column with its movers in order, the fewest of them that make it fall
    clearly out of the list, or else those that make it fall furthest out.

    `ranks` are the `foreseen_ranks`, and the rest are filled in as they are needed.
    """
    found: list[Fall | None] = [None] * len(columns)
    deepest, clear = [ranking.settings.top] * len(columns), clear_fall(ranking)
    for sizes in (range(1, 3), range(3, MOST_REMOVED + 1)):
        attempts = [
            (place, size)
            for place, row in enumerate(movers)
            if deepest[place] <= clear
            for size in sizes
            if size <= len(row)
        ]
        # Recipes often share their movers, and each set of ratings is scored once.
        unknown: dict[frozenset[int], list[int]] = {}
        for place, size in attempts:
            if not ranks[place][size - 1] and max(ranks[place][:size]) <= clear:
                unknown.setdefault(frozenset(movers[place][:size]), []).append(place)
        if unknown:
            for out, rank_of in zip(
                unknown, ranking.without(_masks(ranking, unknown)), strict=True
            ):
                for place in unknown[out]:
                    ranks[place][len(out) - 1] = rank_of(columns[place])
        for place, size in attempts:
            if clear >= deepest[place] < (rank := ranks[place][size - 1]):
                found[place], deepest[place] = (movers[place][:size], rank), rank
    return found


def needs_every_set(ranking: Ranking) -> bool:
    """Falls can be estimated where a score is a sum, and a baseline says which rivals are likely.
    Otherwise each set must be tried, which a light rater on a short catalog can afford."""
    is_short = len(ranking.candidate_mask.allowed) <= _SHORT_CATALOG
    is_affordable = is_short and 1 < len(ranking.taste.rated) <= _MOST_SEARCHED
    return is_affordable and not (isinstance(ranking.probe, LinearProbe) and ranking.has_baseline)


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
    has_barred = np.isnan(margins).astype(np.float32) @ sets.T > 0
    hopeful = (sizes < np.array(to_beat)[:, None]) & ~has_barred  # columns by sets
    if sizes[-1] == count:  # With every margin positive, that set was tried already.
        hopeful[:, -1] &= (margins <= 0).any(axis=1)
    if not len(kept := np.flatnonzero(hopeful.any(axis=0))):
        return found
    sets, sizes = sets.take(kept, axis=0), sizes.take(kept)
    falls = estimated_falls(ranking, sets, np.array(columns), int(clear))
    falls[:, sizes == count] = 0  # Without any ratings, the list is made in another way.
    places, rows = where(hopeful.take(kept, axis=1) & (falls > _NEARLY))
    order = np.lexsort((-falls[places, rows], places, sizes[rows]))
    hopes = zip(*(each[order].tolist() for each in (sizes[rows], places, rows)), strict=True)
    shortest: set[int] = set()
    for _, of_size in groupby(hopes, itemgetter(0)):
        tried: dict[int, list[int]] = {}
        for place, likeliest in groupby(of_size, itemgetter(1)):
            for *_, row in islice(likeliest, _MOST_CHECKED * (place not in shortest)):
                tried.setdefault(row, []).append(place)
        for row, rank_of in zip(tried, ranking.without(sets[list(tried)]), strict=True):
            for place in tried[row]:
                if place not in shortest and (rank := rank_of(columns[place])) > clear:
                    found[place] = _in_order(sets[row], margins[place]), rank
                    shortest.add(place)
    return found


@cache
def _all_sets(count: int, most: int) -> tuple[Mask, Indices]:
    """Give every set of up to so many ratings, smallest first, and their sizes."""
    chosen = [each for size in range(1, most + 1) for each in combinations(range(count), size)]
    sets = np.array([[at in each for at in range(count)] for each in chosen])
    return sets, sets.sum(axis=1)
