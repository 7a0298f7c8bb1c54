"""Words that a workbook, a page or a note keeps outside its list of ingredients."""

import io
import json

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment

from engine.food.knowledge import FoodKnowledge
from store.readers import ReadOptions

RECIPES = [["Id", "Name", "Ingredients"], [1, "Pilaf", "200 g rice"], [2, "Soup", "2 leeks"]]


def workbook(other_sheet=(), comment=None):
    book, content = Workbook(), io.BytesIO()
    for sheet, rows in ((book.active, RECIPES), (book.create_sheet(), other_sheet)):
        for row in rows:
            sheet.append(row)
    book.active["C2"].comment = comment
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    ("parts", "notes"),
    [
        ({"comment": Comment("Jo:\nplus 50 g almonds", "Jo")}, ("plus 50 g almonds",)),
        (
            {"other_sheet": [["Allergen chart"], ["Dish", "Celery", "Fish"], ["PILAF", "x"]]},
            ("Celery: x",),
        ),
        (
            {"other_sheet": [["Recipe id", "Extra"], [1, "peanuts"], [None, "feta"]]},
            ("Extra: peanuts", "Extra: feta"),
        ),
        ({"other_sheet": [["Shopping"], ["peanuts"]]}, ()),
    ],
)
def test_a_workbook_speaks_of_a_recipe_outside_its_row(read, write, parts, notes):
    pilaf, soup = read(write("book.xlsx", workbook(**parts))).recipes
    assert (pilaf.notes, soup.notes) == (notes, ())


def test_an_item_without_its_microdata_mark_is_an_ingredient(read_one):
    page = """<html><body><div itemscope itemtype="https://schema.org/Recipe">
    <h1 itemprop="name">Pilaf</h1><ul><li itemprop="recipeIngredient">200 g rice</li>
    <li>1 tbsp tahini</li><li>Add to shopping list</li></ul></div></body></html>"""
    assert read_one("page.html", page).ingredients == ("200 g rice", "1 tbsp tahini")


@pytest.mark.parametrize(
    ("address", "notes"),
    [
        ("/recipes/easy-tomato-sauce", ("tomato sauce (see recipe)",)),
        ("/recipes/collection/tomato-recipes", ()),
        ("/glossary/tomato-sauce", ()),
    ],
)
def test_an_ingredient_may_link_to_another_page(read_one, address, notes):
    page = f"""<html><body><h1>Pilaf</h1><h2>Ingredients</h2><ul><li>200 g rice</li>
    <li>1 cup <a href="{address}">tomato sauce</a></li></ul>
    <h2>Method</h2><ol><li>Add the dry ingredients</li></ol></body></html>"""
    recipe = read_one("page.html", page)
    assert (recipe.notes, recipe.steps) == (notes, ("Add the dry ingredients",))


def test_a_heading_with_nothing_under_it_stays_in_the_list(read_one):
    note = "# Pilaf\n## Ingredients\n- 200 g rice\n### For the sauce\n## Method\n1. Boil."
    assert read_one("note.md", note).ingredients == ("200 g rice", "For the sauce:")


def test_a_pasted_page_brings_its_buttons_and_credit(read_one):
    text = "Pilaf\nFeeds 4\nIngredients\n1x 2x 3x\n▢ 200 g rice\nMethod\nBoil.\nAdapted from Ann."
    recipe = read_one("note.txt", text)
    assert (recipe.ingredients, recipe.steps, recipe.servings) == (("200 g rice",), ("Boil.",), 4)


PILAF = {"name": "Pilaf", "recipeIngredient": ["200 g rice"]}
HEADNOTE = "<h1>Pilaf</h1><p>I finish it with sesame.</p><h2>Ingredients</h2><li>200 g rice</li>"


def page_with(markup):
    data = json.dumps(PILAF | {"@type": "Recipe"})
    return f"<html><script type='application/ld+json'>{data}</script><body>{markup}</body></html>"


def test_a_mere_title_above_a_table_is_no_note(read_one):
    assert not read_one("a.csv", "All my cake recipes\nname,ingredients\nPilaf,rice\n").notes


@pytest.mark.parametrize("note", ["Contains 🥜", "Nut free?: N", "It is not nut-free."])
def test_a_note_may_mean_peanuts_without_the_word(read_one, note):
    found = FoodKnowledge().analyse(read_one("a.json", PILAF | {"notes": note})).allergens
    assert "peanuts" in [each.allergen for each in found]


@pytest.mark.parametrize(
    ("name", "content", "certainty"),
    [
        ("a.json", {"allergens": ["sesame"], "recipe": PILAF}, "contains"),
        ("a.json", PILAF | {"extra": [{"name": "allergens", "value": "sesame"}]}, "contains"),
        ("a.md", '# Pilaf\n## Ingredients\n- [oil](https://a.example "sesame oil")', "may contain"),
        ("a.html", f"<html><body>{HEADNOTE}</body></html>", "may contain"),
        ("a.html", page_with("<div class='allergens'><img alt='Sesame'></div>"), "may contain"),
        ("a.html", page_with("<dl><dt>Contains</dt><dd>Sesame</dd></dl>"), "contains"),
        ("a.json", PILAF | {"video": {"description": "Finish with sesame."}}, "may contain"),
        ("a.json", {"note": "Everything is fried in sesame oil", "all": [PILAF]}, "may contain"),
        ("a.json", '{"name": "P", "ingredients": ["tahini"], "ingredients": ["rice"]}', "contains"),
        ("a.csv", "All are made with sesame oil\nname,ingredients\nPilaf,rice\n", "may contain"),
        ("a.yaml", "name: Pilaf\ningredients:\n  - 200 g rice  # and sesame\n", "may contain"),
        ("a.md", "---\ntitle: Pilaf # with sesame\n---\n## Ingredients\n- rice", "may contain"),
    ],
)
def test_words_around_a_recipe_count(read_one, name, content, certainty):
    found = FoodKnowledge().analyse(read_one(name, content)).allergens
    assert [(each.allergen, each.certainty) for each in found] == [("sesame", certainty)]


@pytest.mark.parametrize(
    "link",
    [
        {"recipeIngredient": ["200 g rice", "1 cup tomato sauce #r/2"]},
        {"recipeInstructions": ["Serve with #r/2."]},
        {"notes": "Use my Red Sauce recipe."},
        {"notes": "It needs the recipe for red sauce."},
    ],
)
def test_nextclouds_references_and_named_recipes_are_links(kitchen, write, link):
    sauce = {"id": "2", "name": "Red Sauce", "recipeIngredient": ["50 g cashews"]}
    files = [write("Pilaf/recipe.json", PILAF | link), write("Sauce/recipe.json", sauce)]
    kitchen.cookbook.import_files(files, ReadOptions())
    (pilaf,) = (row for row in kitchen.exports.recipes() if row["name"] == "Pilaf")
    assert "tree nuts" in pilaf["allergens"]
