import json
from pathlib import Path

import pytest

from engine.food.knowledge import FoodKnowledge
from store.errors import DataError

CASES = json.loads((Path(__file__).parent / "schema-org.json").read_text(encoding="utf-8"))
RICE = {"@type": "Recipe", "name": "Rice", "recipeIngredient": ["200 g rice", "1 tsp salt"]}
BEANS = RICE | {"name": "Beans", "recipeIngredient": ["1 can beans"]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_awkward_cases(read_one, case):
    recipe = read_one("case.json", case["recipe"])
    for key, expected in case["expect"].items():
        if key == "kcal_between":
            assert expected[0] <= FoodKnowledge().analyse(recipe).nutrition.kcal <= expected[1]
        elif key in ("ingredients", "steps"):
            assert len(getattr(recipe, key)) == expected
        else:
            assert getattr(recipe if hasattr(recipe, key) else recipe.nutrition, key) == expected


@pytest.mark.parametrize(
    "content",
    [
        [RICE, BEANS],
        {
            "@graph": [
                {"@type": "WebSite", "name": "Site"},
                RICE,
                BEANS | {"@type": ["Recipe", "X"]},
            ]
        },
        {"recipes": [{"@type": "WebPage", "mainEntity": RICE}, BEANS]},
        f"{json.dumps(RICE)}\r\n\r\n{json.dumps(BEANS)}",
        json.dumps([RICE, BEANS], indent=1).encode("utf-16"),
    ],
)
def test_recipes_are_found_in_any_wrapping(read, write, content):
    found = read(write("no-suffix", content))
    assert ([recipe.name for recipe in found.recipes], found.skipped) == (["Rice", "Beans"], [])


def test_references_in_a_graph_are_followed(read_one):
    graph = [RICE | {"nutrition": {"@id": "#n"}}, {"@id": "#n", "calories": "90 kcal"}]
    assert read_one("graph.json", {"@graph": graph}).nutrition.kcal == 90


def test_bad_items_are_skipped_with_their_place(read, write):
    lines = [json.dumps(RICE), "{oops", json.dumps({"@type": "Recipe", "name": "Air"}), "3"]
    found = read(write("all.jsonl", "\n".join(lines) + "\n"))
    assert len(found.recipes) == 1
    assert [(s.where[-6:], s.reason) for s in found.skipped] == [
        ("line 2", "it is not JSON"),
        ("line 3", '"Air" has no ingredients'),
        ("line 4", "it is not a recipe"),
    ]


@pytest.mark.parametrize(
    ("given", "lines"),
    [
        (["<b>2</b> eggs &amp;amp; milk", "<a few nuts>"], ("2 eggs & milk", "<a few nuts>")),
        ("<ul><li>1 egg</li><li>nuts</li></ul>", ("1 egg", "nuts")),
        ("1 leek, finely diced, 1,5 l milk, salt", ("1 leek, finely diced", "1,5 l milk", "salt")),
        (["1 onion, red"], ("1 onion, red",)),
        ([["1 egg"], ["nuts", "salt"]], ("1 egg", "nuts", "salt")),
        ([{"@type": "PropertyValue", "value": 2, "unitText": "g", "name": "nuts"}], ("2 g nuts",)),
        ({"@type": "ItemList", "itemListElement": ["1 egg", {"name": "nuts"}]}, ("1 egg", "nuts")),
        ({"Dough": ["1 egg", "flour"], "Top": ["nuts"]}, ("1 egg", "flour", "nuts")),
        ({"0": "1 egg", "1": "nuts"}, ("1 egg", "nuts")),
        ([{"zutat": "nuts"}, "salt"], ("nuts", "salt")),
    ],
)  # fmt: skip
def test_no_ingredient_is_lost(read_one, given, lines):
    assert read_one("r.json", RICE | {"recipeIngredient": given}).ingredients == lines


@pytest.mark.parametrize(
    ("given", "steps"),
    [
        ("1. Rinse. 2. Boil for 1.5 hours.", ("Rinse.", "Boil for 1.5 hours.")),
        ("<p>Rinse.</p><p>Boil&nbsp;it.</p>", ("Rinse.", "Boil it.")),
        ([{"name": "Step 1", "text": "Rinse."}, {"name": "Boil."}], ("Rinse.", "Boil.")),
        ({"name": "Rice", "itemListElement": ["Rinse.", "Boil."]}, ("Rice: Rinse.", "Boil.")),
    ],
)
def test_steps_in_every_shape(read_one, given, steps):
    assert read_one("r.json", RICE | {"recipeInstructions": given}).steps == steps


def test_times_add_up_without_a_total(read_one):
    times = {"totalTime": "PT0M", "prepTime": "PT10M", "cookTime": "1 hour"}
    assert read_one("r.json", RICE | times).minutes == 70


def test_a_sites_rating_is_not_the_owners(read, write):
    recipe = RICE | {"aggregateRating": {"ratingValue": 5}, "rating": 5}
    assert read(write("r.json", recipe)).ratings == []


def test_ids_follow_the_recipe_and_not_the_file(read_one):
    def key(name, recipe):
        found = read_one(name, recipe)
        return found.source, found.source_id

    assert key("a.json", RICE) == key("moved/b.json", [RICE])
    assert key("a.json", RICE)[1].startswith("rice-")
    assert key("a.json", RICE) != key("a.json", BEANS | {"name": "Rice"})
    page = RICE | {"url": "https://example.org/rice"}
    assert key("a.json", page) == key("a.json", page | {"recipeIngredient": ["300 g rice"]})
    assert key("a.json", RICE | {"identifier": "007"}) == ("schema-org", "007")
    assert key("a.json", page | {"identifier": 7}) == ("example.org", "7")


def test_photos_come_only_from_beside_the_file(read_one, write, photo):
    outside = write("private.jpg", photo)
    write("book/pictures/my rice.jpg", photo)
    write("book/notes.txt", "not a picture")
    assert read_one("book/r.json", RICE | {"image": "pictures/my%20rice.jpg"}).photo == photo
    for image in ("../private.jpg", str(outside), "notes.txt", "x" * 5000, "a\0b"):
        assert read_one("book/r.json", RICE | {"image": image}).photo is None
    assert read_one("private.json", RICE).photo == photo


def test_a_page_with_json_ld_among_broken_blocks(read_one, write, photo):
    write("page_files/rice.jpg", photo)
    recipe = RICE | {"name": "Crème &#39;rice&#39;", "image": "https://example.org/a/rice.jpg?w=2"}
    link = {"@type": "Recipe", "name": "Another"}
    blocks = ["", "{oops", json.dumps(link), f"<!-- {json.dumps(recipe, ensure_ascii=False)} -->"]
    scripts = "".join(f'<script type="application/ld+json">{block}</script>' for block in blocks)
    page = f'<html><meta charset="windows-1252">{scripts}</html>'.encode("cp1252")
    found = read_one("page.html", page)
    assert (found.name, found.photo) == ("Crème 'rice'", photo)


MICRODATA = """<html><body><div itemscope itemtype="https://schema.org/Recipe">
<p itemprop="author" itemscope itemtype="https://schema.org/Person"><b itemprop="name">Cook</b></p>
<h1 itemprop="name">Pesto</h1><time itemprop="totalTime" datetime="PT5M">quick</time>
<table><tr itemprop="recipeIngredient"><td>50 g</td><td>basil,
  torn</td></tr></table>
<ul><li itemprop="recipeIngredient">pine <i>nuts</i><li itemprop="recipeIngredient">oil</ul>
<ol itemprop="recipeInstructions"><li>Pound.</li><li>Stir.</li></ol>
<div itemprop="nutrition" itemscope><span itemprop="calories">300</span></div>
</div></body></html>"""


def test_a_page_with_microdata(read_one):
    recipe = read_one("page.html", MICRODATA)
    assert (recipe.name, recipe.minutes, recipe.nutrition.kcal) == ("Pesto", 5, 300)
    assert recipe.ingredients == ("50 g basil, torn", "pine nuts", "oil")
    assert recipe.steps == ("Pound.", "Stir.")


def test_a_page_that_stops_among_its_ingredients_is_refused(read_one):
    with pytest.raises(DataError, match="cut short"):
        read_one("page.html", MICRODATA[: MICRODATA.index("<ul>")])


@pytest.mark.parametrize(
    "before",
    [
        f'<!-- <script type="application/ld+json">{json.dumps(BEANS)}</script> -->',
        f"<script>write('<script type=application/ld+json>{json.dumps(BEANS)}')</script>",
        '<a title="<script>">',
        '<a title="<!--">',
    ],
)
def test_what_only_looks_like_a_script_neither_counts_nor_hides_the_recipe(read_one, before):
    script = f'<SCRIPT type="application/ld+json">{json.dumps(RICE)}</SCRIPT>'
    assert read_one("page.html", f"<html>{before}{script}</html>").name == "Rice"


def test_mustard_where_a_tar_has_its_mark_is_no_archive(read_one):
    start = '{"name": "Dip", "recipeIngredient": ['.ljust(255)
    assert read_one("dip.json", start + '"mustard"]}').ingredients == ("mustard",)
