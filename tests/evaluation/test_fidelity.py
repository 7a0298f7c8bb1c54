import json
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from mlxtend.frequent_patterns import apriori, association_rules
from scipy.sparse import csr_array

from engine.application import Application
from engine.catalog import Dataset
from engine.evaluation.fidelity import examples, lists, transactions
from engine.evaluation.fidelity import protocol as paper
from engine.evaluation.fidelity.neighbours import Neighbours
from engine.evaluation.fidelity.protocol import CONFIDENCES, FidelityProtocol
from engine.evaluation.fidelity.tables import run_protocol, tables_of
from engine.evaluation.fidelity.transactions import Transactions
from engine.evaluation.fidelity.trial import FidelityTrial
from engine.evaluation.people import taste_of
from engine.explainers.crowd import Crowd
from store.errors import DataError
from store.readers.options import ReadOptions

FEW = ("--people", 12)


@pytest.fixture(scope="module")
def paper_data(shared_data, tmp_path_factory):
    app = Application(tmp_path_factory.mktemp("paper") / "paper.db", fill_empty=False)
    app.cookbook.import_files([shared_data / "foodcom-paper"], ReadOptions())
    return app.dataset()


@pytest.fixture(scope="module")
def reproduced(paper_data):
    styles = ("content", "collaborative", "global-rules", "local-rules")
    return run_protocol(paper_data, FidelityProtocol(styles=styles), range(3))[0]


@pytest.fixture(scope="module")
def dataset(kitchen_template):
    return kitchen_template.dataset()


def top_3(rows, table, field="fidelity"):
    return [row[field] for row in rows if (row["table"], row["top"]) == (table, 3)]


@pytest.mark.parametrize(
    ("table", "printed", "margin"),
    [
        (6, [0.763, 0.534, 0.211, 0.128, 0.104], 0.09),
        (7, [0.977, 0.972, 0.879, 0.717, 0.375], 0.04),
        (8, [0.917, 0.689, 0.452, 0.297, 0.140, 0.053], 0.04),
        (9, [0.892, 0.671, 0.420, 0.317, 0.186, 0.107], 0.09),
    ],
)
def test_the_papers_tables_are_reproduced(reproduced, table, printed, margin):
    assert top_3(reproduced, table) == pytest.approx(printed, abs=margin)
    assert top_3(reproduced, table, "paper") == printed


def test_table_5_is_reproduced_by_the_share_of_ingredients(paper_data):
    rows, _ = run_protocol(
        paper_data, FidelityProtocol(styles=("content",), similarity="share"), range(5)
    )
    assert top_3(rows, 5) == pytest.approx([0.763, 0.560, 0.182, 0.128, 0.078], abs=0.05)


def test_rules_are_counted_as_mlxtend_counts_them(paper_data, reproduced):
    likes = pd.DataFrame(paper_data.ratings.toarray() >= 4)
    rules = association_rules(apriori(likes, min_support=0.015), min_threshold=0)
    confidences = rules.confidence[rules.consequents.map(len) == 1].round(9)
    assert top_3(reproduced, 8, "rules") == [(confidences >= c).sum() for c in CONFIDENCES]


def test_lires_sets_hold_only_five_star_recipes(paper_data):
    trial = FidelityTrial(
        paper_data, FidelityProtocol(styles=("lire",), people=60, set_size="exact"), 0
    )
    stars = paper_data.ratings.toarray()
    sets = [
        (each.person, size, cited)
        for each, size in product(trial.people, (1, 2, 3))
        if (cited := each.cited(paper.LIRE, size, 0))
    ]
    assert len(sets) > 60
    assert all(stars[person, cited].tolist() == [5] * size for person, size, cited in sets)


def test_rows_follow_the_definitions(dataset):
    protocol = FidelityProtocol(styles=("content", "collaborative"))
    rows, trial = run_protocol(dataset, protocol, [3])
    stars = dataset.ratings.toarray()
    scores = lists.black_box("funk-svd", dataset, 3).trained_scores()
    foods = [set(dataset.catalog.recipe(row).ingredients) for row in range(stars.shape[1])]
    fans = [set(np.flatnonzero(column >= 4)) for column in stars.T]
    balance = [facts.scores.balance for facts in dataset.catalog.facts]
    tests = {
        ("content", "delta"): lambda c, d, least: jaccard(foods[c], foods[d]) > least,
        ("content", "m"): lambda c, d, least: len(foods[c] & foods[d]) >= least,
        ("collaborative", "delta"): lambda c, d, least: jaccard(fans[c], fans[d]) > least,
    }
    tops = [
        [c for c in np.argsort(-own, kind="stable") if not rated[c]][:10]
        for own, rated in zip(scores, stars, strict=True)
    ]
    for row in rows:
        linked = tests[row["style"], row["parameter"]]
        explained = [
            any(linked(c, d, row["value"]) for d in np.flatnonzero(rated >= 4))
            for top, rated in zip(tops, stars, strict=True)
            for c in sorted(top[: row["top"]], key=balance.__getitem__)[: row["keep"]]
        ]
        assert row["fidelity"] == pytest.approx(np.mean(explained))
        assert row["paper"] is None
    with_likes = (stars >= 4).any(axis=1).sum()
    assert examples.linking_ingredients(trial).most_common(1) == [("salt", 3 * with_likes)]


def jaccard(one, other):
    return len(one & other) / len(one | other)


@pytest.mark.parametrize("room", [400, 3000, 1 << 22])
def test_mining_in_steps_finds_the_surest_rule_or_says_that_it_stopped(room, monkeypatch):
    monkeypatch.setattr(transactions, "_ROOM", room)
    finished = 0
    for seed in range(20):
        baskets = np.random.default_rng(seed).random((60, 10)) < 0.3 + seed / 100
        liked, targets = np.arange(7), np.array([9, 7, 8])
        found, complete = Transactions(csr_array(baskets), 0.05).confidences(targets, liked)
        surest = np.zeros(3)
        for size, (place, target) in product(range(1, 8), enumerate(targets)):
            for antecedents in combinations(liked, size):
                holders = baskets[baskets[:, antecedents].all(axis=1), target]
                if holders.sum() >= 3:
                    surest[place] = max(surest[place], holders.mean())
        assert (found.max(axis=1) <= surest).all()
        if complete:
            finished += 1
            assert found.max(axis=1).clip(max=0.7) == pytest.approx(surest.clip(max=0.7))
    assert finished >= 10


def test_a_billion_rules_are_not_mined():
    baskets = np.ones((100, 41), bool)
    baskets[50:, 40] = False
    mined = Transactions(csr_array(baskets), 0.04)
    surest, complete = mined.confidences(np.array([40]), np.arange(40))
    assert (surest.max(), complete, mined.count()) == (0.5, False, None)


def test_unfinished_mining_is_called_a_lower_bound(dataset, monkeypatch):
    monkeypatch.setattr(transactions, "_ROOM", 1)
    rows, _ = run_protocol(dataset, FidelityProtocol(styles=("global-rules",), people=5), [0])
    assert not any(row["complete"] for row in rows)
    assert "lower bounds" in tables_of(rows)[0].caption


def test_neighbours_are_those_of_surprise(dataset):
    from surprise import Dataset as Table
    from surprise import KNNBasic, Reader

    entries = dataset.ratings.tocoo()
    frame = pd.DataFrame({"u": entries.row, "i": entries.col, "r": entries.data.clip(min=0)})
    trainset = Table.load_from_df(frame, Reader(rating_scale=(0, 5))).build_full_trainset()
    similarity = KNNBasic(verbose=False).fit(trainset).sim
    crowd = Crowd.of(dataset.ratings, np.zeros(160, bool), np.arange(72), 0)
    nearest = Neighbours(dataset.ratings, crowd, "msd").of(taste_of(dataset.ratings, 7))
    expected = np.sort(np.delete(similarity[7], 7))[::-1][:100]
    assert similarity[7, nearest] == pytest.approx(expected)


def test_the_papers_filter_counts_once_and_strictly(dataset):
    stars = np.zeros((600, 200), np.float32)
    stars[:501, 0], stars[:500, 1] = 5, 5
    stars[0, :151], stars[1, :150], stars[599, 2:] = 4, 4, 4
    rows = np.arange(200) % 72
    whole = Dataset(csr_array(stars), dataset.catalog.take(rows), range(200), range(600))
    kept = lists.paper_filter(whole)
    assert (kept.person_ids, kept.recipe_ids) == ([0], [0])
    with pytest.raises(DataError, match="leaves nothing"):
        lists.paper_filter(dataset)


def test_json_has_every_cell_of_tables_5_to_16(kitchen, whydish):
    rows = json.loads(whydish("evaluate", "fidelity", *FEW, "--json").out)
    assert len(rows) == 5 * (5 + 5 + 5 + 6 + 6 + 10)
    assert {row["table"] for row in rows} == set(range(5, 17))
    assert {(row["top"], row["keep"]) for row in rows} == set(paper.LISTS)
    assert all(0 <= row["fidelity"] <= 1 for row in rows)
    assert rows == json.loads(whydish("evaluate", "fidelity", *FEW, "--json").out)
    assert rows != json.loads(whydish("evaluate", "fidelity", *FEW, "--seed", 1, "--json").out)


@pytest.mark.parametrize(
    ("style", "option", "value"),
    [
        ("content", "--similarity", "dice"),
        ("content", "--model", "popular"),
        ("global-rules", "--transactions", "predictions"),
        ("local-rules", "--neighbours", "cosine"),
        ("local-rules", "--neighbours", "shared-likes"),
        ("lire", "--features", "rated"),
    ],
)
def test_each_reading_changes_the_figures(kitchen, whydish, style, option, value):
    def figures(*options):
        printed = whydish("evaluate", "fidelity", *FEW, "--style", style, "--json", *options)
        return [row["fidelity"] for row in json.loads(printed.out)]

    assert figures() != figures(option, value)


def test_tables_cases_and_files(kitchen, whydish, tmp_path):
    files = "--csv", tmp_path / "rows.csv", "--plot", tmp_path / "figure.svg"
    text = whydish("evaluate", "fidelity", *FEW, "--cases", *files).out
    assert all(f"Table {number}:" in text for number in range(5, 21))
    assert len(pd.read_csv(tmp_path / "rows.csv")) == 185
    assert len(list(tmp_path.glob("figure*.svg"))) == 3


@pytest.mark.parametrize(
    "options",
    [("--style", "counterfactual"), ("--plot", "a.doc"), ("--model", "no")],
)
def test_a_wrong_call_is_refused(kitchen, whydish, options):
    assert "whydish: " in whydish("evaluate", "fidelity", *options, status=2).err
