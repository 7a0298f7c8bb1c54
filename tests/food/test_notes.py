"""Allergens in notes, descriptions and tags. The cases are model-written and model-labelled."""

import pytest

from engine.food.knowledge import FoodKnowledge
from engine.food.products import names_meant, products_of
from engine.food.words import sections
from store.records import Recipe


@pytest.fixture(scope="module")
def taught():
    return FoodKnowledge({"Erdnüsse": "peanuts", "花生": "peanuts"})


def found(facts):
    return {finding.allergen: finding.certainty for finding in facts.allergens}


@pytest.mark.parametrize("field", ["notes", "description"])
@pytest.mark.parametrize(
    ("text", "allergen"),
    [
        ("Topping: 50 g chopped walnuts", "tree nuts"),
        ("almond", "tree nuts"),
        ("Gran always put a little tahini in.", "sesame"),
        ("I never make it without walnuts.", "tree nuts"),
        ("No dairy, walnuts are optional.", "tree nuts"),
        ("If you have no almonds, peanuts and raisins work.", "peanuts"),
        ("Without peanuts it is bland.", "peanuts"),
        ("For a peanut-free version, omit the topping.", "peanuts"),
        ("peanuts, gluten free", "peanuts"),
        ("Instead of salt, peanuts or cashews", "peanuts"),
        ("If no cashews, peanuts or almonds", "peanuts"),
        ("Source: Gran, who added peanuts", "peanuts"),
        ("Not nut-free!", "tree nuts"),
        ("Not suitable for people with a peanut allergy.", "peanuts"),
        ("Nut free: no", "tree nuts"),
        ("Brush with egg and gluten-free flour.", "eggs"),
        ("Best with eggs free range if possible.", "eggs"),
        ("May contain traces of sesame.", "sesame"),
        ("Allergens: milk, may contain lupin", "lupin"),
        ("Stock cubes often contain celery.", "celery"),
        ("Base: 200 g biscuits", "gluten"),
        ("Use prawns instead of chicken.", "crustaceans"),
        ("I like it with or without peanuts.", "peanuts"),
        ("Tastes bland without sesame oil.", "sesame"),
        ("No peanuts? Use more onion.", "peanuts"),
        ("If you have no almonds, skip the topping.", "tree nuts"),
        ("Peanut free if you skip the garnish.", "peanuts"),
        ("Nut free except for the garnish.", "tree nuts"),
        ("Nut-free option: skip the topping.", "tree nuts"),
        ("Safe for a nut allergy if you skip the topping.", "tree nuts"),
        ("Suitable for nut allergy: no", "tree nuts"),
        ("No peanuts: false", "peanuts"),
        ("GF: no", "gluten"),
        ("Look for unsalted peanuts.", "peanuts"),
        ("Peanut allergy: take great care with this", "peanuts"),
        ("Adapted from Milk Street, with peanuts.", "peanuts"),
        ("Nut-free, but good with a spoon of peanut butter.", "peanuts"),
    ],
)
def test_a_food_in_any_other_text_may_be_in_the_dish(analyse, field, text, allergen):
    facts = analyse("200 g rice", **{field: (text,) if field == "notes" else text})
    assert found(facts).get(allergen) == "may contain"


@pytest.mark.parametrize(
    ("text", "allergens"),
    [
        ("Contains peanuts.", {"peanuts"}),
        ("Lovely warm. This dish contains egg and soya!", {"eggs", "soy"}),
        (
            "Allergens: Crustaceans; Molluscs; Sulphur dioxide",
            {"crustaceans", "molluscs", "sulphites"},
        ),
        ("Allergy advice: dairy. Tree nuts.", {"milk", "tree nuts"}),
        ("ALLERGENS - cereals containing gluten, celery", {"gluten", "celery"}),
        ("Allergene: Erdnüsse, Senf", {"peanuts", "mustard"}),
        ("Contains sesame: yes", {"sesame"}),
        ("Allergens, fish: true", {"fish"}),
        ("Contains: milk, no eggs", {"milk"}),
        ("Nutritional info: Allergens: Sesame", {"sesame"}),
        ("Freezes well. Allergens: lupin", {"lupin"}),
        ("Allergens Sesame", {"sesame"}),
        ("Warning - contains peanuts", {"peanuts"}),
    ],
)
def test_a_declared_allergen_is_certain(analyse, text, allergens):
    facts = analyse("200 g rice", notes=(text,))
    assert {name for name, how in found(facts).items() if how == "contains"} == allergens
    assert not facts.unidentified


@pytest.mark.parametrize(
    "note",
    [
        "Allergens: A, C, G",
        "Allergens: milk and orzechy",
        "Allergens: milk, orzechy",
        "Allergens: 7",
    ],
)
def test_an_unknown_declared_allergen_could_be_any(analyse, note):
    assert analyse("200 g rice", notes=(note,)).unidentified == (note,)


@pytest.mark.parametrize("field", ["notes", "tags", "description"])
@pytest.mark.parametrize(
    "text",
    [
        "nut-free", "Nut free", "no nuts", "shellfish-free", "wheat free", "gluten & dairy free",
        "egg, nut and dairy free", "Contains no nuts, eggs or milk.", "Free from: peanuts, sesame",
        "without eggs", "Nut-free: yes", "Peanuts: no", "Allergens: none", "nut allergy friendly",
        "It doesn't contain gluten.", "vegan", "Tastes like cheese.", "Allergen free: milk, soy",
        "Free of gluten, dairy, eggs and nuts.", "Safe for anyone with a nut allergy.",
        "Made without eggs.", "Rich without any dairy.", "Safe for nut allergy: yes",
    ],
)  # fmt: skip
def test_a_denial_raises_no_alarm(analyse, field, text):
    facts = analyse("200 g rice", **{field: text if field == "description" else (text,)})
    assert (found(facts), facts.unidentified, facts.diet_conflicts) == ({}, (), ())


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("peanuts", {"peanuts": "may contain"}),
        ("contains-sesame", {"sesame": "contains"}),
        ("allergen:fish", {"fish": "contains"}),
        ("pasta-rice-and-grains", {}),
        ("cakes", {}),
    ],
)
def test_tags(analyse, tag, expected):
    assert found(analyse("200 g rice", tags=(tag,))) == expected


def test_a_description_speaks_of_the_dish_itself(analyse):
    about = "Even meat lovers ask for these pancakes. The milk makes them rich."
    facts = analyse("rice flour", "coconut milk", description=about)
    assert (facts.allergens, facts.diet_conflicts) == ((), ())
    assert analyse("rice", notes=("Author: Peanut Butter Runner",)).allergens == ()
    assert analyse("rice", description="Adapted from Milk Street.").allergens == ()
    assert found(analyse("rice", description="Good with bread.")) == {"gluten": "may contain"}
    chart = ("Submitted by: Rosemary Salmon", "Milk: -", "Peanuts: N/A", "Nut-free: n/a")
    assert analyse("rice", notes=chart).allergens == ()
    assert analyse("rice", notes=("Extra: bacon",)).diet_conflicts


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "Erdnuss-Reis"},
        {"steps": ("Mit Erdnüssen bestreuen.",)},
        {"steps": ("In Erdnussöl braten.",)},
        {"notes": ("Dazu: Erdnusssauce",)},
        {"tags": ("Erdnuss",)},
        {"steps": ("最后撒上花生碎。",)},
    ],
)
def test_a_taught_word_counts_everywhere_and_in_any_form(taught, fields):
    recipe = Recipe("test", "1", **{"name": "Reis", "ingredients": ("rice",)} | fields)
    assert "peanuts" in found(taught.analyse(recipe))


@pytest.mark.parametrize(
    "last", ["For the sauce:", "etc.", "2 carrots...", "+ 4 more", "See the full list on our site"]
)
def test_a_list_that_stops_short_is_unidentified(analyse, last):
    assert last in analyse("200 g rice", last).unidentified


def test_every_product_is_a_food_of_the_table():
    lists = sections("made_of.txt")
    entries = {*lists, *(entry for products in lists.values() for entry in products)}
    assert {entry for entry in entries if not names_meant(entry)} == {"savory sauces"}


@pytest.mark.parametrize(
    ("food", "product"),
    [
        ("tomatoes", "barbecue sauce"), ("red onion", "ketchup"), ("garlic", "pesto"),
        ("citrus", "marmalade"), ("corn", "polenta"), ("pork", "lard"), ("chickpeas", "hummus"),
        ("chillies", "harissa"), ("grapes", "mincemeat"), ("legumes", "tofu"), ("pulses", "hummus"),
        ("poultry", "chicken"),
    ],
)  # fmt: skip
def test_products(knowledge, food, product):
    products = products_of(knowledge.food_named(food))
    assert product in products and "salt" not in products


@pytest.mark.parametrize(
    ("note", "allergens"),
    [("Not for coeliacs", ["gluten"]), ("Suitable for coeliacs", []), ("Celiac-friendly", [])],
)
def test_coeliacs_stand_for_gluten(analyse, note, allergens):
    assert [each.allergen for each in analyse("rice", notes=(note,)).allergens] == allergens


def test_non_dairy_milk_is_a_plant_milk(analyse):
    found = {each.allergen for each in analyse("1 cup non-dairy milk").allergens}
    assert found == {"soy", "tree nuts", "gluten"}


@pytest.mark.parametrize(
    ("words", "allergen"),
    [
        ({"name": "Pad Thai Bowl"}, "peanuts"),
        ({"name": "Nutty Rice"}, "tree nuts"),
        ({"notes": ("Gluten-free it is not",)}, "gluten"),
        ({"notes": ("Shellfish-free it is not",)}, "crustaceans"),
    ],
)
def test_a_title_or_a_late_denial_may_be_the_only_sign(analyse, words, allergen):
    assert allergen in [each.allergen for each in analyse("rice", **words).allergens]
