"""A researcher's own splits, lists and explanations, and what every result carries."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from engine.evaluation import AccuracyProtocol, measure_accuracy
from engine.evaluation.accuracy.own_splits import data_and_splits
from store.errors import DataError, UsageError


def frame(printed):
    return pd.read_csv(io.StringIO(printed.out), dtype={"user": str, "recipe": str})


def saved(path, rows, columns=None, **options):
    pd.DataFrame(rows, columns=columns).to_csv(path, index=False, **options)
    return path


@pytest.fixture
def ratings(kitchen, whydish):
    return frame(whydish("export", "ratings"))[["user", "recipe", "stars"]]


def test_lists_from_a_file_score_as_worked_out_by_hand(kitchen, whydish, tmp_path):
    train = saved(tmp_path / "train.csv", [("a", 100), ("b", 101), ("c", 101)], ["user", "item"])
    held = [("a", 101), ("a", 102), ("b", 103), ("c", 100)]
    test = saved(tmp_path / "test.csv", held, ["user_id", "item_id"], sep=";")
    listed = [("a", 102, 0.1), ("a", 100, 0.9), ("a", 105, 0.5), ("b", 103, -1), ("z", 100, 1)]
    lists = saved(tmp_path / "mine.csv", listed, ["user", "item", "score"])
    options = "--train", train, "--test", test, "--lists", lists, "--model", "popular", "--k", 2
    popular, mine = json.loads(whydish("evaluate", "accuracy", *options, "--json").out)
    second = 1 / np.log2(3)
    assert mine["ndcg_at_2"] == pytest.approx((second / (1 + second) + 1 + 0) / 3)
    assert (mine["model"], mine["recall_at_2"], mine["auc"]) == ("file:mine", 0.5, None)
    assert popular["recall_at_2"] >= 0.5 and popular["core_ratings"] == 3
    assert "NDCG@2" in whydish("evaluate", "accuracy", *options, "--plot", tmp_path / "a.png").out


def test_a_test_file_is_kept_out_of_training(kitchen, ratings, whydish, tmp_path):
    test = saved(tmp_path / "test.csv", ratings[::5])
    [row] = measure_accuracy(kitchen, models=["popular"], test=test)
    assert row["core_ratings"] == len(ratings) - len(ratings[::5])
    with pytest.raises(DataError, match="too"):
        measure_accuracy(kitchen, models=["popular"], train=test, test=test)
    saved(test, [("a", "nothing")], ["user", "recipe"])
    assert "test.csv, line 2" in whydish("evaluate", "accuracy", "--test", test, status=1).err


@pytest.mark.parametrize("kind", ["temporal", "leave-last-out"])
def test_a_split_by_date_trains_only_on_the_past(kitchen, ratings, kind):
    days = np.random.default_rng(0).integers(0, 900, len(ratings))
    ratings["date"] = (np.datetime64("2020-01-01") + days).astype(str)
    rows, protocol = ratings.to_dict("records"), AccuracyProtocol(split=kind)
    data, [split] = data_and_splits(kitchen.dataset(), 1, protocol, 0, lambda: rows)
    dates = {(row["user"], row["recipe"]): row["date"] for row in rows}

    def of(matrix):
        pairs = zip(*matrix.nonzero(), strict=True)
        found = [(p, dates[data.person_ids[p], data.recipe_ids[r]]) for p, r in pairs]
        return pd.DataFrame(found).groupby(0)[1]

    past, future = of(split.stars), of(split.test)
    if kind == "temporal":
        assert past.max().max() < future.min().min()
        assert split.test.nnz / len(rows) == pytest.approx(0.2, abs=0.02)
    else:
        assert (future.size() == 1).all() and len(future) == len(past)
        assert (past.max() <= future.min()).all()
    with pytest.raises(DataError, match="needs dates"):
        data_and_splits(kitchen.dataset(), 1, protocol, 0, list)


@pytest.mark.parametrize(
    "options", [{"denoise": True}, {"split": "last"}, {"experiment": "health", "k": 3}]
)
def test_options_that_would_do_nothing_are_refused(kitchen, options):
    with pytest.raises(UsageError):
        measure_accuracy(kitchen, core=2, **options)


def test_our_own_lists_in_a_file_are_explained_and_scored_as_ours(kitchen, whydish, tmp_path):
    whydish("build", "--model", "ease", "--health", 0)
    lists = tmp_path / "lists.csv"
    whydish("export", "recommendations", "-o", lists)
    user = frame(whydish("export", "recommendations")).user[0]
    ours = frame(whydish("export", "explanations", "--user", user))
    whydish("build", "--model", "popular")
    theirs = frame(whydish("export", "explanations", "--lists", lists, "--user", user))
    ours = ours[~ours["style"].isin(["lire", "counterfactual"])]
    same = ["recipe", "style", "rank", "because", "text"]
    assert theirs[same].to_numpy().tolist() == ours[same].to_numpy().tolist()
    assert set(theirs.model) == {"file:lists"} and not theirs.best.any()
    refused = whydish("export", "explanations", "--lists", lists, "--style", "lire", status=2)
    assert "needs a black box" in refused.err


def test_fidelity_of_a_file_is_that_of_the_model_that_made_it(kitchen, whydish, tmp_path):
    from engine.evaluation.fidelity.protocol import FidelityProtocol
    from engine.evaluation.fidelity.trial import FidelityTrial

    data = kitchen.dataset()
    trial = FidelityTrial(data, FidelityProtocol("ease", ("content",), 20), 0)
    rows = [(data.person_ids[p.person], data.recipe_ids[r]) for p in trial.people for r in p.listed]
    lists = saved(tmp_path / "lists.csv", rows, ["user", "recipe"])
    theirs, ours = (
        frame(whydish("evaluate", "fidelity", "--people", 20, "--csv", "-", *options))
        for options in (("--lists", lists), ("--model", "ease"))
    )
    assert list(theirs.fidelity) == pytest.approx(list(ours[ours["style"] != "lire"].fidelity))


@pytest.mark.parametrize("how", [(), ("--retrain",)])
def test_exported_explanations_score_as_their_style_does(kitchen, whydish, tmp_path, how):
    file = tmp_path / "theirs.csv"
    whydish("export", "explanations", "--style", "content", "-o", file)
    options = "--explanations", file, "--style", "content", "--people", 6, "--cases", "-", *how
    cases = frame(whydish("evaluate", "faithfulness", *options))
    theirs, ours = (
        cases[cases["style"] == style].drop(columns="style").reset_index(drop=True)
        for style in ("file:content", "content")
    )
    assert len(ours) == (6 if how else 60) and theirs.equals(ours)
    other = whydish("evaluate", "faithfulness", "--explanations", file, "--model", "popular").out
    assert "are left out" in other


def test_citing_what_was_never_rated_is_an_error(kitchen, ratings, whydish, tmp_path):
    user = ratings.user[0]
    unrated = min(set(ratings.recipe) - set(ratings[ratings.user == user].recipe))
    file = saved(tmp_path / "e.csv", [(user, unrated, unrated)], ["user", "recipe", "because"])
    assert "no rating" in whydish("evaluate", "faithfulness", "--explanations", file, status=1).err


def test_a_result_carries_what_repeats_it(kitchen, ratings, whydish, tmp_path):
    def run(*options):
        asked = "evaluate", "accuracy", "--core", 2, "--model", "popular", "--json", *options
        return json.loads(whydish(*asked).out)[0]

    first, other = run(), run("--k", 3, "--seed", 4, "--latex", tmp_path / "t.tex")
    assert first == run() and first["data"] == other["data"] and first["version"][0].isdigit()
    assert json.loads(other["settings"]).items() >= {"k": 3, "seed": 4, "core": 2}.items()
    whydish("rate", ratings.recipe[0], "cooked", "--user", ratings.user[0])
    assert run()["data"] != first["data"]
    latex = (tmp_path / "t.tex").read_text(encoding="utf-8")
    assert latex.startswith(f"% whydish {other['version']}, data {other['data']}")
    assert rf"popular & {other['auc']:.3f} $\pm$" in latex and r"\bottomrule" in latex
