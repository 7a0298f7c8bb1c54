import base64
import gzip
import json

import pytest

from store.records import LinkedRecipe, Nutrition


@pytest.mark.parametrize(
    ("name", "ingredients", "photos", "ratings"),
    [
        ("mealie.zip", [12, 12, 9], 3, 0),
        ("nextcloud.zip", [7, 6, 18], 2, 0),
        ("paprika.zip", [12, 9, 9, 17, 13], 5, 0),
        ("tandoor.zip", [12], 1, 0),
        ("html", [15, 14, 5], 0, 0),
        ("json", [11, 12, 12, 10, 15], 0, 0),
        ("cooklang", [17, 8, 12, 3, 9, 9, 9, 12, 8, 8, 10, 5], 0, 0),
    ],
)
def test_real_exports_import_whole(read, shared_data, name, ingredients, photos, ratings):
    found = read(shared_data / "formats" / name)
    assert [len(recipe.ingredients) for recipe in found.recipes] == ingredients
    assert sum(recipe.photo is not None for recipe in found.recipes) == photos
    assert (len(found.ratings), found.skipped) == (ratings, [])


def test_allrecipes_research_files(read, shared_data):
    found = read(shared_data / "formats/allrecipes")
    pork = found.recipes[0]
    assert (len(found.recipes), found.skipped) == (30, [])
    assert (pork.source, pork.source_id, pork.minutes) == ("allrecipes", "240488", 165)
    assert pork.steps[0].startswith("Preheat")
    assert pork.nutrition == Nutrition(371.72, 11.68, 3.65, 19.84, 2606.76, 36.4, 32.08, 10.22)
    first = found.ratings[0]
    assert (first.recipe_source, first.recipe, first.date) == ("allrecipes", "8778", "2016-11-02")


def test_paprika_keeps_the_owners_ratings(read, write, zipped, photo):
    def packed(uid, rating):
        recipe = {
            "uid": uid,
            "name": "Soup",
            "ingredients": "2 leeks, sliced\n\nsalt",
            "directions": "1. Fry.\n\n2. Boil.",
            "prep_time": "10 mins",
            "cook_time": "1 hr",
            "nutritional_info": "Calories: 250\nTotal Fat: 7,5 g",
            "photo_data": base64.b64encode(photo).decode(),
            "rating": rating,
        }
        return gzip.compress(json.dumps(recipe).encode())

    members = {"a.paprikarecipe": packed("A", 4), "b.paprikarecipe": packed("B", 0)}
    found = read(write("All.paprikarecipes", zipped(members)))
    soup, other = found.recipes
    assert soup.source_id != other.source_id
    assert (soup.ingredients, soup.steps) == (("2 leeks, sliced", "salt"), ("Fry.", "Boil."))
    assert (soup.minutes, soup.nutrition, soup.photo) == (70, Nutrition(250, 7.5), photo)
    assert [(r.person, r.recipe_source, r.recipe, r.stars) for r in found.ratings] == [
        (None, "paprika", soup.source_id, 4)
    ]
    assert read(write("one.paprikarecipe", packed("A", 4))).recipes == [soup]


def test_mealie_with_parsed_ingredients(read, write, zipped, photo):
    recipe = {
        "id": "0e9f2cb6-c7f3-4e65-a9d8-7db107244454",
        "slug": "cake",
        "name": "Cake",
        "rating": 4.5,
        "recipeServings": 8,
        "recipeYield": "cake",
        "tags": [{"name": "Baking"}],
        "recipeIngredient": [
            {"title": "Base", "quantity": 1.5, "unit": {"name": "cup"}, "food": {"name": "flour"}},
            {"quantity": 0.333, "unit": {"name": "cup"}, "food": {"name": "nuts"}, "note": "raw"},
            {"quantity": 1, "note": "2 eggs"},
            {"quantity": 0, "originalText": "salt"},
        ],
        "recipeInstructions": [{"title": "Base", "text": "Mix."}],
    }
    found = read(write("cake.zip", zipped({"cake.json": recipe, "original.webp": photo})))
    (cake,) = found.recipes
    assert cake.ingredients == ("Base:", "1 1/2 cup flour", "1/3 cup nuts, raw", "2 eggs", "salt")
    assert (cake.steps, cake.servings, cake.tags) == (("Base: Mix.",), 8, ("Baking",))
    assert (cake.photo, [rating.stars for rating in found.ratings]) == (photo, [4.5])


@pytest.mark.parametrize(("users", "person"), [(["ann"], None), (["ann", "bo"], "ann")])
def test_mealies_whole_backup(read, write, zipped, photo, users, person):
    folder = "0e9f2cb6-c7f3-4e65-a9d8-7db107244454"
    of_cake = {"recipe_id": folder.replace("-", "")}
    tables = {
        "recipes": [{"id": of_cake["recipe_id"], "name": "Cake", "slug": "cake", "rating": 3}],
        "recipes_ingredients": [
            of_cake | {"position": 10, "quantity": 1, "note": "2 eggs"},
            of_cake | {"position": 9, "quantity": 50, "unit_id": "u", "food_id": "f"},
        ],
        "ingredient_foods": [{"id": "f", "name": "walnuts"}],
        "ingredient_units": [{"id": "u", "name": "g"}],
        "recipe_instructions": [of_cake | {"position": 0, "text": "Bake."}],
        "recipe_nutrition": [of_cake | {"calories": "300"}],
        "tags": [{"id": "t", "name": "Baking"}],
        "recipes_to_tags": [of_cake | {"tag_id": "t"}],
        "users": [{"id": number, "username": name} for number, name in enumerate(users)],
        "users_to_recipes": [of_cake | {"user_id": 0, "rating": 5}],
    }
    members = {"database.json": tables, f"data/recipes/{folder}/images/original.webp": photo}
    found = read(write("backup.zip", zipped(members)))
    (cake,) = found.recipes
    assert (cake.ingredients, cake.steps) == (("50 g walnuts", "2 eggs"), ("Bake.",))
    assert (cake.nutrition.kcal, cake.tags, cake.photo) == (300, ("Baking",), photo)
    assert [(r.person, r.recipe, r.stars) for r in found.ratings] == [(person, cake.source_id, 5)]


def test_tandoor_gathers_ingredients_from_every_step(read_one, zipped):
    whisk = {"instruction": "Whisk.", "ingredients": [{"food": {"name": "tahini"}}]}
    sauce = {"name": "Sauce", "steps": [whisk]}
    rice = {"amount": "200.000", "unit": {"name": "g"}, "food": {"name": "rice"}}
    recipe = {
        "name": "Bowl",
        "working_time": 10,
        "waiting_time": 20,
        "servings": 2,
        "nutrition": {"calories": "400.0", "fats": 9, "proteins": 8, "carbohydrates": 70},
        "steps": [
            {"instruction": "Boil {{ ingredients[0] }}.", "ingredients": [rice]},
            {"instruction": "", "ingredients": [], "step_recipe_data": sauce},
        ],
    }
    bowl = read_one("export.zip", zipped({"1.zip": zipped({"recipe.json": recipe})}))
    assert (bowl.ingredients, bowl.steps) == (
        ("200 g rice", "Sauce (see recipe)"),
        ("Boil 200 g rice.",),
    )
    assert bowl.linked == (LinkedRecipe("Sauce", ("tahini",), ("Whisk.",)),)
    assert (bowl.minutes, bowl.nutrition) == (30, Nutrition(400, 9, protein_g=8, carbs_g=70))


COOKLANG = """---
title: Leek soup
servings: 4
time: {prep: 10 min, cook: 1h}
tags: [soup, winter]
source: {url: "https://example.org/leeks"}
---
> Better the next day.

= Base
Fry @leeks{2}(sliced) in @olive oil{1/2%tbsp} in a #large pan{} -- or @butter
for ~{5%minutes}. [- not @lard{} -]

Add @salt, @?walnuts{=20%g} and @./sauces/Pesto{50%g} to the #pot.
"""


def test_cooklang(read_one):
    soup = read_one("soup.cook", COOKLANG)
    assert soup.ingredients == (
        "2 leeks, sliced", "1/2 tbsp olive oil", "salt", "20 g walnuts (not scaled)",
        "50 g Pesto (see recipe)",
    )  # fmt: skip
    assert soup.steps == (
        "Base: Fry leeks (sliced) in olive oil in a large pan for 5 minutes.",
        "Add salt, walnuts and Pesto to the pot.",
    )
    assert (soup.name, soup.servings, soup.minutes) == ("Leek soup", 4, 70)
    assert (soup.tags, soup.url) == (("soup", "winter"), "https://example.org/leeks")
    assert soup.notes == ("or @butter", "not @lard{}", "Better the next day.")
    assert read_one("soup.txt", COOKLANG.replace("\n", "\r\n").encode("utf-16")) == soup


def test_cooklang_keeps_its_id_when_the_file_is_renamed(read_one, write, photo):
    write("Toast.jpg", photo)
    text = ">> calories: 90%kkal\nToast the @bread{1%slice}."
    toast, renamed = read_one("Toast.cook", text), read_one("Best toast.cook", text)
    assert (toast.name, toast.nutrition.kcal, toast.photo) == ("Toast", 90, photo)
    assert (renamed.name, renamed.source_id) == ("Best toast", toast.source_id)
