"""The numbers of whole recipes: what is eaten, yields, and published figures."""

import json

import pytest

from engine.food.conversion import with_temperatures
from store.readers.ingredient_lists import listed_ingredients
from store.readers.servings import read_servings
from store.records import FigureCheck, Nutrition

GRATIN = ("500 g potatoes", "200 g cheddar", "1 tsp salt")


@pytest.mark.parametrize(
    ("line", "kcal"),
    [
        ("1.000 g potatoes", 811),
        ("1 lb 8 oz potatoes", 565),
        ("Coconut milk (200ml) x2", 865),
        ("2 1- to 1¼-pound pork tenderloins", 1300),
        ("1/2 cup minus 2 tablespoons olive oil", 757),
        ("300 g rice (cooked weight)", 431),
    ],
)
def test_an_amount_gives_its_energy(analyse, line, kcal):
    assert analyse(line, "100 g carrots", servings=1).nutrition.kcal == pytest.approx(
        kcal, rel=0.03
    )


@pytest.mark.parametrize(
    ("line", "grams"),
    [
        ("2 strip steaks", 470),
        ("4 (1½ lb) chicken breasts", 680),
        ("4 (6 oz) chicken breasts", 680),
        ("4 salmon fillets (150 g)", 600),
        ("1 stick + 2 tbsp butter", 141),
        ("4.5 (650g) cups flour", 650),
        ("4 boneless pork shoulder steaks", 680),
        ("8 slices bacon, cooked and crumbled", 100),
        ("4 cups rice, cooked", 640),
        ("1 sachet mayonnaise", 30),
        ("4 (6-inch) flour tortillas", 108),
        ("100 g flour, for dredging", 50),
    ],
)
def test_a_line_is_weighed_as_a_cook_reads_it(analyse, line, grams):
    assert analyse(line).grams == (pytest.approx(grams, abs=1),)


@pytest.mark.parametrize(
    "lines",
    [
        ("4 litres water, for boiling", "2 tbsp salt, for the pasta water"),
        ("4 litres water", "2 tbsp salt"),
    ],
)
def test_pasta_water_is_not_eaten(analyse, lines):
    steps = ("Boil the spaghetti in the salted water, and drain.",)
    facts = analyse("400 g spaghetti", *lines, steps=steps, servings=4)
    assert 100 < facts.nutrition.sodium_mg < 1000
    assert facts.serving_grams < 110


def test_only_oil_that_food_is_fried_in_stays_behind(analyse):
    def kcal(step):
        lines = "1 kg potatoes", "500 ml vegetable oil"
        return analyse(*lines, steps=(step,), servings=4).nutrition.kcal

    assert kcal("Deep-fry the potatoes, then drain on paper.") == pytest.approx(350, abs=10)
    assert kcal("Mash the potatoes with the oil.") > 1100


def test_a_meal_kit_gives_no_number_for_one(knowledge, analyse):
    lines = "Leek x2", "Basmati rice (130g)", "Brown onion", "Salt", "Pine nuts"
    assert analyse(*lines).grams == (260, 130, 120, None, None)
    assert knowledge.parse_all(lines)[2].scaled(2) == "Brown onion x2"
    assert analyse("2 leeks", "130 g rice", "Brown onion").grams == (260, 130, None)


@pytest.mark.parametrize(
    ("line", "grams"),
    [
        ("Chestnut mushrooms (80g) x2", 160),
        ("Egg noodle nest (2pcs) x2", 280),
        ("21 day aged rump steak (2pcs)", 300),
        ("Ciabatta x2", 180),
        ("Ciabatta (270g)", 270),
        ("Chickpeas (400g)", 240),
    ],
)
def test_a_meal_kit_is_weighed_as_it_is_packed(analyse, line, grams):
    assert analyse(line, "Leek x2", "Basmati rice (130g)").grams[0] == grams


@pytest.mark.parametrize(
    ("line", "food", "grams"),
    [
        ("2 ciabattas", "ciabatta", 560),
        ("250 g spinach and ricotta tortelloni", "tortelloni", 250),
        ("12 cocktail sausages", "cocktail sausages", 144),
        ("4 quails", "quail", 440),
        ("400 g cooked chickpeas", "chickpeas", 400),
    ],
)
def test_a_line_is_weighed_as_its_own_food(knowledge, line, food, grams):
    parsed = knowledge.parse(line)
    assert (parsed.food.name, parsed.grams_eaten) == (food, grams)


def test_toppings_at_the_end_of_a_list_do_not_cost_the_estimate_but_a_main_food_does(analyse):
    lines = "450 g prawns", "1 tbsp oil", "6 corn tortillas", "1 lime"
    assert analyse(*lines, "Guacamole", "Grated cheddar", servings=4).nutrition.kcal
    assert analyse(*lines, "Spaghetti", "Pork belly", servings=4).nutrition.kcal is None


def test_a_garnish_without_an_amount_does_not_cost_the_estimate(analyse):
    facts = analyse("400 g rice", "500 g ground beef", "Sliced spring onions", servings=4)
    assert facts.nutrition.estimated
    assert facts.unweighed == ("Sliced spring onions",)


@pytest.mark.parametrize(
    ("given", "servings"),
    [
        (["2", "2 dozen"], 24),
        (["1", "1 loaf"], None),
        (["8", "1 loaf"], 8),
        (["4", "4 servings"], 4),
        ("2 9-inch pies", None),
        ("12 mince pies", 12),
        ("2 mug cakes", 2),
    ],
)
def test_a_yield_is_servings_only_if_it_counts_them(given, servings):
    assert read_servings(given) == servings


@pytest.mark.parametrize("servings", [None, 1])
def test_a_loaf_has_figures_for_the_whole_and_for_100_g(analyse, servings):
    facts = analyse("500 g flour", "350 ml water", steps=("Bake.",), servings=servings)
    whole = facts.whole_dish
    assert (facts.nutrition, facts.lights) == (Nutrition(), {})
    assert whole.nutrition.kcal == pytest.approx(1820, abs=15)
    assert 700 < whole.grams < 800
    assert whole.per_100g.kcal == pytest.approx(100 * whole.nutrition.kcal / whole.grams, abs=1)


def test_figures_for_100_g_are_not_taken_for_a_serving(analyse):
    facts = analyse(*GRATIN, servings=2, nutrition=Nutrition(170, 9), serving_grams=100)
    assert facts.nutrition.kcal == pytest.approx(600, abs=5)
    assert (facts.figure_check.given_for, facts.lights["fat"]) == ("100 g", "red")
    real = analyse(*GRATIN, servings=7, nutrition=Nutrition(170, 9), serving_grams=100)
    assert (real.nutrition, real.figure_check) == (Nutrition(170, 9), None)


@pytest.mark.parametrize(
    ("published", "kcal", "check"),
    [
        (Nutrition(1200, 66), 300, FigureCheck("whole dish")),
        (Nutrition(1255, 16, protein_g=14, carbs_g=23), 300, FigureCheck("kJ")),
        (Nutrition(2, 16, protein_g=14, carbs_g=23), 300, FigureCheck(impossible=("kcal",))),
    ],
)
def test_a_misstated_energy_is_put_right(analyse, published, kcal, check):
    facts = analyse(*GRATIN, servings=4, nutrition=published)
    assert (facts.nutrition.kcal, facts.figure_check) == (pytest.approx(kcal, abs=5), check)


@pytest.mark.parametrize(
    ("published", "field", "light"),
    [
        (Nutrition(600, 33, 19, 3, 4.5, 28, 45), "sodium_mg", "salt"),
        (Nutrition(600, 0), "fat_g", "fat"),
        (Nutrition(600, 9, 19), "fat_g", "fat"),
    ],
)
def test_an_impossible_figure_gets_no_light(analyse, published, field, light):
    facts = analyse(*GRATIN, servings=2, nutrition=published)
    assert (facts.nutrition.kcal, getattr(facts.nutrition, field)) == (600, None)
    assert light not in facts.lights
    assert field in facts.figure_check.impossible


def test_figures_for_a_smaller_helping_do_not_turn_its_lights_green(analyse):
    facts = analyse(*GRATIN, servings=1, nutrition=Nutrition(150, 8.3, 4.8))
    assert (facts.nutrition.kcal, facts.lights["saturates"]) == (150, "red")
    assert facts.figure_check.our_kcal == pytest.approx(1200, abs=10)


def test_unit_codes_are_read():
    given = json.loads('[{"value": "3/4", "name": "sugar", "unitCode": "G21"}]')
    assert listed_ingredients(given)[0].split() == ["3/4", "cup", "sugar"]


@pytest.mark.parametrize(
    ("step", "system", "shown"),
    [
        ("Heat the oven to 350°F.", "metric", "Heat the oven to 350°F (175°C)."),
        ("Heat the oven to 200C.", "us", "Heat the oven to 200C (400°F)."),
        ("Cook to 165 degrees F.", "metric", "Cook to 165 degrees F (74°C)."),
        ("Heat the oven to 180°C/350°F.", "us", "Heat the oven to 180°C/350°F."),
        ("Add 12 C flour.", "us", "Add 12 C flour."),
    ],
)
def test_temperatures_follow_the_units(step, system, shown):
    assert with_temperatures(step, system) == shown
