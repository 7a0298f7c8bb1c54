import numpy as np
import pytest

from engine.food.knowledge import FoodKnowledge
from engine.ranking.health import health_index
from store.records import Nutrition, Recipe

LENTIL_STEW = {
    "kcal": 400, "fat_g": 11, "saturated_fat_g": 2, "sugar_g": 8, "sodium_mg": 300,
    "protein_g": 20, "carbs_g": 56,
}  # fmt: skip
MEETS_EVERY_TARGET = LENTIL_STEW | {"fat_g": 9, "protein_g": 12, "carbs_g": 68, "sugar_g": 2}
CAKE = LENTIL_STEW | {
    "fat_g": 22,
    "saturated_fat_g": 12,
    "sugar_g": 25,
    "protein_g": 4,
    "carbs_g": 47,
}
VEGETABLES = ("lentils", "carrots", "spinach")


def facts(nutrition, name="Lentil Stew", ingredients=VEGETABLES):
    recipe = Recipe("test", name, name, ingredients, nutrition=Nutrition(**nutrition))
    return FoodKnowledge().analyse(recipe)


def health(*described, **more):
    return float(health_index([facts(*described, **more)])[0])


def test_a_stew_of_pulses_is_well_above_ordinary_and_a_cake_below():
    assert health(LENTIL_STEW) > 1.5
    assert health(CAKE, "Pound Cake", ("flour", "butter", "sugar")) < -0.3


@pytest.mark.parametrize("portion", [0.05, 0.5, 6])
@pytest.mark.parametrize("nutrition", [LENTIL_STEW, CAKE])
def test_the_size_of_a_portion_does_not_matter(nutrition, portion):
    scaled = {name: amount * portion for name, amount in nutrition.items()}
    assert health(scaled) == pytest.approx(health(nutrition), abs=1e-5)


@pytest.mark.parametrize(
    ("nutrient", "factor"), [("sugar_g", 1.7), ("sodium_mg", 4), ("saturated_fat_g", 1.1)]
)
def test_going_further_past_a_limit_is_worse(nutrient, factor):
    over = CAKE | {"sodium_mg": 450}
    assert health(over | {nutrient: over[nutrient] * factor}) < health(over)


def test_plain_starch_does_not_win_by_its_who_score():
    rice = facts(MEETS_EVERY_TARGET, "Buttered Rice", ("white rice", "butter"))
    chips = facts(MEETS_EVERY_TARGET, "Oven Chips", ("potatoes", "onion", "oil"))
    stew = facts(LENTIL_STEW)
    assert rice.scores.who > stew.scores.who
    assert health_index([rice, chips, stew]).argmax() == 2


@pytest.mark.parametrize("name", ["Taco Seasoning Mix", "Italian Dressing", "Banana Smoothie"])
def test_condiments_and_drinks_are_at_best_ordinary(name):
    assert health(MEETS_EVERY_TARGET, name) <= 0
    assert health(CAKE, name, ("sugar",)) < 0


@pytest.mark.parametrize("nutrition", [{}, {"kcal": 300}, dict.fromkeys(LENTIL_STEW, 0)])
def test_unknown_nutrition_is_a_little_below_ordinary(nutrition):
    assert -0.5 < health(nutrition) < 0


def test_leaving_out_bad_figures_does_not_beat_giving_good_ones():
    basics = {name: MEETS_EVERY_TARGET[name] for name in ("kcal", "fat_g", "protein_g", "carbs_g")}
    assert 0 < health(basics) < health(MEETS_EVERY_TARGET) - 1


def test_a_recipe_keeps_its_number_among_any_others():
    stew, cake = facts(LENTIL_STEW), facts(CAKE)
    assert health_index([stew, cake, cake])[0] == health_index([stew])[0]
    assert health_index([]).shape == (0,)
    assert health_index([stew]).dtype == np.float32
