"""Learns weights for the recipes outside the head, in space that grows only with their number.

Such a recipe moves the head through its terms and its fans' tastes, by the step that would add it
to the head's regression. It is itself moved only by the recipes that count it as a neighbour.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from engine.catalog import Floats, Indices
from engine.recommenders.hybrid.features import ItemFeatures
from engine.recommenders.hybrid.head import (
    FACTOR_COSINE_WEIGHT,
    Head,
    appeal,
    rating_scale,
)
from engine.recommenders.hybrid.neighbours import closest, strongest
from engine.recommenders.hybrid.settings import Settings
from engine.recommenders.signals import scale_rows

NEIGHBOURS = 6
RECIPES_PER_TERM = 96
# Stands in for the shared tastes that strengthen a link between alike recipes in the head.
NEIGHBOUR_GAIN = 1.35
_TERMS_AT_ONCE = 1024


class Tail:
    def __init__(self, items: ItemFeatures, head: Indices, settings: Settings) -> None:
        self._items = items
        self._settings = settings
        self._rating_scale = rating_scale(items, settings)
        self._appeal = appeal(items, settings)
        self._head_appeal = self._appeal[head]
        self._outside = np.ones(len(self._rating_scale), np.float32)
        self._outside[head] = 0

    def through_tastes(self, head: Head, regression: Floats) -> tuple[NDArray[np.float16], Floats]:
        """Give two matrices: recipes by tastes, and tastes by the head."""
        tastes = head.tastes_of(self._items) * (self._rating_scale * self._outside)[:, None]
        trust = self._settings.ridge * self._settings.tastes * (1 + FACTOR_COSINE_WEIGHT)
        return tastes.astype(np.float16), head.tastes.T @ regression * (-trust * self._head_appeal)

    def through_terms(self, head: Head, regression: Floats) -> tuple[csr_array, csr_array]:
        """Give two matrices: recipes by terms, and terms by the head's recipes that each moves
        most."""
        used = np.unique(head.items.terms.indices)
        users = head.items.terms[:, used].T.tocsr()
        factors = -self._settings.ridge * self._settings.content * self._head_appeal
        count = min(RECIPES_PER_TERM, len(factors))
        places = np.empty((len(used), count), np.int32)
        values = np.empty(places.shape, np.float32)
        for start in range(0, len(used), _TERMS_AT_ONCE):
            rows = slice(start, start + _TERMS_AT_ONCE)
            moves = users[rows] @ regression * factors
            # Elsewhere a term's effect is slight, and leaving it out keeps scoring quick.
            moves *= users[rows].toarray() > 0
            everywhere = np.broadcast_to(np.arange(len(factors), dtype=np.int32), moves.shape)
            places[rows], values[rows] = strongest(everywhere, moves, count)
        starts = np.arange(len(used) + 1, dtype=np.int32) * count
        moved = csr_array((values.ravel(), places.ravel(), starts), users.shape)
        terms = scale_rows(self._items.terms[:, used], self._rating_scale * self._outside)
        moved.eliminate_zeros()
        terms.eliminate_zeros()
        return terms, moved

    def neighbours(self, seed: int) -> tuple[NDArray[np.int32], NDArray[np.float16]]:
        """Find, for every recipe, the few outside the head that it moves, and by how much."""
        terms, settings = self._items.terms, self._settings
        features = hstack([terms * (settings.ridge * settings.content) ** 0.5, self._items.fans])
        found, strengths = closest(
            terms, features.tocsr(), self._appeal * self._outside, NEIGHBOURS, seed
        )
        return found, (NEIGHBOUR_GAIN * strengths * self._rating_scale[:, None]).astype(np.float16)
