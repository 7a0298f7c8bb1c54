"""Kaggle's Food.com files: RAW_recipes.csv and RAW_interactions.csv."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from store.readers import ratings_table
from store.readers.cells import cell_id, cell_text, is_missing, python_list
from store.readers.durations import read_minutes
from store.readers.foodcom_text import readable_name, readable_prose, readable_step
from store.readers.leftovers import other_cells
from store.readers.options import ReadOptions
from store.readers.tables import BadRowError, Table
from store.records import Nutrition, Rating, Recipe, Skipped
from store.text import clean_text

SOURCE = "foodcom"
_RECIPES = {"name", "id", "minutes", "nutrition", "ingredients"}
_RATINGS = {"userid", "recipeid", "date", "rating"}
_SPLIT = {"u", "i"}

# Tags, ingredients and times repeat endlessly.
_clean_word = lru_cache(maxsize=2**15)(clean_text)
_minutes = lru_cache(maxsize=2**10)(read_minutes)


def recognises(columns: Sequence[str]) -> bool:
    names = set(columns)
    if names >= _RECIPES:
        return "servings" not in names
    return names >= _RATINGS and ("review" in names or names >= _SPLIT)


def read(table: Table, options: ReadOptions) -> Iterator[Recipe | Rating | Skipped]:
    if "ingredients" in table.columns:
        return _recipes(table)
    return ratings_table.read(table, options, SOURCE)


def is_split(table: Table) -> bool:
    """Kaggle's training and test files, which repeat ratings of RAW_interactions.csv."""
    by_name = re.match(r"interactions_(train|test|validation)\b", table.file.name.name)
    return bool(by_name) or set(table.columns) >= _RATINGS | _SPLIT


def _recipes(table: Table) -> Iterator[Recipe | Skipped]:
    id_at, name_at, ingredients_at, steps_at, minutes_at, nutrition_at, tags_at, about_at = map(
        table.index,
        ("id", "name", "ingredients", "steps", "minutes", "nutrition", "tags", "description"),
    )

    notes_in = other_cells(table.columns, {*_RECIPES, "steps", "tags", "description"})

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
            minutes=_minutes(cells[minutes_at]),
            nutrition=_nutrition(cells[nutrition_at]),
            tags=_words(cells[tags_at], "tags"),
            description=readable_prose(cell_text(cells[about_at])),
            notes=notes_in(cells),
        )

    return table.read_rows(recipe)


def _words(cell: str, what: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_clean_word, python_list(cell, what))))


def _nutrition(cell: str) -> Nutrition:
    if is_missing(numbers := cell.strip("[] ")):
        return Nutrition()
    try:
        kcal, fat, sugar, sodium, protein, saturated, carbs = values = [
            *map(float, numbers.split(","))
        ]
    except ValueError:
        values = [-1]
    if not (min(values) >= 0 and sum(values) < 1e9):
        raise BadRowError("its nutrition is not a list of seven amounts")
    if not any(values):  # the site could not work it out
        return Nutrition()
    # All but kcal are percentages of a daily value.
    return Nutrition(
        kcal,
        fat_g=round(fat * 65) / 100,
        saturated_fat_g=round(saturated * 20) / 100,
        sugar_g=round(sugar * 25) / 100,
        sodium_mg=round(sodium * 2400) / 100,
        protein_g=round(protein * 50) / 100,
        carbs_g=round(carbs * 300) / 100,
    )
