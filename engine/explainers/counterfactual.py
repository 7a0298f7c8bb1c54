"""The counterfactual style: a few ratings without which a recipe leaves the list."""

from collections.abc import Collection, Sequence

import numpy as np

from engine.catalog import Mask
from engine.explainers.arrays import by_row, strongest
from engine.explainers.batch import Batch
from engine.ranking.ranking import Ranking

MOST_REMOVED = 5
RIVALS = 10
# A recipe that only just drops out often climbs back when the model is trained again.
_CLEAR_FALL = 1.5

Trial = tuple[int, list[int]]  # a column, and the positions of the ratings to leave out
Removal = tuple[list[int], int]  # those positions, and the rank that follows


def movers(batch: Batch) -> list[list[int]]:
    """For each listed case, the favourable ratings that most lift it above those next in line."""
    by_taste = np.array([each.ranking.taste_counts for each in batch.people])
    listed = np.array([each.listed for each in batch.people]) & by_taste[:, None]
    lifts = (batch.influence > 0) & batch.favourable[:, None] & listed[..., None]
    return strongest(
        by_row((batch.influence - batch.rival_influence[:, None]) * lifts), MOST_REMOVED
    )


def clear_fall(ranking: Ranking) -> float:
    """The rank that a recipe must fall past."""
    return _CLEAR_FALL * ranking.settings.top


def ranks_without(ranking: Ranking, removals: Sequence[list[int]], column: int) -> list[int]:
    """A column's rank without the ratings at each of these lists of positions."""
    return ranking.ranks_without(_masks(ranking, removals), column)


def _masks(ranking: Ranking, removals: Collection[Collection[int]]) -> Mask:
    count = len(ranking.taste.rated)
    removed = np.zeros((len(removals), count), bool)
    removed.put([row * count + at for row, out in enumerate(removals) for at in out], True)
    return removed


def smallest_removals(
    ranking: Ranking, ordered: Sequence[Trial], others: Sequence[Trial]
) -> tuple[list[Removal | None], list[int]]:
    """For each column with its movers in order, the fewest of them that make it fall clearly out
    of the list, or else those that make it fall furthest out.

    With those come the ranks of some other trials, which are cheaper to score alongside.
    """
    found: list[Removal | None] = [None] * len(ordered)
    deepest, clear = [ranking.settings.top] * len(ordered), clear_fall(ranking)
    ranks_of_others = [0] * len(others)

    def attempt(sizes: range, alongside: Sequence[Trial] = ()) -> None:
        # Recipes often share their movers, and each set of ratings is scored once.
        tried: dict[frozenset[int], list[int]] = {}
        asked: dict[frozenset[int], list[int]] = {}
        for size in sizes:
            for place, (_, row) in enumerate(ordered):
                if size <= len(row) and deepest[place] <= clear:
                    tried.setdefault(frozenset(row[:size]), []).append(place)
        for place, (_, row) in enumerate(alongside):
            asked.setdefault(frozenset(row), []).append(place)
        removals = tried | asked
        for out, rank_of in zip(removals, ranking.without(_masks(ranking, removals)), strict=True):
            for place in tried.get(out, ()):
                column, row = ordered[place]
                if deepest[place] <= clear and (rank := rank_of(column)) > deepest[place]:
                    found[place], deepest[place] = (row[: len(out)], rank), rank
            for place in asked.get(out, ()):
                ranks_of_others[place] = rank_of(alongside[place][0])

    attempt(range(1, 3), others)
    attempt(range(3, MOST_REMOVED + 1))
    return found, ranks_of_others
