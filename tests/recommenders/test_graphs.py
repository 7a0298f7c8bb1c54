"""The closed-form models, against their papers' formulas in dense arrays."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.recommenders.graphs import EASE, GraphFilter, RP3beta
from engine.recommenders.signals import positives
from tests.recommenders.kitchen import RECIPES, themed_dataset

DATA, ALL = themed_dataset(), np.arange(RECIPES)
LIKED = positives(DATA.ratings).toarray().astype(float)
LIKES, FANS = LIKED.sum(axis=1).clip(1)[:, None], LIKED.sum(axis=0).clip(1)
OTHERS = 1 - np.eye(RECIPES)


def graph_filter(model):
    normalised = LIKED / np.sqrt(LIKES * FANS)
    v = np.linalg.svd(normalised)[2][: model.FACTORS].T
    low_pass = np.diag(FANS**-0.5) @ v @ v.T @ np.diag(FANS**0.5)
    return normalised.T @ normalised + model.LOW_PASS * low_pass


def ridge_regressions(model):
    from sklearn.linear_model import Ridge

    ridge = Ridge(model.RIDGE, fit_intercept=False)
    return np.array([ridge.fit(LIKED * OTHERS[j], LIKED[:, j]).coef_ for j in ALL]).T


def walk(model):
    steps = (LIKED / FANS).T ** model.ALPHA @ (LIKED / LIKES) ** model.ALPHA
    return steps / FANS**model.BETA * OTHERS


@pytest.mark.parametrize(
    ("kind", "formula"), [(GraphFilter, graph_filter), (EASE, ridge_regressions), (RP3beta, walk)]
)
def test_the_weights_are_those_of_the_paper(kind, formula):
    model = kind()
    model.fit(DATA.ratings, DATA.catalog, 0)
    expected = formula(model)
    assert_allclose(model.weights(ALL, ALL), expected, atol=1e-3 * np.abs(expected).max())


def test_ease_leaves_out_the_least_liked_of_a_long_catalog():
    model = EASE()
    model.MOST_RECIPES = 10
    model.fit(DATA.ratings, DATA.catalog, 0)
    moved = np.flatnonzero(model.score(DATA.ratings, ALL).any(axis=0))
    assert moved.tolist() == model.reach(ALL).tolist() and len(moved) == 10
