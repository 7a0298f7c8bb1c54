"""The counterfactual style: a few ratings without which a recipe leaves the list."""

from collections.abc import Sequence

import numpy as np

from engine.catalog import Floats, Indices
from engine.explainers.arrays import strongest
from engine.ranking.ranking import Ranking

MOST_REMOVED = 5
RIVALS = 10
# A recipe that only just drops out often climbs back when the model is trained again.
_CLEAR_FALL = 1.5


def movers(ranking: Ranking, influence: Floats, rival_influence: Floats) -> list[list[int]]:
    """For each recipe, the favourable ratings that most lift it above those next in line."""
    rivals = rival_influence.sum(axis=1, keepdims=True) / max(rival_influence.shape[1], 1)
    lifts = (influence > 0) & ranking.taste.favourable[:, None]
    return strongest(((influence - rivals) * lifts).T, MOST_REMOVED)


def falls_clearly(rank: int, ranking: Ranking) -> bool:
    return rank > _CLEAR_FALL * ranking.settings.top


def ranks_without(ranking: Ranking, trials: Sequence[tuple[int, Sequence[int]]]) -> list[int]:
    """The rank of each (column, positions of the ratings to leave out), by scoring again."""
    if not trials:
        return []
    removed = np.zeros((len(trials), len(ranking.taste.rated)), bool)
    rows = [row for row, (_, positions) in enumerate(trials) for _ in positions]
    removed[rows, [position for _, positions in trials for position in positions]] = True
    ranks: list[int] = ranking.ranks_without(removed, np.array([c for c, _ in trials])).tolist()
    return ranks


def smallest_removals(
    ranking: Ranking, columns: Indices, movers_of: Sequence[list[int]]
) -> list[tuple[list[int], int] | None]:
    """For each column, the fewest of its movers that make it fall clearly out of the list, or
    else those that make it fall furthest out. With them comes its rank."""
    found: list[tuple[list[int], int] | None] = [None] * len(columns)
    deepest = [ranking.settings.top] * len(columns)
    targets = columns.tolist()
    for sizes in ((1, 2), range(3, MOST_REMOVED + 1)):
        trials = [
            (place, row[:size])
            for place, row in enumerate(movers_of)
            if not falls_clearly(deepest[place], ranking)
            for size in sizes
            if size <= len(row)
        ]
        ranks = ranks_without(ranking, [(targets[place], removed) for place, removed in trials])
        for (place, removed), rank in zip(trials, ranks, strict=True):
            if rank > deepest[place] and not falls_clearly(deepest[place], ranking):
                found[place], deepest[place] = (removed, rank), rank
    return found
