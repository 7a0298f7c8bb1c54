import gzip
import json
import plistlib

import pytest

from store.readers.schema_org import REST_IS_MISSING
from store.text import fold

SOUP = {"@type": "Recipe", "name": "Soup", "recipeIngredient": ["2 leeks", "1 potato"]}
SHOWN = "<h2>Ingredients</h2><ul><li>2 leeks<li>1 potato<li>30 g <b>hazelnuts</b></ul>"


def page(data=SOUP, body="", kind="application/ld+json"):
    script = data if isinstance(data, str) else json.dumps(data)
    return f'<html><head><script type="{kind}">{script}</script></head><body>{body}</body></html>'


@pytest.mark.parametrize(
    "markup",
    [
        page(kind="application&#x2F;ld&#x2B;json"),
        page(json.dumps(SOUP).replace('"', "&quot;")),
        page(json.dumps(SOUP | {"description": "Don't"}).replace("'", "\\'")),
        page(json.dumps(SOUP).replace('"]', '",]')),
        page(json.dumps(SOUP).replace(', "name"', ' "name"')),
        page(json.dumps(SOUP | {"description": "A 'real' soup"}).replace("'", '"')),
        page([SOUP | {"recipeIngredient": ["2 leeks"]}, SOUP]),
    ],
)
def test_slightly_broken_data(read_one, markup):
    assert read_one("a.html", markup).ingredients == ("2 leeks", "1 potato")


@pytest.mark.parametrize(
    "markup",
    [
        page(body=SHOWN),
        page(SOUP | {"recipeIngredient": "Leeks"}, SHOWN),
        page(SOUP | {"recipeIngredient": ["Leeks"]}, SHOWN),
        page(json.dumps(SOUP)[:-15], f"<h1>Soup</h1>{SHOWN}"),
        page(
            body='<div itemscope itemtype="http://schema.org/Recipe">'
            + "".join(
                f'<p itemprop="recipeIngredient">{line}</p>'
                for line in ("2 leeks", "1 potato", "30 g hazelnuts")
            )
        ),
    ],
)
def test_a_partial_list_is_completed_from_the_rest_of_the_page(read_one, markup):
    assert read_one("a.html", markup).ingredients == ("2 leeks", "1 potato", "30 g hazelnuts")


def test_a_list_that_is_only_a_label_says_so(read_one):
    for name, content in (("a.html", page), ("a.json", json.dumps)):
        recipe = read_one(name, content(SOUP | {"recipeIngredient": "Chicken"}))
        assert recipe.ingredients == ("Chicken", REST_IS_MISSING)


def test_a_page_without_markup_is_read_by_its_headings(read_one):
    body = (
        "<nav><a>Ingredients</a><a>Walnuts</a></nav><h1>Soup</h1><p>Serves</p><p>4</p>"
        f"<main>{SHOWN}<h2>Method</h2><ol><li>Boil it all.</ol>"
        "<h2>Allergens</h2><p>Tree nuts</p><h2>3 Comments</h2><p>I added prawns.</p></main>"
    )
    soup = read_one("a.html", page("", body))
    assert (soup.name, soup.servings, soup.steps) == ("Soup", 4, ("Boil it all.",))
    assert (len(soup.ingredients), soup.notes) == (3, ("Allergens: Tree nuts",))


@pytest.mark.parametrize(
    "body",
    [
        "<p>Allergens: peanuts</p>",
        "<h3>Notes</h3><p>Good with peanuts.</p>",
        "<ul><li>2 leeks<li>1 potato<li>2 carrots<li>30 g peanuts</ul>",
        f"{SHOWN}<h2>Method</h2><p>Boil it.</p><p>Scatter the peanuts over.</p>",
    ],
)
def test_what_only_the_page_shows_is_kept(read_one, body):
    soup = read_one("a.html", page(SOUP | {"recipeInstructions": "Boil it."}, body))
    assert "peanuts" in " ".join(soup.ingredients + soup.notes)


def test_pages_saved_as_one_file(read_one):
    mhtml = (
        f'Content-Type: multipart/related; boundary="x"\n\n--x\n'
        f"Content-Type: text/html\n\n{page()}\n--x--"
    )
    archive = {"WebMainResource": {"WebResourceData": page().encode()}}
    assert read_one("a.mhtml", mhtml).name == "Soup"
    assert read_one("a.webarchive", plistlib.dumps(archive, fmt=plistlib.FMT_BINARY)).name == "Soup"


def test_an_unreadable_page_among_others_is_reported(read, write, zipped):
    members = {
        "good.html": page(),
        "good_files/frame.html": page(""),
        "none.html": page(""),
        "cut.html": page("", SHOWN).removesuffix("</body></html>"),
    }
    found = read(write("pages.zip", zipped(members)))
    assert [recipe.name for recipe in found.recipes] == ["Soup"]
    assert sorted(each.where.rpartition("/")[2] for each in found.skipped) == [
        "cut.html",
        "none.html",
    ]


def test_real_pages_arrive_whole(read, shared_data):
    with gzip.open(shared_data / "web/recipes.jsonl.gz") as file:
        expected = {fold(each["name"]): each["ingredients"] for each in map(json.loads, file)}
    expected = {k: v.splitlines() if isinstance(v, str) else v for k, v in expected.items()}
    recipes = read(shared_data / "web/pages.zip").recipes
    whole = [
        set(map(fold, expected.get(fold(recipe.name), ["?"]))) <= set(map(fold, recipe.ingredients))
        for recipe in recipes
    ]
    assert sum(whole) >= 25
