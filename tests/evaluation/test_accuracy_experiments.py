from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.sparse import csr_array

from engine.catalog import Dataset
from engine.evaluation import plots
from engine.evaluation.accuracy import figures, jobs
from engine.evaluation.accuracy.bootstrap import bootstrap
from engine.evaluation.accuracy.comparison import (
    compare_models,
    compare_on_newcomers,
    compare_on_unrated,
)
from engine.evaluation.accuracy.splits import folds, p_core
from engine.evaluation.accuracy.trade_off import BLEND, RERANKING, health_trade_off
from engine.recommenders.baselines import Popular
from engine.recommenders.signals import NotAvailableError
from store.errors import DataError
from store.records import Recipe
from tests.recommenders.kitchen import catalog_of, rows, themed_dataset

DATA = themed_dataset()
CORE = p_core(DATA, 8)
BARE = replace(CORE, catalog=catalog_of([Recipe("test", n, n) for n in CORE.catalog.names]))


class Faulty(Popular):
    def score(self, ratings, candidates):
        return super().score(ratings, candidates) * np.nan


def auc_by(field, found):
    return {row[field]: row["auc"] for row in found}


def test_models_that_know_the_themes_beat_chance():
    random, knn = compare_models(CORE, ["random", "item-knn"], 0)
    assert random["auc_low"] < 0.5 < random["auc_high"] < 0.7 < knn["auc_low"]
    assert knn["ndcg_at_10"] > 2 * random["ndcg_at_10"]
    assert compare_models(CORE, ["item-knn"], 0) == [knn] != compare_models(CORE, ["item-knn"], 1)


def test_food_com_ranks_the_models_as_the_paper_does(shared_data):
    table = pd.read_csv(shared_data / "foodcom" / "RAW_interactions.csv")
    (people, person_ids), (recipes, recipe_ids) = map(
        pd.factorize, (table.user_id, table.recipe_id)
    )
    ratings = csr_array((np.ones(len(table), np.float32), (people, recipes)))
    catalog = catalog_of([Recipe("test", "", "")] * len(recipe_ids))
    core = p_core(Dataset(ratings, catalog, recipe_ids, person_ids), 20)
    assert (*core.ratings.shape, core.ratings.nnz) == (1322, 1248, 54242)
    found = auc_by("model", compare_models(core, ["bpr", "wrmf", "popular", "random"], 0))
    assert min(found["bpr"], found["wrmf"]) > 0.695 > found["popular"] > 0.64
    assert found["random"] == pytest.approx(0.5, abs=0.01)


def test_every_rating_counts_as_positive():
    harsh = replace(CORE, ratings=rows(CORE.ratings.toarray() != 0))
    models = ["popular", "user-knn", "funk-svd", "title-lcs"]
    assert compare_models(harsh, models, 0) == compare_models(CORE, models, 0)


def test_the_average_rating_is_still_of_real_stars():
    assert compare_models(CORE, ["ratings-average"], 0)[0]["available"]


def test_missing_data_gives_a_reason_and_no_figures():
    missing, present = compare_models(BARE, ["image", "popular"], 0)
    assert list(missing) == list(present)
    assert "photos" in missing.pop("note")
    assert {key for key, value in missing.items() if value is not None} == {"model", "available"}
    assert (missing["available"], present["available"], present["mean_who"]) == (False, True, None)


def test_scores_that_are_not_numbers_are_refused(monkeypatch):
    monkeypatch.setattr("engine.evaluation.accuracy.trials.create", lambda name: Faulty())
    with pytest.raises(DataError, match="finite"):
        compare_models(CORE, ["popular"], 0)


def test_other_processes_give_the_same_figures(monkeypatch):
    def everything():
        models = ["hybrid", "title-lcs", "item-knn"]
        return (
            compare_on_newcomers(CORE, models, 0),
            bootstrap(DATA, CORE, models[1:], 0, samples=2),
            health_trade_off(CORE, "item-knn", 0),
        )

    here = everything()
    monkeypatch.setattr(jobs, "_FEWEST_RATINGS", 0)
    assert everything() == here


@pytest.mark.filterwarnings("error")
def test_an_error_quietly_cancels_the_other_processes_jobs(monkeypatch):
    monkeypatch.setattr(jobs, "_FEWEST_RATINGS", 0)
    monkeypatch.setattr("engine.evaluation.accuracy.trials.create", lambda name: Faulty())
    with pytest.raises(DataError, match="finite"):
        compare_models(CORE, ["popular", "mine:Faulty"], 0)


def test_a_job_in_this_process_leaves_alone_what_others_are_being_sent():
    split = next(iter(folds(CORE.ratings, 0)))
    before = set(vars(split))
    job = jobs.Job("content", CORE, partial(lambda own, _: own.train.nnz, split))
    assert jobs.run_jobs([job], lambda *_: None) == [split.stars.nnz]
    assert set(vars(split)) == before


def test_more_ratings_help_a_newcomer():
    found = auc_by("given", compare_on_newcomers(CORE, ["item-knn"], 0))
    assert list(found) == [1, 3, 5]
    assert 0.5 < found[1] < found[5]


def test_only_content_can_rank_unrated_recipes():
    models = ["popular", "item-knn", "ingredients-jaccard", "ratings-average"]
    found = auc_by("model", compare_on_unrated(CORE, models, 0))
    assert (found["popular"], found["item-knn"], found["ratings-average"]) == (0.5, 0.5, None)
    assert found["ingredients-jaccard"] > 0.7


def test_ratings_need_people_and_content_does_not():
    found = bootstrap(DATA, CORE, ["item-knn", "ingredients-jaccard"], 0, samples=6)
    assert {row["sampling"] for row in found} == {"dense", "sparse"}
    dense = plots.grouped(plots.grouped(found, "sampling")["dense"], "model")
    ratings, content = (list(auc_by("people", line).values()) for line in dense.values())
    assert ratings[0] == 0.5
    assert min(ratings[-1], content[1], content[-1]) > 0.7


def test_health_is_bought_with_accuracy():
    found = plots.grouped(health_trade_off(CORE, "item-knn", 0), "ranking")
    taste, *_, health = found[BLEND]
    assert (taste["who_gain"], taste["grade_gain"], taste["ndcg_change"]) == (0, 0, 0)
    assert health["grade_gain_low"] > 3
    assert health["ndcg_change"] < -0.3
    assert sum(row["default"] for row in found[BLEND]) == 1
    assert [row["top"] for row in found[RERANKING]] == [10, 20, 50]
    assert found[RERANKING][-1]["ndcg_change"] < 0


def test_no_trade_off_without_nutrition():
    with pytest.raises(NotAvailableError, match="nutrition"):
        health_trade_off(BARE, "popular", 0)


@pytest.mark.filterwarnings("error")
def test_one_rating_is_too_few_for_figures_but_breaks_nothing():
    lone = replace(DATA.take(np.arange(1), np.arange(1)), ratings=rows([[5]]))
    for draw, found in [
        (figures.models_figure, compare_models(lone, ["popular", "directions"], 0)),
        (figures.newcomers_figure, compare_on_newcomers(lone, ["popular"], 0)),
        (figures.unrated_figure, compare_on_unrated(lone, ["popular"], 0)),
        (figures.bootstrap_figure, bootstrap(lone, lone, ["popular"], 0, samples=2)),
    ]:
        assert {row["auc"] for row in found} == {None}
        draw(found)


def test_a_figure_shows_the_measured_models_best_first(tmp_path):
    figure = figures.models_figure(compare_models(BARE, ["random", "image", "item-knn"], 0))
    assert [label.get_text() for label in figure.axes[0].get_yticklabels()] == [
        "item-knn",
        "random",
    ]
    plots.save(figure, path := tmp_path / "new" / "models.png")
    with Image.open(path) as image:
        assert image.format == "PNG"
    with pytest.raises(DataError, match="Cannot write"):
        plots.save(figure, path / "models.png")
