"""People's own tables and JSON lose no ingredient and no rating."""

import pytest

from store.errors import DataError


def listed(found):
    return {recipe.name: recipe.ingredients for recipe in found.recipes}


@pytest.mark.parametrize(
    "title",
    ["Sauce Ingredients", "Optional ingredients", "Ingredients 2", "Ingredients", "Topping",
     "Ingredients (strawberry layer)", "For the filling", "Garnishes", "Pizza toppings",
     "To serve"],
)  # fmt: skip
def test_a_further_column_joins_the_ingredients(read, write, title):
    text = f"name,ingredients,{title}\nBowl,rice; 1 leek,peanuts; 1 lime\nPlain,rice,n/a\n"
    assert listed(read(write("r.csv", text))) == {
        "Bowl": ("rice", "1 leek", "peanuts", "1 lime"),
        "Plain": ("rice",),
    }


@pytest.mark.parametrize(
    ("title", "cell"),
    [("n_ingredients", "2"), ("Number of ingredients", "two"), ("Main ingredient", "Grains"),
     ("ingredient_ids", "a1; b2"), ("Ingredient cost", "3 EUR"), ("Cleaned_Ingredients", "leek"),
     ("Ingredients in stock", "Yes"), ("All ingredients", "rice; 1 leek"), ("Spice", "mild"),
     ("Sauce method", "Stir."), ("Database", "old")],
)  # fmt: skip
def test_a_column_about_the_ingredients_adds_none(read_one, title, cell):
    text = f"name,ingredients,{title}\nBowl,rice; 1 leek,{cell}\n"
    assert read_one("r.csv", text).ingredients == ("rice", "1 leek")


@pytest.mark.parametrize(
    "content",
    [
        "Name,Main ingredient,Other ingredients\nBowl,rice,peanuts\n",
        "Name,Dry ingredients,Wet ingredients\nBowl,rice,peanuts\n",
        {"name": "Bowl", "ingredients": ["rice"], "toppings": [{"name": "peanuts"}], "sauce": True},
    ],
)
def test_a_list_in_parts(read_one, content):
    assert read_one("recipes", content).ingredients == ("rice", "peanuts")


def test_a_main_ingredient_alone_makes_no_recipe(read, write):
    found = read(write("r.csv", "Recipe,Main ingredient,Rating\nBowl,rice,4\n"))
    assert (found.recipes, len(found.ratings)) == ([], 1)


@pytest.mark.parametrize("title", ["ingredients", "Ingredient", "Ingredient list"])
@pytest.mark.parametrize(
    "rows",
    [
        '1,Cake,200 g flour,Mix.\n,,"1 apple, red",Bake.\n,,2 eggs,\n2,Rice,rice,Boil.\n',
        '1,Cake,200 g flour,Mix.\n1,,"1 apple, red",Bake.\n1,,2 eggs,\n2,Rice,rice,Boil.\n',
        '1,Cake,200 g flour,Mix.\n1,Cake,"1 apple, red",Mix.\n2,Rice,rice,\n1,Cake,2 eggs,Bake.\n',
        '1,Cake,,\n,,200 g flour,\n,,"1 apple, red",\n,,2 eggs,\n,,,Mix.\n,,,Bake.\n2,Rice,rice,\n',
    ],
)
def test_an_ingredient_in_each_row(read, write, title, rows):
    found = read(write("r.csv", f"id,name,{title},steps\n{rows}"))
    assert listed(found) == {"Cake": ("200 g flour", "1 apple, red", "2 eggs"), "Rice": ("rice",)}
    assert (found.recipes[0].steps, found.skipped) == (("Mix.", "Bake."), [])


def test_further_columns_of_every_row_are_read(read_one):
    text = "Recipe,Ingredients,Amount,Topping\nCake,flour,200 g,sugar\n,eggs,2,nuts\n,salt,,\n"
    text += "Total,,202,\n"
    assert read_one("r.csv", text).ingredients == ("200 g flour", "2 eggs", "salt", "sugar", "nuts")


def test_a_row_that_may_be_a_recipe_names_the_one_it_may_belong_to(read, write):
    text = "name,ingredients,steps\nCake,flour; eggs,Bake.\n,beans; leek,Stew.\n"
    found = read(write("r.csv", text + "Dip,oil; salt,Stir.\n,nuts,\n"))
    assert listed(found) == {"Cake": ("flour", "eggs"), "Dip": ("oil", "salt", "nuts")}
    assert [skipped.reason for skipped in found.skipped] == [
        'it has no name. If it is part of "Cake", that now lacks ingredients'
    ]


def test_whole_recipes_of_one_name_stay_apart(read, write):
    found = read(write("r.csv", "name,ingredients\nCake,flour; eggs\nCake,rice; nuts\n"))
    assert [r.ingredients for r in found.recipes] == [("flour", "eggs"), ("rice", "nuts")]


def test_one_repeated_name_is_reported(read, write):
    found = read(write("r.csv", "name,ingredients\nMash,potatoes\nMash,swede\n"))
    assert [r.ingredients for r in found.recipes] == [("potatoes",), ("swede",)]
    assert "If they are one recipe, clear this row's name" in found.skipped[0].reason


def test_a_bad_row_takes_its_recipe_with_it(read, write):
    found = read(write("r.csv", "name,ingredient\nCake,flour\n,nuts, chopped\nRice,rice\n"))
    assert listed(found) == {"Rice": ("rice",)}
    assert found.skipped[0].reason.endswith("line 3 has 3 cells, but the header has 2")


@pytest.mark.parametrize("key", ["ingredients", "recipeIngredient"])
@pytest.mark.parametrize(
    ("given", "lines"),
    [
        ({"rice flour": "200 g", "eggs": 2}, ("200 g rice flour", "2 eggs")),
        ({"salt": "to taste", "nuts": None, "oil": True}, ("salt: to taste", "nuts", "oil")),
        ({"salt/pepper": "1 pinch", "nuts": "5 g"}, ("1 pinch salt/pepper", "5 g nuts")),
        ([{"nuts": "50 g"}, {"eggs": 2}], ("50 g nuts", "2 eggs")),
        ({"nuts": {"amount": 50, "unit": "g"}, "oil": [1, "tbsp"]}, ("50 g nuts", "1 tbsp oil")),
        ({"nuts": {"amount": "50 g", "note": "raw"}}, ("nuts: 50 g raw",)),
        ({"nuts": ["50 g", "chopped"]}, ("nuts: 50 g chopped",)),
        ({"Dough": ["flour"], "Filling": ["nuts"], "Top": []}, ("flour", "nuts")),
        ({"Dough": {"flour": "1 cup"}, "Filling": {"eggs": 2}}, ("1 cup flour", "2 eggs")),
        ({"Dough": "1 cup flour", "Top": "2 eggs"}, ("Dough: 1 cup flour", "Top: 2 eggs")),
        ({"items": ["flour"], "topping": ["nuts"]}, ("flour", "nuts")),
        ({"nuts": "50 g", "note": "or seeds"}, ("50 g nuts", "or seeds")),
        ([["200", "g", "flour"], ["nuts", "50 g"]], ("200 g flour", "nuts 50 g")),
        ([{"qty": 2, "product": "eggs", "note": "large"}], ("2 eggs large",)),
    ],
)
def test_foods_with_their_amounts_and_groups(read_one, key, given, lines):
    assert read_one("r.json", {"name": "Cake", key: given}).ingredients == lines


@pytest.mark.parametrize(
    "content",
    [
        "name,ingredients,Rating,My Rating\nCake,flour,3.2,4\nStew,beans,4.4,\nDip,oil,5,0\n",
        "name,ingredients,Our score (1-10)\nCake,flour,8\nStew,beans,-\n",
        "name,ingredient,My stars\nCake,flour,★★★★\n,eggs,★★★★\n",
        {"name": "Cake", "ingredients": ["flour"], "rating": 3.2, "myRating": 4},
    ],
)
def test_the_owners_rating_is_taken(read, write, content):
    found = read(write("recipes", content))
    assert [(r.person, r.recipe_source, r.recipe, r.stars) for r in found.ratings] == [
        (None, "own", found.recipes[0].source_id, 4)
    ]
    assert found.skipped == []


@pytest.mark.parametrize("title", ["Rating", "Stars", "Average rating", "User rating"])
def test_a_rating_that_may_be_a_sites_is_not(read, write, title):
    found = read(write("r.csv", f"name,ingredients,{title}\nCake,flour,4\n"))
    assert (len(found.recipes), found.ratings) == (1, [])


def test_the_owners_ratings_on_another_scale(read, write):
    path = write("r.csv", "name,ingredients,My rating\nCake,flour,8\nStew,beans,4\n")
    with pytest.raises(DataError, match="--scale 10"):
        read(path)
    assert [rating.stars for rating in read(path, scale=10).ratings] == [4, 2]
