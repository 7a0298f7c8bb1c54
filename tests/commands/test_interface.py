"""The commands and JSON fields that scripts rely on."""

import csv
import io
import json
import sys

import pytest

from engine.explainers.styles import STYLES
from tests.kitchen import ratings

NUTRITION = "kcal fat_g saturated_fat_g sugar_g sodium_mg protein_g carbs_g fibre_g estimated"
HOSTILE = "=1+1 [bold]Rice[/] \x1b[31mred\x1b]0;title\x07"


def document(printed):
    return json.loads(printed.out)


def table(printed):
    return list(csv.DictReader(io.StringIO(printed.out)))


def test_import_into_a_new_database_loads_only_what_was_given(whydish, kitchen_files):
    report = document(whydish("import", kitchen_files, "--json"))
    assert (report["recipes"], report["ratings"], report["skipped"]) == (72, len(ratings()), [])
    assert len(table(whydish("export", "recipes"))) == 72


def test_any_other_command_fills_a_new_database_with_the_starter(whydish):
    printed = whydish("recommend", "--json")
    assert [row["rank"] for row in document(printed)] == list(range(1, 11))
    assert "no ratings yet" in printed.err and "simulated" in printed.err


def test_a_dislike_that_leaves_nothing_out_is_pointed_out(whydish):
    printed = whydish("profile", "--dislike", "nightshades", "--dislike", "olives")
    assert '"nightshades"' in printed.err and "olives" not in printed.err


@pytest.mark.usefixtures("kitchen")
class TestWithRatings:
    def test_a_recipe_has_its_fields(self, whydish):
        recipe = document(whydish("show", "simple walnut cake", "--json"))
        assert recipe == document(whydish("search", "simple", "walnut", "--json"))[0]
        assert list(recipe["nutrition"]) == NUTRITION.split()
        assert (recipe["nutrition"]["fibre_g"], recipe["servings"], recipe["unidentified"]) == (
            None,
            None,
            [],
        )
        assert (recipe["scores"]["who_out_of"], recipe["scores"]["fsa"]) == (6, None)
        assert recipe["allergens"]["tree nuts"] == recipe["allergens"]["eggs"] == "contains"
        assert "Contains tree nuts: walnut" in whydish("show", recipe["id"]).out

    def test_rate_recommend_and_explain(self, whydish):
        for recipe in ("100", "simple lentil soup", "Simple Tomato Soup"):
            whydish("rate", recipe, 5)
        top = document(whydish("recommend", "-n", 12, "--json"))
        assert len(top) == 12 and {"user", "recipe", "name", "rank", "score"} <= set(top[0])
        explanations = document(whydish("explain", top[0]["recipe"], "--json"))
        assert tuple(each["style"] for each in explanations) == STYLES
        assert sum(each["best"] for each in explanations) == 1
        assert all(set(each["because"]) <= {"100", "101", "102"} for each in explanations)
        [only] = document(whydish("explain", "171", "--style", "counterfactual", "--json"))
        assert not only["explained"] and "not in your top 10" in only["text"]

    def test_export_covers_everyone_in_every_style(self, whydish, tmp_path):
        whydish("build", "--top", 2, "--seed", 3)
        whydish("rate", "100", 5)
        whydish("export", "explanations", "-o", tmp_path / "out.jsonl")
        rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
        assert len(rows) == 161 * 2 * len(STYLES)
        assert {(row["model"], row["seed"], row["simulated"]) for row in rows} == {
            ("hybrid", 3, False)
        }
        chosen = table(whydish("export", "explanations", "--user", "u1", "--style", "lire"))
        assert [(row["user"], row["style"]) for row in chosen] == [("u1", "lire")] * 2

    @pytest.mark.parametrize("format_", ["csv", "jsonl"])
    def test_exports_import_again_unchanged(self, whydish, tmp_path, format_):
        whydish("rate", "100", "cooked", "--user", "=ann")
        files = {kind: tmp_path / f"{kind}.{format_}" for kind in ("recipes", "ratings")}
        for kind, path in files.items():
            whydish("export", kind, "-o", path)
        for database in ("whydish.db", "fresh.db"):
            whydish("--db", tmp_path / database, "import", *files.values())
            for kind, path in files.items():
                again = whydish("--db", tmp_path / database, "export", kind, "--format", format_)
                assert again.out == path.read_text(encoding="utf-8")

    @pytest.mark.parametrize(
        ("call", "status", "message"),
        [
            (["rate", "soup", "5"], 1, "could mean several"),
            (["rate", "simpel leek soup", "5"], 1, "Simple Leek Soup"),
            (["rate", "100", "6"], 2, "1 to 5"),
            (["show", "99999"], 1, "No recipe"),
            (["import", "missing.csv"], 1, "missing.csv"),
            (["build", "--model", "nope"], 2, "funk-svd"),
            (["build", "--health", "nan"], 2, "0"),
            (["build", "--rerank", "3:5"], 2, "P runs from 1 to N"),
            (["explain", "100", "--style", "nope"], 2, "lire"),
            (["export", "ratings", "--user", "nobody"], 1, "nobody"),
            (["profile", "--diet", "carnivore"], 2, "vegetarian"),
            (["teach", "Möhre", "qqqq"], 1, "nearest"),
        ],
    )
    def test_a_problem_is_a_message_and_changes_nothing(self, whydish, call, status, message):
        printed = whydish(*call, status=status)
        assert message in printed.err and printed.out == ""
        assert table(whydish("export", "ratings", "--user", "me")) == []

    def test_export_never_overwrites_a_database(self, whydish, tmp_path):
        whydish("export", "ratings", "-o", tmp_path / "whydish.db", status=1)
        assert len(table(whydish("export", "ratings"))) == len(ratings())

    def test_a_backup_opens_with_everything_in_it(self, whydish, tmp_path):
        whydish("profile", "--allergen", "shellfish", "--diet", "no pork")
        whydish("backup", tmp_path / "copy.db")
        profile = document(whydish("--db", tmp_path / "copy.db", "profile", "--json"))
        assert (profile["allergens"], profile["diets"]) == (
            ["crustaceans", "molluscs"],
            ["no pork"],
        )

    def test_text_stays_text(self, whydish, tmp_path):
        recipe = {"@type": "Recipe", "name": HOSTILE, "recipeIngredient": ["@SUM(A1) \x9b2J rice"]}
        (tmp_path / "odd.json").write_text(json.dumps(recipe))
        whydish("import", tmp_path / "odd.json")
        for call in (
            ["search", HOSTILE],
            ["show", HOSTILE],
            ["explain", HOSTILE],
            ["rate", HOSTILE, 4],
        ):
            printed = whydish(*call).out
            assert "=1+1 [bold]Rice[/] red" in printed and not {"\x1b", "\x9b", "\x07"} & set(
                printed
            )
        row = table(whydish("export", "recipes"))[-1]
        assert row["name"].startswith("'=") and row["ingredients"].startswith("'@")

    def test_edit_saves_what_the_editor_wrote(self, whydish, tmp_path, monkeypatch):
        (tmp_path / "editor.py").write_text(
            "import pathlib, sys\npath = pathlib.Path(sys.argv[1])\n"
            "path.write_text(path.read_text('utf-8').replace('water', '50 g peanuts'), 'utf-8')"
        )
        monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{tmp_path / "editor.py"}"')
        whydish("edit", "100")
        assert document(whydish("show", "100", "--json"))["allergens"]["peanuts"] == "contains"


def test_an_import_says_when_unknown_words_hide_recipes(whydish, tmp_path):
    table = tmp_path / "own.csv"
    table.write_text("name,ingredients\nSoup,2 carrots; 1 cup zorgle\nStew,2 carrots\n")
    assert "hides" not in whydish("import", table).err
    whydish("profile", "--user", "Ben", "--allergen", "nuts")
    assert "An unknown word hides 1 recipe " in whydish("import", table).err
