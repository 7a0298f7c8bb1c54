"""Ranks recipes for one person as they see them: after health, filters and variety."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Kind
from engine.catalog import Floats, Indices, Mask, row_runs, union
from engine.ranking import DEEPEST_EXACT_RANK
from engine.ranking.features import CandidateMask, RankingFeatures, Shortlist
from engine.ranking.orders import ListOrder, Rebalanced, Varied
from engine.ranking.probe import Probe, probe
from engine.recommenders.base import Recommender
from engine.taste import Taste
from store.records import BuildSettings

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
        probed: Probe | None = None,
    ) -> None:
        """`probed` is the probe of another ranking of the same taste and candidates."""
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
        self.reference_columns = (
            features.is_reference.take(self.candidates).nonzero()[0]
            if self._shortlist
            else features.reference_recipes
        )
        self.health_weight = 0.0 if settings.rerank else settings.health
        self.taste_counts = self.health_weight < 1
        self._rows = self.candidates if self._shortlist else slice(None)
        self.health = self._of(features.health)
        if recommender.health_scale != 1:
            self.health = self.health * np.float32(recommender.health_scale)
        self._popularity_prior = self._of(features.popularity_prior)

        self._unseen = np.ones(len(self.candidates), bool)
        places = np.minimum(self.columns(taste.passed_over), len(self.candidates) - 1)
        self._unseen[places[self.candidates[places] == taste.passed_over]] = False
        self.is_open = self._unseen & self._of(candidate_mask.allowed)
        self._order = self._order_among(self.is_open)
        self._barriers = _barriers(self.is_open)
        self.bonus = self._bonus() + self._barriers
        # A recipe off the shortlist has at most this taste and this bonus.
        self.rest = _most_of_the_rest(self._shortlist, self.health_weight)

        self.probe = probed or probe(recommender, taste, self.candidates, len(features))
        self.taste_scores = self.probe.scores if len(taste.rated) else self._popularity_prior
        blends, ceilings = self._blend(np.array([self.taste_scores, self._popularity_prior]))
        (self.scores, self.unrated_scores), self._ceiling = blends, ceilings[0]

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
        bonus = self._bonus(request=False)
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

    def dishes(self, columns: Indices) -> NDArray[np.int32]:
        """Give numbers that are the same for those columns that variety counts as one dish."""
        recipes, is_varied = self.candidates.take(columns), self.candidate_mask.boost.varied
        return self._features.dish.take(recipes) if is_varied else recipes.astype(np.int32)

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
        if boost := self.candidate_mask.boost:  # It is counted in deviations of taste.
            scores = scores / (scores[self.reference_columns].std() or 1) + boost.total(self._rows)
        scores = scores + self._barriers
        return scores, Rebalanced(np.empty(len(scores)), 0) if self.settings.rerank else self._order

    def top_unrated(self, count: int) -> Indices:
        """Give the list if the person had rated nothing."""
        return self._order.top(self.unrated_scores, count)

    def top_unfiltered(self, count: int) -> Indices:
        """Give the list if there were no filters and no request."""
        bonus = self._bonus(request=False) + _barriers(self._unseen)
        [scores], _ = self._blend(self.taste_scores[None], bonus)
        return self._order_among(self._unseen).top(scores, count)

    def top_without_likes(self, count: int) -> Indices:
        """Give the list if the profile stated no likes."""
        bonus = self._bonus(likes=False) + self._barriers
        [scores], _ = self._blend(self.taste_scores[None], bonus)
        return self._order.top(scores, count)

    def likes_met(self, column: int) -> tuple[str, ...]:
        """Find the profile's stated likes that a recipe meets, such as "spicy" or "less salt"."""
        row = self.candidates[column]
        return tuple(like for like, met in self.candidate_mask.boost.meeting.items() if met[row])

    def _of(self, values: NDArray[Kind]) -> NDArray[Kind]:
        """Give the candidates' part of an array over the whole catalog."""
        return values.take(self.candidates) if self._shortlist else values

    def _bonus(self, *, request: bool = True, likes: bool = True) -> Floats:
        bonus = self.health_weight * self.health
        if boost := self.candidate_mask.boost:
            bonus += boost.total(self._rows, request=request, likes=likes)
        return bonus

    def _order_among(self, is_open: Mask) -> ListOrder:
        if self.settings.rerank:
            return Rebalanced(self._of(self._features.balance), self.settings.rerank[0])
        if not self.candidate_mask.boost.varied:
            return Varied(self.candidates.astype(np.int32), is_open)  # Each is a dish of its own.
        return Varied(self._of(self._features.dish), is_open)

    def _blend(self, tastes: Floats, bonus: Floats | None = None) -> tuple[Floats, Floats]:
        """Give the final scores for rows of taste, and each row's ceiling: the most that a recipe
        off the shortlist could score."""
        measured = tastes.take(
            self.reference_columns, axis=1, mode="wrap"
        )  # which skips bounds checks
        mean = measured.sum(axis=1, keepdims=True) / measured.shape[1]
        measured -= mean
        spread = np.sqrt(np.vecdot(measured, measured) / measured.shape[1])[:, None]
        spread[spread <= 1e-6 * abs(mean)] = 1
        scale = (1 - self.health_weight) / spread
        scores = tastes - mean
        scores *= scale
        scores += self.bonus if bonus is None else bonus
        most_taste, most_bonus = self.rest
        if most_bonus == -np.inf:
            return scores, np.full(len(tastes), -np.inf, np.float32)
        return scores, ((most_taste - mean) * scale + most_bonus)[:, 0]


def _most_of_the_rest(shortlist: Shortlist | None, health_weight: float) -> tuple[float, float]:
    if not shortlist or shortlist.most_health == -np.inf:
        return 0, -np.inf
    return shortlist.most_baseline, health_weight * shortlist.most_health + shortlist.most_boost


def _barriers(is_open: Mask) -> Floats:
    """Adding these to scores puts every closed candidate at minus infinity."""
    barriers = np.zeros(len(is_open), np.float32)
    barriers[~is_open] = -np.inf
    return barriers
