import pytest
from msgspec.structs import replace

from engine.food.facets.reader import plain_name
from engine.food.facets.table import load_facets
from engine.food.knowledge import FoodKnowledge
from engine.food.table import load_table
from engine.starter.cookbook import starter_recipes
from store.features import facet_code
from store.records import Recipe

KNOWLEDGE = FoodKnowledge()


def facets_of(name, ingredients=(), steps=(), tags=()):
    facts = KNOWLEDGE.analyse(Recipe("", "", name, ingredients, steps, tags=tags))
    return {facet.partition(":")[2] for facet in facts.facets}


@pytest.mark.parametrize(
    ("title", "has", "lacks"),
    [
        ("Tarka Dal", {"curry", "indian", "south asian", "asian", "freezes well"}, set()),
        ("Korean Fried Chicken", {"korean", "fried"}, {"southern", "american"}),
        ("Salmon Fish Cakes", {"fritters"}, {"cake", "sweet", "oven"}),
        ("Shepherd's Pie", {"british", "pie", "oven"}, {"sweet"}),
        ("Swiss Cheese and Italian Sausage Bake", {"oven"}, {"swiss", "italian"}),
        ("No-Bake Chocolate Cake", {"cake", "chocolatey"}, {"baked", "oven"}),
        ("Swordfish with Mango Salsa", set(), {"dip", "mexican"}),
        ("Slow Cooker Lasagna", {"casserole", "slow cooker"}, {"oven"}),
        ("Peanut Butter Cookie Ice Cream", {"ice cream"}, {"cookies", "oven"}),
        ("Taco Soup", {"soup", "mexican"}, {"tacos"}),
        ("Venison Chili with Rice", {"chili con carne", "stew"}, set()),
        ("The Best Chili You Will Ever Taste", {"chili con carne"}, set()),
        ("Bacon, Lettuce and Tomato Pizza", {"pizza"}, set()),
        ("Recipe for Leek Quiche", {"quiche"}, set()),
        ("Chili Garlic Prawns", set(), {"chili con carne"}),
        ("Easy Pizza Dough", {"dough"}, {"pizza"}),
        ("My No Roll Pie Crust", {"dough"}, {"pie"}),
        ("Chocolate Cake Frosting", {"frosting"}, {"cake"}),
        ("Chocolate Cake with Fudge Icing", {"cake"}, {"frosting"}),
        ("Tiramisu", {"make ahead"}, set()),
        ("Thin Crust Pizza", {"pizza"}, {"dough"}),
        ("Baked Apple Hot Toddy", {"hot drink"}, set()),
        ("Burger Sauce", {"condiment"}, {"burger"}),
        ("Gazpacho", {"soup", "cold"}, {"warming", "freezes well"}),
        ("Spicy Chicken Pizza", {"pizza", "spicy"}, {"kids", "mild"}),
        ("Sweet and Sour Fish Soup", {"soup", "tangy"}, {"sweet"}),
    ],
)
def test_a_title_shows_what_a_dish_is(title, has, lacks):
    found = facets_of(title)
    assert has <= found
    assert not lacks & found


@pytest.mark.parametrize(
    ("steps", "has", "lacks"),
    [
        ("Preheat to 180C. Roast for an hour.", {"oven", "roasted", "one pan"}, {"hob"}),
        ("Simmer in a Dutch oven with the baked beans.", {"hob", "one pan"}, {"oven"}),
        ("Put the roast in the Crock-Pot.", {"slow cooker"}, {"oven", "roasted"}),
        ("Boil the pasta. Meanwhile, fry the chicken.", {"hob"}, {"one pan", "fried"}),
        ("Deep-fry in batches.", {"deep-fried", "fried"}, {"easy"}),
        ("Toss everything together.", {"no-cook", "easy"}, {"hob"}),
        ("Das Hähnchen würzen und im vorgeheizten Backofen 40 Minuten garen.", set(), {"no-cook"}),
        ("Cook for 5 minutes a side.", {"hob"}, {"no-cook"}),
    ],
)
def test_steps_show_methods_and_equipment(steps, has, lacks):
    found = facets_of("Chicken", ("2 chicken thighs",), (steps,))
    assert has <= found
    assert not lacks & found


def test_foods_show_cuisine_heat_and_cost():
    assert {"korean", "spicy", "cheap"} <= facets_of("Tofu", ("tofu", "gochujang", "soy sauce"))
    assert "spicy" not in facets_of("Tofu", ("tofu", "a pinch of cayenne"))
    assert "cheap" not in facets_of("Supper", ("1 lobster", "butter"))


def test_tags_are_read_as_sites_write_them():
    tags = ("crock-pot-slow-cooker", "kid-friendly", "Thai Recipes", "60-minutes-or-less")
    assert {"slow cooker", "kids", "thai"} <= facets_of("Supper", tags=tags)


def test_most_starter_cuisines_are_found_without_their_tags():
    recipes = starter_recipes()
    right = [r.tags[0] in facets_of(r.name, r.ingredients, r.steps) for r in recipes]
    tagged = [KNOWLEDGE.analyse(replace(r, steps=())).facets for r in recipes]
    assert all(f"cuisine:{r.tags[0]}" in facets for r, facets in zip(recipes, tagged, strict=True))
    assert sum(right) > 0.6 * len(recipes)


def test_the_tables_name_only_what_exists():
    facets = load_facets()
    known = {*load_table().foods, *load_table().families.values()}
    assert not [
        n for f in facets.values() for n in f.implies + f.near + f.unless if n not in facets
    ]
    assert not [n for f in facets.values() for n in f.foods + f.hints if plain_name(n) not in known]
    assert len({facet_code(facet.id) for facet in facets.values()}) == len(facets)


def test_a_barbecue_sauce_does_not_make_a_dish_barbecued():
    assert "barbecued" not in facets_of("BBQ Ribs", steps=("Bake the ribs in the oven.",))
    assert "barbecued" in facets_of("BBQ Ribs", steps=("Grill the ribs and serve.",))
