from collections import Counter
from datetime import date, timedelta
from itertools import pairwise

import pytest
from msgspec.structs import replace

from engine.application import Application
from engine.application.planning.adjusting import WishConflictError
from engine.application.session import ProfileEdit, Session
from engine.conversation.planning.wishes import read_wishes
from engine.planning.dishes import traits_of
from store.errors import DataError


def ids(meals):
    return [meal.card.id for meal in meals]


def has(meal, food):
    return food in (*meal.card.facts.foods, *meal.card.facts.families)


def is_vegetarian(meal):
    return all(each.diet != "vegetarian" for each in meal.card.facts.diet_conflicts)


def suits_the_family(meal):
    allergens = {each.allergen for each in meal.card.facts.allergens}
    return is_vegetarian(meal) and not allergens & {"peanuts", "sesame"}


def wish(session, text):
    reading = read_wishes(session, [text])
    return session.plan.wish(reading)


def test_a_family_gets_five_varied_main_dishes_and_five_others_the_week_after(family, plan, week):
    first = plan(family, days=5)
    assert family.plan.day_after() == week[0] + timedelta(7)
    second = plan(family, days=5, start=family.plan.day_after())
    assert len({*ids(first), *ids(second)}) == 10
    for meals in (first, second):
        assert all(suits_the_family(meal) and meal.servings == 3 for meal in meals)
        assert all(meal.card.facts.course == "main" and meal.text for meal in meals)
        assert max(Counter(traits_of(meal.card.facts).cuisine for meal in meals).values()) <= 2


def test_wishes_in_words_all_hold(alone, plan):
    said = "weekdays under 45 minutes", "fish twice", "no meat on Monday", "use the spinach"
    meals = plan(alone, *said, "for 6 on Sunday")
    assert all(meal.card.minutes <= 45 for meal in meals[:5])
    assert sum(has(meal, "fish") for meal in meals) == 2
    assert not has(meals[0], "meat") and any(has(meal, "spinach") for meal in meals)
    assert [meal.servings for meal in meals] == [1] * 6 + [6]
    assert all('"fish twice"' in meal.text for meal in meals if has(meal, "fish"))


def test_wishes_about_order_and_about_the_rest_hold(alone, plan):
    meals = plan(alone, "pasta 4 times but not two nights running")
    assert [has(meal, "pasta") for meal in meals] == [True, False] * 3 + [True]
    meals = plan(alone, "chicken 3 times, the rest vegan", "never the same protein back to back")
    mains = [traits_of(meal.card.facts).main_ingredient for meal in meals]
    assert all(one != other for one, other in pairwise(mains) if one)
    assert sum(map(is_vegetarian, meals)) == 4
    with pytest.raises(WishConflictError, match="never fish 2 days running"):
        plan(alone, "fish 5 times, not on consecutive days")


def test_a_week_claims_only_what_is_so_and_has_only_dinners(tmp_path, add_recipes, plan):
    app = Application(tmp_path / "own.db", fill_empty=False)
    pork, shared = "500 g pork chops", ["1 tbsp dried basil", "200 g fresh spinach"]
    add_recipes(
        app, **{"mexican pork": [pork, *shared], "tex-mex pork chimichangas": [pork, *shared]}
    )
    add_recipes(app, **{"fruit skewers": ["200 g strawberries"]})
    meals = plan(Session(app), days=2)
    assert all(has(meal, "pork") and "It shares spinach with" in meal.text for meal in meals)
    assert not any("only Mexican" in meal.text for meal in meals)


def test_each_day_has_its_own_people_and_leftovers_suit_those_who_get_them(family, plan, week):
    meals = plan(
        family, "Priya is away on Monday and Friday", "chicken on Friday", "leftovers on Tuesday"
    )
    monday, tuesday, friday = meals[0], meals[1], meals[4]
    assert (monday.servings, tuesday.servings, tuesday.leftovers_of) == (2, 3, week[0])
    assert monday.card.id == tuesday.card.id and suits_the_family(monday)
    assert has(friday, "chicken") and "Priya" not in friday.eaters
    with pytest.raises(DataError, match="Priya's diet"):
        family.plan.set(week[0], "pot-roast")
    with pytest.raises(DataError, match="Priya's diet"):
        family.plan.move(week[4], week[2])


def test_a_guest_needs_only_a_diet(alone, plan, week):
    saturday = plan(alone, "two vegan guests on Saturday")[5]
    assert saturday.servings == 3
    assert all(each.diet != "vegan" for each in saturday.card.facts.diet_conflicts)
    with pytest.raises(DataError, match="vegan on Saturday"):
        alone.plan.set(week[5], "pot-roast")


def test_an_allergy_in_a_wish_outlasts_a_new_plan_for_those_days(alone, plan):
    plan(alone, "I'm allergic to milk")
    for meal in plan(alone):
        assert "milk" not in {each.allergen for each in meal.card.facts.allergens}


def test_a_conflict_names_the_fewest_wishes_and_changes_nothing(alone, family, plan):
    before = ids(plan(alone))
    with pytest.raises(WishConflictError) as raised:
        plan(alone, "fish twice", "vegan on Monday", "weekdays under an hour", "chicken on Monday")
    assert raised.value.wishes == ["vegan on Monday", "chicken on Monday"]
    with pytest.raises(WishConflictError) as raised:
        plan(alone, "fish 3 times", "use the spinach", "beef 3 times", "vegan twice")
    assert raised.value.wishes == ["fish 3 times", "beef 3 times", "vegan at least twice"]
    with pytest.raises(WishConflictError, match="No dinner meets it and suits Priya") as raised:
        plan(family, "pasta once", "fish twice")
    assert raised.value.wishes == ["fish twice"]
    assert ids(alone.plan.meals()) == before


def test_kept_wishes_hold_in_later_plans_until_dropped(alone, plan):
    plan(alone, "always fish on Friday")
    assert has(plan(alone, start=alone.plan.day_after())[4], "fish")
    assert alone.plan.wishes() == {"fish on Friday": True}
    alone.plan.drop_wish("fish")
    assert alone.plan.wishes() == {}


def test_keep_redraw_move_and_set_adjust_the_rest_and_are_undone(alone, plan, week):
    start = plan(alone, "fish twice")
    fish = next(n for n, meal in enumerate(start) if has(meal, "fish"))
    alone.plan.set(week[fish], "pot-roast", 5)
    meals = alone.plan.meals()
    assert (meals[fish].card.id, meals[fish].servings, meals[fish].kept) == ("pot-roast", 5, True)
    assert sum(has(meal, "fish") for meal in meals) == 2
    assert sum(a != b for a, b in zip(ids(start), ids(meals), strict=True)) == 2

    day = next(n for n, meal in enumerate(meals) if not (meal.kept or has(meal, "fish")))
    seen = {meals[day].card.id}
    for _ in range(3):
        alone.plan.redraw(week[day])
        seen.add(alone.plan.meals()[day].card.id)
    assert len(seen) == 4
    redrawn = ids(alone.plan.meals())
    assert redrawn[:day] + redrawn[day + 1 :] == ids(meals[:day] + meals[day + 1 :])

    alone.plan.move(week[fish], week[day])
    moved = ids(alone.plan.meals())
    assert (moved[day], moved[fish]) == ("pot-roast", redrawn[day])
    again = ids(plan(alone))
    assert again[day] == "pot-roast" and set(again) & set(moved) == {"pot-roast"}

    for _ in range(6):
        assert alone.undo().changed
    assert alone.plan.show().meals == start


def test_a_later_wish_changes_only_what_it_must(alone, plan, week):
    before = plan(alone)
    day = next(n for n, meal in enumerate(before) if not is_vegetarian(meal))
    wish(alone, f"Priya is coming on {week[day]:%A}")
    after = alone.plan.meals()
    assert is_vegetarian(after[day]) and after[day].servings == 2
    assert [n for n in range(7) if before[n].card.id != after[n].card.id] == [day]


def test_favourites_return_after_a_while_and_what_was_eaten_or_hated_does_not(alone, plan):
    alone.cooked("chana-masala", date.today() - timedelta(100))
    for recipe in ("chicken-tikka-masala", "thai-green-curry"):
        alone.cooked(recipe, date.today() - timedelta(2))
    meals = plan(alone)
    assert not {"chicken-tikka-masala", "thai-green-curry"} & set(ids(meals))
    assert "5 stars, and not since" in meals[ids(meals).index("chana-masala")].text
    alone.plan.clear(alone.plan.days())
    hated = next(each for each in ids(meals) if each != "chana-masala")
    alone.rate(hated, 1)
    assert hated not in ids(plan(alone))


def test_a_new_allergy_or_an_edit_flags_only_the_meals_that_it_affects(app, alone, week):
    for day, recipe in zip(week, ("pad-thai", "ratatouille", "tarka-dal"), strict=False):
        alone.plan.set(day, recipe)
    change = alone.edit_profile(ProfileEdit(allergies=["peanuts"]))
    assert "Check the plan" in change.text and "Pad Thai" in change.text
    recipe = app.cookbook.page("ratatouille").recipe
    app.cookbook.save_edit(replace(recipe, ingredients=(*recipe.ingredients, "1 leek")))
    allergic, edited, untouched = (" ".join(meal.flags) for meal in alone.plan.meals())
    assert "peanuts" in allergic and "edited" in edited and not untouched
    assert "peanuts" in alone.shopping.make_list().notices[0]
    alone.plan.keep(week[1])
    assert not alone.plan.meals()[1].flags


def test_why_names_what_a_redraw_then_gives(family, plan, week):
    plan(family, "curry twice")
    for day in week[:3]:
        answer = family.plan.why(day)
        assert "is better as things stand" not in answer.text
        family.plan.redraw(day)
        assert family.plan.meals(day, 1)[0].card.id == answer.details["instead"]
        family.undo()


def test_why_not_gives_the_true_obstacle(family, plan, week):
    meals = plan(family, "Monday under 30 minutes")
    asked = lambda recipe: family.plan.why_not(week[0], recipe).text  # noqa: E731
    assert "Priya's diet" in asked("pot-roast") and "Leo is allergic" in asked("falafel")
    assert "up to 30 min on Monday" in asked("ratatouille")
    assert "on Wednesday" in asked(meals[2].card.id)
    assert "no main dish" in family.plan.why_not(week[1], "apple-crumble").text
    spare = next(
        each for each in ("ratatouille", "shakshuka", "aloo-gobi") if each not in ids(meals)
    )
    assert "could go on Tuesday" in family.plan.why_not(week[1], spare).text


def test_a_small_cookbook_is_gone_through_evenly_and_says_so(tmp_path, add_recipes, week):
    app = Application(tmp_path / "small.db", fill_empty=False)
    add_recipes(app, stew=["500 g beef"], dal=["300 g lentils"], bake=["400 g cod"])
    session = Session(app)
    assert "more than once" in session.plan.new(week[0]).notices[0]
    dishes = ids(session.plan.meals())
    assert sorted(Counter(dishes).values()) == [2, 2, 3]
    assert all(a != b for a, b in pairwise(dishes))


def test_plans_are_backed_up_exported_and_erased(app, family, plan, week, tmp_path):
    plan(family, "always Leo is away on Friday", "just Leo on Sunday", "curry twice")
    leo = Session(app, "Leo")
    leo.shopping.stock(["saffron"])
    app.db.back_up(tmp_path / "copy.db")
    other = Application(tmp_path / "other.db")
    other.people.add("Zed")
    other.cookbook.import_files([tmp_path / "copy.db"], None)
    for kind in ("plan", "wishes", "pantry"):
        rows = list(getattr(app.exports, kind)())
        assert rows and rows == list(getattr(other.exports, kind)())
    assert len(list(app.exports.plan("Leo"))) == 6

    app.people.erase("Leo")
    session = Session(app)
    assert [meal.day for meal in session.plan.show().meals] == week[:6]
    assert session.plan.wishes() == {"curry twice": False} and not session.shopping.pantry()
    assert not app.db.rows("SELECT 1 FROM plan_days WHERE date = ?", [str(week[6])])


def test_a_wish_about_a_person_follows_them_from_day_to_day(family, plan, week):
    family.plan.new(week[0], 3, read_wishes(family, ["no tomatoes when Leo is home"]))
    assert not any(has(meal, "tomato") for meal in family.plan.meals())
    wish(family, f"Leo is away on {week[1]}, tomatoes when Leo is away")
    assert [has(meal, "tomato") for meal in family.plan.meals()] == [False, True, False]
    assert "no tomatoes when Leo is home" in family.plan.wishes()


def test_favourites_and_new_dishes_are_counted(alone, week):
    for name in ("lasagne", "chana masala", "beef bulgogi", "pot roast"):
        alone.rate(name, 5)
    loved = {each.card.id for each in alone.app.history.favourites(alone.eaters, week[0])}
    for text, count in (("4 favourites", 4), ("four new recipes", 1), ("only new dishes", 0)):
        alone.plan.new(week[0], 5, read_wishes(alone, [text]))
        assert len(loved & set(ids(alone.plan.meals()))) == count, text


@pytest.mark.parametrize(
    ("text", "stays"), [("no fish", False), ("I'm allergic to fish", True), ("no nuts", True)]
)
def test_only_what_may_be_an_allergy_outlasts_its_plan(alone, week, text, stays):
    alone.plan.new(week[0], 2, read_wishes(alone, [text]))
    notices = " ".join(alone.plan.new(week[0], 2).notices)
    assert bool(alone.plan.wishes()) == stays
    assert ("Still in force" if stays else 'No longer in force: "no fish"') in notices


def test_slow_dishes_go_to_the_weekend(alone, week):
    for name in ("lasagne", "pot roast"):
        alone.rate(name, 5)
    alone.plan.new(week[0], 7, read_wishes(alone, ["favourites"]))
    slow = sorted(meal.day.weekday() for meal in alone.plan.meals() if meal.card.minutes > 60)
    assert slow[-2:] == [5, 6]


def test_a_redraw_gives_another_dish_and_not_another_version(tmp_path, plan, week, add_recipes):
    app = Application(tmp_path / "own.db", fill_empty=False)
    macaroni = ["300 g macaroni", "80 g cheddar", "300 ml milk"]
    stew = ["500 g beef", "3 carrots", "1 onion"]
    add_recipes(app, **{"mac and cheese": macaroni, "macaroni and cheese": macaroni, "stew": stew})
    cook = Session(app)
    for recipe, stars in (("mac and cheese", 5), ("macaroni and cheese", 5), ("stew", 3)):
        cook.rate(recipe, stars)
    assert "cheese" in plan(cook, days=1)[0].card.id
    cook.plan.redraw(week[0])
    assert cook.plan.meals(week[0], 1)[0].card.id == "stew"
    app.close()


def test_what_one_eater_avoids_stays_off_the_table(app, family, plan):
    def spicy():
        return sum(any("spicy" in f for f in meal.card.facts.facets) for meal in plan(family))

    assert spicy() > 1
    family.undo()
    Session(app, "Leo").edit_profile(ProfileEdit(likes=["not spicy"]))
    assert spicy() == 0
