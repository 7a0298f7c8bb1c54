"""Defines WRMF and BPR, trained by the implicit library. One thread keeps a seed's result the
same."""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices
from engine.recommenders.base import Recommender
from engine.recommenders.fold_in import solve_ridge
from engine.recommenders.signals import for_implicit, positives, preferences, take, with_values


class WRMF(Recommender):
    """This is weighted matrix factorisation (Hu, Koren and Volinsky), by alternating least
    squares."""

    FACTORS = 16
    CONFIDENCE = 3.0
    REGULARISATION = 30.0

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        from implicit.cpu.als import AlternatingLeastSquares
        from threadpoolctl import threadpool_limits

        liked = positives(ratings)
        # The full penalty would shrink a small cookbook's factors to nothing.
        penalty = min(self.REGULARISATION, (liked.nnz + 1) ** 0.5 / 7)
        self.factors: Floats = np.zeros((len(catalog), self.FACTORS), dtype=np.float32)
        if liked.nnz:
            with threadpool_limits(1):
                model = AlternatingLeastSquares(
                    self.FACTORS, penalty, self.CONFIDENCE, num_threads=1, random_state=seed
                )
                model.fit(for_implicit(liked), show_progress=False)
            self.factors = model.item_factors
        self.gram = self.factors.T @ self.factors + penalty * np.eye(self.FACTORS)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        """Take the person's half of one training step, in which a dislike aims below zero."""
        asked = preferences(ratings)
        extra = (self.CONFIDENCE - 1) * np.abs(asked.data)
        people = solve_ridge(
            self.factors,
            weights=with_values(asked, extra),
            targets=with_values(asked, (1 + extra) * asked.data),
            penalty=self.gram,
            scale=np.ones(asked.shape[0], dtype=np.float32),
        )
        return people.astype(np.float32) @ take(self.factors, candidates).T


class BPR(Recommender):
    """This is Bayesian personalised ranking (Rendle et al.).

    implicit draws the worse recipe of each pair by popularity, so its factors learn how far a
    person departs from the crowd. Adding log popularity gives back a ranking of all recipes.
    """

    FACTORS = 32
    EPOCHS = 100
    LEARNING_RATE = 0.05
    REGULARISATION = 0.08
    FOLD_IN_PENALTY = 40.0

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        liked = positives(ratings)
        counts = liked.sum(axis=0) + 1.0
        factors = self._train(liked, seed) if liked.nnz else np.zeros((len(catalog), 1))
        shares = counts / counts.sum()
        factors = factors - shares @ factors
        # On their principal axes, the factors make fold-in a division.
        variances, axes = np.linalg.eigh((factors.T * shares) @ factors)
        self.factors: Floats = (factors @ axes).astype(np.float32)
        self.variances: Floats = variances.astype(np.float32)
        self.penalty = self.FOLD_IN_PENALTY * float(variances.max()) or 1.0
        self.popularity: Floats = np.log(counts).astype(np.float32)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        """Take one Newton step from the crowd's taste towards the person's ratings."""
        asked = preferences(ratings)
        curvature = abs(asked).sum(axis=1)[:, None] * self.variances + self.penalty
        people: Floats = asked @ self.factors / curvature
        scores = people @ take(self.factors, candidates).T
        scores += take(self.popularity, candidates)
        return scores

    def _train(self, liked: csr_array, seed: int) -> Floats:
        from implicit.cpu.bpr import BayesianPersonalizedRanking

        model = BayesianPersonalizedRanking(
            self.FACTORS,
            self.LEARNING_RATE,
            self.REGULARISATION,
            iterations=self.EPOCHS,
            num_threads=1,
            random_state=seed,
        )
        model.fit(for_implicit(liked), show_progress=False)
        # The last column is a bias, which has little to learn once popularity is sampled away.
        factors: Floats = model.item_factors[:, :-1]
        return factors
