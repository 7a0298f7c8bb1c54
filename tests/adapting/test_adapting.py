import json

import pytest
from msgspec.structs import replace

from engine.application.session import Session
from engine.application.views import DishChanges
from store.errors import DataError, UsageError
from store.records import Nutrition, Profile


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("make it vegan please", DishChanges(diets=("vegan",))),
        ("Gluten free & dairy-free", DishChanges(diets=("gluten-free", "dairy-free"))),
        ("without the peanuts", DishChanges(allergens=("peanuts",))),
        ("no onions or aubergine", DishChanges(without=("onion", "eggplant"))),
        ("with less salt and sugar", DishChanges(less=("salt", "sugar"))),
        ("low sodium, egg-free", DishChanges(allergens=("eggs",), less=("salt",))),
        ("replace the chicken with tofu", DishChanges(swaps=(("chicken", "tofu"),))),
        ("", DishChanges()),
    ],
)
def test_words(starter, words, changes):
    assert starter.adapting.read(words) == changes


@pytest.mark.parametrize("words", ["without xqzzy", "vegan and kosher", "peanuts"])
def test_words_that_are_not_understood_are_refused(starter, words):
    with pytest.raises(UsageError, match="not understood"):
        starter.adapting.read(words)


@pytest.mark.parametrize(
    ("words", "profile"),
    [
        ("vegan", Profile(diets=("vegan",))),
        ("gluten-free, no soy", Profile(("soy",), ("gluten-free",))),
    ],
)
def test_what_is_said_to_work_passes_the_real_filters_once_saved(app, words, profile):
    results = [app.adapting.adapt(card.id, words) for card in app.cookbook.search(limit=50)]
    working = [each for each in results if each.verdict in ("works", "different")]
    assert len(working) > 15
    app.people.save_profile("me", profile)
    for each in working:
        assert Session(app).card(Session(app).save_adapted(each).recipe).conflicts == ()


def test_lines_steps_title_allergens_and_grade_all_follow(adapted):
    steps = (
        "Fry the chicken in the butter for 5 minutes, until golden and 74°C inside.",
        "Add the chicken stock and 1 tsp of the salt. Serve with the peanuts and lime.",
    )
    lines = "2 chicken breasts, sliced", "60 g butter", "200 ml chicken stock", "2 tsp salt"
    result = adapted(
        "vegan, less salt, no nuts", "Chicken Sauté", *lines, "30 g peanuts", "1 lime",
        steps=steps, servings=2,
    )  # fmt: skip
    assert (result.verdict, result.recipe.name) == ("works", "Vegan Peanut-Free Tofu Sauté")
    assert result.recipe.ingredients[0].endswith(" g firm tofu, sliced")
    assert result.recipe.steps == (
        "Fry the tofu in the olive oil for 5 minutes, until golden.",
        "Add the vegetable stock and ½ tsp of the salt. Serve with the pumpkin seeds and lime.",
    )
    assert {f.allergen for f in result.after.allergens if f.certainty == "contains"} == {"soy"}
    assert result.after.scores.grade < result.before.scores.grade


def test_the_profile_holds_whatever_was_asked(app):
    app.people.save_profile("me", Profile(("peanuts", "soy")))
    result = app.adapting.adapt("pad-thai", "vegetarian")
    assert result.verdict == "works" and "to fit your profile" in result.text
    assert {"peanuts", "soy", "fish"}.isdisjoint(f.allergen for f in result.after.allergens)
    refused = app.adapting.adapt("chicken-fajitas", "tofu instead of chicken")
    assert refused.verdict == "impossible" and "contains soy" in refused.text


@pytest.mark.parametrize(
    ("recipe", "words", "verdict"),
    [
        ("roast-chicken", "vegan", "impossible"),
        ("shakshuka", "no eggs", "impossible"),
        ("rosemary-focaccia", "gluten-free", "impossible"),
        ("cheese-and-herb-omelette", "vegan", "different"),
        ("french-onion-soup", "no onions", "different"),
        ("hummus", "vegan", "unchanged"),
        ("pickled-carrot-and-daikon", "less salt", "unchanged"),
    ],
)
def test_verdicts(starter, recipe, words, verdict):
    result = starter.adapting.adapt(recipe, words)
    assert result.verdict == verdict
    assert (result.recipe is None) == (verdict != "different")


@pytest.mark.parametrize(
    "doubt",
    [{"notes": ("May contain sesame.",)}, {"description": "Made with sesame."}, {"lines": "xqzzy"}],
)
def test_a_warning_that_the_changes_do_not_explain_is_never_lost(adapted, app, doubt):
    lines = ["200 g rice", "50 g butter", *filter(None, [doubt.pop("lines", "")])]
    result = adapted("no milk or sesame", "Pilaf", *lines, **doubt)
    assert result.verdict == "unsure" and "Free" not in result.recipe.name
    app.people.save_profile("me", Profile(("sesame",)))
    assert app.cookbook.card(Session(app).save_adapted(result).recipe).conflicts


def test_a_food_that_only_a_step_names_is_changed_too(adapted):
    result = adapted("no milk", "Peas", "300 g peas", steps=("Toss with butter.",))
    assert result.recipe.steps == ("Toss with olive oil.",) and "olive oil" in result.text


def test_eggs_are_replaced_by_what_they_do(adapted):
    lines = "300 g flour", "200 g butter", "200 g sugar"
    assert adapted("no eggs", "Pound Cake", *lines, "6 eggs").verdict == "impossible"
    steps = "Butter and line a tin.", "Beat the egg to make an egg wash."
    result = adapted("vegan", "Buns", *lines, "7 g yeast", "1 egg", steps=steps)
    assert result.verdict == "works" and "flax" not in result.text
    assert result.recipe.steps == ("Grease and line a tin.", "Beat the soy milk to make a glaze.")


def test_leaving_out_butter_keeps_peanut_butter_and_takes_the_lines_own_choice(adapted):
    result = adapted(
        "without butter", "Noodles", "2 tbsp butter or sesame oil", "50 g peanut butter"
    )
    assert result.recipe.ingredients == ("2 tbsp sesame oil", "50 g peanut butter")


def test_without_amounts_the_figures_are_adjusted_and_marked(adapted):
    published = Nutrition(500, 30, 12, 6, 1200, 30, 25)
    result = adapted("less salt", "Hash", "beef", "potatoes", "salt", nutrition=published)
    after = result.after.nutrition
    assert after.estimated and result.after.scores.grade_estimated
    assert 500 < after.sodium_mg < 900 and after.kcal == 500


def test_saving_never_replaces_a_recipe_and_can_be_undone(app):
    session, size = Session(app), app.cookbook.size()
    result = session.adapt("lasagne", "vegan")
    first = session.save_adapted(result).recipe
    assert not session.save_adapted(result).changed and app.cookbook.size() == size + 1
    app.cookbook.save_edit(replace(app.cookbook.page(first).recipe, steps=("My way.",)))
    assert session.save_adapted(result).recipe != first
    assert app.cookbook.page(first).recipe.steps == ("My way.",)
    assert "out of the cookbook" in session.undo().text and app.cookbook.size() == size + 1
    assert session.save_adapted(result).changed and app.cookbook.size() == size + 2
    with pytest.raises(DataError):
        session.save_adapted(session.adapt("roast-chicken", "vegan"))


def test_the_command(app, whydish):
    found = json.loads(
        whydish("adapt", "pad-thai", "no", "peanuts", "--name", "Ours", "--json").out
    )
    assert (found["verdict"], found["saved"]) == ("works", "ours")
    assert "peanuts" in found["changes"][0]["before"]
    assert "peanuts" not in json.loads(whydish("show", "ours", "--json").out)["allergens"]


def test_a_healthier_swap_is_the_same_kind_of_meal_or_there_is_none(app):
    swaps = app.questions.healthier("lasagne").recipes
    assert swaps and all("dish:pasta" in card.facts.facets for card in swaps)
    assert all(card.facts.scores.is_healthy for card in swaps)
    assert "No dish of the same kind" in app.questions.healthier("brownies").text
    assert "the best" in app.questions.healthier("ratatouille").text


@pytest.mark.parametrize(
    ("dish", "swap"),
    [("apple pie", "Baked Apples with Walnuts"), ("mashed potatoes", "Crisp Roast Potatoes")],
)
def test_without_its_own_kind_a_swap_plays_the_same_part(app, dish, swap):
    assert app.questions.healthier(dish).recipes[0].name == swap


def test_without_a_swap_the_least_change_that_betters_the_grade_is_offered(app):
    answer = app.questions.healthier("char siu")
    assert not answer.recipes and answer.details["adaptation"] == {"less": ("salt",), "grade": "C"}
    assert app.adapting.adapt("char siu", "with less salt").after.scores.grade == "C"
    assert app.questions.healthier("brownies").details["adaptation"] is None


def test_pastry_keeps_its_butter_and_no_food_is_cut_twice(app):
    assert (
        "100 g butter, cold and cubed" in app.adapting.adapt("quiche", "low fat").recipe.ingredients
    )
    assert "72 g feta" in app.adapting.adapt("spinach and feta frittata", "healthier").text


@pytest.mark.parametrize(
    "profile",
    [
        Profile(dislikes=("olives", "Coriander", "milk")),
        Profile(dislikes=("tomatoes",), allergic_to=("tomatoes",)),
    ],
)
def test_a_recipe_needs_changing_exactly_when_its_card_has_a_conflict(app, profile):
    app.people.save_profile("me", profile)
    for card in app.cookbook.search(limit=80):
        is_unchanged = app.adapting.adapt(card.id).verdict == "unchanged"
        assert is_unchanged == (not card.conflicts), card.name


@pytest.mark.parametrize(
    ("words", "name", "line", "after"),
    [
        (
            "vegan",
            "Soup",
            "2 cups low sodium vegetable or chicken broth",
            "2 cups low sodium vegetable broth",
        ),
        (
            "gluten-free",
            "Loaf Cake",
            "200 g flour, plus more for dusting",
            "200 g gluten-free flour",
        ),
        ("no pork", "Garlic Pork Chops", "600 g pork chops", "600 g chicken breasts"),
        ("vegan", "Cookies", "200 g vanilla boxed cake mix", "110 g self-raising flour"),
    ],
)
def test_a_new_line_is_one_that_a_cook_would_write(adapted, words, name, line, after):
    result = adapted(words, name, line, "1 tbsp olive oil")
    assert result.lines[0].after[0] == after and "made no" not in result.text


def test_leaving_out_a_meat_leaves_out_its_stock_and_fat(adapted):
    lines = "500 ml beef broth", "2 tbsp beef dripping", "2 beef tomatoes", "3 onions"
    result = adapted("no beef", "Onion Soup", *lines)
    assert [change.before for change in result.lines] == [*lines[:2]]
    assert not any("beef" in line for change in result.lines for line in change.after)


def test_a_dessert_gets_no_vinegar_for_its_wine(starter):
    [change] = starter.adapting.adapt("tiramisu", "no alcohol").lines
    assert change.after == ("4 tbsp grape juice",)


def test_a_line_without_an_amount_is_not_said_twice(adapted):
    result = adapted("less salt", "Greens", "300 g kale", "sea salt")
    assert "- sea salt → 50% as much." in result.text


def test_a_swap_uses_the_food_that_was_named_and_not_one_of_its_family(app):
    lines = app.adapting.adapt("banana-bread", "oil instead of butter").recipe.ingredients
    assert [line for line in lines if "oil" in line or "margarine" in line] == [
        "75 ml vegetable oil"
    ]


@pytest.mark.parametrize(
    ("recipe", "change", "verdict", "line"),
    [
        ("fudgy-brownies", "ginger instead of flour", "unsure", "90 g ginger"),
        ("fudgy-brownies", "cocoa instead of chocolate", "unsure", "200 g cocoa"),
        ("chicken-fajitas", "prawns instead of chicken", "works", "500 g prawns"),
        ("hummus", "dried chickpeas instead of chickpeas", "works", "200 g dried chickpeas"),
    ],
)
def test_a_swap_that_the_tables_lack_is_vouched_for_only_between_like_foods(
    app, recipe, change, verdict, line
):
    adapted = app.adapting.adapt(recipe, change)
    assert (adapted.verdict, [each.after for each in adapted.lines]) == (verdict, [(line,)])
