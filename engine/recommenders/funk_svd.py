"""Defines the black box of Yera et al.: Surprise's SVD, with biases and the paper's settings."""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import NO_STARS, Catalog, Floats, Indices
from engine.recommenders.base import Recommender
from engine.recommenders.fold_in import solve_ridge
from engine.recommenders.signals import take, with_values

FACTORS = 20
EPOCHS = 20
LEARNING_RATE = 0.007
REGULARISATION = 0.02
INITIAL_DEVIATION = 0.1


class FunkSVD(Recommender):
    """This predicts stars, unclipped.

    "Cooked, no stars" is left out, unless `zeros` asks for the paper's reading of it as 0 stars.
    """

    def __init__(self, zeros: bool = False) -> None:
        self.zeros = zeros

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        # A person's last factor is their bias, so a recipe's last factor is 1.
        self.mean = 0.0
        self.biases = np.zeros(ratings.shape[1], dtype=np.float32)
        self.factors = np.zeros((ratings.shape[1], FACTORS + 1), dtype=np.float32)
        self.factors[:, -1] = 1
        self.people = np.zeros((ratings.shape[0], FACTORS + 1), dtype=np.float32)
        if (counted := self._counted(ratings)).nnz:
            self._train(counted, seed)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        counted = self._counted(ratings)
        errors = np.maximum(counted.data, 0) - self.mean - self.biases[counted.indices]
        # Surprise pays the penalty once for each rating, and this minimises the same loss.
        people = solve_ridge(
            self.factors,
            weights=with_values(counted, np.ones_like(errors)),
            targets=with_values(counted, errors),
            penalty=REGULARISATION * np.eye(FACTORS + 1),
            scale=np.maximum(np.diff(counted.indptr), 1).astype(np.float32),
        )
        return self._predict(people.astype(np.float32), candidates)

    def trained_scores(self, people: Indices | slice = slice(None)) -> Floats:
        """Give Surprise's own predictions, for these training people by all recipes."""
        return self._predict(self.people[people], np.arange(len(self.biases)))

    def _predict(self, people: Floats, candidates: Indices) -> Floats:
        scores = people @ take(self.factors, candidates).T
        scores += take(self.biases, candidates) + self.mean
        return scores

    def _counted(self, ratings: csr_array) -> csr_array:
        left_out = (ratings.data == NO_STARS) & (not self.zeros)
        return with_values(ratings, np.where(left_out, 0, ratings.data))

    def _train(self, ratings: csr_array, seed: int) -> None:
        import pandas as pd
        from surprise import SVD, Dataset, Reader

        entries = ratings.tocoo()
        table = pd.DataFrame(
            {"person": entries.row, "recipe": entries.col, "stars": np.maximum(entries.data, 0)}
        )
        trainset = Dataset.load_from_df(table, Reader(rating_scale=(0, 5))).build_full_trainset()
        svd = SVD(
            n_factors=FACTORS,
            n_epochs=EPOCHS,
            lr_all=LEARNING_RATE,
            reg_all=REGULARISATION,
            init_std_dev=INITIAL_DEVIATION,
            random_state=seed,
        ).fit(trainset)
        recipes = [trainset.to_raw_iid(inner) for inner in trainset.all_items()]
        people = [trainset.to_raw_uid(inner) for inner in trainset.all_users()]
        self.mean = float(trainset.global_mean)
        self.biases[recipes] = svd.bi
        self.factors[recipes, :-1] = svd.qi
        self.people[people] = np.column_stack([svd.pu, svd.bu])
