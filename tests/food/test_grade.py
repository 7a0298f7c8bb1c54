import pytest
from msgspec.structs import replace

from benchmarks.grade import agreement, held_out_grades, scored_pairs, web_recipes
from engine.food.knowledge import FoodKnowledge
from engine.sentences.grade import grade_line, grade_sentence
from engine.starter.cookbook import starter_recipes
from store.records import Nutrition, Recipe

KNOWLEDGE = FoodKnowledge()
STEW = Nutrition(400, 11, 2, 8, 300, 20, 56)
STEW_FOODS = ("lentils", "carrots", "spinach", "olive oil")


def facts(name, *lines, **more):
    return KNOWLEDGE.analyse(Recipe("test", name, name, lines, **more))


def test_a_stated_weight_and_stated_figures_give_the_algorithms_own_result():
    label = Nutrition(500, 20, 6.4, 24, 880, 10, 60, 7)
    scores = facts("Loaf", "flour", "butter", nutrition=label, serving_grams=200).scores
    # In 100 g, energy earns 3, sugars 3, saturates 3 and salt 5; fibre takes off 1.
    assert (scores.grade, scores.grade_points, scores.grade_estimated) == ("D", 13, False)


@pytest.mark.parametrize("stated", [{"serving_grams": 1}, {"servings": 1}, {"servings": 40}])
def test_a_weight_or_yield_that_the_energy_contradicts_is_not_believed(stated):
    lines = "300 g lentils", "400 g carrots", "3 tbsp olive oil", "1 tsp salt"
    right = facts("Stew", *lines, nutrition=STEW).scores.grade_points
    assert facts("Stew", *lines, nutrition=STEW, **stated).scores.grade_points == right


def test_amounts_are_enough_without_servings():
    lines = "200 g butter", "100 g sugar", "300 g flour"
    scores = facts("Shortbread", *lines).scores
    assert (scores.grade, scores.grade_estimated) == ("E", False)
    assert facts("Shortbread", *lines, servings=12).scores.grade_points == scores.grade_points


def test_pasta_is_graded_as_cooked_whether_or_not_its_water_is_listed():
    lines = "400 g spaghetti", "3 tbsp olive oil", "1 tsp salt"
    plain = facts("Spaghetti", *lines).grade_parts
    assert plain.energy == 2  # Dry, it would earn 5.
    assert facts("Spaghetti", *lines, "500 ml water").grade_parts == plain


def test_water_that_is_poured_away_cannot_make_a_dish_healthy():
    lines = "500 g sausages", "100 g butter", "20 litres water"
    assert facts("Sausages", *lines).scores.grade in ("D", "E")


@pytest.mark.parametrize(
    ("line", "kind"),
    [("carrots", "vegetables"), ("apples", "fruit"), ("chickpeas", "pulses"), ("potatoes", ""),
     ("sweet potatoes", ""), ("tofu", ""), ("glace cherries", "")],
)  # fmt: skip
def test_what_counts_as_produce(line, kind):
    assert facts("Dish", f"500 g {line}", "1 tbsp oil").grade_parts.main_produce == kind


@pytest.mark.parametrize(
    ("name", "lines", "category"),
    [
        ("Lemonade", ("1 l water", "100 g sugar"), "drink"),
        ("Steak", ("400 g sirloin steak", "1 tbsp oil"), "red meat"),
        ("Beef Stew", ("400 g beef", "600 g carrots"), "food"),
        ("Roast Almonds", ("300 g almonds", "1 tbsp oil"), "fat"),
        ("Baked Brie", ("250 g brie", "1 tsp thyme"), "cheese"),
    ],
)
def test_categories(name, lines, category):
    assert facts(name, *lines).grade_parts.category == category


def test_an_alcoholic_drink_has_no_grade():
    punch = facts("Rum Punch", "100 ml rum", "400 ml orange juice")
    assert punch.scores.grade is None
    assert grade_sentence(punch) == "Alcoholic drinks get no grade."


def test_without_weights_the_grade_is_marked_as_an_estimate():
    stew = facts("Lentil Stew", *STEW_FOODS, nutrition=STEW)
    assert (stew.scores.grade, stew.scores.grade_estimated) == ("A", True)
    assert grade_line(stew)[0].startswith("Estimated grade A: plenty of ")


@pytest.mark.parametrize("lacking", ["sodium_mg", "sugar_g", "saturated_fat_g", "kcal"])
def test_an_unknown_figure_earns_no_good_grade(lacking):
    stew = facts("Lentil Stew", *STEW_FOODS, nutrition=replace(STEW, **{lacking: None}))
    assert stew.scores.grade is None and "grade" in grade_sentence(stew)


def test_unknown_foods_earn_no_good_grade_but_may_earn_a_bad_one():
    assert not facts("Eintopf", "Xqa", "Zwb", nutrition=STEW).scores.is_healthy
    cake = Nutrition(400, 22, 13, 35, 300, 4, 47)
    assert facts("Kuchen", "Xqa", "Zwb", nutrition=cake).scores.grade in ("D", "E")


@pytest.mark.parametrize("lines", [(), ("water",), ("salt",), ("1 l water",), ("0 g flour",)])
@pytest.mark.parametrize("kcal", [None, 0, 1e-9, 300, 1e9])
def test_odd_recipes_get_a_sentence(lines, kcal):
    for figures in (Nutrition(kcal), Nutrition(kcal, *[0] * 7)):
        assert grade_line(facts("Odd", *lines, nutrition=figures, servings=2))[0].endswith(".")


def test_the_sentence_names_what_decides():
    salty = replace(STEW, sodium_mg=800, fibre_g=16)
    stew = facts("Stew", "500 g carrots", "60 g lentils", nutrition=salty, serving_grams=400)
    said = "Grade A: plenty of fibre and vegetables, but a third of a day's salt."
    assert grade_sentence(stew) == said
    assert grade_sentence(stew, sodium=True) == said.replace("salt", "sodium")
    fudge = facts("Fudge", "400 g sugar", "200 g butter", servings=60)
    assert grade_sentence(fudge) == "Grade E: a lot of sugar and saturated fat."


def test_obvious_pairs_are_in_order():
    pairs = scored_pairs("starter", starter_recipes())
    assert sum(a.grade_order < b.grade_order for a, b in pairs) >= 0.9 * len(pairs) > 30


def test_hiding_the_weights_mostly_keeps_the_grade(shared_data):
    same, within_one = agreement(held_out_grades(web_recipes(shared_data)))
    assert same >= 0.6 and within_one >= 0.95
