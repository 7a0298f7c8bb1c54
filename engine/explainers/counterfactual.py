"""The counterfactual style: a few ratings without which a recipe leaves the list."""

from collections.abc import Sequence

import numpy as np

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
    by_taste = np.array([each.ranking.taste_counts for each in batch.subjects])
    listed = np.array([each.listed for each in batch.subjects]) & by_taste[:, None]
    lifts = (batch.influence > 0) & batch.favourable[:, None] & listed[..., None]
    return strongest(
        by_row((batch.influence - batch.rival_influence[:, None]) * lifts), MOST_REMOVED
    )


def clear_fall(ranking: Ranking) -> float:
    """The rank that a recipe must fall past."""
    return _CLEAR_FALL * ranking.settings.top


def ranks_without(ranking: Ranking, trials: Sequence[Trial]) -> list[int]:
    """By scoring again."""
    if not trials:
        return []
    count = len(ranking.taste.rated)
    removed = np.zeros((len(trials), count), bool)
    removed.put([row * count + at for row, (_, out) in enumerate(trials) for at in out], True)
    ranks: list[int] = ranking.ranks_without(removed, np.array([c for c, _ in trials])).tolist()
    return ranks


def smallest_removals(
    ranking: Ranking, ordered: Sequence[Trial], others: Sequence[Trial]
) -> tuple[list[Removal | None], list[int]]:
    """For each column with its movers in order, the fewest of them that make it fall clearly out
    of the list, or else those that make it fall furthest out.

    With those come the ranks of some other trials, which are cheaper to score alongside.
    """
    found: list[Removal | None] = [None] * len(ordered)
    deepest, clear = [ranking.settings.top] * len(ordered), clear_fall(ranking)

    def attempt(sizes: range, alongside: Sequence[Trial] = ()) -> list[int]:
        tried = [
            (place, (column, row[:size]))
            for place, (column, row) in enumerate(ordered)
            if deepest[place] <= clear
            for size in sizes
            if size <= len(row)
        ]
        ranks = ranks_without(ranking, [*(trial for _, trial in tried), *alongside])
        for (place, (_, removed)), rank in zip(tried, ranks, strict=False):
            if deepest[place] <= clear and rank > deepest[place]:
                found[place], deepest[place] = (removed, rank), rank
        return ranks[len(tried) :]

    ranks_of_others = attempt(range(1, 3), others)
    attempt(range(3, MOST_REMOVED + 1))
    return found, ranks_of_others
