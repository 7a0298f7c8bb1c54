"""Kaggle's Food.com files: RAW_recipes.csv and RAW_interactions.csv."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

from store.readers import ratings_table
from store.readers.cells import cell_id, cell_text, is_missing, python_list
from store.readers.durations import read_minutes
from store.readers.foodcom_text import readable_name, readable_prose, readable_step
from store.readers.options import ReadOptions
from store.readers.tables import BadRowError, Table
from store.records import Nutrition, Rating, Recipe, Skipped
from store.text import clean_text

SOURCE = "foodcom"
_RECIPES = {"name", "id", "minutes", "nutrition", "ingredients"}
_RATINGS = {"userid", "recipeid", "date", "rating"}
# The nutrition list holds kcal, then percentages of these.
_DAILY_VALUES = {
    "fat_g": 65, "sugar_g": 25, "sodium_mg": 2400, "protein_g": 50, "saturated_fat_g": 20,
    "carbs_g": 300,
}  # fmt: skip

_clean_word = lru_cache(maxsize=2**15)(clean_text)  # tags and ingredients repeat endlessly


def recognises(columns: Sequence[str]) -> bool:
    names = set(columns)
    if names >= _RECIPES:
        return "servings" not in names
    return names >= _RATINGS and ("review" in names or _is_split(columns))


def _is_split(columns: Sequence[str]) -> bool:
    """Kaggle's training and test files, which repeat ratings of RAW_interactions.csv."""
    return "u" in columns and "i" in columns


def read(table: Table, options: ReadOptions) -> Iterator[Recipe | Rating | Skipped]:
    if "ingredients" in table.columns:
        yield from _recipes(table)
    elif table.file.named or not _is_split(table.columns):
        yield from ratings_table.read(table, options, SOURCE)


def _recipes(table: Table) -> Iterator[Recipe | Skipped]:
    id_at, name_at, ingredients_at, steps_at, minutes_at, nutrition_at, tags_at, about_at = map(
        table.index,
        ("id", "name", "ingredients", "steps", "minutes", "nutrition", "tags", "description"),
    )

    def recipe(cells: list[str], place: str) -> Recipe:
        if not (source_id := cell_id(cells[id_at])):
            raise BadRowError("it has no id")
        if not (name := readable_name(cell_text(cells[name_at]))):
            raise BadRowError("it has no name")
        if not (ingredients := _words(cells[ingredients_at], "ingredients")):
            raise BadRowError("it has no ingredients")
        return Recipe(
            SOURCE,
            source_id,
            name,
            ingredients,
            steps=tuple(filter(None, map(readable_step, python_list(cells[steps_at], "steps")))),
            minutes=read_minutes(cells[minutes_at]),
            nutrition=_nutrition(cells[nutrition_at]),
            tags=_words(cells[tags_at], "tags"),
            description=readable_prose(cell_text(cells[about_at])),
        )

    return table.read_rows(recipe)


def _words(cell: str, what: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_clean_word, python_list(cell, what))))


def _nutrition(cell: str) -> Nutrition:
    if is_missing(numbers := cell.strip("[] ")):
        return Nutrition()
    try:
        kcal, *percentages = values = [float(number) for number in numbers.split(",")]
    except ValueError:
        values = []
    if len(values) != 7 or not all(0 <= value < inf for value in values):
        raise BadRowError("its nutrition is not a list of seven amounts")
    if not any(values):  # the site could not work it out
        return Nutrition()
    amounts = {
        nutrient: round(percentage * daily) / 100
        for (nutrient, daily), percentage in zip(_DAILY_VALUES.items(), percentages, strict=True)
    }
    return Nutrition(kcal, **amounts, estimated=False)
