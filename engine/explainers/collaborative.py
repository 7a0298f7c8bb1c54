"""The collaborative style: liked recipes whose fans are most nearly the recipe's fans."""

import numpy as np

from engine.explainers.arrays import strongest
from engine.explainers.batch import Batch
from engine.explainers.evidence import MOST_CITED, SharedFans
from engine.explainers.fans import Groups

LEAST_SHARED_FANS = 2


class FanOverlap:
    def __init__(self, batch: Batch, groups: Groups) -> None:
        self._groups, self._cited = groups, batch.cited
        both, people, fans = groups.both, groups.people, groups.fans[:, None]
        # A link counts only where the like's fans took to the recipe more than people at large.
        telling = (both >= LEAST_SHARED_FANS) & (both * groups.population[:, None] > people * fans)
        self.similarity = telling * both / np.maximum(people + fans - both, 1)

    def link(self, case: int, like: int) -> SharedFans:
        people, both = self._groups.people.item(case, like), self._groups.both.item(case, like)
        return SharedFans(self._cited[case][like], people, both)

    def explain(self) -> list[list[SharedFans]]:
        chosen = strongest(self.similarity, MOST_CITED)
        links = [[self.link(case, like) for like in row] for case, row in enumerate(chosen)]
        cases = self.similarity.any(axis=1).nonzero()[0]
        first = self.similarity.argmax(axis=1)[cases]
        likely = self._groups.could_be_chance(cases, first, first, self._groups.both[cases, first])
        for case in cases[likely].tolist():
            links[case][0].could_be_chance = True
        return links
