import json
from datetime import date, timedelta

import pytest

from engine.application import Application
from engine.application.session import Session
from store.errors import UsageError
from store.records import Profile


def ago(days):
    return date.today() - timedelta(days)


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    app = Application(tmp_path_factory.mktemp("history") / "starter.db")
    app.models.current()
    return app


@pytest.fixture
def app(starter, tmp_path):
    starter.db.back_up(tmp_path / "whydish.db")
    app = Application(tmp_path / "whydish.db")
    yield app
    app.db.close()


def history(whydish, *options):
    return json.loads(whydish("history", "--json", *options).out)


def test_only_cooking_writes_history_and_each_eater_has_it(app, whydish):
    whydish("rate", "lasagne", 5)
    whydish("rate", "moussaka", "cooked")
    assert history(whydish) == []
    whydish("cooked", "minestrone", "--date", ago(1))
    printed = whydish("cooked", "hummus", "--date", ago(9), "--user", "me", "--user", "Sam")
    assert 'Added "Sam"' in printed.err and "you and Sam had Hummus" in printed.out
    assert [(row["date"], row["name"]) for row in history(whydish)] == [
        (str(ago(1)), "Minestrone"),
        (str(ago(9)), "Hummus"),
    ]
    assert [row["eaters"] for row in history(whydish, "--user", "sam")] == [["me", "Sam"]]
    assert app.cookbook.card("minestrone").rating is None


def test_a_meal_is_recorded_once_and_can_be_undone_or_forgotten(app):
    session = Session(app)
    assert session.cooked("hummus").changed and not session.cooked("hummus").changed
    assert session.cooked("hummus", eaten=False).changed and not app.history.meals()
    assert "is back in the history" in session.undo().text and len(app.history.meals()) == 1
    assert "is out of the history" in session.undo().text and not app.history.meals()
    with pytest.raises(UsageError):
        session.cooked("hummus", ago(-1))


def test_erasing_a_person_leaves_the_others_meals_and_table(app):
    session = Session(app, ("me", "Sam"), may_add=True)
    session.cooked("hummus")
    session.remember_table()
    app.people.erase("Sam")
    assert [meal.eaters for meal in app.history.meals()] == [["me"]]
    assert Session(app).usual_table() == ("me",)


def test_a_list_has_no_meal_and_twins_of_a_recent_one_wait(app):
    everything = [item.card for item in app.advisor.recommend(count=1000).items]
    dishes = [card.facts.dish for card in everything]
    eaten = next(c for c in everything if c.facts.dish and dishes.count(c.facts.dish) > 1)
    twin = next(c for c in everything if c.facts.dish == eaten.facts.dish and c != eaten)
    session = Session(app)
    session.cooked(eaten.id, ago(60))
    listed = {item.card.id for item in session.recommend(1000).items}
    assert eaten.id not in listed and twin.id in listed
    assert "because you had it" in app.questions.why_not(eaten.id).text
    session.cooked(eaten.id, ago(1))
    assert twin.id not in {item.card.id for item in session.recommend(1000).items}
    assert f"because you had {eaten.name} lately" in app.questions.why_not(twin.id).text


def test_favourites_come_back_after_a_while_if_everyone_can_eat_them(app):
    session = Session(app)
    for name in ("lasagne", "hummus", "minestrone", "moussaka"):
        session.rate(name, 5)
    session.cooked("lasagne", ago(100))
    session.cooked("minestrone", ago(3))
    due = {each.card.name: each.text for each in app.history.favourites()}
    assert set(due) == {"Lasagne", "Hummus", "Moussaka"}
    assert due["Lasagne"] == f"5 stars, and not since {ago(100):%B}"
    app.people.save_profile("Sam", Profile(allergens=("sesame",)))
    app.people.rate("Sam", "moussaka", 1)
    [together] = app.history.favourites(("me", "Sam"))
    assert together.text.startswith("5 stars from you, and not since")
