import pytest
from msgspec.structs import replace

from engine.application import Application
from engine.application.models import build_settings
from engine.starter.cookbook import starter_recipes
from store.readers.options import ReadOptions
from store.records import Profile


@pytest.fixture
def app(tmp_path):
    app = Application(tmp_path / "whydish.db")
    for card in app.cookbook.search("soup", limit=6):
        app.people.rate("me", card.id, 5)
    return app


def explanations(app):
    items = app.advisor.recommend().items
    return [each for item in items for each in app.advisor.why(item.card.id).explanations]


def test_every_style_shows_at_once_and_owns_up_to_simulated_raters(app):
    found = [each for each in explanations(app) if each.explained]
    assert len({each.style for each in found}) == 6
    assert all("simulated" in each.text for each in found if each.style != "content")
    assert "model-written" in app.cookbook.page(found[0].recipe).notice


def test_a_first_visit_offers_a_dozen_dishes_within_any_diet(app):
    for profile in (Profile(), Profile(diets=("vegan", "gluten-free"))):
        cards = app.cookbook.first_dishes(profile)
        assert len({card.id for card in cards}) == 12
        assert not any(card.conflicts for card in cards)


def test_simulated_raters_stop_counting_once_there_are_fifty_real_ones(app, kitchen_files):
    app.cookbook.import_files([kitchen_files], ReadOptions())
    assert not app.uses_simulated_raters()
    assert not any("simulated" in each.text for each in explanations(app))
    assert len(app.dataset().recipe_ids) == 72
    assert [card.crowd_count for card in app.people.rated("me")] == [0] * 6
    assert {row["user_source"] for row in app.exports.ratings()} == {"foodcom", "local"}


def test_the_fiftieth_rater_may_arrive_by_rating(app):
    recipe = app.people.rated("me")[0].id
    for number in range(49):
        assert app.uses_simulated_raters()
        app.people.rate(f"cook {number}", recipe, 4)
    assert not app.models.current().simulated


def test_switched_off_it_suggests_nothing_and_keeps_ratings(app):
    app.cookbook.switch_starter(False)
    again = Application(app.db.path)
    assert (again.cookbook.search(), again.advisor.recommend().items) == ([], [])
    assert len(again.people.rated("me")) == 6
    again.cookbook.switch_starter(True)
    assert len(again.advisor.recommend().items) == 10


def test_an_older_database_gets_mended_recipes_and_keeps_what_the_cook_did(tmp_path, monkeypatch):
    mended = {recipe.source_id: recipe for recipe in starter_recipes()[:40]}
    bare = [replace(recipe, ingredients=recipe.ingredients[:-1]) for recipe in mended.values()]
    with monkeypatch.context() as earlier:
        earlier.setattr("engine.starter.cookbook.starter_recipes", lambda: bare)
        earlier.setattr("engine.application.cookbook.fingerprint", lambda _: 1)
        app = Application(tmp_path / "old.db")
    app.people.rate("me", "brownies", 5)
    app.cookbook.save_edit(replace(app.cookbook.page("meatloaf").recipe, steps=("My way.",)))
    app.cookbook.remove("pot-roast")
    app.db.back_up(tmp_path / "study.db")

    app = Application(tmp_path / "old.db")
    page = app.cookbook.page("brownies")
    assert page.recipe == mended["brownies"] and page.card.rating.stars == 5
    assert "salt" in page.card.facts.foods
    assert app.cookbook.page("meatloaf").recipe.steps == ("My way.",)
    assert app.cookbook.card("pot-roast").hidden and app.cookbook.size() == 39

    with monkeypatch.context() as earlier:
        earlier.setattr("engine.application.cookbook.fingerprint", lambda _: 1)
        Application(tmp_path / "study.db").models.pin(build_settings("popular"))
    assert Application(tmp_path / "study.db").cookbook.page("brownies").recipe != page.recipe
