"""The part of the crowd that bears on one person's list, as sets of people."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.catalog import Floats, Indices
from engine.explainers.arrays import gather, renumber
from engine.explainers.crowd import Crowd
from engine.explainers.miner import Bitsets, bitsets, overlaps, sizes
from engine.taste import Taste
from store.records import LIKED_STARS

# In standard deviations. It is more than the usual 2, since a pattern is the best of many tried.
_BEYOND_CHANCE = 2.5


@dataclass(frozen=True)
class Group:
    """Who among some people liked each of a person's likes, and each recipe to explain."""

    likes: Bitsets
    targets: Bitsets
    population: int
    keenness: Floats  # for each person in the sets, their share of all of the group's likes

    @cached_property
    def people(self) -> Indices:
        return sizes(self.likes)

    @cached_property
    def fans(self) -> Indices:
        return sizes(self.targets)

    @cached_property
    def both(self) -> Indices:
        """Targets by likes."""
        return overlaps(self.targets, self.likes)

    def could_be_chance(self, patterns: Sequence[tuple[int, Sequence[int], int]]) -> list[bool]:
        """For each (target, one or two likes, people who liked them all and the target).

        Keen raters like much of everything, so they overlap far more than the usual rate even
        where nobody has any taste. Chance here deals out each target's fans by keenness.
        """
        if not patterns:
            return []
        target, first, last, both = np.array([(t, a[0], a[-1], n) for t, a, n in patterns]).T
        holders = (self.likes[first] & self.likes[last]).astype("<u8", copy=False)
        bits = np.unpackbits(holders.view(np.uint8), bitorder="little").view(bool)
        rows, people = np.divmod(bits.nonzero()[0], 64 * holders.shape[1])
        odds = np.minimum(self.fans[target][rows] * self.keenness[people], 0.9)
        expected = np.bincount(rows, odds, len(patterns))
        spread = np.sqrt(np.bincount(rows, odds * (1 - odds), len(patterns)))
        likely: list[bool] = (both - 0.5 <= expected + _BEYOND_CHANCE * spread).tolist()
        return likely


class Fans:
    """The other people who liked any of a person's likes, or any of the recipes to explain."""

    def __init__(self, crowd: Crowd, taste: Taste, targets: Indices) -> None:
        liked = taste.rated[taste.liked]
        owners, entries = gather(crowd.starts, np.concatenate([liked, targets]))
        raters = crowd.raters[entries]
        kept = (crowd.stars[entries] >= LIKED_STARS) & (raters != taste.crowd_row)
        self._owners = owners[kept]
        people, self._people = renumber(raters[kept], len(crowd))
        self._likes, self._rows = len(liked), len(liked) + len(targets)
        self._keenness = crowd.keenness[people]
        population = len(crowd) - (taste.crowd_row is not None)
        self.everyone = self._group(self._owners, self._people, population, self._keenness)

    def nearest(self, count: int) -> Group:
        """Those whose likes overlap the person's most."""
        size = len(self._keenness)
        shared = np.bincount(self._people[self._owners < self._likes], minlength=size)
        # A stable sort of 16-bit numbers is a radix sort.
        nearest = (-shared).astype(np.int16).argsort(kind="stable")[:count]
        nearest = nearest[shared[nearest] > 0]
        places = np.full(size, -1)
        places[nearest] = np.arange(len(nearest))
        places = places[self._people]
        near, keenness = places >= 0, self._keenness[nearest]
        return self._group(
            self._owners[near], places[near], len(nearest), keenness / keenness.sum()
        )

    def _group(self, owners: Indices, people: Indices, population: int, keenness: Floats) -> Group:
        sets = bitsets(owners, people, self._rows, len(keenness))
        return Group(sets[: self._likes], sets[self._likes :], population, keenness)
