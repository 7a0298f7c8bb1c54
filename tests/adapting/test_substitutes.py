import json

import pytest

from engine.adapting.table import ITSELF, lighter_roles, substitute_roles
from engine.food.table import load_table
from store.errors import NotFoundError
from store.records import ALLERGENS, DIETS, Profile, Recipe


def offered(app, food, recipe=None, user="me"):
    options = app.adapting.substitute(food, user, recipe).options
    return [" + ".join(option.lines) for option in options]


def test_every_food_in_the_tables_is_known_and_every_amount_can_be_weighed(starter):
    parse, families = starter.foods.knowledge.parse, set(load_table().families.values())
    for role in substitute_roles() + lighter_roles():
        assert {name[1:] for name in role.foods if name[0] == "+"} <= families
        assert role.options or role.obstacle
        for part in (part for option in role.options for part in option.components):
            assert ITSELF in part.text or parse(part.text).food.usda, part.text
            if part.ratio is None:
                assert parse(part.text).grams_bought and parse(role.reference).grams_bought


@pytest.mark.parametrize(
    "profile",
    [*(Profile(allergens=(each,)) for each in ALLERGENS[:7]), Profile(ALLERGENS, DIETS)],
    ids=lambda profile: profile.allergens[0] + "+" * bool(profile.diets),
)
def test_nothing_offered_is_against_the_profile(app, profile):
    app.people.save_profile("me", profile)
    foods = "soy sauce, milk, butter, eggs, flour, peanuts, fish sauce, stock, bread, prawns"
    options = [o for food in foods.split(", ") for o in app.adapting.substitute(food).options]
    assert len(options) > 15
    lines = tuple(line for option in options for line in option.lines)
    app.cookbook.save_edit(Recipe("test", "all", "Everything", lines))
    assert app.cookbook.card("all").conflicts == ()


def test_may_contain_dislikes_products_and_other_eaters_all_count(app):
    assert any("hoisin" in each for each in offered(app, "oyster sauce"))
    app.people.add("leo")
    app.people.save_profile("leo", Profile(("sesame",), (), ("tomatoes",), ("tomatoes",)))
    app.people.save_profile("me", Profile(dislikes=("coconut",)))
    both = ("me", "leo")
    found = " ".join(offered(app, "oyster sauce", user=both) + offered(app, "gochujang", user=both))
    assert "soy sauce" in found and "coconut" not in found and "tomato" not in found
    assert "hoisin" not in found.replace("sesame-free hoisin", "")
    assert not any("ketchup" in each for each in offered(app, "tomato paste", user=both))


def test_the_role_in_the_dish_decides_and_amounts_follow_the_line(starter):
    assert offered(starter, "egg", "banana-bread")[0] == "2 tbsp ground flaxseed + 6 tbsp water"
    assert "chickpea flour" in offered(starter, "eggs", "cheese-and-herb-omelette")[0]
    assert "the eggs are the dish" in starter.adapting.substitute("eggs", recipe="shakshuka").text


@pytest.mark.parametrize(
    ("asked", "first"),
    [
        ("2 cups buttermilk", "2 cups milk + 2 tbsp lemon juice"),
        ("2 lemons", "2 limes"),
        ("3 garlic cloves", "¾ tsp garlic powder"),
        ("Courgettes", "100 g eggplant"),
        ("soy sauce", "1 tbsp tamari"),
    ],
)
def test_amounts(starter, asked, first):
    assert offered(starter, asked)[0] == first


def test_what_is_not_known_is_said(starter):
    assert "knows no substitute" in starter.adapting.substitute("water").text
    with pytest.raises(NotFoundError, match="no food"):
        starter.adapting.substitute("xqzzy")
    with pytest.raises(NotFoundError, match="Hummus lists no bacon"):
        starter.adapting.substitute("bacon", recipe="hummus")


def test_the_command(app, whydish):
    found = json.loads(whydish("substitute", "soy", "sauce", "--json").out)
    assert found["options"][0]["lines"] == ["1 tbsp tamari"]
    assert found["options"][0]["allergens"]["soy"] == "contains"
