import io
import json

import pytest

RECIPES = [
    {"name": "Loaf", "recipeYield": ["1", "1 loaf"], "recipeIngredient": ["4 cups flour", "1 egg"],
     "recipeInstructions": ["Bake in the oven at 400°F."]},
    {"name": "Torte", "recipeIngredient": ["200 g Haselnüsse", "1 cup Zorgo milk"]},
    {"name": "Kekse", "recipeIngredient": ["50 g Haselnüsse", "1 tbsp garlic sauce"]},
]  # fmt: skip


@pytest.fixture(autouse=True)
def imported(whydish, tmp_path):
    path = tmp_path / "recipes.json"
    path.write_text(json.dumps([{"@type": "Recipe", **recipe} for recipe in RECIPES]))
    whydish("import", path)


def shown(whydish, *arguments):
    return json.loads(whydish("show", *arguments, "--json").out)


def test_people_read_their_own_units_and_programs_those_that_they_ask_for(whydish):
    whydish("profile", "--units", "metric")
    text = whydish("show", "loaf", "--times", 2).out
    assert "1 kg flour" in text and "2 eggs" in text and "400°F (205°C)" in text
    assert "4 cups flour" in whydish("show", "loaf", "--units", "written").out
    assert shown(whydish, "loaf")["ingredients"][0] == "4 cups flour"
    assert shown(whydish, "loaf", "--units", "metric")["ingredients"][0] == "500 g flour"
    assert "metric" in whydish("profile", "--units", "stones", status=2).err


def test_a_loaf_is_shown_whole_and_by_100_g(whydish):
    loaf = shown(whydish, "loaf")
    assert (loaf["servings"], loaf["nutrition"]["kcal"]) == (None, None)
    assert loaf["whole_dish"]["nutrition"]["kcal"] == pytest.approx(1890, abs=15)
    text = whydish("show", "loaf").out
    assert "whole dish" in text and "in 100 g" in text and "per serving" not in text


def test_unknown_words_are_listed_by_the_recipes_that_they_hide(whydish):
    first, *rest = json.loads(whydish("teach", "--unknown", "--json").out)
    assert (first["word"], first["recipes"], first["guess"]) == ("Haselnüsse", 2, "hazelnuts")
    assert first["guess_allergens"] == ["tree nuts"]
    assert {each["word"] for each in rest} == {"Zorgo", "garlic sauce"}


def test_a_review_teaches_only_what_is_confirmed(whydish, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("qqqq\ny\n\n"))
    assert "knows no food" in whydish("teach", "--review").err
    assert json.loads(whydish("teach", "--json").out) == {"Haselnüsse": "hazelnuts"}


def test_a_brand_is_taught_as_no_food_but_a_food_never_is(whydish):
    whydish("teach", "Zorgo", "no food")
    torte = shown(whydish, "torte")
    assert (torte["unidentified"], torte["allergens"]["milk"]) == (["200 g Haselnüsse"], "contains")
    whydish("teach", "Zorgo milk", "no food", status=2)
    whydish("teach", "breaded", "no food", status=2)


def test_the_conversation_knows_the_units_and_the_whole_dish(whydish):
    whydish("profile", "--units", "metric")
    assert "500 g flour" in whydish("ask", "ingredients for Loaf").out
    assert "whole dish" in whydish("ask", "how many calories are in Loaf?").out
