"""Ordinary words, brands and slips against possible foods. The cases are model-written."""

import pytest


def flagged(facts):
    return {finding.allergen for finding in facts.allergens}


@pytest.mark.parametrize(
    ("line", "food", "allergens"),
    [
        ("2 cups plain flour, spooned and leveled", "flour", {"gluten"}),
        ("1 tbsp soy sauce (or sub tamari)", "soy sauce", {"soy", "gluten"}),
        ("1 tbsp oil, for searing", "oil", set()),
        ("200 g button or chestnut mushrooms", "cremini mushrooms", set()),
        ("2 cage-free eggs", "eggs", {"eggs"}),
        ("Butter, for the griddle", "butter", {"milk"}),
        ("2 cups whole milk, warm to the touch", "whole milk", {"milk"}),
        ("1 leek (ask nicely, and wash it diligently)", "leeks", set()),
        ("100 g butter (I use Zorgold)", "butter", {"milk"}),
        ("2 Zorgold halibut fillets", "halibut", {"fish"}),
        ("2 Gold'n Zorg® Chicken Breasts", "chicken breasts", set()),
        ("1 cup rice (jasmine is best)", "rice", set()),
        ("1 leek (zorgle)", "leeks", set()),
        ("2 tsp zorgle (ground cumin)", "cumin", set()),
        ("2 zorgle chillies", "chilies", set()),
        ("1 tsp salt (personal decision)", "salt", set()),
        ("1 cup keto flour", "flour", {"gluten", "tree nuts"}),
        ("1 can chicken a la king", "chicken", {"milk", "gluten", "eggs"}),
        ("1 tsp tumeric", "turmeric", set()),
        ("2 potaotes", "potatoes", set()),
        ("2 tbsp peanutbutter", "peanut butter", {"peanuts"}),
        ("50 g gorganzola", "gorgonzola", {"milk"}),
        ("1/4 cupmilk", "milk", {"milk"}),
        ("1 tbsp sugar, for sparkle 🎉", "sugar", set()),
        ("Toasted sesame oil (15ml) x2", "sesame oil", {"sesame"}),
        ("1 tbsp toban djan", "doubanjiang", {"soy", "gluten", "sesame"}),
        ("2 kemiri", "candlenuts", {"tree nuts"}),
    ],
)
def test_harmless_words_do_not_hide_a_recipe(analyse, line, food, allergens):
    facts = analyse(line)
    assert (facts.foods, facts.unidentified, flagged(facts)) == ((food,), (), allergens)


@pytest.mark.parametrize(
    "line",
    [
        "1 cup zorgle flour",
        "1 cup Mandel flour",
        "2 tbsp Erdnuss butter",
        "2 Zorgle Fillets",
        "100 g butter or zorgle",
        "100 g butter (or Zorgle)",
        "100 g sugar, mixed with zorgle",
        "100 g chocolate (I use Zorgle)",
        "12 chocolate tortoises",
        "1 cup rice and dippers",
        "500 g emperor potatoes",
        "2 tbsp dragon sauce",
        "1 cup flour (zorgle)",
        "1 leek (or zorgle)",
        "2 tbsp zorgle (chilli paste)",
        "2 tbsp zorgle (or cumin)",
        "500 g Hunter's chicken",
        "2 tsp Zorgleman's relish",
        "2 apple Danish",
        "1 pastilla",
        "1 slice cassata",
        "1 cup milk, or kumiss",
    ],
)
def test_a_word_that_may_be_a_food_leaves_its_line_unidentified(analyse, line):
    assert analyse("salt", line).unidentified == (line,)


@pytest.mark.parametrize(
    ("line", "allergens"),
    [
        ("2 cups cake / pastry flour", {"gluten"}),
        ("1 tbsp ginger (minced or paste)", set()),
        ("Optional toppings: avocado", set()),
        ("200 g oyster or shiitake mushrooms", set()),
        ("1 can butter or cannellini beans", set()),
        ("1 tbsp cornflour, to thicken the sauce", set()),
        ("50 g rocket salad", set()),
        ("1 tsp vanilla (you may substitute rum)", set()),
        ("1 cup pumpkin purée (not pumpkin pie filling)", set()),
        ("500 g ground beef (20% fat)", set()),
        ("2 tbsp oil or other fat", {"milk"}),
        ("6 oysters or shiitake mushrooms", {"molluscs"}),
    ],
)
def test_only_what_a_line_may_mean_is_flagged(analyse, line, allergens):
    facts = analyse(line)
    assert (flagged(facts), facts.unidentified) == (allergens, ())


def test_a_loaf_is_bread(analyse):
    assert "gluten" in flagged(analyse("1 small loaf"))


def test_a_yield_names_the_dish_and_brings_no_shop_version_of_it(analyse):
    assert flagged(analyse("500 g flour", notes=("Makes: 2 9-inch pies",))) == {"gluten"}
    assert "tree nuts" in flagged(analyse("500 g flour", notes=("Makes: 2 pecan pies",)))


@pytest.mark.parametrize("line", ["100 g Chinese barbecue pork", "1 barbecued duck"])
def test_meat_that_is_sold_in_a_sauce_may_hold_what_sauces_do(analyse, line):
    assert flagged(analyse(line)) >= {"soy", "gluten"}
