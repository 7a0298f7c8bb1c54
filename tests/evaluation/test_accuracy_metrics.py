"""Splits against their definitions, and metrics against scikit-learn and SciPy."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.metrics import ndcg_score, roc_auc_score

from engine.evaluation.accuracy.metrics import NO_RECIPE, Estimate, estimate, mean_who, measure
from engine.evaluation.accuracy.splits import Split, folds, newcomer_folds, p_core, unrated_folds
from store.errors import DataError
from store.records import RecipeFacts, Scores
from tests.recommenders.kitchen import RECIPES, rows, themed_dataset

DATA = themed_dataset()
STARS = DATA.ratings.toarray()


def with_ratings(stars):
    people, recipes = np.shape(stars)
    return replace(DATA.take(np.arange(people), np.arange(recipes)), ratings=rows(stars))


def test_a_core_is_pruned_until_nothing_changes():
    # Person 3 goes first, then recipe 3, then person 2, then recipe 2.
    stars = [[5, -1, 0, 0], [1, 4, 5, 0], [0, 0, 5, 5], [0, 0, 0, 5]]
    core = p_core(with_ratings(stars), 2)
    assert (core.person_ids, core.recipe_ids) == (["0", "1"], ["0", "1"])
    assert_array_equal(core.ratings.toarray(), [[5, -1], [1, 4]])


def test_an_empty_core_names_the_largest_that_is_not():
    with pytest.raises(DataError, match="Try --core 3,"):
        p_core(with_ratings(np.full((3, 7), 5)), 10**20)
    with pytest.raises(DataError, match="no ratings"):
        p_core(with_ratings(np.zeros((3, 7))), 1)


@pytest.mark.parametrize("deal", [folds, unrated_folds])
def test_folds_hold_out_every_rating_once(deal):
    splits = list(deal(DATA.ratings, 1))
    assert len(splits) == 5
    assert_array_equal(sum(split.test.toarray() for split in splits), STARS)
    for split in splits:
        assert_array_equal((split.stars + split.test).toarray(), STARS)
        assert_array_equal(split.train.toarray(), 5 * (split.stars.toarray() != 0))
    assert (next(deal(DATA.ratings, 1)).test != splits[0].test).nnz == 0
    assert (next(deal(DATA.ratings, 2)).test != splits[0].test).nnz > 0


def test_unrated_recipes_are_unseen_in_training():
    for split in unrated_folds(DATA.ratings, 0):
        assert split.train[:, split.candidates].nnz == 0
        assert set(split.test.indices) <= set(split.candidates)


def test_newcomers_are_unseen_in_training_and_reveal_only_so_many():
    for split in newcomer_folds(DATA.ratings, 0, 3):
        assert split.train[split.people].nnz == 0
        assert set(np.diff(split.known[split.people].indptr)) == {3}
        assert_array_equal((split.stars + split.newcomers + split.test).toarray(), STARS)


@pytest.mark.parametrize("tied", [False, True])
def test_figures_agree_with_scikit_learn(monkeypatch, tied):
    monkeypatch.setattr("engine.catalog._CELLS_AT_ONCE", 7 * RECIPES)
    split = next(folds(DATA.ratings, 0))
    scores = np.random.default_rng(0).random(STARS.shape).round(1 if tied else 12)
    outcome = measure(lambda people: scores[people], split)
    listed = set()
    for place, person in enumerate(split.people):
        unrated = np.flatnonzero(split.train.toarray()[person] == 0)
        truth, guess = split.test.toarray()[person, unrated] != 0, scores[person, unrated]
        assert outcome.auc[place] == pytest.approx(roc_auc_score(truth, guess))
        top = np.argsort(-guess)[:10]
        listed |= set(unrated[top])
        if not tied:
            assert outcome.ndcg[place] == pytest.approx(ndcg_score([truth], [guess], k=10))
            assert outcome.recall[place] == pytest.approx(truth[top].sum() / truth.sum())
    assert tied or outcome.coverage == len(listed) / RECIPES


def test_ties_do_not_favour_the_start_of_the_catalog():
    test = np.zeros((1, 1000))
    test[0, :10] = 5
    split = Split(rows(0 * test), rows(test), np.arange(1000))
    outcome = measure(lambda people: np.zeros((1, 1000)), split)
    assert outcome.auc[0] == 0.5
    assert outcome.recall[0] < 0.2


def test_a_person_with_nothing_to_rank_against_has_no_auc():
    split = Split(rows([[5, 0, 5]]), rows([[0, 5, 0]]), np.arange(3))
    outcome = measure(lambda people: np.ones((1, 3)), split)
    assert np.isnan(outcome.auc[0])
    assert outcome.lists.tolist() == [[1, NO_RECIPE, NO_RECIPE]]  # No list outgrows the catalog.
    assert estimate([outcome.auc]) == Estimate(None, None, None)


def test_mean_health_skips_recipes_without_a_score():
    facts = [RecipeFacts(scores=Scores(who=who)) for who in (2, None, 5)]
    lists = np.array([[0, 1, 2], [0, NO_RECIPE, NO_RECIPE], [1, NO_RECIPE, NO_RECIPE]])
    assert_allclose(mean_who(lists, replace(DATA.catalog, facts=facts)), [3.5, 2, np.nan])


def test_an_interval_is_students_and_counts_each_person_once():
    values, people = np.random.default_rng(0).random(30), np.arange(30)
    expected = (values.mean(), *stats.ttest_1samp(values, 0).confidence_interval())
    assert_allclose(estimate([values]), expected)
    assert_allclose(estimate([values] * 5, [people] * 5), expected)
