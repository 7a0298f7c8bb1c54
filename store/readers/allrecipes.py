"""This module reads the Allrecipes research files (foodRecSys-V1): core-data_recipe.csv
and its ratings."""

from collections.abc import Iterator, Sequence

from store.readers import ratings_table
from store.readers.assembly import Record, assemble
from store.readers.cells import cell_id, cell_text, python_literal
from store.readers.documents import fields_of
from store.readers.durations import read_minutes, total_minutes
from store.readers.leftovers import other_cells
from store.readers.lines import text_of, without_html
from store.readers.nutrition import read_nutrition
from store.readers.options import ReadOptions
from store.readers.photos import photo_named
from store.readers.tables import BadRowError, Table
from store.records import Recipe

SOURCE = "allrecipes"
_RECIPES = {"recipeid", "recipename", "ingredients", "cookingdirections", "nutritions"}
_RATINGS = {"userid", "recipeid", "rating", "datelastmodified"}
_PHOTO_FOLDERS = ("core-data-images/core-data-images", "raw-data-images/raw-data-images")


def recognises(columns: Sequence[str]) -> bool:
    return set(columns) >= _RECIPES or set(columns) >= _RATINGS


def read(table: Table, options: ReadOptions) -> Iterator[Record]:
    if "rating" in table.columns and "ingredients" not in table.columns:
        return ratings_table.read(table, options, SOURCE)

    notes_in = other_cells(table.columns, {*_RECIPES, "reviews"})

    def recipe(cells: list[str], place: str) -> Recipe:
        row = dict(zip(table.columns, cells, strict=False))
        if not (source_id := cell_id(row["recipeid"])):
            raise BadRowError("it has no id")
        directions = fields_of(python_literal(row["cookingdirections"] or "{}", "directions"))
        steps = text_of(directions.get("directions")).splitlines()
        times = {}
        while steps[1:] and steps[0] in ("Prep", "Cook", "Ready In") and read_minutes(steps[1]):
            times[steps[0]], steps = steps[1], steps[2:]
        return assemble(
            SOURCE,
            source_id,
            name=without_html(cell_text(row["recipename"])),
            ingredients=without_html(cell_text(row["ingredients"])).split("^"),
            steps=steps,
            minutes=total_minutes(*map(times.get, ("Ready In", "Prep", "Cook"))),
            nutrition=read_nutrition(python_literal(row["nutritions"] or "{}", "nutrition")),
            photo=photo_named(table.file, *(f"{folder}/{source_id}" for folder in _PHOTO_FOLDERS)),
            notes=notes_in(cells),
        )

    return table.read_rows(recipe)
