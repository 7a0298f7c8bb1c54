import json

import numpy as np
import pytest

from benchmarks.counterfactuals import are_smallest
from engine.application.models import build_settings
from engine.evaluation import measure_faithfulness
from engine.evaluation.faithfulness import rescoring
from engine.evaluation.faithfulness.cases import Bench, keen_people
from engine.evaluation.faithfulness.rescoring import rescore
from engine.evaluation.faithfulness.retraining import retrain
from engine.evaluation.faithfulness.sources import SOURCES
from engine.evaluation.people import taste_of
from engine.precompute.model import Model
from engine.recommenders.base import Recommender
from store.errors import DataError

CAUSES = 3
FEW = ("--people", 8)


@pytest.fixture(scope="module")
def dataset(kitchen_template):
    return kitchen_template.dataset()


class Planted(Recommender):
    """Each recipe's score hangs on three likes, and slightly on every other rating."""

    def __init__(self, liked, shape, random):
        self.causes = np.array([random.choice(liked, CAUSES, replace=False) for _ in range(72)])
        self.weights = random.uniform(0.5, 1, (72, CAUSES))
        self.noise = random.normal(0, 0.02, (72, 72))
        self.shape = shape

    def fit(self, ratings, catalog, seed):
        pass

    def score(self, ratings, candidates):
        stars = ratings.toarray().clip(min=0)
        scores = self.shape(stars[:, self.causes] / 5, self.weights) + stars @ self.noise / 5
        return scores[:, candidates].astype(np.float32)


SHAPES = {
    "linear": lambda liking, weights: (liking * weights).sum(axis=2),
    "saturating": lambda liking, weights: np.tanh((liking * weights).sum(axis=2) / 2) * 3,
    "product": lambda liking, weights: (liking**weights).prod(axis=2),
    "steps": lambda liking, weights: ((liking >= 0.7) * weights).sum(axis=2),
    "weakest link": lambda liking, weights: liking.min(axis=2),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_lire_recovers_planted_causes(dataset, shape):
    recovered = []
    for person in keen_people(dataset, build_settings(), 20).people:
        taste = taste_of(dataset.ratings, person)
        box = Planted(taste.rated[taste.liked], SHAPES[shape], np.random.default_rng(person))
        model = Model.fit(box, dataset, 0)
        for advice in model.advise(
            build_settings(), taste, model.features.candidate_mask(np.ones(72, bool))
        ):
            cited = [each.recipe for each in advice.reasons.cited("lire")[:CAUSES]]
            recovered.extend(np.isin(box.causes[advice.recipe], cited))
    assert len(recovered) == 20 * 10 * CAUSES
    assert np.mean(recovered) >= 0.9


@pytest.mark.parametrize(
    "settings",
    [build_settings(), build_settings("funk-svd", rerank=(10, 5)), build_settings("user-knn")],
    ids=lambda settings: settings.model,
)
def test_figures_are_those_of_making_each_list_again(dataset, settings):
    bench, sample = Bench(dataset, settings), keen_people(dataset, build_settings(), 4)
    cases = [
        (taste, case)
        for taste in (taste_of(dataset.ratings, person) for person in sample.people)
        for case in bench.cases(
            taste, rescoring.CASES_EACH, np.random.default_rng([0, taste.crowd_row])
        )
    ]

    def score(taste, recipe):
        ratings = taste.rows(taste.stars[None], 72)
        return bench.model.recommender.score(ratings, np.array([recipe])).item()

    for row in rescore(bench, sample, ("best", "content", "global-rules", "chance")):
        outcomes = []
        for taste, case in cases:
            cited = case.cited[row["style"]][: row["length"]]
            without = taste.without(cited)
            alone = taste.without(np.setdiff1d(np.arange(len(taste.rated)), cited))
            leaves = len(cited) > 0 and case.recipe not in bench.listed(without)
            stays = len(cited) > 0 and case.recipe in bench.listed(alone)
            scores = [score(each, case.recipe) for each in (taste, without, alone)]
            outcomes.append([leaves, stays, *scores])
        leaves, stays, whole, deleted, inserted = np.mean(outcomes, axis=0)
        measured = [row[name] for name in ("necessity", "sufficiency", "deletion", "insertion")]
        assert measured == pytest.approx([leaves, stays, deleted / whole, inserted / whole], 1e-4)


def test_no_rating_is_necessary_where_ratings_do_nothing(dataset):
    bench = Bench(dataset, build_settings("popular"))
    rows = rescore(bench, keen_people(dataset, build_settings(), 6), ("best", "content", "lire"))
    assert {row["necessity"] for row in rows} == {0}
    assert {row["deletion"] for row in rows} == {1}
    unexplained = [row for row in rows if row["style"] != "content"]
    assert {(row["explained"], row["sufficiency"]) for row in unexplained} == {(0, 0)}


def test_retraining_deletes_the_cited_ratings_and_no_others(dataset, monkeypatch):
    bench, sample = (
        Bench(dataset, build_settings("item-knn")),
        keen_people(dataset, build_settings(), 10),
    )
    seen, fit = [], Model.fit
    monkeypatch.setattr(
        Model, "fit", lambda box, data, *rest: seen.append(data) or fit(box, data, *rest)
    )
    [row] = retrain(bench, sample, ["chance"], rounds=2)
    assert (row["cases"], row["people"], len(seen)) == (20, 10, 2)
    for thinned in seen:
        deleted = (dataset.ratings - thinned.ratings).tocoo()
        assert sorted(deleted.row) == sorted(sample.people.repeat(3))
        assert (deleted.data >= 4).all()
        assert thinned.ratings.nnz == dataset.ratings.nnz - 30


def test_the_best_explanation_survives_retraining_on_real_ratings(shared_data, whydish):
    whydish("import", shared_data / "foodcom")
    printed = whydish("evaluate", "faithfulness", "--core", 10, "--retrain", "--json")
    necessity = {row["style"]: row["necessity"] for row in json.loads(printed.out)}
    assert necessity["best"] >= max(0.75, 2.5 * necessity["chance"])
    assert necessity["counterfactual"] >= 0.8


def test_json_is_a_row_for_each_style_and_length(kitchen, whydish):
    rows = json.loads(whydish("evaluate", "faithfulness", *FEW, "--json").out)
    assert [(row["style"], row["length"]) for row in rows] == [
        (style, length) for style in SOURCES for length in range(1, 6)
    ]
    assert rows[2]["necessity"] > rows[-3]["necessity"]
    assert rows == json.loads(whydish("evaluate", "faithfulness", *FEW, "--json").out)


def test_lists_are_those_of_the_last_build(kitchen, whydish):
    whydish("build", "--model", "popular", "--rerank", "10:5")
    text = whydish("evaluate", "faithfulness", *FEW, "--style", "lire").out
    assert "the top 5 of 8 people with at least 8 likes (popular, re-ranking 10:5, seed 0)" in text
    assert "chance" in text
    assert "content" not in text


def test_too_many_likes_gets_advice(kitchen, whydish):
    assert "Try --likes" in whydish("evaluate", "faithfulness", "--likes", 70, status=1).err


def test_people_whose_list_cannot_change_are_left_out(dataset):
    few = dataset.take(np.arange(160), np.arange(14))
    sample = keen_people(few, build_settings(), 160)
    assert sample.likes == 1
    assert np.diff(few.ratings.indptr)[sample.people].max() == 3
    with pytest.raises(DataError, match="--top"):
        keen_people(few, build_settings(top=13), 160)


def test_the_control_deletes_as_much_but_nothing_of_those_it_tests(dataset, monkeypatch):
    bench = Bench(dataset, build_settings("item-knn"))
    sample, seen, fit = keen_people(dataset, build_settings(), 10), [], Model.fit
    monkeypatch.setattr(Model, "fit", lambda box, data, *r: seen.append(data) or fit(box, data, *r))
    retrain(bench, sample, ["control"])
    deleted = (dataset.ratings - seen[0].ratings).tocoo()
    assert deleted.nnz == 30 and not np.isin(deleted.row, sample.people).any()


def test_retraining_noise_is_named_only_where_it_swamps(kitchen):
    class Shaky(Recommender):
        def fit(self, ratings, catalog, seed):
            self.weights = np.random.default_rng(ratings.nnz).normal(size=(len(catalog),) * 2)

        def score(self, ratings, candidates):
            return ratings @ self.weights[:, candidates]

    for model, swamped in ((Shaky, True), ("item-knn", False)):
        found = measure_faithfulness(kitchen, styles=["best"], model=model, people=20, retrain=True)
        assert [row["style"] for row in found] == ["best", "chance", "control"]
        assert found[0]["swamped"] is swamped is any("swamps" in note for note in found.notes)


@pytest.mark.parametrize("by", ["ratings", "rank"])
def test_a_breakdown_is_of_everyone_and_adds_up_to_its_cases(kitchen, by):
    kitchen.people.rate("me", "100", 1)
    found = measure_faithfulness(kitchen, styles=["best"], people=3, by=by)
    rows = [row for row in found if (row["style"], row["length"]) == ("best", 3)]
    cases = [case for case in found.cases if case["style"] == "best"]
    first = [case["necessary_3"] for case in cases if case[by] == 1]
    assert (rows[0]["group"], rows[0]["cases"]) == ("1", len(first))
    assert rows[0]["necessity"] == pytest.approx(np.mean(first))
    assert sum(row["cases"] for row in rows) == len(cases) and len(found.tables[0].rows) > 1


@pytest.mark.parametrize("model", ["hybrid", "user-knn", "item-knn"])
def test_a_counterfactual_is_as_small_as_brute_force_finds(dataset, model):
    bench, agree = Bench(dataset, build_settings(model)), []
    for person in range(40):
        taste = taste_of(dataset.ratings, person)
        taste = taste.without(np.arange(3 + person % 7, len(taste.rated)))
        agree.append(all(are_smallest(bench, taste)))
    assert np.mean(agree) >= 0.95
