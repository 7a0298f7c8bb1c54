"""The cases here and in allergens.csv are model-written and model-labelled."""

import csv
from pathlib import Path

import pytest

from engine.food.knowledge import FoodKnowledge
from store.records import AllergenFinding, Recipe

with (Path(__file__).parent / "allergens.csv").open(encoding="utf-8", newline="") as file:
    CASES = [tuple(row.values()) for row in csv.DictReader(file)]


def flagged(facts):
    return {finding.allergen for finding in facts.allergens}


def listed(cell):
    return set(filter(None, cell.split(";")))


@pytest.mark.parametrize(("line", "must_flag", "must_not_flag"), CASES)
def test_a_line_flags_its_allergens(analyse, line, must_flag, must_not_flag):
    facts = analyse(line, "salt")
    assert not facts.unidentified
    assert flagged(facts) >= listed(must_flag)
    assert not flagged(facts) & listed(must_not_flag)


def test_the_most_certain_cause_is_named(analyse):
    facts = analyse("100 g margarine", "1 cup milk")
    assert set(facts.allergens) == {
        AllergenFinding("milk", "contains", "1 cup milk"),
        AllergenFinding("soy", "may contain", "100 g margarine"),
    }


@pytest.mark.parametrize(
    "line",
    [
        "Haselnüsse mit Salz",
        "satay chicken seasoning",
        "2 tbsp xyz sauce",
        "1 cup garlic sauce",
        "1 cup chicken salad",
        "1 lemon tart",
        "4 fig bars",
        "8 satay skewers",
        "2 cups apple crumble",
        "salt (or arachides)",
        "sugar and 🥜",
        "花生 oil",
        "1 cup finely chopped",
        "100 g Kinder Bueno® chocolate",
    ],
)
def test_a_line_with_anything_unknown_is_unidentified(analyse, line):
    assert analyse("salt", line).unidentified == (line,)


def test_an_unidentified_line_still_flags_what_is_known(analyse):
    assert "peanuts" in flagged(analyse("Grandma Zog's peanut whatsit"))


@pytest.mark.parametrize("lines", [(), ("For the sauce:",), ("8 wooden skewers",)])
def test_a_recipe_without_foods_is_unidentified(analyse, lines):
    assert analyse(*lines).unidentified


@pytest.mark.parametrize(
    "line",
    ["For the sauce:", "TOPPING", "--- Cake ---", "8 bamboo skewers, soaked", "kitchen foil"],
)
def test_headings_and_equipment_are_no_foods(analyse, line):
    facts = analyse(line, "salt")
    assert (facts.foods, facts.unidentified, facts.allergens) == (("salt",), (), ())


@pytest.mark.parametrize(
    ("step", "allergen"),
    [
        ("Serve with crusty bread.", "gluten"),
        ("Grease the tin with butter.", "milk"),
        ("Butter a baking dish.", "milk"),
        ("grease and flour the pan", "gluten"),
        ("Dust with flour.", "gluten"),
        ("Brush with beaten egg; bake.", "eggs"),
        ("Garnish with toppings like sesame seeds.", "sesame"),
        ("Pour into the baked pie shell.", "gluten"),
        ("Fold in crushed cookies.", "gluten"),
        ("Serve on toast.", "gluten"),
        ("Top with the crème fraîche.", "milk"),
        ("Add a splash of soy sauce—or more.", "soy"),
        ("Sprinkle with chopped nuts.", "tree nuts"),
        ("Pour cream in slowly.", "milk"),
        ("Stir in the WALNUTS.", "tree nuts"),
    ],
)
def test_a_food_named_only_in_a_step_is_flagged(analyse, step, allergen):
    facts = analyse("peanut butter", "coconut milk", "rice flour", steps=(step,))
    assert allergen in flagged(facts)


@pytest.mark.parametrize(
    "step",
    [
        "Add the butter beans.",
        "Cream the sugar and oil.",
        "Toast the spices, then roll up and wrap in foil.",
        "This is egg-free and dairy-free.",
        "Pour in the milk and stir in the flour.",
        "Scrape into a loaf pan or muffin tin, using a pastry brush.",
        "Rub until it resembles fine breadcrumbs.",
        "Shape into balls the size of a walnut.",
        "Fish out the bay leaf.",
        "Let the cake cool, and spoon the sauce over it.",
        "Serve with gluten-free soy-free tamari.",
    ],
)
def test_words_that_only_sound_like_foods_are_not_flagged(analyse, step):
    assert not analyse("coconut milk", "rice flour", "sugar", steps=(step,)).allergens


@pytest.mark.parametrize(
    ("title", "lines", "expected"),
    [
        ("Pecan Pie", ("sugar",), {"tree nuts"}),
        ("Chicken Satay", ("chicken",), {"peanuts"}),
        ("Garlic Bread", ("garlic", "olive oil"), {"gluten", "milk"}),
        ("Banana Bread", ("bananas", "rice flour"), set()),
        ("Peanut-Free Cookies", ("sugar",), set()),
        ("Vegan Mac and Cheese", ("rice noodles",), set()),
        ("Vegan Pancakes", ("eggs",), {"eggs"}),
        ("Fish Cakes", ("potatoes",), {"fish"}),
        ("Baklava", ("sugar",), {"tree nuts"}),
        ("Tomato Soup", ("tomatoes",), set()),
    ],
)
def test_the_title_counts(analyse, title, lines, expected):
    assert flagged(analyse(*lines, name=title)) == expected


@pytest.mark.parametrize(
    ("line", "broken"),
    [
        ("2 rashers bacon", {"vegetarian", "vegan", "pescatarian", "no pork"}),
        ("1 tbsp lard", {"vegetarian", "vegan", "pescatarian", "no pork"}),
        ("2 leaves gelatine", {"vegetarian", "vegan", "pescatarian", "no pork"}),
        ("4 slices turkey bacon", {"vegetarian", "vegan", "pescatarian"}),
        ("2 salmon steaks", {"vegetarian", "vegan"}),
        ("50 g parmesan", {"vegetarian", "vegan", "dairy-free"}),
        ("50 g vegetarian parmesan", {"vegan", "dairy-free"}),
        ("100 g goat's cheese", {"vegan", "dairy-free"}),
        ("1 tbsp honey", {"vegan"}),
        ("200 g spaghetti", {"gluten-free"}),
        ("4 vegan sausages", {"gluten-free"}),
        ("2 beef tomatoes", set()),
        ("1 can kidney beans", set()),
    ],
)
def test_diets_follow_ingredients_and_not_tags(analyse, line, broken):
    conflicts = analyse(line, tags=("vegan", "gluten-free")).diet_conflicts
    assert {(conflict.diet, conflict.cause) for conflict in conflicts} == {
        (d, line) for d in broken
    }


def test_a_taught_word_is_known_whatever_its_case_and_accents():
    knowledge = FoodKnowledge({"Haselnüsse": "hazelnuts"})
    facts = knowledge.analyse(Recipe("test", "1", "Kuchen", ("200 g HASELNUSSE",)))
    assert (facts.foods, facts.unidentified) == (("hazelnuts",), ())
    assert flagged(facts) == {"tree nuts"}


def test_teaching_never_hides_an_allergen():
    knowledge = FoodKnowledge({"peanut whatsit": "sugar", "Mehl": "no such food"})
    facts = knowledge.analyse(Recipe("test", "1", "Kuchen", ("peanut whatsit", "Mehl")))
    assert flagged(facts) == {"peanuts"}
    assert facts.unidentified == ("Mehl",)


@pytest.mark.parametrize(
    ("line", "has_eggs"),
    [
        ("200 g pasta, made without eggs", False),
        ("200 g rice, with or without eggs", True),
        ("200 g rice, ideally made without eggs", True),
    ],
)
def test_a_line_may_plainly_deny_a_food(analyse, line, has_eggs):
    found = [each.allergen for each in analyse(line).allergens if each.certainty == "contains"]
    assert ("eggs" in found) == has_eggs


@pytest.mark.parametrize(
    "line",
    [
        "3 tbsp olive oil, plus more for drizzlin'",
        "1 head cauliflower, riced in a Cuisinart",
        "*see notes for substitutions",
    ],
)
def test_a_bloggers_aside_hides_no_recipe(analyse, line):
    assert not analyse("200 g rice", line).unidentified
