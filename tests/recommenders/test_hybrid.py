"""The default recommender on small made-up kitchens, with and without a tail."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import csr_array

from engine.catalog import NO_STARS
from engine.recommenders.hybrid import Hybrid
from engine.recommenders.hybrid.neighbours import closest
from engine.recommenders.hybrid.settings import Settings
from engine.recommenders.terms import describe
from store.records import Recipe
from tests.recommenders.kitchen import (
    PER_THEME,
    RECIPES,
    catalog_of,
    person,
    rows,
    themed_catalog,
    themed_dataset,
)

EVERYTHING = np.arange(RECIPES)
SOUPS, CAKES, SALADS = EVERYTHING.reshape(-1, PER_THEME)


class SmallHead(Hybrid):
    ALL_HEAD = HEAD_SIZE = 24
    MOST_NEWCOMERS = 2


def fitted(kind, ratings, catalog, seed=0):
    model = kind()
    model.fit(ratings, catalog, seed)
    return model


def named(*names):
    return catalog_of([Recipe("test", str(row), name) for row, name in enumerate(names)])


def top(model, ratings, count):
    scores = model.score(person(ratings), EVERYTHING)[0]
    scores[list(ratings)] = -np.inf
    return set(np.argsort(-scores)[:count])


@pytest.fixture(params=[Hybrid, SmallHead])
def kind(request):
    return request.param


@pytest.fixture
def model(kind):
    dataset = themed_dataset()
    return fitted(kind, dataset.ratings, dataset.catalog)


def test_a_score_is_the_baseline_plus_each_ratings_weights(model):
    random = np.random.default_rng(0)
    stars = random.choice([0, 0, NO_STARS, 1, 2.5, 3, 4, 5], (20, RECIPES)).astype(np.float32)
    for candidates in (EVERYTHING, EVERYTHING[::3], random.permutation(RECIPES), EVERYTHING[:0]):
        moved = model.signal(stars) @ model.weights(EVERYTHING, candidates)
        scores = model.score(rows(stars), candidates)
        np.testing.assert_allclose(scores, model.baseline(candidates) + moved, atol=1e-5)


def test_no_recipe_recommends_itself(model):
    assert not model.weights(EVERYTHING, EVERYTHING).diagonal().any()


def test_changing_an_answer_leaves_the_model_alone(model):
    before = model.weights(EVERYTHING, EVERYTHING).copy()
    model.weights(EVERYTHING, EVERYTHING)[:] = 0
    np.testing.assert_array_equal(model.weights(EVERYTHING, EVERYTHING), before)


def test_a_rating_moves_nothing_beyond_its_reach():
    dataset = themed_dataset()
    model = fitted(SmallHead, dataset.ratings, dataset.catalog)
    for rated in EVERYTHING[:, None]:
        beyond = np.setdiff1d(EVERYTHING, model.reach(rated))
        assert len(beyond)
        assert not model.weights(rated, beyond).any()


def test_liked_soups_bring_soups(model):
    assert len(top(model, dict.fromkeys(SOUPS[:8], 5), 5) & set(SOUPS)) >= 4


def test_liked_soups_bring_soups_with_no_crowd_at_all(kind):
    model = fitted(kind, csr_array((0, RECIPES), dtype=np.float32), themed_catalog())
    assert top(model, dict.fromkeys(SOUPS[:3], 5), 5) <= set(SOUPS)
    assert top(model, dict.fromkeys(SALADS[:3], 5), 5) <= set(SALADS)


def test_low_ratings_push_similar_recipes_away(model):
    before, after = (top(model, dict.fromkeys(CAKES[:3], stars), 10) for stars in (3, 1))
    assert len(after & set(CAKES)) <= 1 < len(before & set(CAKES))


def test_a_recipe_that_nobody_rated_keeps_up_with_its_kind():
    dataset = themed_dataset()
    model = fitted(Hybrid, dataset.ratings, dataset.catalog)
    assert SALADS[-1] in top(model, dict.fromkeys(SALADS[:8], 5), 8)


def test_a_newcomer_gets_many_fans_and_good_stars_first(kind):
    stars = np.zeros((60, 4))
    stars[:30, 0], stars[:40, 1], stars[40:, 1], stars[:3, 2], stars[:, 3] = 5, 5, 1, 5, 2
    model = fitted(kind, rows(stars), named("Loved", "Divisive", "Obscure", "Poor"))
    assert np.argsort(-model.baseline(np.arange(4))).tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("names", [(), ("Toast",), ("Toast",) * 30, ("",) * 30, ("寿司", "寿司")])
@pytest.mark.parametrize("stars", [0, 1, 5])
def test_bare_cookbooks_give_finite_scores(kind, names, stars):
    ratings = rows(np.full((2, len(names)), stars))
    scores = fitted(kind, ratings, named(*names)).score(ratings, np.arange(len(names)))
    assert scores.shape == ratings.shape
    assert np.isfinite(scores).all()


def test_titles_match_whatever_their_case_or_number():
    terms = describe(named("Berry Cookie", "BERRIES cookies", "Potatoes", "potato", "Ham"))
    likeness = (terms @ terms.T).toarray()
    assert likeness[0, 1] == pytest.approx(likeness[0, 0])
    assert likeness[2, 3] > likeness[0, 2] == 0


def test_neighbours_are_nearly_as_close_as_the_closest():
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("bcdfghjklm"), 6)) for _ in range(600)]
    themes = np.reshape(words, (-1, 6))
    terms = describe(named(*(" ".join(random.choice(t, 3, False)) for t in [*themes] * 30)))
    exact = (terms @ terms.T).toarray()
    np.fill_diagonal(exact, 0)
    found, strengths = closest(terms, terms, np.ones(len(exact), np.float32), 6, seed=0)
    np.testing.assert_allclose(strengths, np.take_along_axis(exact, found, axis=1), atol=1e-6)
    for row, kept in zip(found, strengths > 0, strict=True):
        assert len(set(row[kept])) == kept.sum()
    assert strengths.sum() > 0.9 * np.sort(exact)[:, -6:].sum()


def test_a_small_crowd_keeps_the_default_settings(model):
    assert Settings(*model.chosen) == Settings()


def test_a_crowd_that_only_follows_fame_moves_the_settings_its_way():
    random = np.random.default_rng(0)
    stars = 5 * (random.random((1500, 480)) < 0.7 * (np.arange(480) + 3.0) ** -0.7)
    catalog = themed_catalog().take(random.integers(RECIPES, size=480))
    chosen = Settings(*fitted(Hybrid, rows(stars), catalog).chosen)
    assert chosen.prior > 2 * Settings().prior
    assert chosen.content < Settings().content


def test_a_crowd_of_narrow_circles_gets_finer_detail():
    random = np.random.default_rng(0)
    circle = np.arange(1000)[:, None] % 100 == np.arange(600) // 6
    stars = 5 * (random.random(circle.shape) < np.where(circle, 0.5, 0.015))
    catalog = themed_catalog().take(random.integers(RECIPES, size=600))
    chosen = Settings(*fitted(Hybrid, rows(stars), catalog).chosen)
    assert chosen.ridge < Settings().ridge / 2
    assert chosen.prior == Settings().prior


def test_importing_it_loads_no_heavy_library():
    code = "import sys, engine.recommenders.hybrid; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"sklearn", "pandas", "implicit"} & set(loaded)


@pytest.mark.parametrize(("people", "first"), [(500, 0), (1200, 1)])
def test_in_a_large_crowd_each_person_has_one_vote(people, first):
    stars = np.zeros((people, 42))
    stars[:30, 0] = stars[:30, 2:22] = 5  # Thirty keen raters like the first recipe,
    stars[30:50, 1] = 5  # and twenty people like only the second.
    stars[np.arange(50, people), 22 + np.arange(50, people) % 20] = 5
    model = fitted(Hybrid, rows(stars), named(*map(str, range(42))))
    assert model.baseline(np.arange(2)).argmax() == first
