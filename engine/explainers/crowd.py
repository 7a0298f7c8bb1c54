"""Everyone's ratings at the last fit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Floats, Indices, Mask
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
