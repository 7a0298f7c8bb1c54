"""What the first release stored opens whole. Never regenerate the files: they stand for users'."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.application import Application
from store import builds
from store.records import Profile


def opened(name, folder):
    path = folder / "whydish.db"
    path.write_bytes(gzip.decompress(Path(__file__).with_name(name).read_bytes()))
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    return Application(path)


@pytest.fixture
def app(tmp_path):
    return opened("schema-1.db.gz", tmp_path)


def test_models_pinned_for_studies_score_as_they_did(tmp_path):
    """These are never fitted again on an upgrade, so a model's attributes are a stored format."""
    app = opened("pinned-1.db.gz", tmp_path)
    pinned, guest = app.preference("pinned"), app.directory.person("me")
    stars = {app.directory.recipe(id_): given for id_, given in pinned["stars"].items()}
    assert len(pinned["models"]) == 25
    for name, (key, scores) in pinned["models"].items():
        advice = app.lists.query(guest, build=builds.get(app.db, key), stars=stars).advise()
        assert [each.score for each in advice] == pytest.approx(scores, abs=1e-3), name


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


def test_descriptions_and_tags_are_read_for_allergens(tmp_path):
    path = tmp_path / "whydish.db"
    path.write_bytes(gzip.decompress(Path(__file__).with_name("schema-1.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as db, db:
        told = """description = 'Contains lupin.', tags = '["celery"]'"""
        db.execute(f"UPDATE recipes SET {told} WHERE id = '113'")
    found = Application(path).cookbook.card("113").facts.allergens
    assert {("lupin", "contains"), ("celery", "may contain")} <= {
        (f.allergen, f.certainty) for f in found
    }


def test_it_recommends_with_the_last_builds_settings(app):
    rows = list(app.exports.explanations("me"))
    assert {(row["model"], row["seed"], row["rank"]) for row in rows} == {("hybrid", 5, 1)}


def test_a_studys_answers(app, tmp_path, whydish):
    [(source,)] = app.db.rows("SELECT source FROM studies")
    (tmp_path / "study.toml").write_text(source, encoding="utf-8")
    whydish("study", "export", tmp_path / "study.toml", "-o", tmp_path / "out", "--simulated")
    responses = (tmp_path / "out" / "responses.csv").read_text(encoding="utf-8")
    assert len(responses.splitlines()) == 1 + 75
