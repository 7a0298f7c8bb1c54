"""Reads what other programs made of people and recipes: splits, lists and explanations."""

import re
from collections.abc import Iterator, Sequence
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from store.errors import DataError
from store.readers import ratings_table
from store.readers.archives import files_in
from store.readers.cells import cell_id, cell_text, is_missing, python_list
from store.readers.formats import tables_in
from store.readers.stars import StarColumn
from store.readers.tables import BadRowError, Table
from store.records import Skipped

_USER = ("user", *ratings_table.USER)
_RECIPE = ("recipe", *ratings_table.RECIPE, "recipes", "items", "recommendations")
_BECAUSE = ("because", "cited", "explanation")


class ListedRecipe(NamedTuple):
    where: str
    user: str
    recipe: str
    stars: float | None = None
    order: float = 0  # A person's lowest comes first in their list.
    style: str = ""
    because: tuple[str, ...] = ()


def read_entries(path: Path, *, stars: bool = False, because: bool = False) -> list[ListedRecipe]:
    """A bad row stops the reading, since leaving it out would change a result."""

    def is_header(columns: Sequence[str]) -> bool:
        wanted = [_USER, _RECIPE, *[_BECAUSE] * because]
        return all(not set(names).isdisjoint(columns) for names in wanted)

    tables = [table for file in files_in(path) for table in tables_in(file, is_header)]
    if not tables:
        columns = "user, recipe and because" if because else "user and recipe"
        raise DataError(f"{path}: it needs a header with the columns {columns}, and rows below.")
    entries = []
    for entry in (each for table in tables for each in _entries(table, stars)):
        if isinstance(entry, Skipped):
            raise DataError(f"{entry.where}: {entry.reason}.")
        entries.append(entry)
    if not entries:
        raise DataError(f"{path}: it has no rows.")
    return entries


def _entries(table: Table, with_stars: bool) -> Iterator[ListedRecipe | Skipped]:
    user, recipe, rank = table.index(*_USER), table.index(*_RECIPE), table.index("rank", "position")
    score, style = table.index("score", "prediction", "est"), table.index("style", "explainer")
    given, because = table.index(*ratings_table.STARS), table.index(*_BECAUSE)
    stars = StarColumn(None)

    def entries(cells: list[str], where: str) -> list[ListedRecipe]:
        if not (cells[user].strip() and cells[recipe].strip()):
            raise BadRowError("it needs both a user and a recipe")
        entry = ListedRecipe(
            where,
            cell_id(cells[user]),
            cell_id(cells[recipe]),
            stars.read(cells[given]) if with_stars else None,
            _number(cells[rank]) if rank >= 0 else -_number(cells[score]) if score >= 0 else 0,
            cell_text(cells[style]),
            _ids(cells[because].strip()),
        )
        if entry.recipe.startswith("["):  # The row has a person's whole list, best first.
            return [entry._replace(recipe=each) for each in _ids(cells[recipe].strip())]
        return [entry]

    for found in table.read_rows(entries):
        yield from [found] if isinstance(found, Skipped) else found
    stars.check_scale(table.file, usually_five=False)


def _number(cell: str) -> float:
    try:
        if isfinite(number := float(cell_text(cell).replace(",", ".").replace("−", "-"))):
            return number
    except ValueError:
        pass
    raise BadRowError(f'its rank or score, "{cell[:40]}", is not a number')


def _ids(cell: str) -> tuple[str, ...]:
    if is_missing(cell):
        return ()
    parts = python_list(cell, "ids") if cell[0] == "[" else re.split(r"[;,|\s]+", cell)
    return tuple(cell_id(part) for part in parts if part)
