import ast
import csv
from collections import Counter

import pytest

from engine.food.table import load_table, nutrients_per_100g, rows
from engine.food.words import key_of
from store.records import Recipe


@pytest.mark.parametrize(
    ("line", "foods"),
    [
        ("2 aubergines, sliced", ("eggplant",)),
        ("1 cup shredded Monterey Jack cheese", ("monterey jack",)),
        ("4 boneless, skinless chicken breasts", ("chicken breasts",)),
        ("salt and freshly ground black pepper", ("salt", "pepper")),
        ("3 cloves of garlic, crushed", ("garlic",)),
        ("2 tbsp raspberry vinegar", ("raspberry vinegar",)),
        ("2 cups chicken or vegetable stock", ("chicken stock",)),
        ("1 can tuna in olive oil", ("tuna",)),
        ("2 cups chicken, beef or vegetable broth", ("chicken stock",)),
        ("zest and juice of 1 lime", ("lime juice",)),
        ("1 red pepper, seeds removed", ("red bell pepper",)),
        ("2 peppers, sliced", ("bell pepper",)),
        ("1/2 tsp red pepper", ("cayenne",)),
        ("4 tortillas", ("tortillas",)),
        ("1 lb beef flank steak", ("flank steak",)),
        ("6 patty shells", ("vol-au-vents",)),
        ("1 cup maple sugar", ("maple sugar",)),
        ("2 tbsp vegan butter", ("vegan butter",)),
        ("200 g chopped Haselnüsse, toasted", ("haselnüsse",)),
    ],
)
def test_a_name_is_plain_and_true_of_its_line(analyse, line, foods):
    assert analyse(line).foods == foods


def test_a_food_is_listed_once_with_its_whole_weight(analyse):
    facts = analyse("100 g sugar", "salt", "2 leeks", "50 g white sugar")
    assert (facts.foods, facts.grams) == (("sugar", "salt", "leeks"), (150, None, 260))
    assert facts.staples == ("sugar", "salt")


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("mushrooms", "20 g dried porcini"),
        ("mushrooms", "1 can cream of mushroom soup"),
        ("cheese", "50 g gruyère"),
        ("nuts", "1 cup raisins or walnuts"),
        ("walnut", "1 cup raisins or walnuts"),
        ("pork", "4 rashers bacon"),
        ("seafood", "200 g prawns"),
        ("chillies", "1 jalapeño"),
        ("coriander leaves", "1 bunch cilantro"),
        ("Aubergines", "1 eggplant"),
        ("chickpeas", "200 g dried chickpeas"),
        ("chocolate", "1 cup chocolate chips"),
        ("salmon", "2 salmon steaks"),
        ("raisins", "1 cup sultanas"),
        ("coriander", "1 bunch cilantro"),
        ("blue cheese", "50 g stilton"),
    ],
)
def test_a_persons_word_finds_every_member(knowledge, analyse, word, line):
    facts = analyse(line)
    assert knowledge.food_named(word) in {*facts.foods, *facts.families}


def test_free_text_gives_up_its_foods(knowledge):
    text = "I have eggs, fresh spinach and some feta cheese"
    assert knowledge.foods_in(text) == ["eggs", "spinach", "feta"]
    assert knowledge.food_named("eggs please") is None
    facts = knowledge.analyse(Recipe("test", "1", "Salad", ("olive oil", "feta")))
    assert facts.staples == ("olive oil",)
    assert {"aubergine", "eggplant", "seafood"} <= set(knowledge.names())


@pytest.mark.parametrize(
    ("title", "lines", "course", "dish"),
    [
        ("Kittencal's Best Ever Banana Bread II (Low Fat)", (), "bread", "banana bread"),
        ("Banana Nut Bread", (), "bread", "banana bread"),
        ("Crock-Pot Baked Potato Soup", (), "soup", "potato soup"),
        ("Chewy Chocolate Chip Cookies", (), "dessert", "chocolate chip cookie"),
        ("Peanut Butter Cookies", (), "dessert", "peanut butter cookie"),
        ("Mum's Turkey Meatloaf with Gravy", (), "main", "meatloaf"),
        ("Aunt May's Meat Loaf", (), "main", "meatloaf"),
        ("The Best Chilli You Will Ever Taste", (), "main", "chili"),
        ("Sunday Soup", (), "soup", ""),
        ("Chicken Pie", ("chicken",), "main", "chicken pie"),
        ("Chicken in Lemon Sauce", ("chicken",), "main", "lemon chicken"),
        ("Taco Seasoning", (), "condiment", "taco seasoning"),
        ("Strawberry Jam", (), "condiment", "strawberry jam"),
        ("Perfect Rice", ("rice",), "side", ""),
        ("Frozen Margaritas", (), "drink", "margarita"),
        ("Beef Tips and Gravy", ("beef",), "main", ""),
        ("Rissoles with Curry Sauce", ("beef",), "main", "curry sauce"),
        ("Chocolate Cake Roll", (), "dessert", "swiss roll"),
        ("Fruit Skewers", ("strawberries", "yogurt"), "snack", "fruit skewer"),
        ("Cauliflower Steaks and Herb Sauce", ("cauliflower",), "main", "cauliflower steak"),
        ("Panna Cotta", ("cream", "gelatin", "sugar"), "dessert", "panna cotta"),
        ("Apple Pie", ("flour", "lard", "apples"), "dessert", "apple pie"),
        ("Pork Chops and Gravy", ("pork chops",), "main", "pork chop"),
        ("Honey Garlic Chicken", ("sugar",), "main", "garlic chicken"),
        ("Apple Pie Muffins", (), "bread", "apple pie muffin"),
        ("Babootie", (), None, ""),
    ],
)
def test_course_and_dish(analyse, title, lines, course, dish):
    facts = analyse(*lines, name=title)
    assert (facts.course, facts.dish) == (course, dish)


def test_no_name_means_two_foods():
    owners = Counter(key for _, names in rows() for key in set(map(key_of, names)))
    assert [key for key, count in owners.items() if count > 1] == []


def test_every_food_has_its_nutrients():
    foods = load_table().foods.values()
    assert len(foods) >= 1000
    assert {food.usda for food in foods if food.usda} == set(nutrients_per_100g())
    assert all(food.usda or "vague" in food.roles for food in foods)


def test_every_name_is_read_as_its_food(analyse):
    table = load_table()
    for name in table.synonyms:
        facts = analyse(f"100 g {name}")
        assert facts.foods == (table.phrases[key_of(name)].name,), name


def test_most_real_recipes_are_fully_identified(shared_data, analyse):
    path = shared_data / "foodcom-native" / "RAW_recipes.csv"
    with path.open(encoding="utf-8", newline="") as file:
        recipes = [ast.literal_eval(row["ingredients"]) for row in csv.DictReader(file)]
    assert sum(not analyse(*lines).unidentified for lines in recipes) >= 0.9 * len(recipes)
