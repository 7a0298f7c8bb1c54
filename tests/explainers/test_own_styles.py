"""A style added by the manual alone works wherever a built-in one does."""

import csv
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine.evaluation import measure_faithfulness
from engine.explainers.base import Explainer
from engine.explainers.styles import STYLES
from store.errors import DataError, UsageError
from tests.study.lab import SHORT

ROOT = Path(__file__).parents[2]
SECTION = (ROOT / "docs/explanations.md").read_text("utf-8").partition("## A style of your own")[2]
CODE, COMMANDS = re.findall(r"```\w+\n(.*?)```", SECTION, re.DOTALL)[:2]


def study_with(style, whydish, folder):
    (folder / "lab.toml").write_text(SHORT.replace('"lire"', f'"{style}"'), encoding="utf-8")
    whydish("study", "simulate", folder / "lab.toml", "--participants", 2)
    whydish("study", "export", folder / "lab.toml", "-o", folder / "out", "--simulated")
    return "".join(path.read_text("utf-8") for path in (folder / "out").glob("*.csv"))


def test_the_manuals_module_works_in_every_command(kitchen, whydish, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("my_styles.py").write_text(CODE, encoding="utf-8")
    explained, exported, evaluated = (
        whydish(*shlex.split(line)[1:], *["--people", 8] * ("evaluate" in line)).out
        for line in COMMANDS.replace("rajma", "171 --user u1").splitlines()
    )
    assert "On their own, your" in explained
    rows = list(csv.DictReader(exported.splitlines()))
    assert len(rows) == 1600 and {row["style"] for row in rows} == {"my_styles:Alone"}
    assert all(name in evaluated for name in ("my_styles:Alone", "best", "chance"))
    assert "On their own, your" in study_with("my_styles:Alone", whydish, tmp_path)


def test_the_manuals_class_works_from_a_notebook(kitchen, whydish, tmp_path):
    exec(CODE, cell := {"__name__": "__main__"})
    rows = list(kitchen.exports.explanations("u1", [cell["Alone"], "lire"]))
    assert [row["style"] for row in rows] == ["Alone", "lire"] * 10
    [own] = kitchen.advisor.why(rows[0]["recipe"], "u1", styles=[cell["Alone"]]).explanations
    assert (own.label, own.because) == ("Enough on its own", rows[0]["because"])
    alone, chance = measure_faithfulness(kitchen, styles=[cell["Alone"]], people=20)[2::5]
    assert alone["style"] == "Alone" and alone["sufficiency"] > chance["sufficiency"]
    assert "On their own, your" in study_with("Alone", whydish, tmp_path)


def test_one_module_and_one_entry_build_a_style_in(kitchen, tmp_path):
    shutil.copytree(ROOT / "engine", tmp_path / "engine", ignore=shutil.ignore_patterns("*.pyc"))
    package = tmp_path / "engine/explainers/styles"
    (package / "alone.py").write_text(f'{CODE}\n    name = "alone"\n', encoding="utf-8")
    entry = "from .alone import Alone\n\\g<0>Alone(),"
    listing = (package / "__init__.py").read_text("utf-8")
    (package / "__init__.py").write_text(re.sub(r"(?m)^STORED.*= \(", entry, listing), "utf-8")
    script = f"import sys; sys.path.insert(1, {str(ROOT)!r}); import whydish.main as m; m.run()"
    command = [sys.executable, "-c", script, "--db", kitchen.db.path, "export", "explanations"]
    printed = subprocess.check_output([*command, "--user", "u1"], cwd=tmp_path, encoding="utf-8")
    assert [row["style"] for row in csv.DictReader(printed.splitlines())] == ["alone", *STYLES] * 10


@pytest.mark.parametrize("style", ["leave-one-out", "shapley"])
def test_attributions_of_a_linear_model_are_its_own_weights(kitchen, style):
    now = kitchen.lists.query(kitchen.directory.person("u1"))
    model, taste = now.model.recommender, now.taste
    for row in kitchen.exports.explanations("u1", [style]):
        target = now.model.rows([kitchen.directory.recipe(row["recipe"])])
        exact = np.sort(model.signal(taste.stars) * model.weights(taste.rated, target)[:, 0])[::-1]
        weights = [each["weight"] for each in row["evidence"]["weights"]]
        assert weights == pytest.approx(exact[exact > 0][:5], rel=1e-2, abs=1e-6)


@pytest.mark.parametrize(
    ("weigh", "message"),
    [
        (lambda self, stars, score: stars[1:], "one finite number for each rating"),
        (lambda self, stars, score: stars * np.nan, "one finite number for each rating"),
        (lambda self, stars, score: None, "one finite number for each rating"),
        (lambda self, stars, score: score(np.ones((2, 99))), "takes rows of"),
        (lambda self, stars, score: stars.wait, "test_own_styles.py, line"),
    ],
)
def test_a_faulty_explainer_is_a_clear_error(kitchen_template, weigh, message):
    faulty = type("Faulty", (Explainer,), {"weigh": weigh, "__module__": __name__})
    with pytest.raises(DataError, match=message):
        kitchen_template.advisor.why("171", "u1", styles=[faulty])


def test_an_unknown_style_lists_the_names(kitchen, whydish):
    assert "content, collab" in whydish("explain", "171", "--style", "social", status=2).err
    assert "content" in whydish("export", "explanations", "--style", "social", status=2).err
    with pytest.raises(UsageError, match="must be a subclass"):
        kitchen.advisor.why("171", styles=[dict])


def test_cases_add_up_to_the_rows(kitchen, whydish, tmp_path):
    options = "--style", "shapley", "--people", 6, "--cases", tmp_path / "cases.csv", "--json"
    rows = json.loads(whydish("evaluate", "faithfulness", *options).out)
    cases = list(csv.DictReader((tmp_path / "cases.csv").read_text("utf-8-sig").splitlines()))
    assert len(cases) == 2 * 6 * 3
    for row in rows:
        own = [c[f"necessary_{row['length']}"].lower() for c in cases if c["style"] == row["style"]]
        assert own.count("true") / len(own) == pytest.approx(row["necessity"])
