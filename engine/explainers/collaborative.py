"""The collaborative style: liked recipes whose fans are most nearly the recipe's fans."""

from collections.abc import Sequence

import numpy as np

from engine.explainers.arrays import strongest
from engine.explainers.evidence import MOST_CITED, Cited, SharedFans
from engine.explainers.fans import Group

LEAST_SHARED_FANS = 2


class FanOverlap:
    def __init__(self, group: Group, likes: Sequence[Cited]) -> None:
        self._group, self._likes = group, likes
        both, fans = group.both.astype(np.int64), group.fans[:, None].astype(np.int64)
        # A link counts only where the like's fans took to the recipe more than people at large.
        telling = (both >= LEAST_SHARED_FANS) & (both * group.population > group.people * fans)
        self.similarity = telling * both / np.maximum(group.people + fans - both, 1)

    def link(self, target: int, like: int) -> SharedFans:
        group = self._group
        return SharedFans(self._likes[like], group.people.item(like), group.both.item(target, like))

    def explain(self) -> list[list[SharedFans]]:
        chosen = strongest(self.similarity, MOST_CITED)
        links = [[self.link(target, like) for like in row] for target, row in enumerate(chosen)]
        firsts = [
            (target, row[:1], links[target][0].both) for target, row in enumerate(chosen) if row
        ]
        for (target, _, _), likely in zip(firsts, self._group.could_be_chance(firsts), strict=True):
            links[target][0].could_be_chance = likely
        return links
