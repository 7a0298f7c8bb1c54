"""Picks the settings on ratings held back from training.

A setting leaves its default only for a gain that is clear of the noise, and then in proportion to
that gain. So a few ratings more or fewer barely change the model, and a reason stays true.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Floats, Indices, Mask
from engine.recommenders.hybrid.evidence import gather, most_liked
from engine.recommenders.hybrid.head import Head, lean, worth_of_acclaim
from engine.recommenders.hybrid.settings import Settings
from engine.recommenders.signals import positives, preferences, with_values

# A setting, the factor of one step, and the most steps. The limits keep every list personal.
_MOVES = (
    ("content", 3.0, 2),
    ("ridge", 1 / 3, 2),
    ("tastes", 1 / 3, 2),
    ("prior", 4.0, 2),
    ("fame", 1.7, 2),
    ("content", 1 / 2, 1),
    ("ridge", 2.0, 1),
)
_STANDARD_ERRORS = 2
# Relative gains in NDCG, beyond those errors, that earn no step and a full one. The defaults give
# up a little accuracy to keep reasons true, and a small gain must not buy it back.
_GAINS = (0.015, 0.04)

_RECIPES = 1000
_FEWEST_PEOPLE, _MOST_PEOPLE = 100, 4000
_HELD_BACK = 0.2
_DEPTH = 20

Values = NDArray[np.float64]


def choose_settings(ratings: csr_array, terms: csr_array, head: Indices, seed: int) -> Settings:
    recipes = most_liked(ratings, _RECIPES)
    held = _held_back(ratings, seed)
    wanted = positives(with_values(ratings, ratings.data * held))[:, recipes]
    people = np.random.default_rng(seed).permutation(ratings.shape[0])
    people = people[np.diff(wanted.indptr)[people] > 0][:_MOST_PEOPLE]
    settings = Settings()
    if len(people) < _FEWEST_PEOPLE or len(recipes) <= _DEPTH:
        return settings

    known = with_values(ratings, ratings.data * ~held)
    model = Head(gather(known, terms, head).take(recipes), seed)
    trial = _Trial(model, known[people][:, recipes], wanted[people])
    for name, factor, steps in _MOVES:
        for _ in range(steps):
            stepped = _scaled(settings, name, factor)
            share = _share_earned(trial.ndcg(settings), trial.ndcg(stepped))
            settings = _scaled(settings, name, factor**share)
            if share < 1:
                break
    return settings


class _Trial:
    def __init__(self, head: Head, known: csr_array, wanted: csr_array) -> None:
        self._evidence = head.evidence
        self._signals, self._seen = preferences(known), known.nonzero()
        self._wanted: Mask = wanted.toarray() > 0
        self._discounts = 1 / np.log2(np.arange(_DEPTH) + 2)
        self._ideal = self._discounts.cumsum()[np.diff(wanted.indptr).clip(max=_DEPTH) - 1]
        self._regress = lru_cache(2)(head.regress)
        self._results: dict[Settings, Values] = {}

    def ndcg(self, settings: Settings) -> Values:
        """For each person."""
        if settings not in self._results:
            scores = self._scores(settings)
            best = np.argpartition(-scores, _DEPTH, axis=1)[:, :_DEPTH]
            order = np.argsort(-np.take_along_axis(scores, best, axis=1), axis=1)
            hits = np.take_along_axis(self._wanted, np.take_along_axis(best, order, axis=1), axis=1)
            self._results[settings] = hits @ self._discounts / self._ideal
        return self._results[settings]

    def _scores(self, settings: Settings) -> Floats:
        regression = self._regress(Settings(settings.ridge, settings.tastes, settings.content))
        weights = lean(regression.copy(), self._evidence, settings)
        scores: Floats = self._signals @ weights
        scores += self._evidence.acclaim * worth_of_acclaim(weights, self._evidence, settings)
        scores[self._seen] = -np.inf
        return scores


def _held_back(ratings: csr_array, seed: int) -> Mask:
    """By lots that belong to the person and the recipe, so that no other rating changes one."""
    lots = np.random.default_rng(seed).random(sum(ratings.shape))
    person = np.repeat(np.arange(ratings.shape[0]), np.diff(ratings.indptr))
    mixed = lots[ratings.indices] * lots[ratings.shape[1] + person] * 1e6
    return np.asarray(mixed % 1 < _HELD_BACK)


def _scaled(settings: Settings, name: str, factor: float) -> Settings:
    return settings._replace(**{name: getattr(settings, name) * factor})


def _share_earned(before: Values, after: Values) -> float:
    """How much of a step the gain earns, from 0 to 1."""
    gains = (after - before) / max(before.mean(), after.mean(), 1e-9)
    sure = gains.mean() - _STANDARD_ERRORS * gains.std() / len(gains) ** 0.5
    return float(np.interp(sure, _GAINS, (0, 1)))
