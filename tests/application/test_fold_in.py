"""A few changed recipes are folded into the model, and a build is still the reference."""

import numpy as np
import pytest
from msgspec.structs import replace

from engine.application import Application
from engine.application.models import build_settings
from engine.precompute.model import Model
from engine.recommenders.base import checked_scores
from store import builds, ratings
from store.readers.options import ReadOptions
from store.records import Filters, Profile

CURRY = "Peanut chicken curry\nServes 2\n300 g chicken\n30 g peanuts\ncumin\nginger\nSimmer it."
CAKE = "Plum cake\nServes 8\n200 g sugar\n3 eggs\n4 plums\nBake it."
CURRIES, CAKES = ["124", "125", "126"], ["112", "113", "114"]


def add(app, text):
    return app.additions.save(app.additions.preview(text))


def rate(app, user, ids, stars=5):
    for id_ in ids:
        app.people.rate(user, id_, stars)


def whole_list(app, user, filters=Filters()):  # noqa: B008
    query = app.lists.query(app.directory.person(user), filters)
    return query.model.recipe_keys[query.ranking().top(100)].tolist()


def taste_for(app, user, card):
    query = app.lists.query(app.directory.person(user))
    scores = query.ranking().taste_scores
    return (scores[query.model.rows([card.key])].item() - scores.mean()) / scores.std()


@pytest.fixture
def no_fit(monkeypatch):
    return lambda: monkeypatch.setattr(Model, "fit", lambda *_: pytest.fail("It was fitted."))


@pytest.mark.parametrize("model", ["hybrid", "user-knn", "ingredients-jaccard"])
def test_a_new_recipe_is_usable_at_once_with_any_kind_of_model(kitchen, no_fit, model):
    kitchen.models.switch(model)
    no_fit()
    rate(kitchen, "ann", CURRIES)
    rate(kitchen, "bob", CAKES)
    curry = add(kitchen, CURRY)
    assert taste_for(kitchen, "ann", curry) > taste_for(kitchen, "bob", curry) + 0.5

    rate(kitchen, "cy", [curry.id])
    person = kitchen.directory.person("cy")
    [first, *_] = advice = kitchen.lists.of(person)
    assert "curry" in kitchen.directory.cards([first.recipe], person)[0].name.lower()
    assert curry.key not in [each.recipe for each in advice]

    # The quick paths for reasons agree with scoring again.
    query = kitchen.lists.query(person, stars={curry.key: 5, first.recipe: 2})
    ranking, size = query.ranking(), len(query.model.features)
    rows = query.taste.rows(np.array([query.taste.stars, [2, 0]], np.float32), size)
    scores = checked_scores(query.model.recommender, rows, np.arange(size))
    assert ranking.taste_scores == pytest.approx(scores[0], abs=1e-5)
    assert ranking.probe.without(np.array([[False, True]]))[0] == pytest.approx(scores[1], abs=1e-5)


def test_allergens_follow_an_addition_and_an_edit(kitchen, no_fit):
    no_fit()
    kitchen.people.save_profile("ann", Profile(allergens=("peanuts",)))
    [first, *_] = kitchen.lists.of(kitchen.directory.person("ann"))
    curry = add(kitchen, CURRY)
    assert curry.key in whole_list(kitchen, "me")
    assert curry.key not in whole_list(kitchen, "ann")

    card = kitchen.directory.cards([first.recipe], kitchen.directory.person("ann"))[0]
    recipe = kitchen.cookbook.page(card.id).recipe
    kitchen.cookbook.save_edit(replace(recipe, ingredients=(*recipe.ingredients, "peanuts")))
    for app in (kitchen, Application(kitchen.db.path)):
        assert card.key not in [each.recipe for each in app.lists.of(app.directory.person("ann"))]


def test_all_but_appeal_is_what_a_fit_gives(kitchen):
    recipe = kitchen.cookbook.page("101").recipe
    kitchen.cookbook.save_edit(replace(recipe, name="Fig cake", ingredients=("figs", "sugar")))
    kitchen.models.current()
    add(kitchen, CAKE)
    add(kitchen, CURRY.replace("Peanut c", "C"))
    folded = kitchen.models.load(kitchen.models.current())
    fitted = kitchen.models.load(kitchen.models.fit(build_settings(), "current")[0])

    def foods(index):
        return [[*map(index.name, row)] for row in np.split(index.foods, index.starts[1:-1])]

    assert type(folded.recommender) is not type(fitted.recommender)
    assert foods(folded.foods) == foods(fitted.foods)
    assert (folded.crowd.starts == fitted.crowd.starts).all()
    for name in ("health", "wholesome", "balance", "popularity_prior"):
        assert (getattr(folded.features, name) == getattr(fitted.features, name)).all()
    ours, theirs = folded.features.dish, fitted.features.dish
    assert ((ours == ours[:, None]) == (theirs == theirs[:, None])).all()


def test_a_removed_recipe_leaves_lists_reasons_and_rules(kitchen, no_fit):
    no_fit()
    rate(kitchen, "ann", CURRIES[:1])
    before = whole_list(kitchen, "ann")
    assert any(CURRIES[0] == rule["consequent"] for rule in kitchen.exports.rules())
    removed = kitchen.cookbook.remove(CURRIES[0])
    assert removed.key not in whole_list(kitchen, "me")
    assert not len(kitchen.lists.query(kitchen.directory.person("ann")).taste.rated)
    assert not any(CURRIES[0] == rule["consequent"] for rule in kitchen.exports.rules())
    kitchen.cookbook.restore(CURRIES[0])
    assert whole_list(kitchen, "ann") == before


def test_a_list_from_before_a_change_is_not_stored_after_it(kitchen):
    rate(kitchen, "ann", CURRIES)
    person, old = kitchen.directory.person("ann"), kitchen.models.current()
    add(kitchen, CAKE)
    new = kitchen.models.current()
    builds.save_lists(kitchen.db, old, [builds.PersonList(person.key, person.revision, [])])
    assert (new.key, builds.list_of(kitchen.db, new.key, person.key)) == (old.key, None)


def test_many_recipes_or_other_ratings_are_fitted(kitchen, tmp_path):
    first = kitchen.models.current().key
    for number in range(4):
        add(kitchen, CAKE.replace("Plum", f"Plum {number}"))
    assert (second := kitchen.models.current().key) != first
    count = ratings.count(kitchen.db)
    (path := tmp_path / "more.csv").write_text("user,recipe,rating\nzed,100,5\n")
    kitchen.cookbook.import_files([path], ReadOptions())
    add(kitchen, CURRY)
    assert ratings.count(kitchen.db) == count + 1
    assert kitchen.models.current().key != second


def test_a_build_is_the_same_with_or_without_a_fold_before(kitchen, tmp_path):
    kitchen.db.back_up(tmp_path / "other.db")
    other = Application(tmp_path / "other.db")
    for text in (CURRY, CAKE):
        add(kitchen, text)
        kitchen.models.current()
        add(other, text)
    for app in (kitchen, other):
        app.build()
    assert list(kitchen.exports.recommendations()) == list(other.exports.recommendations())
