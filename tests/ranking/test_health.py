import numpy as np
import pytest

from engine.food.knowledge import FoodKnowledge
from engine.ranking.health import health_of
from engine.starter.cookbook import starter_recipes
from store.records import Nutrition, Recipe

LENTIL_STEW = {
    "kcal": 400, "fat_g": 11, "saturated_fat_g": 2, "sugar_g": 8, "sodium_mg": 300,
    "protein_g": 20, "carbs_g": 56,
}  # fmt: skip
CAKE = LENTIL_STEW | {
    "fat_g": 22, "saturated_fat_g": 12, "sugar_g": 25, "protein_g": 4, "carbs_g": 47,
}  # fmt: skip
VEGETABLES = ("lentils", "carrots", "spinach")
KNOWLEDGE = FoodKnowledge()


def facts(nutrition, name="Lentil Stew", ingredients=VEGETABLES):
    recipe = Recipe("test", name, name, ingredients, nutrition=Nutrition(**nutrition))
    return KNOWLEDGE.analyse(recipe)


def health(*described, **more):
    return float(health_of([facts(*described, **more)])[0])


def test_a_stew_of_pulses_is_well_above_ordinary_and_a_cake_below():
    assert health(LENTIL_STEW) > 1
    assert health(CAKE, "Pound Cake", ("flour", "butter", "sugar")) < -1


def test_dishes_are_in_the_order_of_their_grades():
    everything = map(KNOWLEDGE.analyse, starter_recipes())
    dishes = [each for each in everything if each.course not in ("drink", "condiment")]
    dishes.sort(key=lambda each: each.scores.grade_order)
    assert (np.diff(health_of(dishes)) <= 0).all()


@pytest.mark.parametrize("portion", [0.05, 0.5, 6])
@pytest.mark.parametrize("nutrition", [LENTIL_STEW, CAKE])
def test_the_size_of_a_portion_does_not_matter(nutrition, portion):
    scaled = {name: amount * portion for name, amount in nutrition.items()}
    assert health(scaled) == pytest.approx(health(nutrition), abs=1e-5)


@pytest.mark.parametrize("nutrient", ["sodium_mg", "saturated_fat_g"])
def test_more_of_what_should_be_limited_is_worse(nutrient):
    assert health(LENTIL_STEW | {nutrient: LENTIL_STEW[nutrient] * 4}) < health(LENTIL_STEW)


@pytest.mark.parametrize("name", ["Taco Seasoning Mix", "Italian Dressing", "Banana Smoothie"])
def test_condiments_and_drinks_are_at_best_ordinary(name):
    assert health(LENTIL_STEW, name) <= 0
    assert health(CAKE, name, ("sugar", "butter")) < 0


@pytest.mark.parametrize("nutrition", [{}, {"kcal": 300}, dict.fromkeys(LENTIL_STEW, 0)])
def test_unknown_nutrition_is_below_ordinary(nutrition):
    assert -1 < health(nutrition) < 0


def test_a_recipe_keeps_its_number_among_any_others():
    stew, cake = facts(LENTIL_STEW), facts(CAKE)
    assert health_of([stew, cake, cake])[0] == health_of([stew])[0]
    assert health_of([]).shape == (0,)
    assert health_of([stew]).dtype == np.float32
