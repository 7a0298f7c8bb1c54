import io
import json
import zipfile

import pytest
from msgspec.structs import replace
from PIL import Image

from store.errors import DataError
from store.records import LinkedRecipe, Nutrition, Recipe
from store.text import fold
from store.writers.cookbook_zip import write_cookbook_zip
from store.writers.editable import from_editable, to_editable
from store.writers.schema_org import to_schema_org

AWKWARD = Recipe(
    "my: source",
    "007",
    "Rice &amp; <b>beans</b> [/]",
    ("# 2 eggs, salt; pepper", "Steps:", "- 1. rice"),
    ("1. Boil. 2. Drain | serve.",),
    servings=2.5,
    minutes=1505,
    nutrition=Nutrition(1250.25, sodium_mg=1.25, sugar_g=0),
    serving_grams=350,
    tags=("quick, easy", "a;b"),
    description="Name: none",
    url="https://example.org/rice?a=1&amp;b",
    photo=b"\x89PNG and so on",
)
BARE = Recipe("own", "toast", "Toast", ("bread, butter",), tags=("a;b", "c"))


@pytest.mark.parametrize("recipe", [AWKWARD, BARE])
def test_a_recipe_comes_back_unchanged(read_one, recipe):
    assert read_one("export.json", to_schema_org(recipe)) == recipe
    assert from_editable(to_editable(recipe), recipe) == recipe


def test_real_recipes_come_back_unchanged(read, write, shared_data):
    folders = (shared_data / "formats", shared_data / "foodcom-native/RAW_recipes.csv")
    recipes = read(*folders).recipes
    assert read(write("all.json", [to_schema_org(r) for r in recipes])).recipes == recipes
    assert [from_editable(to_editable(r), r) for r in recipes] == recipes


def test_schema_org_has_the_shapes_that_apps_need():
    document = to_schema_org(replace(BARE, servings=4.0, minutes=20, steps=("Toast it.",)))
    assert (document["totalTime"], document["recipeInstructions"]) == ("PT0H20M", ["Toast it."])
    assert (repr(document["recipeYield"]), document["description"]) == ("4", "")


def test_the_zip_has_what_tandoor_and_mealie_need_and_comes_back_unchanged(read, tmp_path, photo):
    Image.new("RGBA", (2, 2)).save(png := io.BytesIO(), "PNG")
    sauce = LinkedRecipe("Sauce", ("1 egg",))
    lines = ("Sauce (see recipe)",)
    recipes = [
        AWKWARD,
        replace(BARE, photo=photo),
        replace(BARE, source_id="2", name="toast!", photo=png.getvalue()),
        Recipe("own", "3", "../Rice", lines, notes=("Allergens: milk",), linked=(sauce,)),
    ]
    assert write_cookbook_zip(recipes, tmp_path / "out.zip") == 4
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        names = archive.namelist()
        documents = [json.loads(archive.read(name)) for name in names if name.endswith(".json")]
        assert archive.read("Recipes/toast! 2/full.jpg").startswith(b"\xff\xd8")
    assert all(name.count("/") == 2 and "/." not in name for name in names)
    assert len({fold(document["name"]) for document in documents}) == 4
    for document in documents:
        assert type(document["recipeYield"]) is int and type(document["keywords"]) is str
        assert document["recipeInstructions"]
        assert all({"name", "text"} <= step.keys() for step in document["recipeInstructions"])
    assert (documents[0]["prepTime"], documents[0]["cookTime"]) == ("PT25H5M", "PT0H0M")
    assert "Allergens: milk" in str(documents[3]["recipeInstructions"])
    assert set(read(tmp_path / "out.zip").recipes) == set(recipes)


def test_an_estimate_is_never_written_as_published():
    recipe = replace(BARE, nutrition=Nutrition(90, estimated=True))
    assert "nutrition" not in to_schema_org(recipe)
    assert from_editable(to_editable(recipe), recipe).nutrition == Nutrition()


def test_edits_as_a_cook_types_them():
    text = (
        "name: Nut toast\nTime: 1 h 5 min\nDescription: Crisp\nand warm.\n\n"
        "INGREDIENTS\n* bread\n  walnuts\n#10 can beans\n\n"
        "Steps:\n1) Toast the bread\n   until brown.\nServe.\n\nNutrition:\nSodium: 0.5 g\n"
    )
    assert from_editable(text, BARE) == Recipe(
        "own",
        "toast",
        "Nut toast",
        ("bread", "walnuts", "#10 can beans"),
        ("Toast the bread until brown.", "Serve."),
        minutes=65,
        nutrition=Nutrition(sodium_mg=500),
        description="Crisp and warm.",
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Name: Toast", "Name:", "needs a name"),
        ("- bread, butter", "", "needs ingredients"),
        ("Servings:", "Servings: lots", 'Line 3: "lots" is not understood'),
        ("Time:", "Tim: 5", 'Line 4: "Tim: 5" is not understood'),
        ("Time:", "Name: Again", "already on line 2"),
        ("Description:", "Description: Crisp\n- walnuts", 'Put it below "Ingredients:"'),
        ("Fat:", "Fat: some", '"Fat: 12 g"'),
    ],
)
def test_a_bad_edit_says_what_to_change(old, new, message):
    with pytest.raises(DataError, match=message):
        from_editable(to_editable(BARE).replace(old, new), BARE)
