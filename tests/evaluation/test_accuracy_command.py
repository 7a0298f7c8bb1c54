import csv
import io
import json

import pytest
from typer.testing import CliRunner

from store.errors import DataError, UsageError
from whydish.main import cli

QUICK = ("--core", "5", "--model", "popular")


@pytest.fixture(scope="module")
def evaluate(shared_data, tmp_path_factory):
    database = tmp_path_factory.mktemp("accuracy") / "whydish.db"

    def whydish(*words):
        return CliRunner().invoke(
            cli, [str(word) for word in ("--db", database, *words)], catch_exceptions=False
        )

    whydish("import", shared_data / "foodcom-paper")
    return lambda *options: whydish("evaluate", "accuracy", *options)


def test_json_is_a_row_for_each_model(evaluate):
    popular, image = json.loads(evaluate(*QUICK, "--model", "image", "--json").stdout)
    assert (popular["model"], image["model"]) == ("popular", "image")
    for field in ("auc", "ndcg_at_10", "recall_at_10", "coverage"):
        assert 0 < popular[field] <= 1
        assert image[field] is None


def test_the_table_says_what_is_not_available_and_why(evaluate):
    text = evaluate(*QUICK, "--model", "image").stdout
    assert "The 5-core" in text
    assert "not available" in text
    assert "image: This model needs photos" in text
    assert max(map(len, text.splitlines())) <= 80


def test_csv_holds_the_same_figures(evaluate, tmp_path):
    [row] = json.loads(evaluate(*QUICK, "--json", "--csv", tmp_path / "rows.csv").stdout)
    printed = evaluate(*QUICK, "--csv", "-").stdout
    assert printed == (tmp_path / "rows.csv").read_text(encoding="utf-8")
    [line] = csv.DictReader(io.StringIO(printed))
    assert (list(line), float(line["auc"])) == (list(row), row["auc"])


@pytest.mark.parametrize(
    ("experiment", "heading"),
    [
        ("newcomers", "Ratings given"),
        ("unrated", "Coverage"),
        ("bootstrap", "Sampling"),
        ("health", "NDCG@5"),
    ],
)
def test_each_experiment_prints_a_table_and_draws_a_plot(evaluate, tmp_path, experiment, heading):
    plot = tmp_path / "plot.svg"
    done = evaluate(*QUICK, "--experiment", experiment, "--samples", 2, "--plot", plot)
    assert heading in done.stdout
    assert "popular" in plot.read_text(encoding="utf-8")


def test_an_empty_core_names_one_that_works(evaluate):
    with pytest.raises(DataError, match=r"20-core is empty.*--core \d+") as problem:
        evaluate()
    core = str(problem.value).split("--core ")[1].split(",")[0]
    assert evaluate("--core", core, "--model", "popular").exit_code == 0


@pytest.mark.parametrize(
    "options",
    [
        ("--model", "nonsense"),
        ("--plot", "plot.txt"),
        ("--json", "--csv", "-"),
        ("--experiment", "health", "--model", "bpr"),
    ],
)
def test_a_wrong_call(evaluate, options):
    with pytest.raises(UsageError):
        evaluate(*QUICK, *options)
