"""Holds the part of the crowd that bears on one person's list."""

import numpy as np

from engine.catalog import Floats, Indices, gather
from engine.explainers.arrays import renumber
from engine.explainers.crowd import Crowd
from engine.explainers.fans import Fans
from engine.explainers.miner import Bitsets, bitsets, sizes
from engine.taste import Taste
from store.records import LIKED_STARS


class Raters:
    """These are the others who rated any of a person's rated recipes, with what they gave to those
    and to the recipes to explain. Anyone else who likes one of the latter is only counted."""

    def __init__(self, crowd: Crowd, taste: Taste, targets: Indices) -> None:
        self._crowd, self._taste = crowd, taste
        self._rated, self._recipes = len(taste.rated), len(taste.rated) + len(targets)
        of, entries = gather(crowd.starts, np.concatenate([taste.rated, targets]))
        raters, stars = crowd.raters.take(entries), crowd.stars.take(entries)
        if taste.crowd_row is not None:
            stars[raters == taste.crowd_row] = 0
        split, likes = int(of.searchsorted(self._rated)), stars >= LIKED_STARS
        bounds = of.searchsorted(np.arange(self._rated, self._recipes + 1))
        self._fan_counts = np.diff(likes.nonzero()[0].searchsorted(bounds))

        # For each rating of a rated recipe: which one it is of, and which of the people gave it.
        self._people, by = renumber(raters, split, len(crowd))
        self._of, self._by, self._stars = of[:split], by[:split], stars[:split]
        self._keenness = crowd.keenness.take(self._people)

        likes[:split] &= taste.liked.take(self._of)
        kept = (likes & (by >= 0)).nonzero()[0]
        self._liked, self._liker = of.take(kept), by.take(kept)

    def fans(self) -> Fans:
        population = len(self._crowd) - (self._taste.crowd_row is not None)
        sets = self._sets(self._liked, self._liker, len(self._people))
        return Fans(*sets, self._fan_counts, population, self._keenness)

    def nearest_fans(self, count: int) -> Fans:
        """Find the fans among those whose likes overlap the person's most."""
        nearest, places = self._commonest(
            self._liker[: self._liked.searchsorted(self._rated)], count
        )
        places, keenness = places[self._liker], self._keenness[nearest]
        near = (places < len(nearest)).nonzero()[0]
        likes, targets = self._sets(self._liked[near], places[near], len(nearest))
        return Fans(likes, targets, sizes(targets), len(nearest), keenness / keenness.sum())

    def cluster_stars(self, positions: Indices, count: int) -> Floats:
        """Give the stars of those in the person's cluster who know most of these recipes."""
        crowd = self._crowd
        members = crowd.cluster.take(self._people) == crowd.cluster_of(self._taste)
        columns = np.full(self._rated, -1)
        columns[positions] = np.arange(len(positions))
        kept = (members.take(self._by) & (self._stars != 0)).nonzero()[0]
        if len(positions) < self._rated:
            kept = kept[columns[self._of[kept]] >= 0]
        by = self._by[kept]
        chosen, places = self._commonest(by, count)
        stars = np.zeros((len(chosen) + 1, len(positions)), np.float32)
        stars[places[by], columns[self._of[kept]]] = self._stars[kept]
        return stars[:-1]

    def _commonest(self, people: Indices, count: int) -> tuple[Indices, Indices]:
        """Find those who appear most often, and everyone's place among them, or else after them."""
        times = np.bincount(people, minlength=len(self._people))
        # Counting finds the cut, where a sort would take longer in a larger crowd.
        at_least = np.bincount(times, minlength=2)[:0:-1].cumsum()
        cut = max(len(at_least) - int(at_least.searchsorted(count)), 1)
        above = (times > cut).nonzero()[0]
        chosen = np.concatenate([above, (times == cut).nonzero()[0][: count - len(above)]])
        places = np.full(len(times), len(chosen))
        places[chosen] = np.arange(len(chosen))
        return chosen, places

    def _sets(self, recipes: Indices, people: Indices, count: int) -> tuple[Bitsets, Bitsets]:
        sets = bitsets(recipes, people, self._recipes, count)
        return sets[: self._rated], sets[self._rated :]
