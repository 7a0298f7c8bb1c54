"""Files that use the same ids never overwrite each other's recipes, or move their ratings."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.application import Application
from engine.importing import likeness
from store import origins
from store.database import Database
from store.readers.options import ReadOptions
from tests.kitchen import recipe_row, write_csv, write_foodcom

SCHEMA_1 = Path(__file__).parents[1] / "store" / "schema-1.db.gz"
HEADER = ["id", "name", "ingredients", "steps", "my rating"]
PANCAKES = [1, "Pancakes", "flour; eggs; milk", "Fry.", 5]
BREAD = [2, "Banana Bread", "bananas; flour; walnuts", "Mum's way.", 4]
RICE = [3, "Rice", "rice; salt", "Boil.", 3]
PUDDING = [1, "Yorkshire Pudding", "flour; eggs; milk; beef dripping", "Bake.", 2]
DADS_BREAD = [2, "Banana Bread", "plantains; rice flour; honey", "Dad's way.", 1]


@pytest.fixture
def app(tmp_path):
    return Application(tmp_path / "whydish.db", fill_empty=False)


@pytest.fixture
def save(tmp_path):
    def save(name, *rows):
        path = tmp_path / name
        if path.suffix == ".csv":
            return write_csv(path, [HEADER, *rows])
        path.write_text(json.dumps([dict(zip(HEADER, row, strict=True)) for row in rows]))
        return path

    return save


def read(app, *paths):
    return app.cookbook.import_files(paths, ReadOptions())


def stored(app):
    """Give each recipe's name, ingredients and stars."""
    stars = {card.id: card.rating.stars for card in app.people.rated("me")}
    rows = app.exports.recipes()
    return sorted((r["name"], "; ".join(r["ingredients"]), stars.get(r["id"])) for r in rows)


def expected(*rows):
    return sorted((name, ingredients, stars) for _, name, ingredients, _, stars in rows)


@pytest.mark.parametrize("second", ["b.csv", "a.csv", "b.json"])
def test_a_second_file_keeps_both_however_often_they_are_imported(app, save, second):
    read(app, save("a.csv", PANCAKES, BREAD))
    report = read(app, save(second, PUDDING, DADS_BREAD))
    assert [each.name for each in report.kept_apart] == ["Yorkshire Pudding", "Banana Bread"]
    for name, *rows in (("a.csv", PANCAKES, BREAD), (second, PUDDING, DADS_BREAD)):
        report = read(app, save(name, *rows))
        assert (report.new_recipes, report.updated_recipes, report.kept_apart) == (0, 0, [])
    assert stored(app) == expected(PANCAKES, BREAD, PUDDING, DADS_BREAD)
    assert app.cookbook.card("1").name == "Pancakes"


@pytest.mark.parametrize(
    "other",
    [
        [2, "Banana Bread", "bananas; flour; walnuts", "Dad's way.", 1],
        [2, "Banana Bread", "bananas; flour; chocolate", "Mum's way.", 1],
        [2, "Walnut Loaf", "bananas; flour; walnuts", "Mum's way.", 1],
        [2, "Vegan Banana Bread", "bananas; flour; walnuts; oil", "Mum's way.", 1],
    ],
)
@pytest.mark.parametrize("together", [False, True])
def test_a_similar_recipe_from_another_file_is_another_recipe(app, save, other, together):
    first, second = save("a.csv", PANCAKES, BREAD), save("b.csv", other)
    for paths in [(first, second)] if together else [(first,), (second,)]:
        read(app, *paths)
    assert stored(app) == expected(PANCAKES, BREAD, other)


def test_recipes_with_one_id_in_one_file_each_keep_their_rating(app, save):
    for _ in range(2):
        read(app, save("a.json", PANCAKES, PUDDING, PANCAKES, PUDDING))
        assert stored(app) == expected(PANCAKES, PUDDING)


def test_a_rating_follows_its_recipe_where_a_page_has_two(app, tmp_path):
    pies = [
        {"slug": "pie", "name": "Pie", "orgURL": "https://example.org/pies", "rating": stars}
        | {"recipeIngredient": [filling]}
        for filling, stars in (("apples", 5), ("kidneys", 1))
    ]
    (tmp_path / "pies.json").write_text(json.dumps(pies))
    read(app, tmp_path / "pies.json")
    assert stored(app) == [("Pie", "apples", 5), ("Pie", "kidneys", 1)]


def test_a_sites_format_is_no_licence_to_overwrite(app, tmp_path):
    for name, food, stars in (("leek soup", "leeks", 5), ("plum cake", "plums", 1)):
        rows = [recipe_row(7, name, [food, "butter", "salt"])]
        read(app, write_foodcom(tmp_path / name, rows, {("u", "7"): stars}))
    assert {c.name: c.rating.stars for c in app.people.rated("u")} == {
        "Leek Soup": 5,
        "Plum Cake": 1,
    }


@pytest.mark.parametrize("name", ["a.csv", "a (1).csv"])
@pytest.mark.parametrize(
    "edit",
    [
        [2, "Banana Bread", "bananas; flour; pecans", "Mum's way.", 4],
        [2, "Banana Bread", "bananas; flour; walnuts", "Bake it.", 4],
        [2, "Best Banana Bread", "bananas; flour; walnuts; rum", "Mum's way.", 4],
        [2, "Walnut Loaf", "bananas; flour; walnuts", "Mum's way.", 4],
    ],
)
def test_an_edit_in_the_files_next_version_is_an_update(app, save, name, edit):
    read(app, save("a.csv", PANCAKES, BREAD))
    assert read(app, save(name, PANCAKES, edit)).updated_recipes == 1
    assert stored(app) == expected(PANCAKES, edit)


def test_an_edit_reaches_a_recipe_that_was_kept_apart(app, save):
    edit = [*DADS_BREAD[:2], "plantains; rice flour; honey; rum", *DADS_BREAD[3:]]
    for name, row in (("a.csv", BREAD), ("b.csv", DADS_BREAD), ("b.csv", edit)):
        read(app, save(name, row))
    assert stored(app) == expected(BREAD, edit)


def test_rows_that_were_renumbered_stay_the_same_recipes(app, save):
    read(app, save("a.csv", PANCAKES, BREAD, RICE))
    rows = [[n, *row[1:]] for n, row in enumerate((PUDDING, PANCAKES, BREAD, RICE), 1)]
    read(app, save("a.csv", *rows))
    assert stored(app) == expected(*rows)


def test_a_file_of_ratings_goes_with_its_recipes_or_is_not_guessed_at(app, save, tmp_path):
    first, second = save("a.csv", PANCAKES), save("b.csv", PUDDING)
    rated = write_csv(tmp_path / "r.csv", [["user", "recipe", "rating"], ["ann", 1, 3]])
    for paths in ((first, second, rated), (rated,)):
        [skipped] = read(app, *paths).skipped
        assert "together with their own file" in skipped.reason
    read(app, rated, second)
    assert [card.name for card in app.people.rated("ann")] == ["Yorkshire Pudding"]


@pytest.mark.parametrize("row", [BREAD, ["", *BREAD[1:]]])
def test_an_edit_outlasts_removal_and_import_which_says_so(app, save, whydish, row):
    read(app, path := save("a.csv", row))
    page = app.cookbook.page("Banana Bread")
    app.cookbook.save_edit(replace(page.recipe, name="Mine", ingredients=("tahini",), steps=()))
    app.cookbook.remove("Mine")
    said = whydish("import", path).err
    assert "Kept your edited Mine" in said and "Brought back Mine" in said
    assert stored(app) == [("Mine", "tahini", 4)]
    report = json.loads(whydish("import", path, "--json").out)
    assert report["kept_edits"] == [{"id": page.card.id, "name": "Mine"}]


def test_an_edited_recipe_does_not_swallow_another_with_its_id(app, save):
    read(app, save("a.csv", PANCAKES))
    app.cookbook.save_edit(replace(app.cookbook.page("1").recipe, minutes=5))
    read(app, save("b.csv", PUDDING))
    assert stored(app) == expected(PANCAKES, PUDDING)


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_importing_an_export_keeps_a_servings_weight(app, whydish, tmp_path, name):
    rows = [["name", "ingredients", "serving size"], ["Mash", "swede", "350 g"]]
    read(app, write_csv(tmp_path / "a.csv", rows))
    whydish("export", "recipes", "-o", tmp_path / name)
    assert read(app, tmp_path / name).updated_recipes == 0
    assert app.cookbook.page("Mash").recipe.serving_grams == 350


def test_the_starter_switch_keeps_removals_and_edits(app):
    app.cookbook.switch_starter(True)
    first, second = app.cookbook.search("soup", limit=2)
    app.cookbook.save_edit(replace(app.cookbook.page(second.id).recipe, name="Mine"))
    app.cookbook.remove(first.id)
    size = app.cookbook.size()
    for on in (False, True):
        app.cookbook.switch_starter(on)
    assert app.cookbook.card(first.id).hidden and app.cookbook.size() == size
    assert app.cookbook.card(second.id).name == "Mine"


def test_only_an_import_that_skips_every_row_fails(save, whydish, tmp_path):
    for _ in range(2):
        whydish("import", save("a.csv", PANCAKES, [9, "Air", "", "", ""]))
    unknown = write_csv(tmp_path / "r.csv", [["recipe", "rating"], [99, 3]])
    for path in (unknown, save("b.csv", [9, "Air", "", "", ""])):
        printed = whydish("import", path, status=1)
        assert "nothing was imported" in printed.err and not printed.out
        assert json.loads(whydish("import", path, "--json", status=1).out)["skipped"]


@pytest.mark.parametrize("id_of", [str, lambda _: "", lambda _: 1])
def test_many_edited_namesakes_take_few_comparisons_each(app, save, monkeypatch, id_of):
    def rows(more):
        return [[id_of(n), "Soup", f"{n} g leeks; salt{more}", "", n % 4 + 2] for n in range(200)]

    read(app, save("a.json", *rows("")))
    calls, is_edit = [], likeness.is_edit
    monkeypatch.setattr(likeness, "is_edit", lambda *a, **k: calls.append(1) or is_edit(*a, **k))
    ids = {row["ingredients"][0]: row["id"] for row in app.exports.recipes()}
    read(app, save("a.json", *rows("; pepper")))
    assert stored(app) == expected(*rows("; pepper")) and len(calls) <= 2 * 200
    assert {row["ingredients"][0]: row["id"] for row in app.exports.recipes()} == ids


def test_an_upgrade_keeps_what_was_known_of_files(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(gzip.decompress(SCHEMA_1.read_bytes()))
    with closing(sqlite3.connect(path)) as db, db:
        origin = json.dumps(["own", "mash-1", "mash-2", "mash", ["/a.json"]])
        db.execute("INSERT INTO settings VALUES ('origin.1', ?)", [origin])
        db.execute("UPDATE recipes SET source = 'own' WHERE key <= 2")
    assert origins.everything(Database(path)) == [
        (1, "own", "/a.json", "mash-2", ""),
        (2, "own", "(unknown)", "101", ""),
    ]
