"""Defines what the adapters share: the data that a library sees, and a fold-in for any model.

Explainers ask about people whom training never saw, and most libraries cannot score those. So the
trained people's scores are reduced to factors. Where scores are stars, a stranger gets the factors
that best give back their own stars. Otherwise, a ridge regression learns the factors from likes.
"""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices
from engine.recommenders.base import Recommender
from engine.recommenders.fold_in import solve_ridge
from engine.recommenders.signals import (
    NotAvailableError,
    positives,
    preferences,
    unit_rows,
    with_values,
)

PersonScores = Callable[[int], Any]  # gives one trained person's score for every trained recipe

_FACTORS, _FACTORS_OF_STARS = 128, 32
_LEAST_NOISE = 0.1  # the variance of a rating around its score, which training understates
_RIDGE = 0.1
_FEWEST_PEOPLE, _MOST_SCORES = 200, 30_000_000
_CHECKED_PEOPLE, _CHECKED_TOP = 200, 10


class Adapter(Recommender):
    """A subclass needs only `make`. The library sees just the people and recipes with feedback.

    After a fit, `agreement` is the share of the library's own top 10 that the fold-in gives too,
    for people whom the fold-in did not learn from.
    """

    # A slot is no part of `vars`, so the library's own object is never stored.
    __slots__ = ("_library_scores",)

    STARS: ClassVar[bool] = False  # It learns from stars, and not from a 1 for each like.

    @abstractmethod
    def make(self, seed: int) -> Any:
        """Give the library's untrained model."""

    @abstractmethod
    def _train(self, model: Any, feedback: csr_array, seed: int) -> PersonScores:
        """Train the library's model, whose ids are the rows and columns of the feedback."""

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        feedback = self._feedback(ratings)
        if not feedback.nnz:
            wanted = "stars" if self.STARS else "likes"
            raise NotAvailableError(f"{type(self).__name__} needs {wanted}, and there are none.")
        self.people = np.flatnonzero(np.diff(feedback.indptr))
        self.recipes = np.unique(feedback.indices).astype(np.intp)
        self.place = np.full(len(catalog), len(self.recipes))
        self.place[self.recipes] = np.arange(len(self.recipes))
        model = self.make(seed)
        self._library_scores = self._train(model, feedback[self.people][:, self.recipes], seed)

        people = np.random.default_rng(seed).permutation(self.people)
        checked = min(_CHECKED_PEOPLE, len(people) // 5)
        if not self._takes_own_fold_in(model):
            sample = people[checked:][: max(_MOST_SCORES // len(self.recipes), _FEWEST_PEOPLE)]
            scores = self.trained_scores(sample, self.recipes)
            self._learn_fold_in(ratings[sample][:, self.recipes], scores, seed)
        self.agreement = self._agreement(ratings, people[: max(checked, 1)])

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        return self._spread(self._fold_in(ratings[:, self.recipes]), candidates)

    def trained_scores(self, people: Indices, candidates: Indices) -> Floats:
        """Give the library's own scores for these training rows, in the process that fitted it."""
        scores = np.zeros((len(people), len(self.recipes)), np.float32)
        for row in np.flatnonzero(np.isin(people, self.people)):
            scores[row] = self._library_scores(int(self.people.searchsorted(people[row])))
        return self._spread(scores, candidates)

    def _feedback(self, ratings: csr_array) -> csr_array:
        return with_values(ratings, ratings.data.clip(min=0)) if self.STARS else positives(ratings)

    def _takes_own_fold_in(self, model: Any) -> bool:
        """Keep what the library's own fold-in needs, if this model has one."""
        return False

    def _learn_fold_in(self, ratings: csr_array, scores: Floats, seed: int) -> None:
        from sklearn.linear_model import Ridge
        from sklearn.utils.extmath import randomized_svd

        self.mean_scores: Floats = scores.mean(axis=0)
        scores -= self.mean_scores
        most = _FACTORS_OF_STARS if self.STARS else _FACTORS
        people, strengths, factors = randomized_svd(scores, most, random_state=seed)
        kept = strengths >= 1e-4 * strengths[0]
        if self.STARS:
            # With this scale, each of a person's factors has a variance of 1.
            self.factors: Floats = (factors * strengths[:, None] / len(scores) ** 0.5)[kept]
            stars = self._feedback(ratings).tocoo()
            errors = stars.data - self.mean_scores[stars.col] - scores[stars.row, stars.col]
            self.noise = max(float(np.mean(errors**2)), _LEAST_NOISE)
            return
        ridge = Ridge(_RIDGE, fit_intercept=False, solver="lsqr", tol=1e-3)
        ridge.fit(unit_rows(preferences(ratings)), (people * strengths)[:, kept])
        self.factors = factors[kept]
        self.to_factors: Floats = np.ascontiguousarray(np.atleast_2d(ridge.coef_).T, np.float32)

    def _fold_in(self, ratings: csr_array) -> Floats:
        """Score the trained recipes, from ratings of the trained recipes."""
        if self.STARS:
            stars = self._feedback(ratings)
            people = solve_ridge(
                self.factors.T,
                weights=with_values(stars, np.ones_like(stars.data)),
                targets=with_values(stars, stars.data - self.mean_scores[stars.indices]),
                penalty=self.noise * np.eye(len(self.factors)),
                scale=np.ones(stars.shape[0], np.float32),
            ).astype(np.float32)
        else:
            people = unit_rows(preferences(ratings)) @ self.to_factors
        scores: Floats = people @ self.factors + self.mean_scores
        return scores

    def _spread(self, scores: Floats, candidates: Indices) -> Floats:
        """Put last the recipes that the library never saw, or cannot score."""
        scores = np.pad(scores, ((0, 0), (0, 1)), constant_values=np.nan)
        known = np.isfinite(scores)
        least = scores.min(axis=1, keepdims=True, where=known, initial=0)
        last = least - np.float32(1e-3) * np.maximum(-least, np.float32(1e-3))
        return np.where(known, scores, last).take(self.place[candidates], axis=1)

    def _agreement(self, ratings: csr_array, people: Indices) -> float:
        theirs, ours = self.trained_scores(people, self.recipes), ratings[people]
        rated = ours[:, self.recipes].toarray() != 0
        first, second = (
            np.where(rated, np.inf, -scores).argsort(kind="stable")[:, :_CHECKED_TOP]
            for scores in (theirs, self.score(ours, self.recipes))
        )
        return float((first[:, :, None] == second[:, None]).any(axis=2).mean())
