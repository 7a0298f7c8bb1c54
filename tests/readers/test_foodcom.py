import csv
import gzip
import io
import tarfile

import pytest
from openpyxl import Workbook

from store.readers.foodcom_text import readable_name, readable_step
from store.records import Nutrition, Recipe


def test_kaggles_zip_gives_its_recipes_and_ratings_once(read, write, zipped, kaggle_files):
    found = read(write("archive.zip", zipped(kaggle_files)))
    assert found.recipes == [
        Recipe(
            "foodcom",
            "7",
            "Aunt Jo's Soup",
            ("leeks", "hellmann's mayonnaise"),
            ("Add 1/2 the leeks, then stir.", "Don't boil."),
            minutes=40,
            nutrition=Nutrition(
                200,
                fat_g=6.5,
                sugar_g=5,
                sodium_mg=1200,
                protein_g=15,
                saturated_fat_g=5,
                carbs_g=15,
            ),
            tags=("easy", "soups"),
            description="Warm. I love it",
        ),
        Recipe("foodcom", "8", "Toast", ("bread",)),
    ]
    assert [
        (r.person_source, r.person, r.recipe_source, r.stars, r.date) for r in found.ratings
    ] == [
        ("foodcom", "1", "foodcom", 5, "2006-03-04"),
        ("foodcom", "2", "foodcom", None, "2006-03-05"),
    ]
    assert found.ratings[1].where.endswith("archive.zip/RAW_interactions.csv, line 4")
    assert found.skipped == []


def test_every_packaging_gives_the_same_recipes(read, write, kaggle_files, tmp_path):
    for name, content in kaggle_files.items():
        write(f"folder/{name}", content)
    with tarfile.open(tmp_path / "all.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "folder", "folder")
    text = kaggle_files["RAW_recipes.csv"]
    workbook = Workbook()
    for row in csv.reader(io.StringIO(text)):
        workbook.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    workbook.save(tmp_path / "recipes.xlsx")

    found = read(tmp_path / "folder")
    assert (len(found.recipes), len(found.ratings)) == (2, 2)
    gzipped = write("renamed.gz", gzip.compress(text.encode()))
    for path in (gzipped, tmp_path / "all.tar.gz", tmp_path / "recipes.xlsx"):
        assert read(path).recipes == found.recipes


def test_a_training_split_is_read_when_it_is_asked_for(read, write, kaggle_files):
    path = write("interactions_train.csv", kaggle_files["interactions_train.csv"])
    assert [(r.recipe_source, r.stars) for r in read(path).ratings] == [("foodcom", 5)]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",9,5,,,[],,0,[],,['egg'],1", "it has no name"),
        ("egg,,5,,,[],,0,[],,['egg'],1", "it has no id"),
        ("egg,9,5,,,[],[1.0],0,[],,['egg'],1", "its nutrition is not a list of seven amounts"),
        ("egg,9,5,,,[],,0,[],,['egg,1", "its ingredients cannot be read"),
        ("egg,9,5,,,[],,0,[],,[],0", "it has no ingredients"),
    ],
)
def test_a_bad_row_is_skipped_with_its_line(read, write, kaggle_files, row, reason):
    found = read(write("RAW_recipes.csv", f"{kaggle_files['RAW_recipes.csv']}{row}\n"))
    assert len(found.recipes) == 2
    assert [(s.where[-6:], s.reason) for s in found.skipped] == [("line 5", reason)]


def test_source_option_renames_recipes_and_people(read, write, zipped, kaggle_files):
    found = read(write("archive.zip", zipped(kaggle_files)), source="copy")
    assert {r.source for r in found.recipes} == {"copy"}
    assert {(r.person_source, r.recipe_source) for r in found.ratings} == {("copy", "copy")}


@pytest.mark.parametrize(
    ("name", "readable"),
    [
        ("jo mama s world famous spaghetti", "Jo Mama's World Famous Spaghetti"),
        ("i ve only got a quarter meal", "I've Only Got a Quarter Meal"),
        ("don t knock it  bbq ribs ii", "Don't Knock It BBQ Ribs II"),
        ("the s mores to die for", "The S'mores to Die For"),
        ("grilled t bone with a dip", "Grilled T Bone with a Dip"),
        ("duck a l orange", "Duck a l'Orange"),
        ("potatoes o brien", "Potatoes O'Brien"),
        ("mcdonald s 7 up cake", "McDonald's 7 Up Cake"),
        ("m m s cookies", "M&M's Cookies"),
        ("jell o salad w o sugar", "Jell-O Salad without Sugar"),
        ("Already McNamed", "Already McNamed"),
    ],
)
def test_names_are_readable(name, readable):
    assert readable_name(name) == readable


@pytest.mark.parametrize(
    ("step", "readable"),
    [
        ("bake , uncovered , at 350f", "Bake, uncovered, at 350°F."),
        ("add 1 1 / 2 c milk and / or cream !", "Add 1 1/2 c milk and/or cream!"),
        ("boil 12 c water as i do", "Boil 12 c water as I do."),
        ("heat to 180 c", "Heat to 180°C."),
    ],
)
def test_steps_are_readable(step, readable):
    assert readable_step(step) == readable


def test_kaggles_own_rows_all_import(read, shared_data):
    found = read(shared_data / "foodcom-native")
    assert (len(found.recipes), len(found.ratings), found.skipped) == (381, 10077, [])
    with (shared_data / "foodcom-native/RAW_recipes.csv").open(encoding="utf-8") as file:
        counts = [int(row["n_ingredients"]) for row in csv.DictReader(file)]
    assert [len(recipe.ingredients) for recipe in found.recipes] == counts
