import datetime

import pytest
from openpyxl import Workbook

from store.errors import DataError
from store.records import Nutrition, Recipe

CLEAN = "user,recipe,rating,date\nZoë,007,4.5,2024-03-25\n012,Crème brûlée,3,2024-01-02\n"
EXPECTED = [("Zoë", "007", 4.5, "2024-03-25"), ("012", "Crème brûlée", 3, "2024-01-02")]


def plain(found):
    assert found.skipped == []
    return [(r.person, r.recipe, r.stars, r.date) for r in found.ratings]


def dated(first, second):
    return CLEAN.replace("2024-03-25", first).replace("2024-01-02", second)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.replace(",", ";").replace("4.5", "4,5"),
        CLEAN.replace("4.5", '"4,5"'),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\r\n,,,\r\n\r\n").encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        ("\n" * 20 + CLEAN.replace("date\n", "date\n" + "\n" * 70_000)).encode("cp1252"),
        "sep=;\nOur ratings; spring\n\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("user,recipe,rating,date", "User ID,Recipe Name,STARS (1-5),Date rated"),
        CLEAN.replace("4.5", "9/10").replace(",3,", ",★★★☆☆,"),
        CLEAN.replace("rating", "Rating (1-10)").replace("4.5", "9").replace(",3,", ",6E+00,"),
        CLEAN.replace("ë", "e\u0308").replace("4.5", "4½ stars"),
        dated("25/03/2024", "02/01/2024"),
        dated("3/25/24 10:30", "1/2/24"),
        dated("25.03.2024", "2.1.2024"),
        dated('"March 25, 2024"', "02-Jan-24"),
        dated("45376", "1704196800"),
        dated("2024-03-25T23:10:00+02:00", "20240102"),
    ],
    ids=range(21),
)
def test_ratings_as_people_save_them(read, write, content):
    assert plain(read(write("ratings.csv", content))) == EXPECTED


def test_a_workbook(read, tmp_path):
    workbook = Workbook()
    workbook.active.append(["Nothing here"])
    sheet = workbook.create_sheet("Ratings")
    for row in (["Spring"], [], ["User", "Recipe", "Rating", "Date"]):
        sheet.append(row)
    sheet.append(["Zoë", 7, 4.5, datetime.date(2024, 3, 25)])
    sheet.append(["012", "Crème brûlée", 3.0, datetime.datetime(2024, 1, 2, 9)])
    sheet["B4"].number_format = "000"
    workbook.save(tmp_path / "ratings.xlsx")
    found = read(tmp_path / "ratings.xlsx")
    assert plain(found) == EXPECTED
    assert found.ratings[0].where.endswith("ratings.xlsx, sheet Ratings, row 4")


def test_ambiguous_dates_name_the_option(read, write):
    path = write("ratings.csv", dated("03/04/2024", "01/02/2024"))
    with pytest.raises(DataError, match=r'line 2: the date "03/04/2024".*--day-first'):
        read(path)
    assert read(path, day_first=True).ratings[0].date == "2024-04-03"
    assert read(path, day_first=False).ratings[0].date == "2024-03-04"


@pytest.mark.parametrize(
    ("values", "scale", "stars"),
    [([10, 8, 4, 1], 10, [5, 4, 2, 1]), ([8, 4], 10, [4, 2]), ([90, 60], 100, [4.5, 3])],
)
def test_another_scale_names_the_option(read, write, values, scale, stars):
    path = write("ratings.csv", "recipe,rating\n" + "".join(f"a,{v}\n" for v in values))
    with pytest.raises(DataError, match=f"--scale {scale}\\."):
        read(path)
    assert [rating.stars for rating in read(path, scale=scale).ratings] == stars


def test_bad_ratings_are_skipped_with_their_reasons(read, write):
    rows = "a,1,7,\na,1,good,\n,1,5,\na,,5,\na,1,5,soon\na,1,5,,x\na,1,-1,\na,1,inf,\n"
    found = read(write("ratings.csv", CLEAN + rows))
    assert len(found.ratings) == 2
    assert [skipped.reason for skipped in found.skipped] == [
        "the rating 7 is above the top of the scale, 5 (--scale sets another)",
        '"good" is not a rating',
        "it names no user",
        "it names no recipe",
        '"soon" is not a date',
        "it has 5 cells, but the header has 4",
        '"-1" is not a rating',
        '"inf" is not a rating',
    ]


def test_without_a_user_column_they_are_the_importers(read, write):
    (rating,) = read(write("mine.csv", "Name,My rating\nRice,4\n")).ratings
    assert (rating.person, rating.recipe_source, rating.recipe) == (None, None, "Rice")


def test_a_column_that_may_hold_people_is_not_ignored(read, write):
    with pytest.raises(DataError, match='"Eater" may say who rated'):
        read(write("ours.csv", "Eater,Recipe,Rating\nA,Rice,4\nB,Rice,1\n"))


def test_our_rankings_are_not_taken_for_ratings(read, write):
    with pytest.raises(DataError, match="unknown kind"):
        read(write("list.csv", "user,recipe,name,rank,score\nme,1,Rice,1,4.2\n"))


@pytest.mark.parametrize(
    "content",
    [
        "user,recipe,stars,date,user_source,user_source_id,recipe_source,recipe_source_id\n"
        "x:=1,y:07,,,x,'=1,y,07\n",
        '{"user": "x:=1", "recipe": "y:07", "stars": null, "date": null, "user_source": "x", '
        '"user_source_id": "=1", "recipe_source": "y", "recipe_source_id": "07"}\n',
    ],
)
def test_our_exported_ratings(read, write, content):
    (r,) = read(write("export", content)).ratings
    assert (r.person_source, r.person, r.recipe_source, r.recipe) == ("x", "=1", "y", "07")
    assert (r.stars, r.date) == (None, None)


@pytest.mark.parametrize(
    "content",
    [
        'name,ingredients\nSoup,"2 leeks, sliced\n1 l stock"\n',
        'Title;Ingredient list\nSoup;"2 leeks, sliced; 1 l stock"\n',
        "name\tingredients\nSoup\t2 leeks, sliced, 1 l stock\n",
        'name,ingredients\nSoup,"2 leeks, sliced|1 l stock"\n',
        "name;ingredients\nSoup;['2 leeks, sliced', '1 l stock']\n",
        'Recipe,Ingredient 1,Ingredient 2,Ingredient 3\nSoup,"2 leeks, sliced",1 l stock,\n',
        'Recipe,Ingredient,Ingredient\nSoup,"2 leeks, sliced",1 l stock\n',
        'Recipe,Amount,Unit,Ingredient\nSoup,2,,"leeks, sliced"\n,1,l,stock\n',
        {"title": "Soup", "ingredients": ["2 leeks, sliced", {"amount": "1 l", "name": "stock"}]},
    ],
)
def test_ingredients_as_people_lay_them_out(read_one, content):
    soup = read_one("recipes", content)
    assert (soup.name, soup.ingredients) == ("Soup", ("2 leeks, sliced", "1 l stock"))


def test_a_spreadsheet_of_recipes(read_one):
    text = (
        "ID;Recipe;Ingredients;Method;Serves;Prep time (min);Cook time (hours);Calories;Salt (g)\n"
        "007;Soup;leeks;1. Fry. 2. Boil.;4-6;10;1,5;250,5;1,5\n"
    )
    assert read_one("recipes.csv", text) == Recipe(
        "own", "007", "Soup", ("leeks",), ("Fry.", "Boil."), 4, 100, Nutrition(250.5, sodium_mg=600)
    )


@pytest.mark.parametrize("estimated", [False, True])
def test_our_exported_recipes(read_one, estimated):
    recipe = Recipe(
        "x", "1.0", "=None", ("- 1 egg, salt; a|b",), ("1. Mix &amp; go", "None"), 2.5, 75,
        Nutrition() if estimated else Nutrition(90, sugar_g=0), tags=("a, b",),
    )  # fmt: skip
    as_csv = (
        "id,name,ingredients,steps,servings,minutes,source,source_id,tags,kcal,sugar_g,estimated\n"
        f"""x:1.0,'=None,"'- 1 egg, salt; a|b","1. Mix &amp; go\nNone",2.5,75,x,1.0,"""
        f'"a, b",90.0,0.0,{estimated}\n'
    )
    as_json = {key: getattr(recipe, key) for key in Recipe.__struct_fields__} | {
        "id": "x:1.0",
        "nutrition": {"kcal": 90, "fat_g": None, "sugar_g": 0, "estimated": estimated},
    }
    assert read_one("export.csv", as_csv) == recipe
    assert read_one("export.jsonl", as_json) == recipe


def test_a_scale_around_zero_is_not_taken_for_stars(read, write):
    with pytest.raises(DataError, match="below zero"):
        read(write("ratings.csv", "user,recipe,rating\na,1,2\na,2,-2\na,3,1\n"))


def test_a_repeated_header_is_no_recipe(read, write):
    found = read(write("a.csv", "name,ingredients\nSoup,2 leeks\nName,Ingredients\nDal,lentils\n"))
    assert [recipe.name for recipe in found.recipes] == ["Soup", "Dal"]


def test_one_json_file_may_hold_recipes_and_ratings(read, write):
    recipes = [{"id": 1, "name": "Soup", "ingredients": ["2 leeks"]}, {"id": 2, "name": "Cake"}]
    ratings = [{"user": "a", "recipe": 1, "rating": 5}]
    found = read(write("a.json", {"recipes": recipes, "ratings": ratings}))
    assert [(rating.recipe, rating.stars) for rating in found.ratings] == [("1", 5)]
    assert [each.where[-8:] for each in found.skipped] == ["recipe 2"]


def test_recipes_may_be_keyed_by_name_and_repeat_a_key(read_one):
    recipe = read_one("a.yaml", "Soup:\n  ingredients: [2 leeks]\n  ingredients: [30 g peanuts]\n")
    assert (recipe.name, recipe.ingredients) == ("Soup", ("2 leeks", "30 g peanuts"))
