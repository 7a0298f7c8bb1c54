"""A table with a recipe in each row, or with an ingredient in each row."""

from collections import Counter
from collections.abc import Iterator, Sequence

from store.readers import plain_recipe
from store.readers.assembly import Record, or_skipped
from store.readers.documents import Fields
from store.readers.options import ReadOptions
from store.readers.tables import Table
from store.records import Skipped
from store.text import from_cell

_AMOUNT = ("quantity", "qty", "amount", "unit", "units")


def recognises(columns: Sequence[str]) -> bool:
    return plain_recipe.recognises(columns)


def read(table: Table, options: ReadOptions) -> Iterator[Record]:
    # Columns that share a title, such as "Ingredient", become "ingredient", "ingredient2"...
    seen: Counter[str] = Counter()
    keys = []
    for column in table.columns:
        seen[column] += 1
        keys.append(column if seen[column] == 1 else f"{column.removesuffix('s')}{seen[column]}")

    def row(cells: list[str], place: str) -> tuple[str, Fields]:
        return place, dict(zip(keys, map(from_cell, cells), strict=False))

    rows = table.read_rows(row)
    for item in _grouped(rows) if seen["ingredient"] == 1 else rows:
        if isinstance(item, Skipped):
            yield item
        else:
            place, fields = item
            yield from or_skipped(plain_recipe.read(fields, table.file, place), place)


def _grouped(
    rows: Iterator[tuple[str, Fields] | Skipped],
) -> Iterator[tuple[str, Fields] | Skipped]:
    """Gathers the rows of each recipe. A row without a name belongs to the one above."""
    recipes: dict[tuple[object, ...], tuple[str, Fields]] = {}
    key: tuple[object, ...] = ()
    for item in rows:
        if isinstance(item, Skipped):
            yield item
            continue
        place, fields = item
        if any(named := tuple(fields.get(k) for k in (*plain_recipe.NAME, "id", "recipeid"))):
            key = named
        line = " ".join(str(fields.pop(k, "")) for k in (*_AMOUNT, "ingredient"))
        _, recipe = recipes.setdefault(key, (place, fields))
        recipe["ingredient"] = f"{recipe.get('ingredient', '')}\n{line}"
    yield from recipes.values()
