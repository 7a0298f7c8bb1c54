"""Defines one person's ratings, as the black box sees them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import NO_STARS, Floats, Indices, Mask
from store.records import LIKED_STARS


@dataclass(frozen=True)
class Taste:
    rated: Indices  # catalog rows, in rising order
    stars: Floats
    passed_over: Indices  # never suggested: whatever they rated or dismissed
    crowd_row: int | None = None  # their row in the last fit, which counts of others leave out
    starless: Mask | None = None  # These are implicit likes, whose stars nobody gave.

    @cached_property
    def stated(self) -> Floats:
        """These are the stars that a sentence may quote, or `NO_STARS`."""
        if self.starless is None:
            return self.stars
        return np.where(self.starless, np.float32(NO_STARS), self.stars)

    @cached_property
    def liked(self) -> Mask:
        return self.stars >= LIKED_STARS

    @cached_property
    def favourable(self) -> Mask:
        """These ratings can be a reason: the likes, and what was cooked without stars."""
        favourable: Mask = self.liked | (self.stars == NO_STARS)
        return favourable

    def without(self, positions: Indices) -> "Taste":
        """Give the same person with some ratings deleted. Those recipes stay out of their list."""
        kept = np.delete(np.arange(len(self.rated)), positions)
        starless = None if self.starless is None else self.starless[kept]
        return Taste(self.rated[kept], self.stars[kept], self.passed_over, self.crowd_row, starless)

    def rows(self, stars: Floats, recipes: int) -> csr_array:
        """Give a ratings matrix with a row for each variation of their stars, where 0 is
        unrated."""
        given = stars != 0
        starts = np.concatenate([[0], np.cumsum(given.sum(axis=1))])
        columns = np.broadcast_to(self.rated, stars.shape)[given]
        return csr_array((stars[given], columns, starts), shape=(len(stars), recipes))
