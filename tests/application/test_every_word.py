"""Whatever came with a recipe reaches its allergens, through imports, edits and exports."""

import itertools
import json

import pytest
from msgspec.structs import replace

from engine.application import Application
from engine.application.cookbook import NO_FILTERS, with_profile
from store.readers import ReadOptions
from store.records import Profile
from store.writers.editable import from_editable, to_editable

RICE = {"name": "Rice", "ingredients": ["200 g rice"], "servings": 2}
SCHEMA = {"@type": "Recipe", "name": "Rice", "recipeIngredient": ["200 g rice"]}
MEALIE = {"slug": "rice", "name": "Rice", "recipeIngredient": [{"note": "200 g rice"}]}
PAPRIKA = {"uid": "1", "name": "Rice", "ingredients": "200 g rice"}
TANDOOR = {
    "name": "Rice",
    "working_time": 5,
    "steps": [{"instruction": "Boil.", "ingredients": [{"food": {"name": "rice"}}]}],
}
SAUCE = {"id": "s", "name": "Red Sauce", "ingredients": ["400 g tomatoes", "100 g cashews"]}


@pytest.fixture
def app(tmp_path):
    return Application(tmp_path / "whydish.db", fill_empty=False)


@pytest.fixture
def load(app, tmp_path):
    numbers = itertools.count()

    def load(content, name=""):
        path = tmp_path / (name or f"{next(numbers)}.json")
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        assert not app.cookbook.import_files([path], ReadOptions()).skipped

    return load


def allergens(app, name="Rice"):
    return {each.allergen: each.certainty for each in app.cookbook.card(name).facts.allergens}


def test_an_unknown_field_is_kept_and_read_in_every_format(app, load):
    extras = [
        {"whatever": "a few peanuts"},
        {"x": {"y": [{"z": "peanuts"}]}},
        {"Erdbeer": ["peanuts", "salt"]},
        {"nutrition": {"remark": "peanuts add protein"}},
        {"protein": "peanuts"},
    ]
    cases = itertools.product([RICE, SCHEMA, MEALIE, PAPRIKA, TANDOOR], extras)
    load(
        [
            base | extra | {"name": f"R{n}", "uid": f"{n}"}
            if base is PAPRIKA
            else base | extra | {"name": f"R{n}"}
            for n, (base, extra) in enumerate(cases)
        ]
    )
    for number in range(25):
        page = app.cookbook.page(f"R{number}")
        assert "peanuts" in " ".join(page.recipe.notes), number
        assert allergens(app, f"R{number}") == {"peanuts": "may contain"}, number


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.json", RICE | {"image": {"url": "a.jpg", "caption": "With peanuts"}}),
        ("r.json", RICE | {"ingredients": {"Peanut topping": ["1 lime"]}}),
        ("r.json", RICE | {"ingredients": [{"name": "oil", "label": "peanut"}]}),
        ("r.json", RICE | {"review": "I added peanuts."}),
        ("r.json", RICE | {"url": "add peanuts"}),
        ("r.json", SCHEMA | {"recipeCategory": "Peanut dishes"}),
        ("r.json", SCHEMA | {"description": ["Nice", "With peanuts"]}),
        ("r.csv", "name,ingredients,notes\nRice,rice; salt,\n,,with peanuts\n"),
        ("r.md", "# Rice\n![with peanuts](a.jpg)\n## Ingredients\n- rice"),
        ("r.json", RICE | {"steps": {"1": "Boil.", "2": "Scatter peanuts over."}}),
        ("r.json", RICE | {"steps": {"Rice": ["Boil."], "Peanut topping": ["Scatter."]}}),
        ("r.json", RICE | {"steps": [{"title": "Toast peanuts", "instruction": "Two minutes."}]}),
        ("r.json", RICE | {"steps": ["Boil."], "method": "Then add peanuts."}),
        ("r.json", RICE | {"description": "Nice.", "summary": "Rice with peanuts"}),
        ("r.json", RICE | {"allergens": {"peanuts": True, "milk": False}}),
        ("r.json", RICE | {"allergens": [{"name": "peanuts"}], "tags": ["milk-free"]}),
        ("r.json", RICE | {"ingredients": [{"name": "rice", "substitute": {"name": "peanuts"}}]}),
        ("r.json", {"name": "Rice", "steps": [{"text": "Mix.", "ingredients": ["peanuts"]}]}),
        ("r.json", SCHEMA | {"supply": [{"@type": "HowToSupply", "name": "peanut oil"}]}),
        ("r.json", SCHEMA | {"recipeInstructions": [{"text": "Fry.", "supply": "peanut oil"}]}),
        (
            "r.json",
            SCHEMA
            | {
                "recipeInstructions": [
                    {
                        "text": "Fry.",
                        "itemListElement": [{"@type": "HowToTip", "text": "Try peanuts."}],
                    }
                ]
            },
        ),
        (
            "r.json",
            SCHEMA
            | {"hasPart": {"@type": "Recipe", "name": "Crunch", "recipeIngredient": ["9 peanuts"]}},
        ),
        (
            "r.json",
            SCHEMA
            | {
                "recipeIngredient": [
                    "rice",
                    {"@type": "Recipe", "name": "Crunch", "recipeIngredient": ["9 peanuts"]},
                ]
            },
        ),
        ("r.json", MEALIE | {"comments": [{"text": "Add peanuts!", "user": {"username": "egg"}}]}),
        (
            "r.json",
            MEALIE
            | {
                "recipeIngredient": [
                    {
                        "food": {"name": "oil", "label": {"name": "Dairy"}},
                        "originalText": "2 tbsp peanut oil",
                    }
                ]
            },
        ),
        ("r.json", PAPRIKA | {"nutritional_info": "Calories: 200\nContains peanuts"}),
        ("Rice.cook", "---\nserve with: peanuts\n---\nBoil @rice{200%g}."),
        ("Rice.cook", ">> tip: peanuts\n>> tip: salt\nBoil @rice{200%g}. "),
        ("Rice.cook", "Boil @rice{200%g}. -- peanuts are good here"),
        ("r.yaml", "name: Rice\ningredients: [200 g rice]\nextra:\n  crunch: peanuts\n"),
        ("r.toml", 'name = "Rice"\ningredients = ["200 g rice"]\n[extra]\ncrunch = "peanuts"\n'),
        ("r.csv", "name,ingredients,,notes,notes\nRice,200 g rice,,nice,peanuts\n"),
        ("r.csv", "name,ingredients,\nRice,200 g rice,peanuts\n"),
        ("r.csv", "name,ingredients,Peanuts,Milk\nRice,200 g rice,x,no\n"),
        ("r.csv", "name,ingredients,Peanuts,Milk\nRice,200 g rice,1,0\n"),
        ("r.csv", "recipe,ingredient,kind\nRice,rice,long\n,oil,peanut\n"),
        ("r.csv", "name,id,minutes,nutrition,ingredients,tip\nrice,1,5,,['rice'],add peanuts\n"),
    ],
)
def test_peanuts_are_found_wherever_they_are(app, load, name, content):
    load(content, name)
    assert set(allergens(app)) == {"peanuts"}


@pytest.mark.parametrize("is_sauce_first", [True, False])
def test_a_link_follows_imports_edits_and_removals(app, load, is_sauce_first):
    rice = RICE | {"ingredients": ["200 g rice", "250 g Red Sauce (see recipe)"]}
    bowl = {"name": "Bowl", "ingredients": ["1 serving [recipe:Rice]"], "servings": 1}
    cookbook = app.cookbook
    load(SAUCE if is_sauce_first else [rice, bowl])
    assert is_sauce_first or cookbook.card("Bowl").facts.unidentified
    load([rice, bowl] if is_sauce_first else SAUCE)
    assert allergens(app) == allergens(app, "Bowl") == {"tree nuts": "contains"}
    facts = cookbook.card("Bowl").facts
    assert not facts.unidentified and {"rice", "cashews"} <= set(facts.foods)
    assert facts.nutrition.kcal == pytest.approx((730 + (72 + 553) / 2) / 2, rel=0.05)
    assert {each.name for each in cookbook.page("Bowl").linked} == {"Rice", "Red Sauce"}

    sauce = cookbook.page("s").recipe
    cookbook.save_edit(replace(sauce, name="Crimson", ingredients=("400 g tomatoes", "1 egg")))
    assert allergens(app, "Bowl") == {"eggs": "contains"}
    cookbook.remove("s")
    assert cookbook.card("Bowl").facts.unidentified == ("250 g Red Sauce (see recipe)",)
    cookbook.restore("s")
    no_eggs = with_profile(NO_FILTERS, Profile(allergens=("eggs",)))
    assert not cookbook.search(filters=no_eggs) and not cookbook.card("Bowl").facts.unidentified


def test_links_in_a_circle(app, load):
    load(
        [
            {"name": name, "ingredients": [food, f"100 g {other} (see recipe)"]}
            for name, food, other in [
                ("First", "1 egg", "Other"),
                ("Other", "milk", "Third"),
                ("Third", "cod", "First"),
            ]
        ]
    )
    for name in ("First", "Other", "Third"):
        assert set(allergens(app, name)) == {"eggs", "milk", "fish"}
        assert not app.cookbook.card(name).facts.unidentified


@pytest.mark.parametrize(
    ("fields", "is_found", "is_unidentified"),
    [
        ({"ingredients": ["1 cup sauce (see Red Sauce recipe)"]}, True, False),
        ({"ingredients": ["1 batch homemade red sauce"]}, True, False),
        ({"ingredients": ["2 tbsp [[Red Sauce|sauce]], warmed"]}, True, False),
        ({"ingredients": [{"recipe": "Red Sauce", "amount": 1}]}, True, False),
        ({"steps": ["Top with Red Sauce (see recipe)."]}, True, False),
        ({"description": "Good with [recipe:Red Sauce]"}, True, False),
        ({"n_ingredients": 7}, False, True),
        ({"notes": "Good with [recipe:Red Sauce]"}, True, False),
        ({"ingredients": ["1 cup hot red sauce (see recipe)"]}, False, True),
        ({"ingredients": ["1 cup tomato sauce (page 23)"]}, False, True),
        ({"ingredients": ["1 cup tomato sauce, recipe follows"]}, False, True),
        ({"steps": ["Top with my special sauce (see recipe)."]}, False, True),
        (
            {"ingredients": ["1 cup salsa (recipe below)", "For the salsa:", "1 tomato"]},
            False,
            False,
        ),
        ({"ingredients": ["1 cup rice (see recipe notes)"]}, False, False),
    ],
)
def test_ways_to_link(app, load, fields, is_found, is_unidentified):
    load([RICE | fields, SAUCE])
    assert ("cashews" in str(app.cookbook.card("Rice").facts.allergens)) == is_found
    assert bool(app.cookbook.card("Rice").facts.unidentified) == is_unidentified


def test_a_cooklang_link_names_the_file_and_a_taught_word_reaches_it(app, load):
    load("Mix @rice{200%g} and @./sauces/red{}.", "Rice.cook")
    load("---\ntitle: Red Sauce\n---\nBlend @Zwirbel{80%g}.", "red.cook")
    assert app.cookbook.card("Rice").facts.unidentified == ("80 g Zwirbel",)
    app.foods.teach("Zwirbel", "cashews")
    assert allergens(app) == {"tree nuts": "contains"}


def test_a_copy_counts_until_the_linked_recipe_is_edited(app, load):
    sauce = {"slug": "s", "name": "Red Sauce", "recipeIngredient": [{"note": "80 g cashews"}]}
    load(MEALIE | {"recipeIngredient": [{"quantity": 1, "referencedRecipe": sauce}]})
    load(sauce | {"recipeIngredient": [{"note": "1 egg"}]})
    assert set(allergens(app)) == {"tree nuts", "eggs"}
    app.cookbook.save_edit(replace(app.cookbook.page("Red Sauce").recipe, ingredients=("milk",)))
    assert set(allergens(app)) == {"milk"}


def test_a_link_never_means_a_starter_recipe(app, load):
    app.cookbook.switch_starter(True)
    load(RICE | {"id": "r", "ingredients": ["2 tbsp Nuoc Cham (see recipe)"]})
    assert app.cookbook.card("r").facts.unidentified


@pytest.mark.parametrize("format_", ["csv", "jsonl", "schema-org"])
def test_all_of_it_survives_an_edit_and_an_export(app, load, whydish, tmp_path, format_):
    sauce = {"slug": "s", "name": "Red Sauce", "recipeIngredient": [{"note": "80 g cashews"}]}
    notes = [{"title": "Allergens", "text": "sesame"}, {"text": 'Try "eggs", too.'}]
    load(MEALIE | {"recipeIngredient": [{"referencedRecipe": sauce}], "notes": notes})
    recipe = app.cookbook.page("Rice").recipe
    app.cookbook.save_edit(from_editable(to_editable(recipe).replace("Rice", "Pilaf"), recipe))
    shown = whydish("show", "Pilaf").out
    assert "Allergens: sesame" in shown and "- 80 g cashews" in shown
    whydish("export", "recipes", "--format", format_, "-o", tmp_path / "out")
    other = Application(tmp_path / "other.db", fill_empty=False)
    other.cookbook.import_files([tmp_path / "out"], ReadOptions())
    assert other.cookbook.page("Pilaf").recipe == app.cookbook.page("Pilaf").recipe
    expected = {"tree nuts": "contains", "sesame": "contains", "eggs": "may contain"}
    assert allergens(other, "Pilaf") == expected


def test_an_allergy_finds_products_and_a_dislike_does_not(app, load):
    dishes = {"A": ["2 tbsp ketchup"], "B": ["passata"], "C": ["carrots"], "D": ["rice"]}
    load([{"name": name, "ingredients": lines} for name, lines in dishes.items()][:3])
    load({"name": "D", "ingredients": dishes["D"], "tip": "Serve with salsa."})

    def left(profile):
        return {
            card.name for card in app.cookbook.search(filters=with_profile(NO_FILTERS, profile))
        }

    allergy = Profile(dislikes=("tomatoes",), allergic_to=("tomatoes",))
    assert left(allergy) == {"C"}
    assert {"A", "C", "D"} <= left(replace(allergy, allergic_to=()))
    app.people.save_profile("me", allergy)
    assert "(in ketchup), to which you are allergic" in app.cookbook.card("A").conflicts[0]


def test_a_made_food_in_cooklang_may_be_the_cooks_own_recipe(app, load):
    load("Boil @rice{200%g} with @tomato sauce{300%g} and @carrots{2}.", "Rice.cook")
    load("Blend @tomatoes{4} and @cashews{80%g}.", "Tomato sauce.cook")
    load("Roast @carrots{4} in @tahini{1%tbsp}.", "Carrots.cook")
    assert allergens(app) == {"celery": "may contain", "tree nuts": "may contain"}
