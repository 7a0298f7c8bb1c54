"""What the default recommender promises, on real ratings."""

import numpy as np
import pytest
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_array

from engine.application import Application
from engine.evaluation.accuracy import trade_off
from engine.evaluation.accuracy.metrics import measure
from engine.evaluation.accuracy.splits import folds, p_core, unrated_folds
from engine.ranking.features import RankingFeatures
from engine.ranking.health import DEFAULT_HEALTH_WEIGHT
from engine.ranking.ranking import Ranking
from engine.recommenders.hybrid import Hybrid
from engine.recommenders.registry import create
from engine.recommenders.signals import for_implicit, positives, with_values
from engine.recommenders.terms import describe
from engine.taste import Taste
from store.readers.options import ReadOptions
from store.records import LIKED_STARS, BuildSettings

SEED = 7


class ShortHead(Hybrid):
    ALL_HEAD = HEAD_SIZE = 400


@pytest.fixture(scope="module")
def foodcom(shared_data, tmp_path_factory):
    app = Application(tmp_path_factory.mktemp("foodcom") / "foodcom.db", fill_empty=False)
    app.cookbook.import_files([shared_data / "foodcom"], ReadOptions())
    yield app.dataset()
    app.db.close()


@pytest.fixture(scope="module")
def dense_core(foodcom):
    return p_core(foodcom, 20)


def fitted(model, ratings, catalog):
    model.fit(ratings, catalog, SEED)
    return model


def outcome(model, split, catalog):
    fitted(model, split.train, catalog)
    return measure(lambda people: model.score(split.train[people], split.candidates), split)


def test_it_beats_tuned_als_with_three_times_its_coverage(dense_core):
    def als(split):
        model = AlternatingLeastSquares(16, 30, 3, num_threads=1, random_state=SEED)
        model.fit(for_implicit(positives(split.train)), show_progress=False)
        return measure(lambda people: model.user_factors[people] @ model.item_factors.T, split)

    splits = list(folds(dense_core.ratings, SEED))
    ours = [outcome(Hybrid(), split, dense_core.catalog) for split in splits]
    theirs = [als(split) for split in splits]
    assert sum(o.ndcg.mean() for o in ours) > 1.08 * sum(o.ndcg.mean() for o in theirs)
    assert sum(o.coverage for o in ours) > 3 * sum(o.coverage for o in theirs)


@pytest.mark.parametrize("similarity", ["title-bigram", "ingredients-tfidf"])
def test_it_ranks_unrated_recipes_better_than_a_similarity(dense_core, similarity):
    split = next(unrated_folds(dense_core.ratings, SEED))
    ours, theirs = (outcome(m, split, dense_core.catalog) for m in (Hybrid(), create(similarity)))
    assert np.nanmean(ours.auc) > np.nanmean(theirs.auc)


@pytest.mark.parametrize(("kind", "least_share"), [(Hybrid, 0.8), (ShortHead, 0.6)])
def test_an_unrated_recipe_reaches_fans_of_the_most_alike(dense_core, kind, least_share):
    split = next(unrated_folds(dense_core.ratings, SEED))
    model = fitted(kind(), split.train, dense_core.catalog)
    terms = describe(dense_core.catalog)
    likeness = (terms[split.candidates] @ terms.T).toarray()
    likeness[np.arange(len(likeness)), split.candidates] = 0
    liked = likeness >= np.sort(likeness)[:, [-3]]
    scores = model.score(csr_array(liked * np.float32(5)), np.arange(liked.shape[1]))
    best = np.argsort(np.where(liked, np.inf, -scores))[:, :10]
    assert (best == split.candidates[:, None]).any(axis=1).mean() > least_share


def test_a_short_head_costs_little_accuracy(dense_core):
    split = next(folds(dense_core.ratings, SEED))
    cut, whole = (outcome(model, split, dense_core.catalog) for model in (ShortHead(), Hybrid()))
    assert cut.ndcg.mean() > 0.92 * whole.ndcg.mean()


@pytest.mark.parametrize(("deleted", "least_share"), [(3, 0.8), (5, 0.9)])
def test_recipes_leave_the_top_ten_without_their_reasons(foodcom, deleted, least_share):
    core = p_core(foodcom, 10)
    ratings, everything = core.ratings, np.arange(len(core.catalog))
    keen = np.flatnonzero((ratings >= LIKED_STARS).sum(axis=1) >= 8)
    people = np.random.default_rng(SEED).choice(keen, 400, replace=False)

    def lists(model, known):
        scores = model.score(known[people], everything)
        scores[ratings[people].nonzero()] = -np.inf
        return np.argsort(-scores, axis=1)[:, :20]

    model = fitted(Hybrid(), ratings, core.catalog)
    before = lists(model, ratings)
    targets = before[np.arange(len(people)), np.arange(len(people)) % 10]
    stars = ratings.data.copy()
    for person, target, rivals in zip(people, targets, before[:, 10:], strict=True):
        own = np.arange(ratings.indptr[person], ratings.indptr[person + 1])
        weights = model.weights(ratings.indices[own], everything)
        margins = model.signal(stars[own]) * (weights[:, target] - weights[:, rivals].mean(axis=1))
        stars[own[np.argsort(-margins)[:deleted]]] = 0

    fewer = with_values(ratings, stars)
    retrained = fitted(Hybrid(), fewer, core.catalog)
    stayed = (lists(retrained, fewer)[:, :10] == targets[:, None]).any(axis=1)
    assert 1 - stayed.mean() >= least_share
    np.testing.assert_allclose(retrained.chosen, model.chosen, rtol=0.1)


def test_eight_soups_bring_soups_whether_famous_or_obscure(foodcom):
    model = fitted(Hybrid(), foodcom.ratings, foodcom.catalog)
    features = RankingFeatures.of(foodcom.ratings, foodcom.catalog, model)
    candidate_mask = features.candidate_mask(np.ones(len(features), bool))
    is_soup = np.array([facts.course == "soup" for facts in foodcom.catalog.facts])
    soups = [row for row in np.argsort(-features.popularity_prior) if is_soup[row]]
    for rated in map(np.sort, (soups[:8], soups[::15][:8], soups[-8:])):
        taste = Taste(rated, np.full(8, 5, np.float32), rated)
        ranking = Ranking(
            model, features, BuildSettings("hybrid", DEFAULT_HEALTH_WEIGHT), taste, candidate_mask
        )
        assert is_soup[ranking.candidates[ranking.top(10)]].sum() >= 7


def test_the_default_health_weight_costs_little(dense_core, monkeypatch):
    monkeypatch.setattr(trade_off, "WEIGHTS", [0.0, DEFAULT_HEALTH_WEIGHT])
    monkeypatch.setattr(trade_off, "RERANKED", [])
    _, default = trade_off.health_trade_off(dense_core, "hybrid", SEED)
    assert default["grade_gain"] >= 3 and default["who_gain"] > 0
    assert default["ndcg_change"] >= -0.1
