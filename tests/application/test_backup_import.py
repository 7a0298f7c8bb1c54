"""Importing a backup brings everything that people entered, and loses nothing that was there."""

import gzip
import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.application import Application
from store import backups, builds, migrations, tables
from store.database import Database
from store.errors import BusyError
from store.readers.options import ReadOptions
from store.records import Profile
from tests.kitchen import write_csv

SCHEMA_1 = Path(__file__).parents[1] / "store" / "schema-1.db.gz"
HEADER = ["id", "name", "ingredients"]


@pytest.fixture
def old_backup(tmp_path):
    """The first release stored this, with a profile, marks, an edit, a taught word and a study."""
    (tmp_path / "stick").mkdir()
    path = tmp_path / "stick" / "old #1?.db"
    path.write_bytes(gzip.decompress(SCHEMA_1.read_bytes()))
    path.chmod(0o400)
    return path


@pytest.fixture
def used(tmp_path):
    app = Application(tmp_path / "used.db", fill_empty=False)
    rows = [HEADER, [1, "Toast", "bread"], [100, "Nut Pot", "Zwirbelnüsse"]]
    read(app, write_csv(tmp_path / "mine.csv", rows))
    app.people.add("bo")
    app.people.rate("me", "1", 2)
    app.people.save_profile("me", Profile(("milk",), health=0.9))
    return app


def read(app, path):
    return app.cookbook.import_files([path], ReadOptions())


def copy_of(app):
    app.db.back_up(path := app.db.path.with_suffix(".copy"))
    return path


def content(db):
    names = set(tables.entered_tables(db)) - {"settings"}
    return {name: sorted(db.rows(f"SELECT * FROM {name}"), key=repr) for name in names}


@pytest.mark.parametrize("tried_first", [False, True])
def test_a_new_machine_gets_everything(old_backup, tmp_path, tried_first):
    before = old_backup.read_bytes()
    app = Application(tmp_path / "new.db", fill_empty=tried_first)
    if tried_first:
        app.advisor.recommend()
    assert read(app, old_backup).skipped == []
    assert (old_backup.read_bytes(), [*old_backup.parent.iterdir()]) == (before, [old_backup])
    (tmp_path / "opened.db").write_bytes(before)
    original = Application(tmp_path / "opened.db")
    assert content(app.db) == content(original.db) and content(app.db)["answers"]
    assert builds.pinned(app.db) == builds.pinned(original.db) != []
    assert app.advisor.recommend() == original.advisor.recommend()


def test_a_used_database_gains_all_but_the_study(old_backup, used):
    report = read(used, old_backup)
    assert (report.new_recipes, report.new_ratings) == (72, 2086)
    assert ["study" in each.where for each in report.skipped] == [True]
    ratings = {c.id: (c.rating.stars, c.rating.ignored) for c in used.people.rated("me")}
    assert ratings == {
        "1": (2, False), "foodcom:100": (5, False), "101": (None, False), "112": (1, True),
    }  # fmt: skip
    assert [card.id for card in used.people.marked("me", "saved")] == ["124"]
    both = Profile(("milk", "fish"), ("no pork",), ("kiwi",), ("kiwi",), 0.9)
    assert used.people.profile("me") == both
    assert used.cookbook.page("113").recipe.photo == b"a photo" and used.cookbook.card("171").hidden
    for name in ("Omas Torte", "Nut Pot"):  # The taught word reaches old and new recipes alike.
        [card] = used.cookbook.search(name)
        assert "tree nuts" in [found.allergen for found in card.facts.allergens]
    assert used.advisor.recommend().items and used.db.rows("PRAGMA foreign_key_check") == []
    before, fitted = content(used.db), used.models.current()
    assert read(used, old_backup).new_ratings == 0
    assert (content(used.db), used.models.current()) == (before, fitted)


def test_recipes_that_share_an_id_are_both_kept_with_their_ratings(used, tmp_path):
    other = Application(tmp_path / "other.db", fill_empty=False)
    read(other, write_csv(tmp_path / "theirs.csv", [HEADER, [1, "Congee", "rice"]]))
    other.people.rate("me", "1", 5)
    path = copy_of(other)
    assert [[each.name for each in read(used, path).kept_apart] for _ in "12"] == [["Congee"], []]
    assert {c.name: c.rating.stars for c in used.people.rated("me")} == {"Toast": 2, "Congee": 5}


def test_two_machines_that_drifted_apart_keep_each_edit_and_the_later_rating(kitchen):
    def rename(app, recipe, name):
        app.cookbook.save_edit(replace(app.cookbook.page(recipe).recipe, name=name))

    kitchen.people.rate("me", "102", 3)
    laptop = Application(copy_of(kitchen).rename(kitchen.db.path.with_name("laptop.db")))
    for app, recipe, stars in (
        (kitchen, 100, 1),
        (laptop, 100, 5),
        (laptop, 101, 5),
        (kitchen, 101, 1),
    ):
        app.people.rate("me", str(recipe), stars)
    laptop.people.use_rating("me", "102", False)
    for app, recipe, name in (
        (kitchen, "110", "Zed Home"), (laptop, "110", "Zed Away"),
        (kitchen, "111", "Zed One"), (laptop, "112", "Zed Two"),
    ):  # fmt: skip
        rename(app, recipe, name)
    laptop.cookbook.remove("113")
    kitchen.people.mark("me", "120", "saved")
    laptop.people.mark("me", "120", "dismissed")
    report = read(kitchen, copy_of(laptop))
    ratings = {c.id: (c.rating.stars, c.rating.ignored) for c in kitchen.people.rated("me")}
    assert ratings == {"100": (5, False), "101": (1, False), "102": (3, True)}
    found = {card.name: card.id[:4] for card in kitchen.cookbook.search("zed")}
    assert found == {"Zed Home": "110", "Zed Away": "110-", "Zed One": "111", "Zed Two": "112"}
    assert kitchen.cookbook.card("113").hidden and kitchen.cookbook.card("120").mark == "saved"
    assert [each.where.rpartition(" ")[2] for each in report.skipped] == ["marks"]


def test_a_new_table_comes_along_without_code_of_its_own(used, kitchen, monkeypatch):
    def add_tables(db):
        db.executescript("""
            CREATE TABLE feasts (key INTEGER PRIMARY KEY, host REFERENCES people, name TEXT);
            CREATE TABLE courses (feast REFERENCES feasts, recipe REFERENCES recipes, "order");""")

    monkeypatch.setattr("store.database.MIGRATIONS", [*migrations.MIGRATIONS, add_tables])
    for app, recipe, name in ((used, "1", "Brunch"), (kitchen, "150", "Supper")):
        db = Database(app.db.path)
        db.run("INSERT INTO feasts VALUES (1, ?, ?)", [app.people.add("cy"), name])
        db.run("INSERT INTO courses VALUES (1, ?, NULL)", [app.directory.recipe(recipe)])
    path = copy_of(kitchen)
    for _ in range(2):
        read(used, path)
        assert used.db.rows(
            """SELECT feasts.name, people.id, recipes.id
            FROM courses JOIN feasts ON feasts.key = feast
            JOIN people ON people.key = host JOIN recipes ON recipes.key = recipe ORDER BY 1"""
        ) == [("Brunch", "cy", "1"), ("Supper", "cy", "150")]


def test_what_is_entered_just_before_a_restore_is_not_overwritten(used, old_backup, monkeypatch):
    answers = iter([True, False])
    monkeypatch.setattr(backups, "is_unused", lambda _: next(answers))
    before = content(used.db)
    with pytest.raises(BusyError, match="changed meanwhile"):
        read(used, old_backup)
    assert content(used.db) == before


def test_a_bad_backup_is_named_and_changes_nothing(kitchen, whydish, old_backup, tmp_path):
    whole, before = old_backup.read_bytes(), content(kitchen.db)
    for data, cause in (
        (whole[: len(whole) // 2], "damaged"),
        (whole[:60] + (999).to_bytes(4) + whole[64:], "newer whydish"),
        (whole[:68] + b"else" + whole[72:], "not a whydish database"),
    ):
        (path := tmp_path / "bad.db").write_bytes(data)
        complaint = whydish("import", path, status=1).err
        assert cause in complaint and f"whydish: {path} " in complaint
    assert "in use" in whydish("import", kitchen.db.path, status=1).err
    assert "by itself" in whydish("import", old_backup, path, status=2).err
    assert content(kitchen.db) == before
    assert json.loads(whydish("import", old_backup, "--json").out)["recipes"] == 72
