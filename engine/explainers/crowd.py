"""Everyone's ratings at the last fit, and the part of them that bears on one person."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Floats, Indices, Mask
from engine.explainers.arrays import gather, renumber
from engine.explainers.miner import Bitsets, bitsets
from engine.taste import Taste
from store.records import LIKED_STARS

_PEOPLE_PER_CLUSTER = 1000
_MOST_CLUSTERS = 32


@dataclass(frozen=True)
class Crowd:
    # The ratings matrix by recipe.
    starts: Indices
    raters: NDArray[np.int32]
    stars: Floats
    simulated: Mask  # by person
    simulated_count: int
    cluster: NDArray[np.int16]  # by person
    centre_recipes: Indices
    centres: Floats  # those recipes by clusters

    @classmethod
    def of(cls, ratings: csr_array, simulated: Mask, recipes: Indices, seed: int) -> "Crowd":
        """People are clustered by their likes among the given recipes."""
        by_recipe = ratings.tocsc()
        cluster, centres = _clusters(ratings[:, recipes], seed)
        return cls(
            by_recipe.indptr.astype(np.intp),
            by_recipe.indices.astype(np.int32),
            by_recipe.data,
            simulated,
            int(simulated.sum()),
            cluster,
            recipes,
            centres,
        )

    def __len__(self) -> int:
        return len(self.cluster)

    def cluster_of(self, taste: Taste) -> int:
        liked = taste.rated[taste.liked]
        places = self.centre_recipes.searchsorted(liked).clip(max=len(self.centre_recipes) - 1)
        return int(self.centres[places[self.centre_recipes[places] == liked]].sum(axis=0).argmax())


def _clusters(ratings: csr_array, seed: int) -> tuple[NDArray[np.int16], Floats]:
    """Spherical k-means: a person belongs to the centre most like their likes."""
    people, recipes = ratings.shape
    count = min(people // _PEOPLE_PER_CLUSTER, _MOST_CLUSTERS)
    if count < 2:
        return np.zeros(people, np.int16), np.zeros((recipes, 1), np.float32)
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.preprocessing import normalize

    likes = (ratings >= LIKED_STARS).astype(np.float32)
    likes.indices, likes.indptr = likes.indices.astype(np.int32), likes.indptr.astype(np.int32)
    means = MiniBatchKMeans(count, init="random", n_init=1, max_iter=10, random_state=seed)
    centres = normalize(means.fit(normalize(likes)).cluster_centers_).T.astype(
        np.float32, order="C"
    )
    return (likes @ centres).argmax(axis=1).astype(np.int16), centres


class Fans:
    """The other people who liked any of a person's likes, or any of the recipes to explain."""

    def __init__(self, crowd: Crowd, taste: Taste, targets: Indices) -> None:
        liked = taste.rated[taste.liked]
        owners, entries = gather(crowd.starts, np.concatenate([liked, targets]))
        raters = crowd.raters[entries]
        kept = crowd.stars[entries] >= LIKED_STARS
        self.population = len(crowd)
        if taste.crowd_row is not None:
            kept &= raters != taste.crowd_row
            self.population -= 1
        self._owners = owners[kept]
        people, self._people = renumber(raters[kept], len(crowd))
        self._sizes = len(liked), len(targets), len(people)

    @cached_property
    def everyone(self) -> tuple[Bitsets, Bitsets]:
        """Who liked each of the likes, and who liked each target."""
        likes, targets, people = self._sizes
        sets = bitsets(self._owners, self._people, likes + targets, people)
        return sets[:likes], sets[likes:]

    def nearest(self, count: int) -> tuple[Bitsets, Bitsets, int]:
        """The same among those who share most of the likes, and how many those are."""
        likes, targets, people = self._sizes
        shared = np.bincount(self._people[self._owners < likes], minlength=people)
        # A stable sort of 16-bit numbers is a radix sort.
        nearest = (-shared).astype(np.int16).argsort(kind="stable")[:count]
        nearest = nearest[shared[nearest] > 0]
        places = np.full(people, -1)
        places[nearest] = np.arange(len(nearest))
        places = places[self._people]
        near = places >= 0
        sets = bitsets(self._owners[near], places[near], likes + targets, len(nearest))
        return sets[:likes], sets[likes:], len(nearest)
