"""Ranks in closed form without some of a linear model's ratings, among the few recipes that matter.

A score is then a mix of a few rows: the taste, and what leaving out each rating adds to it. The
spread that standardises it follows from the covariances of those rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import count_marked, padded
from engine.catalog import Floats, Indices, Mask, nth_largest
from engine.ranking import DEEPEST_EXACT_RANK
from engine.ranking.orders import keeps_score_order
from engine.ranking.probe import LinearProbe
from engine.ranking.ranking import Ranking

_CONTENDERS = 384
_LONGEST_LIST = DEEPEST_EXACT_RANK // 2  # A longer one needs ranks that are deeper.
_RIVALS_PER_PLACE = 5
_CLOSED = np.float32(-1e30)  # A product cannot take minus infinity.
_ROUNDING = 3e-5  # of a score
_LEAST_VARIANCE_LEFT = 0.02  # With less, it is mostly rounding.


def has_closed_form(ranking: Ranking) -> bool:
    settings = ranking.settings
    is_linear = isinstance(ranking.probe, LinearProbe)
    return is_linear and not settings.rerank and settings.top <= _LONGEST_LIST


class Contenders(NamedTuple):
    """Rows are the taste and then the ratings. Columns are those to explain, then the best ones."""

    parts: Floats
    covariances: Floats
    bonus: Floats
    dishes: NDArray[np.int32]
    most_elsewhere: Floats  # each row's largest value for any other open candidate
    limits: Floats  # the weight and the least of taste, and the ranking's `rest`

    @classmethod
    def of(cls, ranking: Ranking, positions: Indices, columns: Indices) -> "Contenders":
        assert isinstance(ranking.probe, LinearProbe)
        count = min(_CONTENDERS, len(ranking.scores))
        best = (-ranking.scores).argpartition(count - 1)[:count]
        near = np.concatenate([columns, best])
        parts = ranking.probe.parts(positions)
        covariances = _covariances(parts.take(ranking.reference_columns, axis=1, mode="wrap"))
        near_parts = parts.take(near, axis=1, mode="wrap")
        elsewhere = ranking.is_open.astype(np.float32)
        elsewhere[best] = 0
        parts *= elsewhere
        limits = 1 - ranking.health_weight, ranking.taste_scores.min(), *ranking.rest
        return cls(
            near_parts,
            covariances,
            ranking.bonus.take(near),
            ranking.dishes(best),
            parts.max(axis=1),
            np.array(limits, np.float32),
        )


def proven_ranks(people: Sequence[Contenders], removed: Mask, targets: Indices) -> Indices:
    """Give each target's rank without each row of a person's ratings, or 0 if it is in doubt.

    `removed` runs people by rows by ratings, and `targets` has a column to explain for each row.
    A rank past the deepest exact one may be too good. Ties, variety and recipes other than the
    contenders can each raise a doubt.
    """
    parts, covariances, bonus, dishes, most_elsewhere, limits = map(
        padded, zip(*people, strict=True)
    )
    taste_weight, least_taste, rest_taste, rest_bonus = limits.T[..., None]
    size = bonus.shape[1] - dishes.shape[1]
    mixes = _mixes(removed)
    variances, usual = np.vecdot(mixes @ covariances, mixes), covariances[:, 0, :1]
    scales, usual_scale = _scales(taste_weight, variances), _scales(taste_weight, usual)
    mixes *= scales[..., None]
    bonus = bonus.clip(min=_CLOSED)
    scores = mixes @ parts
    scores += bonus[:, None]
    own = scores[:, np.arange(len(targets)), targets]

    # No other candidate scored above the last contender, and none can gain more than this.
    last = (usual_scale * parts[:, 0, size:] + bonus[:, size:]).min(axis=1, keepdims=True)
    growth = scales - usual_scale
    gains = np.maximum(growth * most_elsewhere[:, :1], growth * least_taste)
    gains += np.vecdot(mixes[..., 1:], most_elsewhere[:, None, 1:])
    ceilings = np.maximum(last + gains, scales * rest_taste + rest_bonus)

    rounding = _ROUNDING * (np.abs(own) + 3)
    scores[..., :size] = -np.inf
    level = scores >= (own - rounding)[..., None]
    ahead = count_marked(scores > (own + rounding)[..., None])
    is_exact = (count_marked(level) == ahead + 1) & (own - rounding > ceilings)
    is_proven = (is_exact | (ahead >= DEEPEST_EXACT_RANK)) & (
        variances > _LEAST_VARIANCE_LEFT * usual
    )
    person, row = (is_proven & removed.any(axis=2)).nonzero()
    kept = keeps_score_order(level[person, row, size:], dishes, person)
    ranks = np.zeros(ahead.shape, np.intp)
    ranks[person, row] = (1 + ahead[person, row]) * kept
    return ranks


def estimated_falls(ranking: Ranking, removed: Mask, columns: Indices, depth: int) -> Floats:
    """Estimate how far below this depth each column falls without each row of ratings, as
    columns by rows.

    It adds up single ratings' effects on the likeliest rivals, so it is quick for many rows.
    """
    hopes = np.maximum(ranking.scores, ranking.unrated_scores)
    if len(hopes) <= depth:
        return np.zeros((len(columns), len(removed)), np.float32)
    count = min(_RIVALS_PER_PLACE * depth, len(hopes))
    near = np.concatenate([columns, (-hopes).argpartition(count - 1)[:count]])
    wanted = np.concatenate([near, ranking.reference_columns])
    parts = np.vstack([ranking.taste_scores[wanted], -ranking.probe.influence(wanted)])
    mixes = _mixes(removed)
    variances = np.vecdot(mixes @ _covariances(parts[:, len(near) :]), mixes)
    mixes *= _scales(1 - ranking.health_weight, variances)[:, None]
    scores = mixes @ parts[:, : len(near)] + ranking.bonus[near]
    floor = nth_largest(scores[:, len(columns) :], depth)
    return np.asarray(floor - scores[:, : len(columns)].T)


def _covariances(rows: Floats) -> Floats:
    """This centres the rows in place."""
    rows -= rows.sum(axis=1, keepdims=True) / rows.shape[1]
    return np.asarray(rows @ rows.T / rows.shape[1])


def _mixes(removed: Mask) -> Floats:
    mixes = np.ones((*removed.shape[:-1], removed.shape[-1] + 1), np.float32)
    mixes[..., 1:] = removed
    return mixes


def _scales(taste_weight: float | Floats, variances: Floats) -> Floats:
    return np.asarray(taste_weight / np.sqrt(variances.clip(min=1e-20)))
