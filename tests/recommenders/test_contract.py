"""What every registered model must do."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array

from engine.catalog import NO_STARS
from engine.recommenders.base import LinearRecommender
from engine.recommenders.registry import MODEL_NAMES, create
from engine.recommenders.signals import NotAvailableError
from engine.recommenders.state import restore, to_arrays
from tests.recommenders.kitchen import PER_THEME, RECIPES, person, rows, themed_dataset

MODELS = [name for name in MODEL_NAMES if name != "image-embedding"]
PERSONAL = [name for name in MODELS if name not in ("random", "popular")]
DATA = themed_dataset()
ALL = np.arange(RECIPES)

every_model = pytest.mark.parametrize("name", MODELS)


def fit(name, ratings=DATA.ratings, catalog=DATA.catalog, seed=3):
    model = create(name)
    model.fit(ratings, catalog, seed)
    return model


fitted = cache(fit)


def strangers():
    """People whom training never saw, with every kind of rating, and one with none."""
    random = np.random.default_rng(2)
    stars = random.choice([NO_STARS, 1, 2.3, 3, 4.6, 5], (12, RECIPES))
    stars *= random.random(stars.shape) < np.linspace(0, 0.5, 12)[:, None]
    stars[1, -1] = 5
    return rows(stars)


def assert_close(found, expected):
    assert_allclose(found, expected, rtol=1e-4, atol=1e-5)


@every_model
def test_scores_unknown_people_and_unrated_recipes(name):
    asked = strangers()
    scores = fitted(name).score(asked, ALL)
    assert (scores.shape, scores.dtype) == ((12, RECIPES), np.float32)
    assert np.isfinite(scores).all()
    assert_array_equal(asked.toarray(), strangers().toarray())


@every_model
def test_a_score_depends_on_no_other_row_or_candidate(name):
    model, asked, few = fitted(name), strangers(), np.array([40, 3, 47, 17])
    together = model.score(asked, ALL)
    assert_close(model.score(asked, few), together[:, few])
    assert_close([model.score(asked[[row]], ALL)[0] for row in range(12)], together)
    assert_close(model.score(asked[np.tile(np.arange(12), 50)], few)[-12:], together[:, few])


@every_model
def test_a_stored_zero_is_no_rating(name):
    blanked = person({0: 5, 20: 4})
    blanked.data[1] = 0
    assert_close(fitted(name).score(blanked, ALL), fitted(name).score(person({0: 5}), ALL))


@every_model
def test_nothing_to_score(name):
    assert fitted(name).score(strangers(), ALL[:0]).shape == (12, 0)
    assert fitted(name).score(strangers()[:0], ALL).shape == (0, RECIPES)


@every_model
@pytest.mark.parametrize("people", [0, 3])
def test_training_without_ratings(name, people):
    ratings = csr_array((people, RECIPES), dtype=np.float32)
    if name.startswith("ratings"):
        with pytest.raises(NotAvailableError):
            fit(name, ratings)
    else:
        assert np.isfinite(fit(name, ratings).score(strangers(), ALL)).all()


@every_model
@pytest.mark.parametrize("stars", [[[5]], [[1, 0]], [[5, 4], [NO_STARS, 0]], [[5, 5, 5]] * 2])
def test_tiny_catalogs(name, stars):
    recipes = np.arange(len(stars[0]))
    try:
        model = fit(name, rows(stars), DATA.catalog.take(recipes * PER_THEME))
    except NotAvailableError:
        # One number to a recipe says nothing where all recipes have the same.
        assert name.startswith(("image", "ratings", "health"))
    else:
        assert np.isfinite(model.score(rows(stars), recipes)).all()


@every_model
def test_save_and_load(name):
    arrays = to_arrays(fitted(name))
    assert not any(array.dtype.hasobject for array in arrays.values())
    restore(loaded := create(name), arrays)
    assert_array_equal(loaded.score(strangers(), ALL), fitted(name).score(strangers(), ALL))


@every_model
def test_the_same_seed_gives_the_same_model(name):
    again = fit(name, catalog=DATA.catalog.take(ALL))
    assert_array_equal(again.score(strangers(), ALL), fitted(name).score(strangers(), ALL))
    assert_array_equal(DATA.ratings.toarray(), themed_dataset().ratings.toarray())


@pytest.mark.parametrize("name", [n for n in MODELS if isinstance(create(n), LinearRecommender)])
def test_a_linear_model_is_the_sum_of_its_parts(name):
    model, asked = fitted(name), strangers()
    parts = model.baseline(ALL) + model.signal(asked.toarray()) @ model.weights(ALL, ALL)
    assert_close(parts, model.score(asked, ALL))


@every_model
def test_ratings_move_nothing_beyond_their_reach(name):
    model = fitted(name)
    reach = model.reach(np.array([0, 20]))
    moved = model.score(person({0: 5, 20: 1}), ALL) - model.score(person({}), ALL)
    assert set(np.flatnonzero(abs(moved[0]) > 1e-6)) <= set(ALL if reach is None else reach)


@pytest.mark.parametrize("name", PERSONAL)
def test_low_ratings_push_away_what_high_ratings_bring(name):
    neutral, high, low = (fitted(name).score(person({0: stars}), ALL[1:])[0] for stars in (0, 5, 1))
    assert np.corrcoef(high - neutral, low - neutral)[0, 1] < -0.8


# Funk SVD learns stars, not who cooks what, and rating figures know nothing of soup.
@pytest.mark.parametrize("name", [n for n in PERSONAL if not n.startswith(("funk", "ratings"))])
def test_soups_bring_soups(name):
    scores = fitted(name).score(person(dict.fromkeys(range(6), 5)), ALL)[0]
    assert scores[6:PER_THEME].mean() > scores[PER_THEME:].mean()
