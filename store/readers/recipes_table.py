"""This module reads a table with a recipe in each row, or with an ingredient in each row."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from store.readers import plain_recipe
from store.readers.assembly import Record, or_skipped
from store.readers.documents import Fields
from store.readers.ingredient_titles import INGREDIENTS, further_lists
from store.readers.lines import ingredient_lines
from store.readers.options import ReadOptions
from store.readers.stars import StarColumn
from store.readers.tables import Table, column_key, title_of
from store.records import Skipped
from store.text import from_cell

_AMOUNT = ("quantity", "qty", "amount", "unit", "units")
_IDS = ("id", "recipeid")
_SAMPLE = 200  # rows, which show how the table is laid out
_NOT_JOINED = (
    'joining it to the "{}" above, so each is a recipe of one ingredient. '
    "If they are one recipe, clear this row's name"
)


class _Row(NamedTuple):
    place: str
    cells: list[str]
    filled: dict[str, str]
    name: str


def recognises(columns: Sequence[str]) -> bool:
    return plain_recipe.recognises(columns)


def read(table: Table, options: ReadOptions) -> Iterator[Record]:
    layout = _Layout(table)
    stars = StarColumn(options.scale or plain_recipe.rating_scale(table.columns))

    def recipe(rows: list[_Row]) -> Iterator[Record]:
        for row in rows:  # one bad row spoils the recipe, which would lack an ingredient
            table.check_width(row.cells, "it" if len(rows) == 1 else f"its row at {row.place}")
        yield from plain_recipe.read(layout.joined(rows), table.file, rows[0].place, stars)

    for item in layout.recipes():
        if isinstance(item, Skipped):
            yield item
        else:
            yield from or_skipped(recipe(item), item[0].place)
    stars.check_scale(table.file, usually_five=False)


class _Layout:
    """This says which rows make up each recipe."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # Columns that share a title, such as "Ingredient", become "ingredient", "ingredient2"...
        seen: Counter[str] = Counter()
        self._keys = []
        for column in table.columns:
            seen[column] += 1
            self._keys.append(
                column
                if seen[column] == 1
                else column_key(f"{column}{seen[column]}", title_of(column) or " ")
            )
        plain = [key for key in INGREDIENTS if key in seen]
        self._lists = [*plain, *further_lists(tuple(self._keys))]
        self._is_stacked = seen["ingredient"] == 1 or self._looks_stacked()

    def recipes(self) -> Iterator[list[_Row] | Skipped]:
        """A row without a name belongs to the one above, unless it may be a recipe itself."""
        held: dict[tuple[str, ...], list[_Row]] = {}
        rows: list[_Row] = []
        for row in self._rows():
            if row.name or not (rows and rows[0].name):
                if not self._is_stacked:
                    yield from held.values()
                    if _identity(row) in held and self._may_be_parts(rows[0], row):
                        yield Skipped(row.place, _NOT_JOINED.format(row.name[:80]))
                    held.clear()
                rows = held.setdefault(_identity(row), [])
                rows.append(row)
            elif self._continues(row, rows[0]):
                rows.append(row)
            else:
                above = f'. If it is part of "{rows[0].name[:80]}", that now lacks ingredients'
                yield Skipped(row.place, f"it has no name{above if self._size(row) else ''}")
        yield from held.values()

    def joined(self, rows: list[_Row]) -> Fields:
        fields: Fields = dict.fromkeys(self._keys, "")
        fields.update(rows[0].filled)
        if all(row.filled == rows[0].filled for row in rows):
            if not self._is_stacked:
                return fields
            rows = rows[:1]
        joined = (*self._lists, *plain_recipe.STEPS)
        amounts = _AMOUNT if self._is_stacked else ()
        for key in self._keys:
            cells = list(dict.fromkeys(row.filled[key] for row in rows if key in row.filled))
            if key in amounts:
                fields[key] = ""
            elif key not in joined and cells:  # the first counts, and the others are kept as notes
                fields[key] = cells[0]
                fields[column_key(f"{key} in other rows", title_of(key))] = "\n".join(cells[1:])
        for key in joined:
            cells = [row.filled.get(key, "") for row in rows]
            if key != self._lists[0]:  # a cell may be repeated on every row
                cells = [cell for cell, _ in groupby(filter(None, cells))]
            elif self._is_stacked:
                cells = [" ".join(row.filled.get(k, "") for k in (*_AMOUNT, key)) for row in rows]
                cells = [cell for cell in cells if any(map(str.isalpha, cell))]  # not a total
            else:
                cells = [line for cell in cells for line in ingredient_lines(cell)]
            fields[key] = "\n".join(cells).strip()
        return fields

    def _rows(self) -> Iterator[_Row]:
        prefix = f"{self._table.file.place}, {self._table.unit} "
        for number, cells in self._table.rows():
            pairs = zip(self._keys, cells, strict=False)
            filled = {key: from_cell(cell) for key, cell in pairs if cell.strip()}
            if len(filled) > 1 and all(column_key(cell) == key for key, cell in filled.items()):
                continue  # The header is repeated, as it is where two tables were pasted together.
            if filled or "".join(cells).strip():
                name = next(filter(None, map(filled.get, plain_recipe.NAME)), "")
                yield _Row(f"{prefix}{number}", cells, filled, name.strip())

    def _looks_stacked(self) -> bool:
        """Tell whether recipes take several rows, with one ingredient in each."""
        if "sourceid" in self._keys:  # our own export
            return False
        rows = [row for row in islice(self._rows(), _SAMPLE) if self._size(row) or row.name]
        recipes = {_identity(row) for row in rows if row.name}
        is_wide = self._lists[0] not in INGREDIENTS or "ingredient2" in self._keys
        main = self._lists if is_wide else self._lists[:1]  # a topping says nothing of the layout
        single = sum(self._size(row, main) <= 1 for row in rows)
        nameless = sum(not row.name for row in rows)
        repeats = len(rows) - len(recipes)  # one alone may be a second recipe of that name
        return (nameless > 0 or repeats > 1) and 2 * max(single, nameless) > len(rows)

    def _may_be_parts(self, first: _Row, row: _Row) -> bool:
        is_other = bool(row.name) and row.filled != first.filled
        return is_other and self._size(first) == self._size(row) == 1

    def _size(self, row: _Row, keys: Sequence[str] = ()) -> int:
        return sum(len(ingredient_lines(row.filled.get(key, ""))) for key in keys or self._lists)

    def _continues(self, row: _Row, first: _Row) -> bool:
        if not self._is_stacked:
            return len(row.filled) == 1 and self._size(row) <= 1
        own = (key for key in (*_IDS, *plain_recipe.SERVINGS) if key in first.filled)
        return all(row.filled.get(key) in (None, first.filled[key]) for key in own)


def _identity(row: _Row) -> tuple[str, ...]:
    return row.name, *(row.filled.get(key, "") for key in _IDS)
