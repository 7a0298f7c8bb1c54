"""Who liked what, as sets of people, and how those sets overlap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.catalog import Floats, Indices, Mask
from engine.explainers.arrays import by_row, padded
from engine.explainers.miner import Bitsets, overlaps, sizes

# In standard deviations. It is more than the usual 2, since a pattern is the best of many tried.
_BEYOND_CHANCE = 2.5


class Fans(NamedTuple):
    """Who in a group of people liked each of a person's likes, and each recipe to explain."""

    likes: Bitsets  # a set for each rating, which is empty unless that is a like
    targets: Bitsets
    population: int
    keenness: Floats  # for each person in the sets, their share of all of the group's likes


class Groups:
    """The `Fans` of a batch of people, with counts for each case."""

    def __init__(self, groups: Sequence[Fans]) -> None:
        self.likes = padded([group.likes for group in groups])
        self.targets = padded([group.targets for group in groups])
        self._keenness = padded([group.keenness for group in groups])
        self._size = size = self.targets.shape[1]
        self.population = np.repeat([group.population for group in groups], size)
        self.fans = sizes(self.targets).ravel()
        # Cases by ratings.
        self.people = sizes(self.likes).repeat(size, axis=0)
        self.both = by_row(overlaps(self.targets, self.likes))

    def could_be_chance(self, cases: Indices, first: Indices, last: Indices, both: Indices) -> Mask:
        """For patterns in which `both` people liked one or two likes and a case's recipe.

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
