"""Ranks recipes for one person as they see them: after health, filters and variety."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Floats, Indices, Mask, nth_largest, row_runs, union
from engine.ranking import DEEPEST_EXACT_RANK
from engine.ranking.features import CandidateMask, RankingFeatures, Shortlist
from engine.ranking.orders import ListOrder, Rebalanced, Varied
from engine.ranking.probe import probe
from engine.recommenders.base import Recommender
from engine.taste import Taste
from store.records import BuildSettings

_RIVALS_PER_PLACE = 5
_CELLS_IN_CACHE = 1 << 17  # a model is quickest with many rows at once, and blending with few


class Ranking:
    """Positions in `candidates` are called columns.

    With `shortlist`, a long catalog is cut to the recipes that can matter. Should one of the
    others prove able to change an answer, `settled` turns false, and the caller starts again.
    """

    def __init__(
        self,
        recommender: Recommender,
        features: RankingFeatures,
        settings: BuildSettings,
        taste: Taste,
        candidate_mask: CandidateMask,
        *,
        shortlist: Shortlist | None = None,
    ) -> None:
        self.settings, self.taste, self.candidate_mask = settings, taste, candidate_mask
        self.settled = True
        self._features = features
        reach = recommender.reach(taste.rated) if shortlist else None
        self._shortlist = None if reach is None else shortlist
        self.candidates = (
            np.arange(len(features))
            if reach is None or not shortlist
            else union(reach, shortlist.recipes)
        )
        self._reference_recipes = (
            features.is_reference.take(self.candidates).nonzero()[0]
            if self._shortlist
            else features.reference_recipes
        )
        self.health_weight = 0.0 if settings.rerank else settings.health
        self.taste_counts = self.health_weight < 1
        self._rows = self.candidates if self._shortlist else slice(None)
        self.health = features.health[self._rows]
        if recommender.health_scale != 1:
            self.health = self.health * np.float32(recommender.health_scale)
        self._popularity_prior = features.popularity_prior[self._rows]

        self._unseen = np.ones(len(self.candidates), bool)
        places = np.minimum(self.columns(taste.passed_over), len(self.candidates) - 1)
        self._unseen[places[self.candidates[places] == taste.passed_over]] = False
        self.is_open = self._unseen & candidate_mask.allowed[self._rows]
        self._order = self._order_among(self.is_open)
        self._bonus = _bonus(self.health_weight * self.health + self._boost(), self.is_open)

        self.probe = probe(recommender, taste, self.candidates, len(features))
        self.taste_scores = self.probe.scores if len(taste.rated) else self._popularity_prior
        blends, ceilings = self._blend(np.array([self.taste_scores, self._popularity_prior]))
        (self.scores, self._unrated_scores), self._ceiling = blends, ceilings[0]

    @property
    def has_baseline(self) -> bool:
        """The black box prefers some recipes for a person with no ratings."""
        return bool(self._features.baseline[self._features.reference_recipes].any())

    def columns(self, recipes: Indices) -> Indices:
        return self.candidates.searchsorted(recipes) if self._shortlist else recipes

    def top(self, count: int) -> Indices:
        columns = self._order.top(self.scores, count)
        if self._shortlist and (
            len(columns) < count or self.scores[columns].min() <= self._ceiling
        ):
            self.settled = False
        return columns

    def shown_scores(self, columns: Indices) -> NDArray[np.float64]:
        """Give the blend, or under the paper's re-ranking the black box's own score."""
        scores = self.taste_scores if self.settings.rerank else self.scores
        return scores[columns].astype(np.float64).round(4)

    def wholesome(self, columns: Indices) -> Mask:
        return self._features.wholesome[self.candidates[columns]]

    def appeal(self, removed: Mask | None = None) -> Floats:
        """Blend taste, health and stated likes for every candidate, whether it is open or not.

        `removed` marks ratings to leave out.
        """
        tastes = self.taste_scores[None] if removed is None else self.probe.without(removed[None])
        bonus = self.health_weight * self.health + self._boost(request=False)
        appeal: Floats = self._blend(tastes, bonus)[0][0]
        return appeal

    def rank(self, column: int) -> int | None:
        """Give a column's rank, or None for a recipe that is filtered out, rated or dismissed."""
        return self._order.rank(self.scores, column) if self.is_open[column] else None

    def without(self, removed: Mask) -> Iterator[Callable[[int], int]]:
        """Yield, for each row of ratings to leave out, a function that gives a column's new
        rank."""
        for rows in row_runs(len(removed), len(self.candidates)):
            tastes = self.probe.without(removed[rows])
            if (emptied := removed[rows].all(axis=1, keepdims=True)).any():
                tastes = np.where(emptied, self._popularity_prior, tastes)
            for few in row_runs(len(tastes), len(self.candidates), _CELLS_IN_CACHE):
                blends, ceilings = self._blend(tastes[few])
                for scores, ceiling in zip(blends, ceilings.tolist(), strict=True):
                    yield partial(self._rank_under, scores, ceiling)

    def ranks_without(self, removed: Mask, column: int) -> list[int]:
        return [rank_of(column) for rank_of in self.without(removed)]

    def estimated_falls(self, removed: Mask, columns: Indices, depth: int) -> Floats:
        """Estimate how far below this depth each column falls, without each row of ratings.

        It adds up single ratings' effects on the likeliest rivals, so it is quick for many rows.
        """
        hopes = np.maximum(self.scores, self._unrated_scores)
        if len(hopes) <= depth:
            return np.zeros((len(removed), len(columns)), np.float32)
        count = min(_RIVALS_PER_PLACE * depth, len(hopes))
        near = np.concatenate([columns, (-hopes).argpartition(count - 1)[:count]])
        wanted = np.concatenate([near, self._reference_recipes])
        parts = np.vstack([self.taste_scores[wanted], -self.probe.influence(wanted)])
        measured = parts[:, len(near) :]
        measured -= measured.mean(axis=1, keepdims=True)
        mixes = np.hstack([np.ones((len(removed), 1), np.float32), removed])
        variances = np.vecdot(mixes @ (measured @ measured.T), mixes) / measured.shape[1]
        mixes *= ((1 - self.health_weight) / np.sqrt(variances.clip(min=1e-20)))[:, None]
        scores = mixes @ parts[:, : len(near)] + self._bonus[near]
        floor = nth_largest(scores[:, len(columns) :], depth)
        return np.asarray(floor[:, None] - scores[:, : len(columns)])

    def _rank_under(self, scores: Floats, ceiling: float, column: int) -> int:
        rank = self._order.rank(scores, column)
        beatable = self._shortlist and scores.item(column) <= ceiling
        if beatable and rank <= max(DEEPEST_EXACT_RANK, self.settings.top):
            self.settled = False
        return rank

    def top_by_taste(self, count: int) -> Indices:
        """Give the list if health counted for nothing."""
        scores, order = self._by_taste()
        return order.top(scores, count)

    def rank_by_taste(self, column: int) -> int:
        scores, order = self._by_taste()
        return order.rank(scores, column)

    def _by_taste(self) -> tuple[Floats, ListOrder]:
        scores = self.taste_scores
        if self.candidate_mask.boost:  # A boost is counted in deviations of taste.
            scores = scores / (scores[self._reference_recipes].std() or 1)
        scores = scores + _bonus(self._boost(), self.is_open)
        return scores, Rebalanced(np.empty(len(scores)), 0) if self.settings.rerank else self._order

    def top_unrated(self, count: int) -> Indices:
        """Give the list if the person had rated nothing."""
        return self._order.top(self._unrated_scores, count)

    def top_unfiltered(self, count: int) -> Indices:
        """Give the list if there were no filters and no request."""
        bonus = _bonus(self.health_weight * self.health + self._boost(request=False), self._unseen)
        [scores], _ = self._blend(self.taste_scores[None], bonus)
        return self._order_among(self._unseen).top(scores, count)

    def top_without_likes(self, count: int) -> Indices:
        """Give the list if the profile stated no likes."""
        bonus = _bonus(self.health_weight * self.health + self._boost(likes=False), self.is_open)
        [scores], _ = self._blend(self.taste_scores[None], bonus)
        return self._order.top(scores, count)

    def likes_met(self, column: int) -> tuple[str, ...]:
        """Find the profile's stated likes that a recipe meets, such as "spicy" or "less salt"."""
        row = self.candidates[column]
        return tuple(like for like, met in self.candidate_mask.boost.meeting.items() if met[row])

    def _boost(self, *, request: bool = True, likes: bool = True) -> Floats | np.float32:
        return self.candidate_mask.boost.total(self._rows, request=request, likes=likes)

    def _order_among(self, is_open: Mask) -> ListOrder:
        if self.settings.rerank:
            return Rebalanced(self._features.balance[self._rows], self.settings.rerank[0])
        if not self.candidate_mask.boost.varied:
            return Varied(self.candidates.astype(np.int32), is_open)  # Each is a dish of its own.
        return Varied(self._features.dish[self._rows], is_open)

    def _blend(self, tastes: Floats, bonus: Floats | None = None) -> tuple[Floats, Floats]:
        """Give the final scores for rows of taste, and each row's ceiling: the most that a recipe
        off the shortlist could score."""
        measured = tastes.take(
            self._reference_recipes, axis=1, mode="wrap"
        )  # which skips bounds checks
        mean = measured.sum(axis=1, keepdims=True) / measured.shape[1]
        measured -= mean
        spread = np.sqrt(np.vecdot(measured, measured) / measured.shape[1])[:, None]
        spread[spread <= 1e-6 * abs(mean)] = 1
        scale = (1 - self.health_weight) / spread
        scores = tastes - mean
        scores *= scale
        scores += self._bonus if bonus is None else bonus
        rest = self._shortlist
        if not rest or rest.most_health == -np.inf:
            return scores, np.full(len(tastes), -np.inf, np.float32)
        ceilings = (rest.most_baseline - mean) * scale + self.health_weight * rest.most_health
        return scores, ceilings[:, 0] + rest.most_boost


def _bonus(values: Floats | np.float32, is_open: Mask) -> Floats:
    return np.where(is_open, values, np.float32(-np.inf))
