"""Defines what every black box offers, which is all that an explainer may rely on."""

from abc import ABC, abstractmethod

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices
from engine.plugins import blaming
from store.errors import DataError


class Recommender(ABC):
    """A recommender is made from plain arguments, or from none, and then fitted.

    What it learns lives in attributes that are numeric NumPy arrays, SciPy CSR arrays, numbers,
    strings or other recommenders. Those are saved, and set again on a fresh instance.
    """

    health_scale = 1.0  # how much of the health weight applies beside this model's scores

    def suited_to(self, ratings: csr_array) -> "Recommender":
        """Give the model to fit on these ratings: this one, unless another should stand in."""
        return self

    @abstractmethod
    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        """Learn from people by recipes. The same seed gives the same model."""

    @abstractmethod
    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        """Score the candidates for each row of ratings, whether or not training saw it.

        Higher is better, and every score is finite. Stars may be fractional, and a row empty.
        """

    def reach(self, rated: Indices) -> Indices | None:
        """Find the recipes whose scores these ratings can move, or None for all of them.

        They may come in any order, and more than once. Any other recipe has the score that
        it has for a person with no ratings.
        """
        return None


class LinearRecommender(Recommender):
    """This is one whose score is `baseline + signal(stars) @ weights`, which makes explaining it
    quick."""

    @abstractmethod
    def baseline(self, candidates: Indices) -> Floats:
        """Give the scores for a person with no ratings."""

    @abstractmethod
    def signal(self, stars: Floats) -> Floats:
        """Say how much each rating counts, for an array of any shape. Unrated (0) counts 0."""

    @abstractmethod
    def weights(self, rated: Indices, candidates: Indices) -> Floats:
        """Give what one unit of signal adds to a score, as rated recipes by candidates."""


def checked_scores(model: Recommender, ratings: csr_array, candidates: Indices) -> Floats:
    """Score, and refuse a wrong shape or a NaN, which would otherwise pass for a ranking."""
    with blaming(type(model)):
        scores = np.asarray(model.score(ratings, candidates))
    shape = ratings.shape[0], len(candidates)
    if scores.shape != shape or scores.dtype == object or not np.isfinite(scores).all():
        raise DataError(
            f"{type(model).__name__}.score must give an array of finite numbers, with a row for "
            "each person and a column for each candidate."
            + f" Its shape was {scores.shape}, and not {shape}."
            * (scores.shape != shape)
        )
    return scores


def sample_scores(model: Recommender, recipes: int) -> Floats:
    """Score a few made-up people, which shows whether a model works and whether it has changed."""
    stars = np.zeros((3, recipes), np.float32)
    stars[1, ::7], stars[2, 1::5], stars[2, 2::9] = 5, 4, 1
    stars[:, 100:] = 0
    return checked_scores(model, csr_array(stars), np.arange(recipes)).astype(np.float32)
