import json

import icalendar

import whydish as api


def printed(whydish, *arguments):
    return json.loads(whydish(*arguments, "--json").out)


def test_the_commands_plan_for_a_table_remember_it_and_shop_for_it(app, whydish, week):
    table = "--user", "me", "--user", "Priya", "--user", "Leo"
    made = whydish(
        "plan", "new", "--start", week[0], "--days", 5, *table, "--want", "zorblax", "--json"
    )
    meals = json.loads(made.out)
    assert "usual table is now" in made.err and '"zorblax"' in made.err
    assert [meal["date"] for meal in meals] == [str(day) for day in week[:5]]
    assert printed(whydish, "plan", "show") == meals
    assert all({"date", "recipe", "name", "servings", "text"} <= meal.keys() for meal in meals)
    assert all(meal["servings"] == 3 for meal in printed(whydish, "plan", "new", "--next"))

    items = printed(whydish, "shopping", "--start", week[0], "--days", 5)
    assert all({"food", "amount", "unit", "aisle", "recipes", "have"} <= i.keys() for i in items)
    assert {each for item in items for each in item["recipes"]} == {m["recipe"] for m in meals}

    assert "Leo is allergic" in whydish("plan", "set", "monday", "falafel", status=1).err
    [forced, *_] = printed(whydish, "plan", "set", "monday", "falafel", "--anyway")
    assert "sesame" in forced["flags"][0] and "sesame" in forced["text"]
    assert "Undone" in whydish("plan", "undo").out
    assert printed(whydish, "plan", "show", "--days", 5) == meals

    events = icalendar.Calendar.from_ical(whydish("plan", "calendar", "--days", 5).out).events
    assert [(e.start, e["summary"]) for e in events] == list(
        zip(week, [m["name"] for m in meals], strict=False)
    )
    assert "Salt" in whydish("plan", "nutrition", "--user", "Leo").out


def test_a_new_allergy_by_command_warns_of_the_planned_meals(app, whydish, week):
    whydish("plan", "set", week[0], "mapo tofu")
    assert "Check the plan" in whydish("profile", "--allergen", "soy").err


def test_wrong_calls_and_an_empty_plan_are_said_plainly(app, whydish):
    assert printed(whydish, "plan", "show") == printed(whydish, "shopping") == []
    for wrong in (
        ("new", "--start", "2027-02-30"),
        ("new", "--start", "someday"),
        ("new", "--start", "9999-12-31"),
        ("new", "--days", 0),
        ("new", "--days", 5000),
        ("set", "today", "hummus", "--servings", "nan"),
    ):
        whydish("plan", *wrong, status=2)
    assert "Nothing is planned" in whydish("plan", "redraw", "today", status=1).err
    assert "Nobody has the id" in whydish("plan", "new", "--user", "Pryia", status=1).err


def test_python_plans_and_shops(app, week):
    with api.open(app.db.path) as opened:
        meals = opened.plan.new(week[0], 3, "pasta once", user=["me", "Priya"])
        assert list(meals.servings) == [2, 2, 2]
        instead = opened.plan.why("tuesday").instead
        assert opened.plan.redraw("tuesday").recipe[1] == instead
        opened.plan.undo()
        assert list(opened.plan.show().recipe) == list(meals.recipe)
        food = opened.shopping().food[0]
        opened.shopping.pantry(add=food)
        assert opened.shopping().set_index("food").have[food]
        assert len(opened.export("plan", user="Priya")) == 3
