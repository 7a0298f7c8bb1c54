"""Holds the part of the crowd that bears on one person's list."""

import numpy as np

from engine.catalog import Floats, Indices, Mask
from engine.explainers.arrays import gather, renumber
from engine.explainers.crowd import Crowd
from engine.explainers.fans import Fans
from engine.explainers.miner import bitsets
from engine.taste import Taste
from store.records import LIKED_STARS


class Raters:
    """This holds what others gave to a person's rated recipes, and to the recipes to explain."""

    def __init__(self, crowd: Crowd, taste: Taste, targets: Indices) -> None:
        self._crowd, self._taste = crowd, taste
        self._rated, self._recipes = len(taste.rated), len(taste.rated) + len(targets)
        # For each rating: which of those recipes it is of, and which of the people gave it.
        self._of, entries = gather(crowd.starts, np.concatenate([taste.rated, targets]))
        self._people, self._by = renumber(crowd.raters.take(entries), len(crowd))
        self._stars = crowd.stars.take(entries)
        self._others: Mask = self._people != (-1 if taste.crowd_row is None else taste.crowd_row)
        self._keenness = crowd.keenness[self._people]

        wanted = np.concatenate([taste.liked, np.ones(len(targets), bool)])
        likes = (self._stars >= LIKED_STARS) & wanted[self._of] & self._others[self._by]
        self._liked, self._liker = self._of.compress(likes), self._by.compress(likes)

    def fans(self) -> Fans:
        population = len(self._crowd) - (self._taste.crowd_row is not None)
        return self._fans(self._liked, self._liker, population, self._keenness)

    def nearest_fans(self, count: int) -> Fans:
        """Find the fans among those whose likes overlap the person's most."""
        nearest, places = self._commonest(
            self._liker[: self._liked.searchsorted(self._rated)], count
        )
        places, keenness = places[self._liker], self._keenness[nearest]
        near = (places < len(nearest)).nonzero()[0]
        return self._fans(self._liked[near], places[near], len(nearest), keenness / keenness.sum())

    def cluster_stars(self, positions: Indices, count: int) -> Floats:
        """Give the stars of those in the person's cluster who know most of these recipes."""
        crowd = self._crowd
        members = self._others & (crowd.cluster[self._people] == crowd.cluster_of(self._taste))
        columns = np.full(self._recipes, -1)
        columns[positions] = np.arange(len(positions))
        kept = (members[self._by] & (columns >= 0)[self._of]).nonzero()[0]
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

    def _fans(self, recipes: Indices, people: Indices, population: int, keenness: Floats) -> Fans:
        sets = bitsets(recipes, people, self._recipes, len(keenness))
        return Fans(sets[: self._rated], sets[self._rated :], population, keenness)
