"""Holds everyone's ratings at the last fit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Floats, Indices, Mask
from engine.recommenders.signals import unit_rows
from engine.recommenders.state import stored_as
from store.records import LIKED_STARS

_PEOPLE_PER_CLUSTER = 1000
_MOST_CLUSTERS = 32
_CLUSTERING_STEPS = 20


@stored_as("crowd")
@dataclass(frozen=True)
class Crowd:
    # The ratings matrix by recipe.
    starts: Indices
    raters: NDArray[np.int32]
    stars: Floats
    keenness: Floats  # by person: their share of all likes
    simulated: Mask  # by person
    simulated_count: int
    cluster: NDArray[np.int16]  # by person
    centre_recipes: Indices
    centres: Floats  # those recipes by clusters

    @classmethod
    def of(cls, ratings: csr_array, simulated: Mask, recipes: Indices, seed: int) -> "Crowd":
        """People are clustered by their likes among the given recipes."""
        by_recipe = ratings.tocsc()
        likes = np.bincount(
            by_recipe.indices[by_recipe.data >= LIKED_STARS], minlength=len(simulated)
        )
        cluster, centres = _clusters(ratings[:, recipes], seed)
        return cls(
            by_recipe.indptr.astype(np.intp),
            by_recipe.indices.astype(np.int32),
            by_recipe.data,
            (likes / max(likes.sum(), 1)).astype(np.float32),
            simulated,
            int(simulated.sum()),
            cluster,
            recipes,
            centres,
        )

    def __len__(self) -> int:
        return len(self.cluster)

    def clusters_of(self, rated: Indices, liked: Mask) -> Indices:
        """Find the nearest cluster for each row of recipes, of which some are liked."""
        places = self.centre_recipes.searchsorted(rated).clip(max=len(self.centre_recipes) - 1)
        counted = liked & (self.centre_recipes[places] == rated)
        return np.asarray((self.centres[places] * counted[..., None]).sum(axis=1).argmax(axis=1))


def _clusters(ratings: csr_array, seed: int) -> tuple[NDArray[np.int16], Floats]:
    """Cluster by spherical k-means: a person belongs to the centre most like their likes.

    scikit-learn has no such k-means, and takes longer to import than a whole fit does.
    """
    people, recipes = ratings.shape
    count = min(people // _PEOPLE_PER_CLUSTER, _MOST_CLUSTERS)
    if count < 2:
        return np.zeros(people, np.int16), np.zeros((recipes, 1), np.float32)
    likes = (ratings >= LIKED_STARS).astype(np.float32)
    members = unit_rows(likes)
    cluster = np.random.default_rng(seed).integers(count, size=people)
    for _ in range(_CLUSTERING_STEPS):
        centres = members.T @ np.eye(count, dtype=np.float32)[cluster]
        centres /= np.maximum(np.linalg.norm(centres, axis=0), 1e-9)
        cluster = (likes @ centres).argmax(axis=1)
    return cluster.astype(np.int16), centres
