"""The cookbook as the food table reads it."""

import pytest

from engine.starter.cookbook import FIRST_DISHES
from store.records import DIETS

KCAL_A_SERVING = {
    "main": (200, 750), "soup": (60, 700), "salad": (25, 500), "side": (40, 450),
    "snack": (80, 500), "breakfast": (120, 550), "bread": (120, 450), "dessert": (80, 500),
    "drink": (40, 300), "condiment": (10, 200),
}  # fmt: skip
SODIUM_MG_IN_A_GRAM_OF_SALT = 400


def suits(fact, *diets):
    return not any(conflict.diet in diets for conflict in fact.diet_conflicts)


def test_every_line_is_identified_and_weighed(facts):
    assert [line for fact in facts.values() for line in fact.unidentified + fact.unweighed] == []


def test_every_serving_has_a_sensible_estimate(recipes, facts):
    for recipe in recipes:
        nutrition = facts[recipe.source_id].nutrition
        least, most = KCAL_A_SERVING[recipe.tags[1]]
        assert nutrition.estimated, recipe.name
        assert least <= nutrition.kcal <= most, recipe.name
        assert nutrition.sodium_mg <= 3.2 * SODIUM_MG_IN_A_GRAM_OF_SALT, recipe.name


def test_light_dishes_are_light(recipes, facts):
    light = [recipe for recipe in recipes if "light" in recipe.tags]
    assert len(light) >= 60
    for recipe in light:
        nutrition = facts[recipe.source_id].nutrition
        assert nutrition.kcal <= 600, recipe.name
        assert nutrition.saturated_fat_g <= 7, recipe.name
        assert nutrition.sodium_mg <= 2.5 * SODIUM_MG_IN_A_GRAM_OF_SALT, recipe.name


@pytest.mark.parametrize("diet", DIETS)
def test_every_diet_has_plenty_to_cook_and_a_dozen_to_rate(recipes, facts, diet):
    suitable = [recipe for recipe in recipes if suits(facts[recipe.source_id], diet)]
    assert len(suitable) >= 60
    assert sum(recipe.tags[1] == "main" for recipe in suitable) >= 20
    assert sum(recipe.source_id in FIRST_DISHES for recipe in suitable) >= 12


def test_a_gluten_free_vegan_has_a_dozen_to_rate(facts):
    assert sum(suits(facts[dish], "vegan", "gluten-free") for dish in FIRST_DISHES) >= 12
