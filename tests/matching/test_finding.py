import json
import random

import pytest

from engine.application.cookbook import NO_FILTERS, with_profile
from engine.application.session import Session
from engine.conversation import Conversation
from engine.matching.limits import Allergy, Bound, NotRecipe, OnDiet, Only, Untried
from engine.matching.request import Request
from engine.matching.terms import Term
from engine.matching.wishes import Lean
from store.readers.options import ReadOptions
from store.records import Profile

ASIAN = {"chinese", "indian", "japanese", "korean", "thai", "vietnamese"}


def names(found):
    return [item.card.name for item in found.items]


def pages(app, found):
    return [app.cookbook.page_of(item.card).recipe for item in found.items]


def add(app, folder, *recipes):
    rows = [{"@type": "Recipe", "recipeIngredient": ["2 leeks"], **each} for each in recipes]
    (folder / "own.json").write_text(json.dumps(rows))
    app.cookbook.import_files([folder / "own.json"], ReadOptions())


def test_a_family_covers_its_members(app, find):
    assert {recipe.tags[0] for recipe in pages(app, find("asian", count=30))} <= ASIAN
    assert {r.tags[0] for r in pages(app, find("thai or vietnamese"))} == {"thai", "vietnamese"}
    assert "Tarka Dal" in names(find("curry", count=20))
    assert names(find("dal"))[0] == "Tarka Dal"
    assert "Miso-Glazed Salmon" in names(find("fish", count=30))


def test_limits_hold_over_the_whole_cookbook(app, find):
    found = find("", Bound("sodium", most=600), Bound("minutes", least=20, most=40), count=500)
    fitting = {
        card.name
        for card in app.cookbook.search(limit=1000)
        if 20 <= card.minutes <= 40 and card.facts.nutrition.sodium_mg <= 600
    }
    assert set(names(found)) == fitting
    salt = find("", Bound("salt", most=1.5), Bound("minutes", least=20, most=40), count=500)
    assert set(names(salt)) == fitting


def test_equipment_is_ruled_out_by_the_steps(app, find):
    recipes = pages(app, find("dinner", no="oven", count=60))
    assert len(recipes) == 60
    assert not [recipe.name for recipe in recipes if "oven" in " ".join(recipe.steps)]
    cold = pages(app, find("", Only((Term("equipment", "microwave"),))))
    assert cold
    assert not [recipe.name for recipe in cold if "simmer" in " ".join(recipe.steps).lower()]


def test_no_wish_gets_past_an_allergy_or_a_diet(app, find):
    app.people.save_profile("me", Profile(allergens=("sesame",)))
    words = ["hummus", "satay", "korean", "noodles", "spicy", "tahini", "peanuts", "cheap", "beef"]
    chance = random.Random(0)
    for _ in range(15):
        found = find(" ".join(chance.sample(words, 2)), Allergy("nuts"), OnDiet("vegetarian"))
        assert found.items
        for facts in (item.card.facts for item in found.items):
            assert not {each.allergen for each in facts.allergens} & {"sesame", "peanuts"}
            assert "vegetarian" not in {each.diet for each in facts.diet_conflicts}
    assert find("hummus").notice.startswith("Hummus would match, but it contains sesame")


def test_a_wider_name_rules_out_all_that_it_covers(find):
    for found in find(count=300, no="nightshades"), find("", Allergy("nightshades"), count=300):
        eaten = {
            f for item in found.items for f in item.card.facts.foods + item.card.facts.families
        }
        assert "rice" in eaten
        assert not eaten & {"tomato", "potato", "eggplant"}
    assert "Coleslaw" not in names(find("coleslaw", no="eggs"))


def test_the_best_matches_come_first_and_the_rest_say_what_they_lack(find):
    found = find("korean tofu")
    lacking = [bool(item.lacks) for item in found.items]
    assert lacking == sorted(lacking)
    assert found.items[0].fits == ("Korean", "with tofu")
    assert {item.lacks for item in found.items} <= {(), ("no tofu",), ("not Korean",)}
    assert (found.notice, found.unmet, lacking[-1]) == ("", (), True)


@pytest.mark.parametrize(
    ("wish", "name", "remark"),
    [
        ("stew", "Beef and Barley Stew", ""),
        ("asian", "Palak Paneer", "Indian"),
        ("fish", "Salade Niçoise", "With tuna"),
        ("fish", "Miso-Glazed Salmon", ""),
        ("spicy", "Braised Mackerel with Radish", "Heat from gochugaru"),
        ("korean tofu", "Mapo Tofu", "Chinese rather than Korean"),
        ("sunday roast, pork", "Lamb Kleftiko", "A roast dinner, but no pork"),
        ("microwave soup", "Minestrone", ""),
        ("beans or lentils", "Greek Lentil Soup", ""),
        ("eggs", "Shakshuka", ""),
        ("soup with leeks and pork", "Gazpacho", "A soup, but no leeks or pork"),
        ("tex-mex", "Guacamole", "Not strictly Tex-Mex"),
    ],
)
def test_a_row_says_what_its_name_and_the_heading_do_not(find, wish, name, remark):
    assert {item.card.name: item.remark for item in find(wish, count=200).items}[name] == remark


def test_a_wish_that_nothing_meets_is_named_once(find):
    notice = find("microwave soup").notice
    assert notice == "Nothing that suits you uses the microwave, so these are the nearest."


def test_a_mood_that_no_dish_of_the_kind_meets_is_named_once(find):
    found = find("a posh smoothie")
    assert 'is a clear match for "fancy"' in found.notice
    assert "Smoothie" in names(found)[0]
    assert "fancy" not in found.items[0].remark


def test_the_right_mood_alone_does_not_list_a_recipe(find):
    listed = names(find("a warming risotto", count=200))
    assert "Mushroom Risotto" in listed and "Minestrone" not in listed


@pytest.mark.parametrize(
    ("text", "among_the_first", "not_listed"),
    [
        ("leftover roast chicken", "Chicken Noodle Soup", "Roast Chicken with Lemon and Thyme"),
        ("something crunchy to go with drinks", "Thai Fish Cakes", "Mango Lassi"),
        ("a traybake", "Sheet-Pan Chicken Shawarma", "Macaroni and Cheese"),
        ("something soothing", "Chicken Noodle Soup", "Gazpacho"),
        ("leftover mashed potato", "Potato and Cheese Pierogi", "Mashed Potatoes"),
        ("some mezze", "Hummus", "Harira"),
    ],
)
def test_a_list_is_what_a_cook_would_expect(app, text, among_the_first, not_listed):
    listed = [card.name for card in Conversation(Session(app)).ask(text).recipes]
    assert among_the_first in listed and not_listed not in listed[:3]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("air fryer chicken", ["air fryer", "with chicken"]),
        ("a sauce for steak", ["condiment", '"for steak"']),
        ("a salad with feta to go with lasagna", ["salad", "with feta", '"for lasagna"']),
        ("a curry for sunday lunch", ["curry", '"for sunday lunch"']),
        ("a recipe for curry noodles", ["curry", "noodles"]),
        ("a salad for lunch with tuna", ["salad", "lunch", "with tuna"]),
    ],
)
def test_a_word_is_read_by_its_neighbours(app, text, labels):
    assert [want.label for want in app.finder.vocabulary.wants(text)] == labels


def test_a_dish_at_hand_stands_for_its_main_food(app):
    found = app.finder.find(Request.of(app.finder.vocabulary.wants("roast lamb", at_hand=True)))
    assert all("lamb" in (*i.card.facts.foods, *i.card.facts.families) for i in found.items)


def test_a_recipe_for_a_food_is_that_food(app, find, tmp_path):
    add(app, tmp_path, {"name": "Garlic Bread"}, {"name": "Ham, Leek and Potato Pie"})
    assert (names(found := find("garlic bread"))[0], found.unmet) == ("Garlic Bread", ())
    assert "Ham, Leek and Potato Pie" in names(find("pie with leeks", count=2))


def test_the_nearest_are_shown_when_nothing_matches(find):
    found = find("korma")
    assert "nearest" in found.notice
    assert found.unmet == ("korma",)
    assert all("dish:curry" in item.card.facts.facets for item in found.items)


def test_an_unknown_word_empties_no_list_and_is_named(find):
    found = find("thai zorblax")
    assert (names(found), found.unmet) == (names(find("thai")), ('"zorblax"',))


def test_what_is_unknown_comes_after_what_is_known_to_fit(app, find, tmp_path):
    add(
        app,
        tmp_path,
        {"name": "Leek Tagliatelle"},
        {"name": "Slow Leek Tagliatelle", "totalTime": "PT3H"},
        {"name": "Fast Leek Tagliatelle", "totalTime": "PT10M"},
    )
    found = find("tagliatelle", Bound("minutes", most=30), no="oven")
    assert names(found)[:2] == ["Fast Leek Tagliatelle", "Leek Tagliatelle"]
    assert found.items[1].remark == "Method unknown, time unknown"
    assert "Slow Leek Tagliatelle" not in names(found)
    with_leeks = names(find("leeks and tagliatelle", Bound("minutes", most=90), count=50))
    assert with_leeks.index("Leek Tagliatelle") > with_leeks.index("Fast Leek Tagliatelle") + 1


def test_a_lean_moves_the_list_and_keeps_it_to_meals(find):
    def sodium(found):
        return sum(item.card.facts.nutrition.sodium_mg for item in found.items)

    assert sodium(find("dinner", Lean("salt", more=False))) < 0.7 * sodium(find("dinner"))
    courses = [item.card.facts.course for item in find("", Lean("salt", more=False)).items]
    assert courses[0] in ("main", "soup", "salad")
    assert "flavour:fiery" in find("", Lean("heat", more=True)).items[0].card.facts.facets


def test_taste_orders_equal_matches_and_why_is_about_that_list(app, find):
    before = names(find("soup"))
    for dish in ("thai-green-curry", "pad-thai", "Pork Larb"):
        app.people.rate("me", dish, 5)
    found = find("soup")
    assert names(found).index("Tom Yum with Prawns") < [*before, "Tom Yum with Prawns"].index(
        "Tom Yum with Prawns"
    )
    filters = app.finder.filters(found.request)
    for item in found.items:
        assert app.advisor.why(item.card.id, filters=filters).rank == item.rank


def test_a_rated_dish_is_found_when_it_is_what_was_asked_for(app, find):
    app.people.rate("me", "shakshuka", 5)
    first = find("shakshuka").items[0]
    assert (first.card.name, first.headline) == ("Shakshuka", "You gave it 5 stars")
    assert "Shakshuka" not in names(find("shakshuka", Untried()))
    assert "Shakshuka" not in names(find("shakshuka", NotRecipe("shakshuka", "Shakshuka")))
    app.people.rate("me", "shakshuka", 1)
    assert "Shakshuka" not in names(find("shakshuka"))


def test_pages_follow_on(find):
    assert names(find("soup")) + names(find("soup", offset=10)) == names(find("soup", count=20))
    assert find("soup", offset=400).notice == "That was all of them."


def test_foods_at_hand_say_what_else_is_needed(app):
    wants = app.finder.vocabulary.wants("cabbage and eggs", at_hand=True)
    first = app.finder.find(Request.of(wants)).items[0]
    assert first.fits[:2] == ("uses cabbage", "uses eggs")
    assert first.fits[2].startswith("also needs")


@pytest.mark.parametrize("protection", [Allergy("milk"), OnDiet("gluten-free")])
def test_an_empty_list_never_advises_dropping_a_protection(find, protection):
    found = find("", protection, Bound("minutes", most=1))
    assert not found.items
    assert found.notice.endswith('Dropping "up to 1 min" would help.')


def test_no_request_gives_the_usual_list(app, find):
    app.people.rate("me", "pad-thai", 5)
    assert names(find()) == names(app.advisor.recommend())


def test_a_notion_is_met_by_the_things_that_suit_it(find):
    assert "Smashed Cheeseburgers" in names(find("I am so hungover"))


@pytest.mark.parametrize(
    ("food", "namesake"),
    [
        ("olives", "2 tbsp olive oil"),
        ("butter", "1 tin butter beans"),
        ("cherries", "200 g cherry tomatoes"),
        ("cloves", "2 cloves garlic"),
        ("peppers", "black pepper"),
    ],
)
def test_a_dislike_passes_over_a_namesake_and_an_allergy_does_not(app, tmp_path, food, namesake):
    add(
        app,
        tmp_path,
        {"name": "Zeta One", "recipeIngredient": [namesake]},
        {"name": "Zeta Two", "recipeIngredient": [namesake, f"100 g {food}"]},
        {
            "name": "Zeta Three",
            "recipeIngredient": [namesake],
            "recipeInstructions": f"Add {app.foods.knowledge.food_named(food)}.",
        },
    )

    def suiting(profile):
        app.people.save_profile("me", profile)
        unflagged = [card.name for card in app.cookbook.search("zeta") if not card.conflicts]
        passing = app.cookbook.search("zeta", filters=with_profile(NO_FILTERS, profile))
        assert unflagged == [card.name for card in passing]
        return unflagged

    assert suiting(Profile(dislikes=(food,))) == ["Zeta One"]
    assert suiting(Profile(dislikes=(food,), allergic_to=(food,))) == []
