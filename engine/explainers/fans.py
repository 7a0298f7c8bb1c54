"""Holds who liked what, as sets of people, and how those sets overlap."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from engine.arrays import by_row, strongest
from engine.catalog import Floats, Indices, Mask
from engine.explainers.evidence import Overlap
from engine.explainers.miner import Bitsets, overlaps, sizes

# In standard deviations. It is more than the usual 2, since a pattern is the best of many tried.
_BEYOND_CHANCE = 2.5
_LEAST_SHARED_FANS = 2


class Groups:
    """This holds who in a group liked each of a person's likes, and each recipe to explain.

    There is a group for each person of a batch, and counts for each case.
    """

    def __init__(
        self, likes: Bitsets, targets: Bitsets, fans: Indices, population: Indices, keenness: Floats
    ) -> None:
        self.likes = likes  # a set for each rating, which is empty unless that is a like
        self.targets = targets  # These may lack fans who are in none of those sets.
        self.fans = fans  # of each case's recipe, in the whole group
        self._keenness = keenness  # of each person in the sets: their share of the group's likes
        self._size = size = targets.shape[1]
        self.population = population.repeat(size)
        # Cases by ratings.
        self.people = sizes(self.likes).repeat(size, axis=0)
        self.both = by_row(overlaps(self.targets, self.likes))

    @cached_property
    def _similarity(self) -> Floats:
        both, people, fans = self.both, self.people, self.fans[:, None]
        # A link counts only where the like's fans took to the recipe more than people at large.
        telling = (both >= _LEAST_SHARED_FANS) & (both * self.population[:, None] > people * fans)
        return np.asarray(telling * both / np.maximum(people + fans - both, 1))

    def most_similar(self, count: int) -> list[list[int]]:
        """Find, for each case, the likes with the most similar fans by Jaccard's measure."""
        return strongest(self._similarity, count)

    def overlaps(self, like_of: Mapping[int, int]) -> dict[int, Overlap]:
        """Count the fans that some cases share with one like each, where that is telling."""
        pairs = np.array([*like_of.items()], np.intp).reshape(-1, 2).T
        cases, likes = pairs[:, self._similarity[*pairs] > 0]
        people, both = self.people[cases, likes], self.both[cases, likes]
        likely = self.could_be_chance(cases, likes, likes, both)
        found = map(Overlap, people.tolist(), both.tolist(), likely.tolist())
        return dict(zip(cases.tolist(), found, strict=True))

    def could_be_chance(self, cases: Indices, first: Indices, last: Indices, both: Indices) -> Mask:
        """Test patterns in which `both` people liked one or two likes and a case's recipe.

        Keen raters like much of everything, so they overlap far more than the usual rate even
        where nobody has any taste. Chance here deals out each recipe's fans by keenness.
        """
        person = cases // self._size
        holders = (self.likes[person, first] & self.likes[person, last]).astype("<u8", copy=False)
        counts = sizes(holders)
        bits = np.unpackbits(holders.view(np.uint8), bitorder="little").view(bool).nonzero()[0]
        offsets = person * self._keenness.shape[1] - np.arange(len(cases)) * 64 * holders.shape[1]
        keenness = self._keenness.ravel()[bits + offsets.repeat(counts)]
        odds = np.minimum(self.fans[cases].astype(float).repeat(counts) * keenness, 0.9)
        starts = counts.cumsum() - counts
        expected = np.add.reduceat(odds, starts)
        spread = np.sqrt(np.add.reduceat(odds * (1 - odds), starts))
        likely: Mask = both - 0.5 <= expected + _BEYOND_CHANCE * spread
        return likely
