"""A family of three on the starter cookbook, and a way to add recipes to it."""

from datetime import date, timedelta

import pytest

from engine.application import Application
from engine.application.session import ProfileEdit, Session
from engine.conversation.planning.wishes import read_wishes
from engine.importing.imports import Import
from engine.progress import silent
from store.records import ME, Recipe

FAMILY = (ME, "Priya", "Leo")


@pytest.fixture(scope="session")
def family_template(tmp_path_factory):
    app = Application(tmp_path_factory.mktemp("family") / "family.db")
    Session(app, "Priya", may_add=True).edit_profile(ProfileEdit(diets=["vegetarian"]))
    Session(app, "Leo", may_add=True).edit_profile(ProfileEdit(allergies=["peanuts", "sesame"]))
    for recipe in ("chicken-tikka-masala", "chana-masala", "thai-green-curry"):
        Session(app).rate(recipe, 5)
    app.models.current()
    return app


@pytest.fixture
def app(family_template, tmp_path):
    family_template.db.back_up(tmp_path / "whydish.db")
    opened = Application(tmp_path / "whydish.db")
    yield opened
    opened.close()


@pytest.fixture
def family(app):
    return Session(app, FAMILY)


@pytest.fixture
def alone(app):
    return Session(app)


@pytest.fixture
def week():
    """The seven days from a Monday that is still to come."""
    monday = date.today() + timedelta(7 - date.today().weekday())
    return [monday + timedelta(n) for n in range(7)]


@pytest.fixture
def plan(week):
    def make(session, *wishes, days=7, start=None):
        reading = read_wishes(session, wishes)
        assert not reading.unheeded
        session.plan.new(start or week[0], days, reading)
        return session.plan.show(start or week[0], days).meals

    return make


@pytest.fixture
def add_recipes():
    def add(app, servings=4, **ingredients):
        recipes = [
            Recipe(
                "test",
                name,
                name.title(),
                tuple(lines),
                ("Cook it.",),
                servings,
                30,
                tags=("main",),
            )
            for name, lines in ingredients.items()
        ]
        Import(app.db, app.foods, silent, ME).run(recipes)

    return add
