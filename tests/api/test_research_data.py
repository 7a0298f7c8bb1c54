"""Data as research sets have it: events without stars, items without ingredients, and scores."""

import re

import numpy as np
import pandas as pd
import pytest

import whydish
from tests import kitchen as raw


@pytest.fixture
def app():
    with whydish.open() as opened:
        yield opened


def events():
    liked = [pair for pair, stars in raw.ratings().items() if stars >= 4]
    return pd.DataFrame(liked, columns=["user", "item"])


def recipes():
    rows = [(id_, name, lines) for id_, name, _, lines in raw.recipes()]
    return pd.DataFrame(rows, columns=["id", "name", "ingredients"])


def test_events_are_likes_in_every_style_and_no_sentence_gives_them_stars(app):
    app.load(recipes=recipes(), ratings=events())
    assert app.export("ratings").stars.isna().all()
    rows = app.export("explanations")
    assert rows.groupby("style").explained.mean().min() > 0.3
    user, first = rows.user[0], rows.recipe[0]
    said = [*rows.text, *app.recommend(user=user).reason, app.why_not(first, user=user).text]
    said += list(app.explain(first, user=[user, rows.user.iloc[-1]]).text)
    assert [text for text in said if re.search(r"\b(stars?|cooked)\b", text)] == []
    assert "you picked" in " ".join(said)
    assert not rows.evidence.astype(str).str.contains(r"'stars': \d").any()
    assert app.evaluate.faithfulness(["best"], people=5).necessity.max() > 0.5


def test_counts_are_events_when_asked_and_a_zero_is_none(app):
    counted = events().assign(rating=np.arange(len(events())) % 40)
    report = app.load(recipes=recipes(), ratings=counted, implicit=True)
    assert report.ratings == (counted.rating > 0).sum() and "did not happen" in str(report.skipped)
    assert app.export("ratings").stars.isna().all()


def test_items_with_only_a_name_are_ranked_by_their_published_scores(app, tmp_path):
    items = recipes()[["id", "name"]].assign(fsa_score=np.arange(72) % 9 + 4, who=3)
    assert app.load(recipes=items, ratings=events()).recipes == 72
    assert app.show(items.id[1]).scores.items() >= {"fsa": 5, "who": 3, "grade": None}.items()
    app.build(health=1)
    user = events().user[0]
    assert app.show(app.recommend(user=user).recipe[0]).scores["fsa"] == 4
    with whydish.open() as other:
        other.load(recipes=app.export("recipes"))
        assert other.show(items.id[1]).scores["fsa"] == 5
    app.profile(user=user, allergens=["peanuts"])
    assert app.recommend(user=user).empty


def test_a_published_score_replaces_ours_and_one_off_its_scale_is_refused(app):
    report = app.load(recipes=recipes()[:2].assign(FSA=[11, 13]))
    assert app.show(recipes().id[0]).scores["fsa"] == 11 and "4 to 12" in str(report.skipped)


def test_a_table_that_may_hide_its_ingredients_is_not_taken_for_bare_items(app, tmp_path):
    with pytest.raises(whydish.DataError, match='"stuff" holds them'):
        app.load(recipes=pd.DataFrame({"id": [1], "name": ["Satay"], "stuff": ["peanuts"]}))
    (tmp_path / "authors.csv").write_text("id,name\n1,Ann\n", encoding="utf-8")
    (tmp_path / "items.csv").write_text("item_id,item_name\n0,Satay\n", encoding="utf-8")
    assert app.load(tmp_path).recipes == 1 and app.show(0)["name"] == "Satay"


def test_the_number_zero_is_an_id(app):
    ratings = pd.DataFrame({"user": [0], "recipe": [0], "rating": [5]})
    app.load(recipes=recipes()[:2].assign(id=[0, 1]), ratings=ratings)
    assert app.export("ratings")[["user", "recipe"]].to_numpy().tolist() == [["0", "0"]]


def test_items_may_have_genres_and_figures_beside_their_names(app):
    films = {"movieId": [0, 1], "title": ["Heat", "Up"], "genres": ["Crime|Drama", None]}
    ratings = pd.DataFrame({"userId": 0, "movieId": [0, 1], "rating": [4.5, 3], "timestamp": 1e9})
    report = app.load(recipes=pd.DataFrame(films).assign(year=1995, grade="B"), ratings=ratings)
    assert (report.recipes, report.ratings, report.skipped) == (2, 2, [])
    assert app.export("recipes").set_index("id").tags["0"] == ["Crime", "Drama"]


def test_a_column_of_names_is_enough(app):
    items = pd.DataFrame({"item": events().item.unique()})
    assert app.load(recipes=items, ratings=events()).ratings == len(events())


def test_events_with_other_columns_are_taken_only_when_asked(app):
    log = events().assign(session="a", clicked=np.arange(len(events())) % 2)
    with pytest.raises(whydish.DataError, match=r'^ratings: .*"session".*--implicit'):
        app.load(recipes=recipes(), ratings=log)
    assert app.load(recipes=recipes(), ratings=log, implicit=True).ratings == log.clicked.sum()


def test_a_message_names_the_frames_own_row(app):
    ratings = events()[:3].assign(rating=[5, 5, "good"], review="Two\nlines")
    report = app.load(recipes=recipes().assign(name=[*recipes().name[:-1], None]), ratings=ratings)
    assert [each["where"] for each in report.skipped] == ["recipes.iloc[71]", "ratings.iloc[2]"]
    with pytest.raises(whydish.DataError, match=r"^test\.iloc\[0\]: .* no recipe"):
        app.evaluate.accuracy(test=ratings.assign(item="none"))


def test_a_row_may_hold_a_whole_list(app):
    app.load(recipes=recipes(), ratings=events())
    test = events()[::5]
    lists = test.groupby("user").item.agg(list).rename("items").reset_index()
    assert app.evaluate.accuracy(["popular"], test=test, lists=lists).ndcg_at_10[1] == 1


def test_a_librarys_model_is_sent_to_its_adapter(app):
    with pytest.raises(whydish.UsageError, match=r"instance of object.*CornacAdapter"):
        app.build(object())
