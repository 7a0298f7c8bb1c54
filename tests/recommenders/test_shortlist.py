"""On a long catalog, a combination scores only a shortlist exactly."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine.catalog import top_k
from engine.ranking.probe import probe
from engine.recommenders.content import combination, shortlist
from engine.recommenders.registry import create
from engine.recommenders.signals import preference
from engine.recommenders.state import restore, to_arrays
from engine.taste import Taste
from tests.recommenders.kitchen import RECIPES, themed_dataset

ALL = np.arange(RECIPES)
RATED, STARS = np.array([0, 1, 2, RECIPES - 1]), np.array([5, 4, 5, 1], np.float32)


@pytest.fixture(scope="module", params=["title", "content"])
def fitted(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shortlist, "LONG_CATALOG", 10)
        patch.setattr(combination, "_WELL_KNOWN", 6)
        data, model = themed_dataset(), create(request.param)
        model.fit(data.ratings, data.catalog, 0)
    restore(stored := create(request.param), to_arrays(model))
    return stored


@pytest.fixture
def model(fitted, monkeypatch):
    monkeypatch.setattr(shortlist, "SHORTLIST_SIZE", RECIPES // 2)
    return fitted


def test_a_worker_that_has_imported_no_model_can_load_it(fitted, tmp_path):
    np.savez(path := tmp_path / "model.npz", **to_arrays(SimpleNamespace(recommender=fitted)))
    loading = (
        "import sys, numpy; from engine.recommenders.state import attributes; "
        "print(type(attributes(numpy.load(sys.argv[1]))['recommender'].sketch).__name__)"
    )
    worker = subprocess.run([sys.executable, "-c", loading, path], capture_output=True, text=True)
    assert worker.stdout.strip() == "Sketch", worker.stderr


def test_the_listed_recipes_and_the_well_known_ones_have_exact_scores(model):
    taste = Taste(RATED, STARS, RATED)
    exact = model.score(taste.rows(STARS[None], RECIPES), ALL)[0]
    scores = probe(model, taste, ALL, RECIPES).scores
    kept = np.union1d(top_k(scores, 5), np.flatnonzero(model.well_known))
    assert_allclose(scores[kept], exact[kept], atol=1e-5)
    assert not np.allclose(scores, exact, atol=1e-5)


def test_sums_agree_with_single_similarities_on_and_off_the_shortlist(model):
    own = model.for_person(preference(STARS), RATED)
    signals = np.array([[1, 0], [-0.5, 1]], np.float32)
    for candidates in (ALL, ALL[::-3]):
        pairs = own.similarities(RATED[1:3], candidates)
        assert_allclose(own.totals(signals, RATED[1:3], candidates), signals @ pairs, atol=1e-5)


def test_the_other_recipes_have_nearly_their_exact_similarities(model):
    exact = model.similarities(RATED, ALL)
    errors = model.for_person(preference(STARS), RATED).similarities(RATED, ALL) - exact
    assert 0 < np.abs(errors).mean() < 0.1 * exact.std()
