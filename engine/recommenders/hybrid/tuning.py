"""Picks the settings on ratings held back from training.

A setting leaves its default only for a gain that is clear of the noise, and then in proportion to
that gain. So a few ratings more or fewer barely change the model, and a reason stays true.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, Mask
from engine.recommenders.hybrid.blend import Blend
from engine.recommenders.hybrid.features import gather
from engine.recommenders.hybrid.head import Head
from engine.recommenders.hybrid.settings import Settings
from engine.recommenders.signals import most_liked, positives, preferences, with_values

# One step of each move, as factors on the settings.
_FINER_DETAIL = {"ridge": 1 / 3}
_FEWER_TASTES = {"tastes": 1 / 3}
_WITH_THE_CROWD = {"prior": 2.5, "fame": 1.5, "content": 0.65, "ridge": 1.3}
_MOVES = (_FINER_DETAIL, _FEWER_TASTES, _WITH_THE_CROWD)
_MOST_STEPS = 2

_STANDARD_ERRORS = 2
# Relative gains in NDCG, beyond those errors, that earn no step and a full one. The defaults give
# up a little accuracy to keep reasons true, and a small gain must not buy it back.
_GAINS = (0.03, 0.06)

_RECIPES = 1000
_FEWEST_PEOPLE, _MOST_PEOPLE = 100, 4000
_FEWEST_KNOWN = 5  # those with fewer ratings would only vote for the crowd's favourites
_HELD_BACK = 0.2
_DEPTH = 20

Values = NDArray[np.float64]


def choose_settings(
    ratings: csr_array, catalog: Catalog, terms: csr_array, head: Indices, seed: int
) -> Settings:
    recipes = most_liked(ratings, _RECIPES)
    held = _held_back(ratings, seed)
    known = with_values(ratings, ratings.data * ~held)
    wanted = positives(with_values(ratings, ratings.data * held))[:, recipes]
    usable = (np.diff(wanted.indptr) > 0) & (np.diff(known.indptr) >= _FEWEST_KNOWN)
    people = np.random.default_rng([seed, 1]).random(ratings.shape[0]).argsort()
    people = people[usable[people]][:_MOST_PEOPLE]
    settings = Settings()
    if len(people) < _FEWEST_PEOPLE or len(recipes) <= _DEPTH:
        return settings

    model = Head(gather(known, terms, head).take(recipes), seed)
    trial = _Trial(
        model, Blend(model, catalog.take(recipes)), known[people][:, recipes], wanted[people]
    )
    for move in _MOVES:
        for _ in range(_MOST_STEPS):
            gain, noise = _gain(trial.ndcg(settings), trial.ndcg(_moved(settings, move, 1)))
            share = float(np.interp(gain - _STANDARD_ERRORS * noise, _GAINS, (0, 1)))
            settings = _moved(settings, move, share)
            if share < 1:
                break
    return settings


class _Trial:
    def __init__(self, head: Head, blend: Blend, known: csr_array, wanted: csr_array) -> None:
        self._items, self._blend = head.items, blend
        self._signals, self._seen = preferences(known), known.nonzero()
        self._wanted = wanted.nonzero()
        discounts = 1 / np.log2(np.arange(_DEPTH) + 2)
        self._ideal = discounts.cumsum()[np.diff(wanted.indptr).clip(max=_DEPTH) - 1]
        self._regress = lru_cache(2)(head.regress)
        self._results: dict[Settings, Values] = {}

    def ndcg(self, settings: Settings) -> Values:
        """Give each person's NDCG under these settings."""
        if settings not in self._results:
            regression = self._regress(Settings(settings.ridge, settings.tastes, settings.content))
            weights, worth = self._blend.weights_and_baseline(regression.copy(), settings)
            scores = self._signals @ weights
            scores += self._items.votes * worth
            self._results[settings] = self._judge(scores)
        return self._results[settings]

    def _judge(self, scores: Floats) -> Values:
        scores[self._seen] = -np.inf
        leaders = np.partition(scores, -_DEPTH - 1, axis=1)[:, -_DEPTH - 1 :]
        people = self._wanted[0]
        # A tie counts against a recipe, or scoring everything alike would be perfect.
        places = (leaders[people] >= scores[self._wanted][:, None]).sum(axis=1)
        gains = (places <= _DEPTH) / np.log2(places + 1)
        return np.asarray(np.bincount(people, gains, len(scores)) / self._ideal)


def _held_back(ratings: csr_array, seed: int) -> Mask:
    """Draw lots that belong to the person and the recipe, so that no other rating changes one."""
    of_people, of_recipes = np.random.default_rng(seed).random((max(ratings.shape), 2)).T
    of_raters = np.repeat(of_people[: ratings.shape[0]], np.diff(ratings.indptr))
    mixed = of_raters * of_recipes[ratings.indices] * 1e6
    return np.asarray(mixed % 1 < _HELD_BACK)


def _moved(settings: Settings, move: dict[str, float], share: float) -> Settings:
    changes = {name: getattr(settings, name) * factor**share for name, factor in move.items()}
    return settings._replace(**changes)


def _gain(before: Values, after: Values) -> tuple[float, float]:
    """Give the mean relative gain over the same people, and its standard error."""
    gains = (after - before) / max(before.mean(), after.mean(), 1e-9)
    return float(gains.mean()), float(gains.std() / len(gains) ** 0.5)
