import re
from collections import Counter
from importlib.resources import files

from engine.starter.cookbook import FIRST_DISHES
from store.records import COURSES, STARTER_SOURCE, Nutrition
from store.text import clean_text

RAW_POULTRY = re.compile(r"chicken (?:breast|thighs|wings)|(?:whole|minced) chicken")
# Words that say nothing of which food a line is.
VAGUE = {
    "g", "kg", "ml", "litre", "litres", "tsp", "tbsp", "fresh", "dried", "ground", "canned",
    "chopped", "red", "green", "white", "black", "hot", "cold", "warm", "in", "their", "of",
}  # fmt: skip


def stems(text):
    words = set(re.findall(r"[^\W\d]+", text.lower().replace("salted water", "salt"))) - VAGUE
    return {re.sub(r"e?s$|e$", "", word) for word in words}


def test_there_is_plenty_of_every_kind(recipes):
    cuisines = Counter(recipe.tags[0] for recipe in recipes)
    courses = Counter(recipe.tags[1] for recipe in recipes)
    assert len(recipes) >= 252
    assert len(cuisines) >= 14
    assert set(courses) == set(COURSES)
    assert min(courses.values()) >= 5
    assert courses["main"] >= 100
    assert courses["soup"] >= 28


def test_ids_are_unique_slugs_and_names_are_unique(recipes):
    assert len({recipe.source_id for recipe in recipes}) == len(recipes)
    assert len({recipe.name.casefold() for recipe in recipes}) == len(recipes)
    assert all(re.fullmatch(r"[a-z]+(-[a-z]+)*", recipe.source_id) for recipe in recipes)


def test_no_step_or_description_is_used_twice(recipes):
    texts = Counter(text for recipe in recipes for text in (recipe.description, *recipe.steps))
    assert [text for text, count in texts.items() if count > 1] == []


def test_every_recipe_is_complete_and_clean(recipes):
    for recipe in recipes:
        assert (recipe.source, recipe.nutrition) == (STARTER_SOURCE, Nutrition())
        assert recipe.servings >= 1 and recipe.minutes >= 1, recipe.name
        assert len(recipe.ingredients) >= 3 and len(recipe.steps) >= 2, recipe.name
        assert all(line[0].isdigit() for line in recipe.ingredients), recipe.name
        for text in (recipe.name, recipe.description, *recipe.ingredients, *recipe.steps):
            assert text and text == clean_text(text), recipe.name


def test_the_steps_name_every_ingredient(recipes):
    unused = [
        (recipe.source_id, line)
        for recipe in recipes
        for line in recipe.ingredients
        if not stems(line.split(",")[0]) & stems(" ".join(recipe.steps))
    ]
    assert unused == []


def test_no_step_takes_longer_than_its_recipe(recipes):
    for recipe in recipes:
        for number, unit in re.findall(r"(\d+) (minute|hour)", " ".join(recipe.steps)):
            assert int(number) * (60 if unit == "hour" else 1) <= recipe.minutes, recipe.name


def test_temperatures_are_given_in_both_scales_and_agree(recipes):
    for recipe in recipes:
        method = " ".join(recipe.steps)
        pairs = re.findall(r"(\d+)°C \((\d+)°F\)", method)
        assert 2 * len(pairs) == method.count("°"), recipe.name
        assert all(abs(int(c) * 1.8 + 32 - int(f)) <= 10 for c, f in pairs), recipe.name


def test_poultry_is_cooked_to_a_safe_temperature(recipes):
    poultry = [recipe for recipe in recipes if RAW_POULTRY.search(" ".join(recipe.ingredients))]
    assert len(poultry) >= 30
    assert [recipe.name for recipe in poultry if "74°C" not in " ".join(recipe.steps)] == []


def test_every_file_says_who_wrote_it():
    for file in (files("engine.starter") / "recipes").iterdir():
        assert "model-written and not kitchen-tested" in file.read_text("utf-8").splitlines()[0]


def test_the_first_dishes_exist_and_are_varied(recipes):
    tags = {recipe.source_id: recipe.tags for recipe in recipes}
    assert len(set(FIRST_DISHES) & set(tags)) == len(FIRST_DISHES) >= 30
    assert len({tags[dish][0] for dish in FIRST_DISHES[:12]}) >= 8
    assert len({tags[dish][1] for dish in FIRST_DISHES[:12]}) >= 5
