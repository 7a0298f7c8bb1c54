"""The papers' method, written plainly on Surprise, mlxtend and scikit-learn."""

import ast
import time
from pathlib import Path

import numpy as np
import pandas as pd
from mlxtend.frequent_patterns import apriori, association_rules
from sklearn.linear_model import Lasso
from sklearn.neighbors import NearestNeighbors
from surprise import SVD, Dataset, Reader

from benchmarks.datasets import read_foodcom
from engine.explainers.surrogate import PENALTY_SHARE

TOP = 10
SAMPLES = 1000


class Baseline:
    def __init__(self, folder: Path) -> None:
        recipes, self.ratings = read_foodcom(folder)
        self.ingredients = {
            id_: set(ast.literal_eval(listed))
            for id_, listed in zip(recipes["id"], recipes["ingredients"], strict=True)
        }
        self.stars = self.ratings.pivot(
            index="user_id", columns="recipe_id", values="rating"
        ).fillna(0)
        self.likes = self.stars >= 4
        self.fans = {recipe: set(self.likes.index[liked]) for recipe, liked in self.likes.items()}
        table = Dataset.load_from_df(
            self.ratings[["user_id", "recipe_id", "rating"]], Reader(rating_scale=(0, 5))
        )
        self.trainset = table.build_full_trainset()
        self.svd = SVD(n_factors=20, n_epochs=20, lr_all=0.007, reg_all=0.02, random_state=0)
        self.svd.fit(self.trainset)
        self.nearest = NearestNeighbors(n_neighbors=101, metric="cosine").fit(self.stars.to_numpy())
        self.random = np.random.default_rng(0)

    def serve(self, person: str) -> None:
        own = self.stars.loc[person]
        rated, liked = own[own > 0], own.index[own >= 4]
        scores = {r: self.svd.predict(person, r, clip=False).est for r in own.index[own == 0]}
        top = sorted(scores, key=scores.__getitem__, reverse=True)[:TOP]
        for recipe in top:
            for sets in (self.ingredients, self.fans):
                max((_jaccard(sets[recipe], sets[like]) for like in liked), default=0)

        neighbours = self.nearest.kneighbors(own.to_numpy()[None], return_distance=False)[0][1:]
        baskets = self.likes.iloc[neighbours]
        itemsets = apriori(baskets, min_support=0.04, max_len=3, low_memory=True)
        if len(itemsets):
            association_rules(itemsets, min_threshold=0.2)
        for recipe in top if len(rated) else []:
            self._surrogate(rated, neighbours, recipe)

    def _surrogate(self, rated: "pd.Series[float]", neighbours: np.ndarray, recipe: str) -> None:
        perturbed = rated.to_numpy() + self.random.normal(0, 1, (SAMPLES // 2, len(rated)))
        real = self.stars[rated.index].to_numpy()[self.random.choice(neighbours, SAMPLES // 2)]
        samples = np.vstack([perturbed, real])
        factors = self.svd.qi[[self.trainset.to_inner_iid(each) for each in rated.index]]
        people = np.linalg.solve(factors.T @ factors + 0.02 * np.eye(20), factors.T @ samples.T).T
        scores = people @ self.svd.qi[self.trainset.to_inner_iid(recipe)]
        # The product's own penalty, so that the baseline is not slowed by a harder problem.
        largest = np.abs((samples - samples.mean(axis=0)).T @ scores).max() / SAMPLES
        Lasso(alpha=PENALTY_SHARE * largest).fit(samples, scores)


def _jaccard(first: set[str], second: set[str]) -> float:
    return len(first & second) / max(len(first | second), 1)


def seconds_for_everyone(folder: Path, sample: int = 40) -> float:
    """Training, plus each person's time, from a sample that runs from light raters to heavy."""
    started = time.perf_counter()
    baseline = Baseline(folder)
    training = time.perf_counter() - started
    by_count = baseline.ratings["user_id"].value_counts(ascending=True).index
    started = time.perf_counter()
    for place in (np.arange(sample) + 0.5) * len(by_count) / sample:
        baseline.serve(by_count[int(place)])
    return training + (time.perf_counter() - started) * len(by_count) / sample
