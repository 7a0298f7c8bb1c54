import pytest

from benchmarks.nutrition import analysed_cases, share_within_tolerance
from engine.food.scores import (
    balance_score,
    daily_shares,
    energy_shares,
    fsa_lights,
    fsa_score,
    who_targets,
)
from engine.starter.cookbook import starter_recipes
from store.records import Nutrition

PUBLISHED = Nutrition(400, 10, 2, 5, 300, 12, 60)


@pytest.mark.parametrize(
    ("line", "grams"),
    [
        ("2 cups flour", 250),
        ("1 cup (140 g) flour", 140),
        ("1 cup plus 2 tbsp sugar", 225),
        ("2 (14 oz) cans tomatoes", 794),
        ("2 cans (400 g) tomatoes", 800),
        ("400 g can chickpeas, drained", 240),
        ("3 large eggs", 150),
        ("1 can chickpeas, patted dry", 240),
        ("1 dozen eggs", 600),
        ("2 sticks butter", 226),
        ("4 salmon fillets (150 g each)", 600),
        ("1 whole chicken (about 1.5 kg)", 1020),
        ("juice of 2 lemons", 90),
        ("1 litre oil, for deep-frying", 138),
    ],
)
def test_lines_are_weighed(analyse, line, grams):
    assert analyse(line).grams == (pytest.approx(grams, abs=1),)


def test_an_estimate_adds_up_the_table_per_serving(analyse):
    facts = analyse("100 g sugar", "100 g butter", servings=2)
    assert facts.nutrition.estimated
    assert facts.nutrition.kcal == pytest.approx((385 + 717) / 2, abs=1)
    assert (facts.serving_grams, facts.scores.fsa) == (100, 11)


@pytest.mark.parametrize("line", ["1 cup cooked brown rice", "1 cup leftover arborio rice"])
def test_cooked_rice_is_not_counted_as_raw(analyse, line):
    assert analyse(line, servings=1).nutrition.kcal == pytest.approx(205, abs=10)


@pytest.mark.parametrize("line", ["500 g zorgle", "2 zorgles", "chicken breasts"])
def test_there_is_no_figure_when_a_main_ingredient_is_unknown(analyse, line):
    facts = analyse("200 g rice", line, servings=2)
    assert (facts.nutrition, facts.unweighed) == (Nutrition(), (line,))


@pytest.mark.parametrize("line", ["1 tsp zorgle", "salt", "parmesan, to serve"])
def test_a_minor_line_is_left_out_and_named(analyse, line):
    facts = analyse("200 g rice", line, servings=2)
    assert facts.nutrition.estimated
    assert facts.unweighed == (line,)


@pytest.mark.parametrize(
    ("line", "kcal"),
    [
        ("100 g cooked couscous", 112),
        ("100 g cooked millet", 120),
        ("100 g Korean rice cakes, soaked", 227),
        ("2 rice cakes", 71),
        ("100 g canned chickpeas (drained weight), patted dry", 146),
        ("100 g chickpeas, canned, soaked in lemon juice", 146),
        ("400 g canned chickpeas, drained", 350),
    ],
)
def test_a_food_is_counted_in_the_state_that_it_is_weighed_in(analyse, line, kcal):
    assert analyse(line, servings=1).nutrition.kcal == pytest.approx(kcal, abs=1)


def test_without_servings_nothing_is_said_of_a_serving(analyse):
    facts = analyse("200 g rice", "1 tsp xyz")
    assert (facts.serving_grams, facts.scores.balance, facts.lights) == (None, None, {})
    assert facts.unweighed == ("1 tsp xyz",)  # It is left out of the whole dish's figures.


def test_the_balance_score_has_no_float_noise():
    assert balance_score(Nutrition(kcal=100.1, carbs_g=10.1, protein_g=3.3, fat_g=5.7)) == 37.74


def test_there_is_no_figure_without_servings(analyse):
    assert analyse("200 g rice").nutrition == Nutrition()


def test_published_nutrition_stands_and_gets_lights_only_with_a_weight(analyse):
    weighed = analyse("800 g potatoes", servings=2, nutrition=PUBLISHED)
    assert (weighed.nutrition, weighed.serving_grams, weighed.scores.fsa) == (PUBLISHED, 400, 4)
    unweighed = analyse("potatoes", servings=2, nutrition=PUBLISHED)
    assert (unweighed.lights, unweighed.scores.fsa) == ({}, None)
    assert (unweighed.scores.who, unweighed.scores.who_out_of) == (6, 6)


def test_a_drink_has_no_fsa_score(analyse):
    facts = analyse("1 banana", "250 ml milk", name="Banana Smoothie", servings=1)
    assert facts.nutrition.estimated
    assert (facts.lights, facts.scores.fsa) == ({}, None)


def test_the_balance_score_is_the_papers():
    assert balance_score(PUBLISHED) == pytest.approx(40 + 32 + 30)
    assert balance_score(Nutrition(kcal=400)) is None


def test_lights_change_just_past_their_limits():
    at_limits = Nutrition(fat_g=3, saturated_fat_g=5, sugar_g=22.6, sodium_mg=120)
    lights = fsa_lights(at_limits, 100)
    assert lights == {"fat": "green", "saturates": "amber", "sugars": "red", "salt": "green"}
    assert fsa_score(lights) == 7


def test_a_large_portion_is_red_by_its_total():
    lights = fsa_lights(Nutrition(fat_g=22), 800)
    assert (lights, fsa_score(lights)) == ({"fat": "red"}, None)


def test_unknown_nutrients_are_left_out():
    nutrition = Nutrition(kcal=500, sodium_mg=1200, fibre_g=7)
    assert daily_shares(nutrition) == pytest.approx({"energy": 0.25, "salt": 0.5})
    assert who_targets(nutrition) == {"salt": False, "fibre": True}
    assert energy_shares(nutrition) is None
    assert who_targets(Nutrition(kcal=0, fat_g=0)) == {}


def test_energy_shares_add_up():
    shares = energy_shares(Nutrition(fat_g=4, protein_g=9, carbs_g=18))
    assert shares == {"carbs": 0.5, "protein": 0.25, "fat": 0.25}


def test_energy_is_near_the_published_value(shared_data):
    assert share_within_tolerance(analysed_cases(shared_data / "nutrition"), "kcal") >= 0.8


def test_every_starter_recipe_is_understood_and_estimated(knowledge):
    for recipe in starter_recipes():
        facts = knowledge.analyse(recipe)
        assert (facts.unidentified, facts.unweighed) == ((), ()), recipe.name
        assert facts.scores.who_out_of == 7, recipe.name
