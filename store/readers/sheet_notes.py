"""Gathers what a workbook says of a recipe outside its row: in comments, and on other sheets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from store.readers.leftover_words import UNLABELLED
from store.readers.plain_recipe import NAME
from store.readers.tables import HEADER_WITHIN, Rows, Table, column_key
from store.text import fold

_IDS = ("recipeid", "id")
_Mention = tuple[bool, str]  # whether it is by id, and the id or the folded name


def with_notes(
    table: Table, comments: Mapping[int, list[str]], other_sheets: Sequence[Callable[[], Rows]]
) -> Table:
    """Give the table with one more column, of each row's comments and the rows
    that name its recipe."""
    width, name_at, id_at = len(table.columns), table.index(*NAME), table.index(*_IDS)

    @cache
    def elsewhere() -> dict[_Mention, list[str]]:
        found: dict[_Mention, list[str]] = {}
        for sheet in other_sheets:
            for mention, note in _notes_in(sheet()):
                found.setdefault(mention, []).append(note)
        return found

    def rows() -> Rows:
        for number, cells in table.rows():
            own = [*cells[:width], *[""] * (width + 1)]
            notes = [
                *comments.get(number, ()),
                *elsewhere().get((False, fold(own[name_at])), ()),
                *elsewhere().get((True, own[id_at].strip()), ()),
            ]
            yield number, [*own[:width], "\n".join(notes), *cells[width:]]

    return replace(table, columns=[*table.columns, column_key("Notes")], rows=rows)


def _notes_in(rows: Rows) -> Iterator[tuple[_Mention, str]]:
    """Give each cell of a sheet that has a column of recipes, labelled
    with its own column's title."""
    for _, titles in islice(rows, HEADER_WITHIN):
        keys = list(map(column_key, titles))
        if key := next((key for key in (*NAME, *_IDS) if key in keys), None):
            break
    else:
        return
    at, is_id, recipe = keys.index(key), key in _IDS, ""
    for _, cells in rows:
        recipe = "".join(cells[at : at + 1]).strip() or recipe  # It may head several rows.
        for title, column, cell in zip(titles, keys, cells, strict=False):
            if recipe and cell.strip() and column != key and column not in _IDS:
                note = cell if column in UNLABELLED or not column else f"{title}: {cell}"
                yield (is_id, recipe if is_id else fold(recipe)), note
