"""A member is one person at a table, with their own view of every recipe."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.catalog import Floats, Indices, Mask
from engine.precompute.query import RankingQuery
from engine.ranking.ranking import Ranking
from store.records import DISLIKED_STARS

# These are in standard deviations of the member's own scores.
_CLEAR_PUSH = 0.5
_STILL_WANTED = 1.0


@dataclass(frozen=True)
class Member:
    id: str
    query: RankingQuery
    # The same person without filters, who already knows whatever filters leave as it is.
    unfiltered: "Member | None" = None

    @cached_property
    def ranking(self) -> Ranking:
        query, probed = self.query, self.unfiltered.ranking.probe if self.unfiltered else None
        recommender, features = query.model.recommender, query.model.features
        return Ranking(
            recommender, features, query.settings, query.taste, query.candidate_mask, probed=probed
        )

    @property
    def has_ratings(self) -> bool:
        return bool(len(self.query.taste.rated))

    @property
    def by_likes(self) -> Floats | None:
        return self.query.candidate_mask.boost.by_likes

    @cached_property
    def appeal(self) -> Floats:
        """This is their standardised score of every recipe, with the rated and the ruled out."""
        return self.unfiltered.appeal if self.unfiltered else self.ranking.appeal()

    @cached_property
    def low(self) -> Mask:
        """This marks the low ones among their ratings."""
        stars = self.query.taste.stars
        return (stars > 0) & (stars <= DISLIKED_STARS)

    @cached_property
    def hated(self) -> Mask:
        """They would hate a version of a dish that they rated low, or what such ratings sink."""
        if self.unfiltered:
            return self.unfiltered.hated
        dish = self.query.model.features.dish
        if not self.low.any():
            return np.zeros(len(dish), bool)
        is_pushed = self.ranking.appeal(self.low) - self.appeal > _CLEAR_PUSH
        is_low_dish = np.zeros(dish.max() + 1, bool)
        is_low_dish[dish[self.query.taste.rated[self.low]]] = True
        return is_low_dish.take(dish) | (is_pushed & (self.appeal < _STILL_WANTED))

    def lifts(self, rows: Indices) -> Floats:
        """Give, as ratings by recipes, how far each rating lifts each recipe, in deviations."""
        if self.unfiltered:
            return self.unfiltered.lifts(rows)
        known = self._lifts_by_row
        if missing := [row for row in rows.tolist() if row not in known]:
            reference = self.ranking.taste_scores[self.query.model.features.reference_recipes]
            lifts = self.ranking.probe.influence(np.array(missing)) / (reference.std() or 1)
            known.update(zip(missing, lifts.T, strict=True))
        columns = np.array([known[row] for row in rows.tolist()], np.float32)
        return columns.reshape(len(rows), len(self.query.taste.rated)).T

    @cached_property
    def _lifts_by_row(self) -> dict[int, Floats]:
        return {}

    def likes_met(self, row: int) -> tuple[str, ...]:
        met = self.query.candidate_mask.boost.meeting
        return tuple(like for like, recipes in met.items() if recipes[row])

    def without(self, positions: Indices) -> "Member":
        return Member(self.id, replace(self.query, taste=self.query.taste.without(positions)))
