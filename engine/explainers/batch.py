"""People who are explained together, so that each array step is paid for once among them.

A case is one recipe to explain to one person. Arrays run people by recipes to explain by ratings,
padded with zeros, and lists run through the cases person by person. Nobody's result depends on who
else is in the batch.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.catalog import NO_STARS, Indices
from engine.explainers.arrays import padded
from engine.explainers.evidence import Cited
from engine.ranking.ranking import Ranking

_MOST_CASES = 240
_MOST_SCORES = 1 << 22  # ratings times candidates, which is what a ranking may hold
_FEW_RATINGS = 8


@dataclass(frozen=True)
class PersonCases:
    """A person, and the columns of their ranking to explain."""

    ranking: Ranking
    columns: Indices
    ranks: Sequence[int | None]
    rivals: Indices  # the columns next in line for the list

    @property
    def listed(self) -> list[bool]:
        return [rank is not None and rank <= self.ranking.settings.top for rank in self.ranks]


class Batch:
    def __init__(self, people: Sequence[PersonCases], keys: NDArray[Any]) -> None:
        self.people = people
        self.targets = np.array([each.ranking.candidates[each.columns] for each in people])
        self.size = size = self.targets.shape[1]  # cases for each person

        tastes = [each.ranking.taste for each in people]
        self.rated = padded([taste.rated for taste in tastes])
        self.liked = padded([taste.liked for taste in tastes])
        self.favourable = padded([taste.favourable for taste in tastes])
        stars = padded([taste.stars for taste in tastes]).astype(float).round(2)
        own = map(_cite, keys[self.rated].tolist(), stars.tolist())
        self.cited = [cited for cited in own for _ in range(size)]  # by case, then by rating

        falls = [
            each.ranking.probe.influence(np.concatenate([each.columns, each.rivals]))
            for each in people
        ]
        rivals = np.array([max(len(each.rivals), 1) for each in people], np.float32)
        # How far each score falls without each rating, and the rivals' scores on average.
        self.influence = padded([each[:, :size].T for each in falls])
        self.rival_influence = padded([each[:, size:].sum(axis=1) for each in falls])
        self.rival_influence /= rivals[:, None]


def _cite(keys: list[int], stars: list[float]) -> list[Cited]:
    given = [None if each == NO_STARS else each for each in stars]
    return list(map(Cited, keys, given))


def in_batches(people: Iterable[PersonCases]) -> Iterator[list[PersonCases]]:
    """Runs of people with equally many cases and little to pad. Give the lightest raters first."""
    batch: list[PersonCases] = []
    for person_cases in people:
        if batch and not _has_room(batch, person_cases):
            yield batch
            batch = []
        batch.append(person_cases)
    if batch:
        yield batch


def _has_room(batch: list[PersonCases], person_cases: PersonCases) -> bool:
    fewest, most = (max(len(s.ranking.taste.rated), _FEW_RATINGS) for s in (batch[0], person_cases))
    return (
        len(person_cases.columns) == len(batch[0].columns)
        and len(batch) * len(person_cases.columns) < _MOST_CASES
        and most <= 1.5 * fewest
        and len(batch) * most * len(person_cases.ranking.candidates) < _MOST_SCORES
    )
