"""The collaborative style: liked recipes whose fans are most nearly the recipe's fans."""

from collections.abc import Sequence

import numpy as np

from engine.explainers.arrays import strongest
from engine.explainers.evidence import MOST_CITED, Cited, SharedFans
from engine.explainers.miner import Bitsets, overlaps, sizes

LEAST_SHARED_FANS = 2


class FanOverlap:
    """Targets by likes."""

    def __init__(self, like_sets: Bitsets, target_sets: Bitsets, population: int) -> None:
        self.both = overlaps(target_sets, like_sets)
        self.people = sizes(like_sets)
        self.fans = sizes(target_sets)
        fans = self.fans[:, None].astype(np.int64)
        # A link counts only where the like's fans took to the recipe more than people at large.
        telling = (self.both >= LEAST_SHARED_FANS) & (
            self.both * np.int64(population) > self.people * fans
        )
        self.similarity = telling * self.both / np.maximum(self.people + fans - self.both, 1)

    def link(self, target: int, like: int, cited: Cited) -> SharedFans:
        return SharedFans(cited, self.people.item(like), self.both.item(target, like))


def explain_by_fans(overlap: FanOverlap, likes: Sequence[Cited]) -> list[list[SharedFans]]:
    return [
        [overlap.link(target, like, likes[like]) for like in row]
        for target, row in enumerate(strongest(overlap.similarity, MOST_CITED))
    ]
