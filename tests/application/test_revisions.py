"""Recipes without ids, edited in their files and imported again."""

import json
import shutil

import pytest
from msgspec.structs import replace

from engine.application import Application
from store.readers.options import ReadOptions
from tests.kitchen import write_csv

BREAD = {
    "name": "Banana Bread",
    "recipeIngredient": ["3 bananas", "200 g flour", "2 eggs", "100 g sugar"],
    "recipeInstructions": ["Mash the bananas.", "Stir in the rest.", "Bake for 50 minutes."],
}
NUTTY = BREAD | {"recipeIngredient": [*BREAD["recipeIngredient"], "50 g walnuts"]}
OTHER_BREAD = BREAD | {
    "recipeIngredient": ["2 bananas", "300 g flour", "1 cup oat milk", "3 tbsp honey"],
    "recipeInstructions": ["Blend it all.", "Steam for an hour."],
}
SOUP = {"name": "Soup", "recipeIngredient": ["2 leeks"]}
RICE = {"name": "Rice", "recipeIngredient": ["200 g rice"]}


@pytest.fixture
def app(tmp_path):
    return Application(tmp_path / "own.db", fill_empty=False)


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / "recipes" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return save


def read(app, *paths):
    return app.cookbook.import_files(paths, ReadOptions())


def stored(app):
    return [list(row["ingredients"]) for row in app.exports.recipes()]


def lines(*recipes):
    return [recipe["recipeIngredient"] for recipe in recipes]


@pytest.mark.parametrize(
    "edit",
    [
        NUTTY,
        {"recipeIngredient": ["6 bananas", "400 g flour", "1 egg", "½ g sugar"]},
        {"recipeInstructions": ["Mix.", "Bake."]},
        {"name": "Gran's Loaf"},
        {"url": "https://example.org/bread"},
    ],
)
def test_an_edit_updates_the_recipe_and_keeps_its_id_and_ratings(app, save, edit):
    read(app, save("bread.json", BREAD).parent)
    app.people.rate("me", id_ := app.cookbook.card("Banana Bread").id, 5)
    folder, edited = save("bread.json", BREAD | edit).parent, BREAD | edit
    for _ in range(2):
        report = read(app, folder)
        assert (report.recipes, report.new_recipes, stored(app)) == (1, 0, lines(edited))
    page = app.cookbook.page(id_)
    assert (page.recipe.name, page.card.rating.stars) == (edited["name"], 5)
    assert list(page.recipe.steps) == edited["recipeInstructions"]


def test_an_edit_reaches_the_allergens_and_can_be_taken_back(app, save):
    for version, has_nuts in ((BREAD, False), (NUTTY, True), (BREAD, False)):
        read(app, save("bread.json", version))
        [row] = app.exports.recipes()
        assert ("tree nuts" in row["allergens"]) == has_nuts


def test_cooklang_and_tables_are_updated_too(app, save, tmp_path):
    for grams in (100, 150):
        cook = save("Rice.cook", f"Boil @rice{{{grams}%g}}.")
        rows = [["name", "ingredients"], ["Mash", f"{grams} g potatoes"], ["Mash", "1 swede"]]
        read(app, cook, write_csv(tmp_path / "mine.csv", rows))
    assert stored(app) == [["150 g rice"], ["150 g potatoes"], ["1 swede"]]


@pytest.mark.parametrize(
    ("name", "second"),
    [
        ("friends.json", NUTTY),
        ("friend/bread.json", NUTTY),
        ("bread.json", OTHER_BREAD),
        ("bread.json", NUTTY | {"name": "Walnut Bread"}),
        ("bread.json", [NUTTY, BREAD]),
    ],
)
def test_another_recipe_never_takes_the_place_of_one(app, save, name, second):
    read(app, save("bread.json", BREAD))
    read(app, save(name, second))
    assert stored(app) == lines(BREAD, second[0] if isinstance(second, list) else second)


@pytest.mark.parametrize("name", ["friends.json", "friend/bread.json"])
def test_a_recipe_whose_file_was_deleted_is_not_overwritten_by_a_similar_one(app, save, name):
    read(app, path := save("bread.json", BREAD))
    path.unlink()
    read(app, save(name, NUTTY))
    assert stored(app) == lines(BREAD, NUTTY)


def test_an_edited_copy_leaves_the_original_alone(app, save):
    read(app, save("bread.json", BREAD), save("variant.json", BREAD))
    read(app, save("variant.json", NUTTY))
    assert stored(app) == lines(BREAD, NUTTY)


def test_the_same_ingredients_without_steps_may_be_another_dish(app, save):
    for name in ("Boiled eggs", "Fried eggs"):
        read(app, save("eggs.json", {"name": name, "recipeIngredient": ["2 eggs"]}))
    assert [row["name"] for row in app.exports.recipes()] == ["Boiled eggs", "Fried eggs"]


def test_edits_in_whydish_and_in_the_file_are_both_kept(app, save):
    read(app, save("bread.json", BREAD))
    app.cookbook.save_edit(replace(app.cookbook.page("Banana Bread").recipe, minutes=5))
    read(app, save("bread.json", NUTTY))
    assert stored(app) == lines(BREAD, NUTTY)


def test_namesakes_that_are_both_edited_each_keep_their_place(app, save):
    read(app, save("a.json", BREAD), save("b.json", NUTTY))
    salted = [r | {"recipeIngredient": [*r["recipeIngredient"], "salt"]} for r in (BREAD, NUTTY)]
    read(app, save("b.json", salted[1]), save("a.json", salted[0]))
    assert stored(app) == lines(*salted)


def test_a_copy_of_the_old_text_does_not_undo_an_edit(app, save):
    read(app, save("bread.json", BREAD))
    read(app, save("bread.json", NUTTY))
    for _ in range(2):
        read(app, save("old.json", BREAD))
        assert stored(app) == lines(NUTTY, BREAD)


def test_an_edit_is_found_in_a_folder_that_moved(app, save, tmp_path):
    read(app, save("bread/recipe.json", BREAD), save("soup/recipe.json", SOUP))
    read(app, shutil.move(save("bread/recipe.json", NUTTY).parents[1], tmp_path / "moved"))
    assert stored(app) == lines(NUTTY, SOUP)


def test_an_edit_is_found_in_the_next_export_with_its_rating(app, save):
    read(app, save("may.json", [r | {"slug": "x", "orgURL": ""} for r in (BREAD, SOUP, RICE)]))
    later = [r | {"slug": "x", "orgURL": ""} for r in (NUTTY | {"rating": 4}, SOUP, RICE)]
    read(app, save("june.json", later))
    assert stored(app) == lines(NUTTY, SOUP, RICE)
    assert app.cookbook.card("Banana Bread").rating.stars == 4


def test_an_export_of_an_edited_recipe_comes_back_as_the_same_one(app, save):
    read(app, save("bread.json", BREAD))
    read(app, edited := save("bread.json", NUTTY))
    read(app, save("export.json", list(app.exports.recipes())))
    read(app, edited)
    assert stored(app) == lines(NUTTY)
