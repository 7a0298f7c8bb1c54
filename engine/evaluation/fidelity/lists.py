"""Prepares the paper's data, its black box, and the lists that there are to explain."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Dataset, Floats, Indices, row_runs, top_k
from engine.recommenders.base import Recommender, checked_scores
from engine.recommenders.funk_svd import FunkSVD
from engine.recommenders.registry import create
from store.errors import DataError

PERSON_RATINGS, RECIPE_RATINGS = 150, 500
# The paper gives no size for a transaction of predictions, so it is that of the longest list.
PREDICTED = 10


def paper_filter(dataset: Dataset) -> Dataset:
    """Both counts are taken on the whole data, once, so fewer ratings than that remain."""
    ratings = dataset.ratings
    people = np.flatnonzero(np.diff(ratings.indptr) > PERSON_RATINGS)
    recipes = np.flatnonzero(np.bincount(ratings.indices) > RECIPE_RATINGS)
    people = people[np.diff(ratings[people][:, recipes].indptr) > 0]
    if not len(people):
        raise DataError(
            f"The paper's filter leaves nothing: nobody with over {PERSON_RATINGS} ratings rated "
            f"a recipe that has over {RECIPE_RATINGS}. Leave out --paper-filter."
        )
    return dataset.take(people, recipes)


def black_box(name: str, dataset: Dataset, seed: int) -> Recommender:
    model = FunkSVD(zeros=True) if name == "funk-svd" else create(name)
    model.fit(dataset.ratings, dataset.catalog, seed)
    return model


def scores_of(model: Recommender, ratings: csr_array, people: Indices) -> Iterator[Floats]:
    """Give each person's score for every recipe. Funk SVD's are from training, as in the paper."""
    for rows in row_runs(len(people), ratings.shape[1]):
        if type(model) is FunkSVD:
            yield from model.trained_scores(people[rows])
        else:
            yield from checked_scores(model, ratings[people[rows]], np.arange(ratings.shape[1]))


def scores_in_order(listed: Indices, recipes: int) -> Floats:
    """Give scores that would make this list. Any other recipe has 0."""
    scores = np.zeros(recipes, np.float32)
    scores[listed] = np.arange(len(listed), 0, -1)
    return scores


def top_unrated(scores: Floats, rated: Indices, count: int) -> Indices:
    scores = scores.astype(np.float32)
    scores[rated] = -np.inf
    return top_k(scores, count)[: len(scores) - len(rated)]


def predicted_baskets(model: Recommender, ratings: csr_array) -> csr_array:
    """Give everyone's top predictions, rated or not, as Algorithms 1 and 2 describe
    transactions."""
    everyone = np.arange(ratings.shape[0])
    tops = np.array([top_k(scores, PREDICTED) for scores in scores_of(model, ratings, everyone)])
    places = everyone.repeat(tops.shape[1]), tops.ravel()
    return csr_array((np.ones(tops.size, bool), places), ratings.shape)
