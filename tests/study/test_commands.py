import csv
import json

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from engine.study.codebook import COLUMNS
from store.errors import DataError, UsageError
from tests.study.lab import SHORT, take_part
from whydish.main import cli


def whydish(database, *arguments):
    words = ["--db", database, *arguments]
    result = CliRunner().invoke(cli, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def table(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("data", [None, "foodcom-native"])
def test_from_nothing_to_a_report(tmp_path, request, data):
    database, file, out = tmp_path / "new.db", tmp_path / "My study.toml", tmp_path / "out"
    if data:
        whydish(database, "import", request.getfixturevalue("shared_data") / data)
    whydish(database, "study", "init", file)
    whydish(database, "study", "simulate", file, "--participants", 10)
    whydish(database, "study", "export", file, "-o", out, "--simulated")
    people = pd.read_csv(out / "participants.csv")
    assert people.order.nunique() == len(people) == 10
    assert set(people.status) == {"completed"} and people.simulated.all()
    assert (
        pd.read_csv(out / "responses.csv").groupby("participant").size().sum()
        == people.answers.sum()
    )
    assert ("simulated" in table(out, "events")[0]["text"]) == (data is None)

    whydish(database, "study", "export", file, "-o", out)
    for name, columns in COLUMNS.items():
        assert (out / f"{name}.csv").read_text(encoding="utf-8") == ",".join(columns) + "\n"
    summary = json.loads(whydish(database, "study", "report", file, "--json"))
    assert summary["participants"]["consented"] == 0
    assert (tmp_path / "My study-report.html").exists()


def test_export_and_report_keep_text_as_text_and_explain_every_column(study, path, tmp_path):
    remark = '=HYPERLINK("x")<script>alert(1)</script>'
    take_part(study, "ann", given={"comments": remark, "diets": ["vegetarian", "no pork"]})
    take_part(study, "bob")
    take_part(study, "eve", until="trust")
    database, out = study.db.path, tmp_path / "out"
    whydish(database, "study", "withdraw", path, "eve")
    path.write_text(SHORT.replace("I trust", "I doubt"), encoding="utf-8")  # must not block results

    whydish(database, "study", "export", path, "-o", out)
    assert (out / "study-as-run.toml").read_text(encoding="utf-8") == SHORT
    assert f"'{remark}" in [row["answer"] for row in table(out, "responses")]
    withdrawn = table(out, "participants")[-1]
    assert {name for name, cell in withdrawn.items() if cell} == {
        "participant",
        "status",
        "included",
        "simulated",
    }
    described = {(row["file"], row["column"], row["value"]) for row in table(out, "codebook")}
    for name in COLUMNS:
        rows, columns = table(out, name), set(pd.read_csv(out / f"{name}.csv"))
        assert {(f"{name}.csv", column, "") for column in columns} <= described
        for column in {"question", "measure"} & columns:
            assert {(f"{name}.csv", column, row[column]) for row in rows} <= described

    page = BeautifulSoup(whydish(database, "study", "report", path, "-o", "-"), "html.parser")
    assert not page.select("script") and remark in page.text and "I trust" in page.text
    assert len(page.select("img")) == 6 and "Trust and faithfulness" in page.text
    cells = [[cell.text for cell in row.select("td")] for row in page.select("tr")]
    for row in (["Analysed", "2"], ["Withdrawn", "1"], ["no pork", "1"]):
        assert row in cells


@pytest.mark.parametrize("design", ["within", "between"])
def test_a_report_on_one_person_and_no_questions_says_what_it_can(study_from, path, design):
    study = study_from(
        f'design = "{design}"\nread_recipe = false\n' + SHORT.split("[[questions]]")[0]
    )
    take_part(study, "ann")
    assert "too little to compare" in whydish(study.db.path, "study", "report", path)
    page = whydish(study.db.path, "study", "report", path, "-o", "-")
    for claim in ("attention check", "Holm", "p-values", "two-sided", "exclusion"):
        assert claim not in page
    assert "first rated 4 dishes" in page and "rated 1 suggested recipe." in page


def test_status_and_invitations_go_by_the_ids_that_people_came_with(study, path):
    take_part(study, "ann", given={"attention_check": ["Agree"]})
    take_part(study, "bob", until="trust")
    database = study.db.path
    rows = json.loads(whydish(database, "study", "status", path, "ann", "bob", "eve", "--json"))
    assert [(row["status"], row["failed_checks"]) for row in rows] == [
        ("completed", 1), ("in progress", 0), ("not started", None),
    ]  # fmt: skip
    overview = whydish(database, "study", "status", path)
    assert "are fixed" in overview and rows[1]["participant"] in overview
    assert len(set(whydish(database, "study", "invite", path, "-n", 5).split())) == 5
    token = whydish(database, "study", "invite", path, "bob").strip().partition("?token=")[2]
    assert study.tickets.read(token) == (rows[1]["participant"], "")


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        (["simulate", "--effect", "arm-fans"], UsageError, "such as lire=0.5"),
        (["simulate", "--effect", "other=1"], UsageError, 'no condition "other"'),
        (["run"], UsageError, "needs a terminal"),
        (["serve", "--host", "study.example"], UsageError, "--public-url"),
        (["export", "-o", "FILE"], DataError, "is a file"),
        (["report", "-o", "FILE"], UsageError, "is the study file"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(app, path, arguments, kind, message):
    command, *options = (path if word == "FILE" else word for word in arguments)
    with pytest.raises(kind, match=message):
        whydish(app.db.path, "study", command, path, *options)


def test_the_wrong_database_never_replaces_results_with_nothing(study, path, tmp_path):
    take_part(study, "ann")
    calls = [("export", path, "-o", tmp_path / "out"), ("report", path, "-o", tmp_path / "r.html")]
    for call in calls:
        whydish(study.db.path, "study", *call)
        with pytest.raises(DataError, match="left as it is"):
            whydish(tmp_path / "wrong.db", "study", *call)
    assert len(table(tmp_path / "out", "participants")) == 1


@pytest.mark.parametrize("design", ["healthy-choice", "conversation"])
def test_each_ready_design_goes_from_its_plan_to_its_report(app, tmp_path, design):
    database, file, out = app.db.path, tmp_path / "new.toml", tmp_path / "out"
    whydish(database, "study", "init", file, "--design", design)
    plan = whydish(database, "study", "preregister", file, "-o", "-")
    assert "No real participant had started" in plan and "The primary outcome is" in plan
    power = json.loads(whydish(database, "study", "power", file, "--runs", 100, "--json"))
    assert all(20 < term["participants"] < 200 for term in power["terms"])
    whydish(database, "study", "simulate", file, "--participants", 6)
    whydish(database, "study", "export", file, "-o", out, "--simulated")
    assert bool(table(out, "turns")) == (design == "conversation")
    described = {row["value"] for row in table(out, "codebook")}
    assert {row["question"] for row in table(out, "responses")} <= described
    assert {row["measure"] for row in table(out, "scores")} <= described
    page = whydish(database, "study", "report", file, "--simulated", "-o", "-")
    assert "Primary outcome" in page and "rating_before" not in page


def test_a_preregistration_admits_that_people_have_started(study, path):
    take_part(study, "ann", until="diets")
    assert "already started" in whydish(study.db.path, "study", "preregister", path, "-o", "-")
