"""Explains people together, so that each array step is paid for once among them.

A case is one recipe to explain to one person. Arrays run people by recipes to explain by ratings,
padded with zeros, and lists run through the cases person by person. Nobody's result depends on who
else is in the batch.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import as_lists, by_row, padded, ranked_columns
from engine.catalog import NO_STARS, Floats, Indices
from engine.explainers.crowd import Crowd
from engine.explainers.evidence import Cited
from engine.explainers.fans import Groups
from engine.explainers.foods import FoodIndex, FoodOverlap
from engine.explainers.raters import Raters
from engine.explainers.removals import (
    MOST_REMOVED,
    Fall,
    by_every_set,
    foreseen_ranks,
    needs_every_set,
    shortened,
    smallest_removals,
)
from engine.ranking.ranking import Ranking
from store.errors import DataError

_MOST_CASES = 240
_MOST_SCORES = 1 << 22  # ratings times candidates, which is what a ranking may hold
_FEW_RATINGS = 8


@dataclass(frozen=True)
class PersonCases:
    """This is a person, and the columns of their ranking to explain."""

    ranking: Ranking
    columns: Indices
    ranks: Sequence[int | None]
    rivals: Indices  # the columns next in line for the list

    @property
    def listed(self) -> list[bool]:
        return [rank is not None and rank <= self.ranking.settings.top for rank in self.ranks]


class Batch:
    """A batch holds the cases to explain, and works out once what several styles need."""

    def __init__(
        self, people: Sequence[PersonCases], keys: NDArray[Any], crowd: Crowd, foods: FoodIndex
    ) -> None:
        self.people, self.crowd, self._foods = people, crowd, foods
        self.targets = np.array([each.ranking.candidates[each.columns] for each in people])
        self.size = size = self.targets.shape[1]  # cases for each person

        tastes = [each.ranking.taste for each in people]
        self.rated = padded([taste.rated for taste in tastes])
        self.liked = padded([taste.liked for taste in tastes])
        self.favourable = padded([taste.favourable for taste in tastes])
        stars = padded([taste.stated for taste in tastes]).astype(float).round(2)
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

    @cached_property
    def raters(self) -> Raters:
        return Raters(self.crowd, [each.ranking.taste for each in self.people], self.targets)

    @cached_property
    def everyone(self) -> Groups:
        return self.raters.fans()

    @cached_property
    def food_overlap(self) -> FoodOverlap:
        return FoodOverlap(self._foods, self.targets, self.rated, self.liked)

    @cached_property
    def removals(self) -> dict[int, Fall]:
        """These are, by case, the fewest ratings without which the recipe leaves the list."""
        by_taste = np.array([each.ranking.taste_counts for each in self.people])
        listed = np.array([each.listed for each in self.people]) & by_taste[:, None]
        lifts = (self.influence > 0) & self.favourable[:, None] & listed[..., None]
        # A mover is a favourable rating that lifts a recipe above its rivals.
        margins = self.influence - self.rival_influence[:, None]
        movers = ranked_columns(by_row(margins * lifts), MOST_REMOVED)
        rankings, columns = zip(
            *((each.ranking, each.columns) for each in self.people), strict=True
        )
        foreseen = foreseen_ranks(rankings, columns, movers.reshape(*listed.shape, -1)).tolist()
        ordered, citable = as_lists(movers), np.where(lifts, margins, np.nan)
        falls: list[Fall | None] = []
        for at, ranking in enumerate(rankings):
            own = columns[at].tolist()
            if needs_every_set(ranking):
                falls += by_every_set(ranking, own, margins[at], lifts[at], listed[at])
            else:
                cases = slice(at * self.size, (at + 1) * self.size)
                greedy = smallest_removals(ranking, own, ordered[cases], foreseen[at])
                falls += shortened(ranking, own, citable[at], greedy)
        return {case: fall for case, fall in enumerate(falls) if fall}

    def scorers(self) -> Iterator[tuple[Floats, Callable[[Any], Floats]]]:
        """Yield each case's stars, and a function that scores its recipe under other stars."""
        for each in self.people:
            for column in each.columns.tolist():
                yield each.ranking.taste.stars.copy(), partial(_score, each.ranking, column)


def _score(ranking: Ranking, column: int, stars: Any) -> Floats:
    rows, count = np.atleast_2d(np.asarray(stars, np.float32)), len(ranking.taste.rated)
    if rows.shape[1:] != (count,):
        raise DataError(f"`score` takes rows of {count} stars here, not the shape {rows.shape}.")
    return ranking.probe.varied(np.arange(count), rows, np.array([column]))[:, 0]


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
