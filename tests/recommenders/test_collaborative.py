"""Each model against its library, or against its definition written plainly."""

import numpy as np
import pandas as pd
import pytest
from implicit.cpu.als import AlternatingLeastSquares
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import cosine_similarity
from surprise import SVD, Dataset, Reader
from threadpoolctl import threadpool_limits

from engine.catalog import NO_STARS
from engine.recommenders import neighbours
from engine.recommenders.factorisation import WRMF
from engine.recommenders.funk_svd import FunkSVD
from engine.recommenders.registry import create
from engine.recommenders.signals import for_implicit, positives, preference
from tests.recommenders.kitchen import RECIPES, person, rows, themed_dataset

DATA = themed_dataset()
STARS = DATA.ratings.toarray()
ALL = np.arange(RECIPES)


def fitted(model, ratings=DATA.ratings):
    model.fit(ratings, DATA.catalog, 7)
    return model


@pytest.mark.parametrize("zeros", [False, True])
def test_funk_svd_is_surprises_with_the_papers_settings(zeros):
    people, recipes = np.nonzero(STARS if zeros else STARS > 0)
    table = pd.DataFrame({"p": people, "r": recipes, "s": STARS[people, recipes].clip(0)})
    trainset = Dataset.load_from_df(table, Reader(rating_scale=(0, 5))).build_full_trainset()
    svd = SVD(20, 20, lr_all=0.007, reg_all=0.02, init_std_dev=0.1, random_state=7).fit(trainset)
    expected = [[svd.predict(p, r, clip=False).est for r in ALL] for p in range(len(STARS))]
    assert_allclose(fitted(FunkSVD(zeros)).trained_scores(), expected, atol=1e-5)


def test_funk_svd_folds_in_by_ridge_regression():
    model, given = fitted(FunkSVD()), {0: 5, 5: 4.5, 20: 1, 40: 3}
    baseline = model.mean + model.biases
    errors = list(given.values()) - baseline[list(given)]
    ridge = Ridge(0.02 * len(given), fit_intercept=False).fit(model.factors[list(given)], errors)
    expected = baseline + ridge.predict(model.factors)
    assert_allclose(model.score(person(given), ALL)[0], expected, atol=1e-4)


def test_only_the_papers_protocol_reads_no_stars_as_a_dislike():
    cooked, nothing = person({0: NO_STARS}), person({})
    usual, papers = fitted(FunkSVD()), fitted(FunkSVD(zeros=True))
    assert_array_equal(usual.score(cooked, ALL), usual.score(nothing, ALL))
    assert papers.score(cooked, ALL)[0, 0] < 1


def test_wrmf_folds_in_as_implicit_does():
    model, liked = fitted(WRMF()), positives(DATA.ratings)
    with threadpool_limits(1):
        peer = AlternatingLeastSquares(16, (liked.nnz + 1) ** 0.5 / 7, 3.0)
    peer.item_factors = model.factors
    expected = peer.recalculate_user(np.arange(len(STARS)), for_implicit(liked)) @ model.factors.T
    assert_allclose(model.score(liked * 5, ALL), expected, atol=1e-4)


def test_item_knn_keeps_each_recipes_nearest(monkeypatch):
    monkeypatch.setattr(neighbours, "NEAREST_RECIPES", 4)
    cosines = cosine_similarity(preference(STARS).T > 0) * (1 - np.eye(RECIPES))
    weights = fitted(create("item-knn")).weights(ALL, ALL)
    assert_allclose(weights[weights > 0], cosines[weights > 0], atol=1e-6)
    assert_allclose(weights.sum(axis=1), np.sort(cosines)[:, -4:].sum(axis=1), atol=1e-5)


def test_user_knn_sums_the_nearest_people(monkeypatch):
    monkeypatch.setattr(neighbours, "NEAREST_PEOPLE", 5)
    asked = person({0: 4.9, 3: 4.2, 7: 3.7, 20: 1.3})
    cosines = cosine_similarity(preference(asked.toarray()), preference(STARS))[0]
    nearest = abs(cosines) > np.sort(abs(cosines))[-5] - 1e-6  # with those who tie
    expected = cosines[nearest] @ preference(STARS)[nearest]
    assert_allclose(fitted(create("user-knn")).score(asked, ALL)[0], expected, atol=1e-5)


def test_user_knn_gives_each_variation_of_a_person_its_own_neighbours(monkeypatch):
    monkeypatch.setattr(neighbours, "NEAREST_PEOPLE", 5)
    model, noise = fitted(create("user-knn")), np.random.default_rng(0).random((20, RECIPES))
    asked = rows((STARS[0] > 0) * (5 - 2 * noise))
    alone = [model.score(asked[[row]], ALL)[0] for row in range(20)]
    assert_allclose(model.score(asked, ALL), alone, atol=1e-5)


def test_a_recipe_that_many_dislike_is_not_popular():
    stars = np.zeros((3, RECIPES))
    stars[:, :3] = [[1, 5, 3], [1, NO_STARS, 4], [2, 0, 0]]
    assert_array_equal(fitted(create("popular"), rows(stars)).baseline(ALL[:3]), [0, 2, 1])


def test_random_gives_everyone_a_list_of_their_own():
    scores = fitted(create("random")).score(DATA.ratings, ALL)
    assert len(set(scores.argmax(axis=1))) > RECIPES / 2
    assert scores.mean() == pytest.approx(0.5, abs=0.03)
