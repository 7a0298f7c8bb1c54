import csv
import gzip
import io
import json
from datetime import timedelta

import pytest

from engine.application import Application
from engine.application.session import Session
from engine.food.headings import split_heading
from engine.food.knowledge import FoodKnowledge
from engine.food.table import load_table
from engine.shopping.files import list_as
from engine.shopping.items import items_of
from engine.shopping.needs import needs_of_line
from engine.shopping.products import OTHER, aisle_of
from store.text import clean_text

KNOWLEDGE = FoodKnowledge()


def listed(*lines, factor=1):
    needs = [(need, None) for line in lines for need in needs_of_line(line, factor, KNOWLEDGE)]
    return items_of(needs, {}, {})


@pytest.mark.parametrize(
    ("lines", "amount", "unit", "buy"),
    [
        (["500 g potatoes", "1 kg potatoes, peeled"], 1500, "g", "1.5 kg"),
        (["400 g leeks"], 400, "g", "about 4"),
        (["2 small onions", "1/4 cup chopped onion"], 208, "g", "about 3"),
        (["400g tin chickpeas", "1 15.5-ounce can chickpeas"], 839, "g", "2 tins of 400 g"),
        (["2 unit(s) Garlic Clove", "3 cloves garlic"], 5, "clove", "1 head"),
        (["Chopped tomatoes (400g)", "1 x 400g tin chopped tomatoes"], 800, "g", "2 tins of 400 g"),
        (["600 g cooked rice"], 600, "g", "about 240 g dry"),
        (["15 g fresh cilantro", "10 g coriander, chopped"], 25, "g", "1 bunch"),
        (["2 courgettes", "1 zucchini, sliced"], 3, "", "3"),
        (["1 cup all-purpose flour", "100g plain flour"], 225, "g", "about 225 g"),
        (["1 lb ground beef", "500 g beef mince"], 953.6, "g", "954 g"),
        (["1 tbsp soy sauce", "2 tbsp soy sauce"], 3, "tbsp", "3 tbsp"),
        (["1 litre milk", "1 cup milk"], 1236.6, "ml", "1.24 l"),
        (["1 x 400g tin chopped tomatoes", "200 g canned tomatoes"], 600, "g", "2 tins of 400 g"),
        (["2 (15 oz) cans black beans"], 30, "oz", "2 cans of 15 oz"),
        (["480 g canned chickpeas (drained weight)"], 480, "g", "2 cans of about 400 g"),
        (["1½ leeks", "1 leek"], 2.5, "", "3"),
        (["2 tomatoes", "600 g tomatoes"], 846, "g", "about 850 g"),
        (["1 thumb ginger", "3 cm ginger"], 8, "cm", "8 centimetres"),
        (["2-3 carrots"], 3, "", "3"),
        (["10 cloves garlic", "6 garlic cloves"], 16, "clove", "2 heads"),
        (["juice of 1 lemon", "3 tbsp lemon juice"], 89.2, "ml", "2 lemons"),
        (["100 g butter, plus 25 g for the tin"], 125, "g", "125 g"),
    ],
)
def test_one_food_has_one_exact_total_and_something_to_buy(lines, amount, unit, buy):
    [item] = listed(*lines)
    assert (item.amount, item.unit, item.buy) == (pytest.approx(amount, rel=0.015), unit, buy)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("2 tbsp fresh basil", "1 tsp dried basil"),
        ("4 tomatoes", "1 can tomatoes"),
        ("20 g fresh ginger", "1 tsp ginger, ground"),
        ("1 tsp cumin seeds", "1 tsp ground cumin"),
        ("200 g spaghetti", "200 g gluten-free spaghetti"),
        ("200 g rice", "200 g cooked rice"),
        ("200 g spinach", "200 g frozen spinach"),
        ("1 tbsp chopped coriander", "1 tsp ground coriander"),
        ("2 tbsp mayonnaise", "2 tbsp vegan mayo"),
        ("1 chicken stock cube", "1 gluten free chicken stock cube"),
        ("100 g pesto", "100 g nut-free pesto"),
        ("100 ml milk", "100 ml coconut milk"),
    ],
)
def test_what_is_bought_apart_stays_apart(one, other):
    assert len({item.key for item in listed(one, other)}) == 2


def test_lines_that_cannot_be_read_are_listed_as_written():
    odd = ["a glug of Nonna's zibbleflop", "8 wooden skewers", "???", "200 g blorpberries"]
    items = listed("For the sauce:", *odd)
    assert sorted(item.text for item in items) == sorted(odd)
    assert not any(item.understood for item in items)
    assert [item.text for item in listed(odd[-1], factor=2)] == ["400 g blorpberries"]


def test_a_line_with_two_foods_gives_both():
    assert {i.key: i.amount for i in listed("1 egg plus 2 egg yolks")} == {
        "eggs": 1,
        "egg yolks": 2,
    }
    assert {item.key for item in listed("salt and pepper")} == {"salt", "pepper"}


def test_nearly_every_known_food_has_an_aisle():
    foods = [food for food in load_table().foods.values() if "vague" not in food.roles]
    assert [food.name for food in foods if aisle_of(food.name) == OTHER] == []


def test_no_line_of_real_recipes_is_lost_and_totals_scale(shared_data):
    with gzip.open(shared_data / "web" / "recipes.jsonl.gz") as file:
        recipes = [json.loads(line) for line in file][1::4]
    for recipe in recipes:
        lines = [*filter(None, map(clean_text, recipe["ingredients"]))]
        for line in lines:
            assert bool(listed(line)) == bool(split_heading(line)[1].strip()), line
        once, twice = (sorted(filter(None, (i.amount for i in listed(*lines * n)))) for n in (1, 2))
        assert twice == pytest.approx([2 * amount for amount in once], abs=1e-3)


@pytest.fixture
def shopper(tmp_path, add_recipes, week):
    app = Application(tmp_path / "own.db", fill_empty=False)
    add_recipes(
        app,
        soup=["2 leeks", "400 g potatoes", "1 tsp salt", "1 batch croutons (see recipe)"],
        pie=["1 kg potatoes", "1 leek", "2 tsp cumin", "=cmd [x] *odd*"],
        croutons=["200 g bread"],
    )
    session = Session(app)
    session.plan.set(week[0], "soup", 8)
    session.plan.set(week[1], "pie", 2)
    return session


def by_food(session, *days):
    return {item.key: item for item in session.shopping.make_list(*days).items}


def test_the_list_scales_follows_links_and_says_which_meals_need_an_item(shopper, week):
    items = by_food(shopper)
    assert (items["potatoes"].amount, items["leeks"].amount, items["bread"].amount) == (
        1300,
        4.5,
        400,
    )
    assert items["leeks"].needed_for == "Mon Soup, Tue Pie" and items["salt"].have
    assert by_food(shopper, week[1], 1)["potatoes"].needed == "500 g"


def test_leftovers_are_bought_with_the_meal_that_makes_them(family, plan, week):
    meals = plan(family, "leftovers on Tuesday", days=2)
    with_leftovers = by_food(family)
    assert not by_food(family, week[1], 1)
    family.plan.clear([week[1]])
    family.plan.set(week[0], meals[0].card.id, 6)
    assert by_food(family) == with_leftovers


def test_ticks_survive_a_change_of_plan_and_lapse_after_it(shopper, week):
    shopper.shopping.add(["bin bags", "salt"])
    shopper.shopping.tick(["leek", "bin bags"])
    shopper.plan.set(week[1], "pie", 8)
    items = by_food(shopper)
    assert items["leeks"].ticked and "ticked when it was 5" in items["leeks"].text
    assert not items["potatoes"].ticked and not items["salt"].have
    later = week[0] + timedelta(7)
    shopper.plan.set(later, "pie")
    items = by_food(shopper, later)
    assert not items["leeks"].ticked and not any("bin" in key for key in items)


def test_the_pantry_is_remembered_and_taken_off(shopper):
    shopper.shopping.stock(["ground cumin", "1 kg potatoes"])
    items = by_food(Session(shopper.app))
    assert items["cumin"].have and not items["potatoes"].have
    assert (items["potatoes"].amount, items["potatoes"].buy) == (1300, "about 2")
    shopper.shopping.use_up(["cumin"])
    assert not by_food(shopper)["cumin"].have
    shopper.undo()
    assert by_food(shopper)["cumin"].have


def test_exports_keep_text_as_text(shopper):
    found = shopper.shopping.make_list()
    assert "=cmd [x] *odd*" in list_as(found, "text")
    assert r"- [ ] =cmd \[x\] \*odd\*" in list_as(found, "markdown")
    rows = list(csv.DictReader(io.StringIO(list_as(found, "csv"))))
    assert len(rows) == len(found.items) and not any(row["food"][0] == "=" for row in rows)


def test_one_fruit_gives_its_juice_and_its_zest_and_boiled_eggs_are_eggs():
    juice, zest = listed("juice of 1 lemon", "zest of 1 lemon")
    assert (juice.buy, zest.buy, zest.amount) == ("1 lemon", "from the lemon on this list", 1)
    assert listed("1 lemon", "zest of 3 lemons")[1].text.startswith("lemon zest: 2 more lemons")
    assert [item.text for item in listed("2 hard boiled eggs", "1 egg")] == ["eggs: 3"]


def test_each_food_of_a_line_keeps_its_own_rough_amount():
    items = listed("knob of butter + splash of milk")
    assert [item.text for item in items] == ["butter: 1 knob", "milk: 1 splash"]


def test_several_kinds_of_a_food_go_by_its_common_name():
    [item] = listed("1 kg Maris Pipers", "4 baking potatoes")
    assert item.food == "potatoes"
