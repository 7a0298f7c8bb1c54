"""What the first release stored opens whole. Never regenerate the file: it stands for users'."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.application import Application
from store.records import Profile

STORED = Path(__file__).with_name("schema-1.db.gz")


@pytest.fixture
def app(tmp_path):
    path = tmp_path / "whydish.db"
    path.write_bytes(gzip.decompress(STORED.read_bytes()))
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    return Application(path)


def test_ratings_marks_and_profiles(app):
    ratings = {c.id: (c.rating.stars, c.rating.ignored) for c in app.people.rated("me")}
    assert ratings == {"100": (5, False), "101": (None, False), "112": (1, True)}
    assert len(list(app.exports.ratings())) == 2086
    assert [card.id for card in app.people.marked("me", "saved")] == ["124"]
    assert [card.id for card in app.people.marked("me", "dismissed")] == ["125"]
    assert app.people.profile("me") == Profile(("fish",), ("no pork",), ("kiwi",), ("kiwi",), 0.2)
    assert app.preference("theme") == "whydish-light"


def test_recipes_edits_photos_and_taught_words(app):
    assert app.cookbook.size() == 71 and app.cookbook.card("171").hidden
    page = app.cookbook.page("113")
    assert (page.recipe.name, page.recipe.photo) == ("Omas Torte", b"a photo")
    assert page.recipe.ingredients == ("200 g Zwirbelnüsse",)
    assert "tree nuts" in [found.allergen for found in page.card.facts.allergens]


def test_it_recommends_with_the_last_builds_settings(app):
    rows = list(app.exports.explanations("me"))
    assert {(row["model"], row["seed"], row["rank"]) for row in rows} == {("hybrid", 5, 1)}


def test_a_studys_answers(app, tmp_path, whydish):
    [(source,)] = app.db.rows("SELECT source FROM studies")
    (tmp_path / "study.toml").write_text(source, encoding="utf-8")
    whydish("study", "export", tmp_path / "study.toml", "-o", tmp_path / "out", "--simulated")
    responses = (tmp_path / "out" / "responses.csv").read_text(encoding="utf-8")
    assert len(responses.splitlines()) == 1 + 75
