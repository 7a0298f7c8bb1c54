"""The shortcuts to a mean of similarities, against that mean worked out pair by pair."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from engine.catalog import NO_STARS
from engine.ranking.probe import MeanProbe, Probe, probe
from engine.recommenders.content import ledger, titles
from engine.recommenders.content import model as scoring
from engine.recommenders.registry import MAIN_MODELS, MODEL_NAMES, create
from engine.recommenders.signals import preference
from engine.taste import Taste
from store.records import Recipe, RecipeFacts
from tests.recommenders.kitchen import RECIPES, catalog_of, person, rows, themed_dataset

DATA = themed_dataset()
ALL = np.arange(RECIPES)
MODELS = ["content", *(n for n in MODEL_NAMES if n not in (*MAIN_MODELS, "image-embedding"))]
# Every seventh recipe has nothing to go by.
PATCHY = catalog_of(
    [DATA.catalog.recipe(row) if row % 7 else Recipe("test", "", "") for row in ALL],
    [DATA.catalog.facts[row] if row % 7 else RecipeFacts() for row in ALL],
)


def fit(name):
    model = create(name)
    model.fit(DATA.ratings, PATCHY, 0)
    return model


fitted = cache(fit)


def some_stars(random, *shape):
    return random.choice([NO_STARS, 1, 2, 3, 4, 4.4, 5], shape).astype(np.float32)


def compared_by(model, monkeypatch):
    """The rated recipes that the model compares with others from now on."""
    compared, compare = [], model.similarities
    monkeypatch.setattr(
        model, "similarities", lambda rated, rest: compared.extend(rated) or compare(rated, rest)
    )
    return compared


@pytest.mark.parametrize("name", MODELS)
def test_a_score_is_the_mean_similarity_however_little_is_held_in_memory(name, monkeypatch):
    monkeypatch.setattr("engine.catalog._CELLS_AT_ONCE", 2 * RECIPES)
    monkeypatch.setattr(ledger, "_CELLS_KEPT", 3 * RECIPES)
    monkeypatch.setattr(scoring, "_ROWS_AT_ONCE", 3)
    model, random = fitted(name), np.random.default_rng(0)
    stars = some_stars(random, 7, RECIPES) * (random.random((7, RECIPES)) < 0.3)
    sums = preference(stars) @ model.similarities(ALL, ALL)
    expected = sums / np.count_nonzero(stars, axis=1)[:, None]
    for candidates in (ALL, ALL[::-1], ALL[5:], ALL[::7]):
        assert_allclose(model.score(rows(stars), candidates), expected[:, candidates], atol=1e-6)


def test_titles_compare_the_same_in_threads(monkeypatch):
    alone = fitted("title-levenshtein").similarities(ALL[1:3], ALL)
    monkeypatch.setattr(titles, "_PAIRS_A_THREAD", 1)
    monkeypatch.setattr("os.cpu_count", lambda: 5)
    assert_array_equal(fitted("title-levenshtein").similarities(ALL[1:3], ALL), alone)


def test_a_changed_rating_costs_one_row_and_leaves_no_trace(monkeypatch):
    monkeypatch.setattr(ledger, "_CELLS_KEPT", 0)
    model, random = fit("title-jaro-winkler"), np.random.default_rng(0)
    stars = dict.fromkeys(range(20), 5)
    model.score(person(stars), ALL)
    compared = compared_by(model, monkeypatch)
    for recipe in random.permutation(RECIPES)[:30]:
        stars[recipe] = random.choice([0, 1, 4, NO_STARS] if recipe in stars else [2, 5])
        afresh = fit("title-jaro-winkler").score(person(stars), ALL)
        assert_array_equal(model.score(person(stars), ALL), afresh)
        assert [compared.pop(), *compared] == [recipe]


@pytest.mark.parametrize("name", ["title-lda", "directions", "ratings", "health-fsa"])
def test_a_profile_needs_no_pairs(name, monkeypatch):
    compared = compared_by(model := fit(name), monkeypatch)
    assert model.score(DATA.ratings, ALL).any()
    assert not compared


@pytest.mark.parametrize("name", ["content", "title-lcs", "ingredients-tfidf", "ratings"])
@pytest.mark.parametrize("count", [0, 1, 2, 15])
def test_the_probe_agrees_with_scoring_again(name, count):
    random = np.random.default_rng(count)
    rated = np.sort(random.permutation(RECIPES)[:count])
    asked = fitted(name), Taste(rated, some_stars(random, count), rated), ALL, RECIPES
    plain, quick = Probe(*asked), probe(*asked)
    assert type(quick) is MeanProbe
    removed = random.random((8, count)) < np.linspace(0, 1, 8)[:, None]
    positions, columns = np.arange(count)[::2], np.array([40, 2, 14])
    stars = some_stars(random, 9, len(positions)) * (random.random((9, len(positions))) < 0.7)
    for ask in (
        lambda each: each.scores,
        lambda each: each.without(removed),
        lambda each: each.influence(columns),
        lambda each: each.varied(positions, stars, columns),
    ):
        assert ask(quick).dtype == np.float32
        assert_allclose(ask(quick), ask(plain), atol=1e-6)


def test_no_rounding_is_left_to_rank_by_when_only_neutral_ratings_remain():
    rated, stars = np.array([1, 2, 3, 20, 40]), np.array([3, 3, 3, 4, 5], np.float32)
    asked = probe(fitted("content"), Taste(rated, stars, rated), ALL, RECIPES)
    assert not asked.without(stars[None] > 3).any()


def test_a_feature_that_all_recipes_share_does_not_drown_the_others(kitchen_template):
    dataset, model = kitchen_template.dataset(), create("content")
    assert len({dataset.catalog.recipe(row).steps for row in range(len(dataset.catalog))}) == 1
    model.fit(dataset.ratings, dataset.catalog, seed=0)
    scores = model.score(dataset.ratings[:1], np.arange(len(dataset.catalog)))
    assert scores.std() > 0.01 * scores.mean()
