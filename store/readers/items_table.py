"""This module reads a research data set's table of items, which have an id
and a name but no ingredients."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from store.readers import plain_recipe, ratings_table
from store.readers.assembly import Record, or_skipped
from store.readers.cells import is_missing
from store.readers.documents import Fields
from store.readers.files import File
from store.readers.nutrition import read_nutrition
from store.readers.options import ReadOptions
from store.readers.tables import Table, title_of
from store.records import Nutrition, Skipped
from store.scores import SCORE_TITLES

_NAMES = (*plain_recipe.NAME, "itemname")
_IDS = (*plain_recipe.IDS, *ratings_table.OTHER_ITEMS, "item")
_KINDS = ("genre", "genres")
_KNOWN = {*_IDS, *_NAMES, *plain_recipe.TAGS, *_KINDS, *SCORE_TITLES, "", "description", "url"}
_OF_PEOPLE = {"user", "userid", "rank", "style"}  # Our exports of lists have ids and names too.
_SAMPLE = 200  # rows
_WORD = re.compile(r"[^\W\d_]{3}")


def recognises(columns: Sequence[str]) -> bool:
    names = set(columns)
    return not (names.isdisjoint(_IDS) or names.isdisjoint(_NAMES) or names & _OF_PEOPLE)


def may_be_in(file: File) -> bool:
    """In a folder, a table of ids and names is as likely to list authors or categories."""
    return file.named or file.name.stem.casefold() in ("items", "recipes", "dishes")


def read(table: Table, options: ReadOptions) -> Iterator[Record]:
    if not may_be_in(table.file):
        return
    _refuse_hidden_ingredients(table)
    id_at, name_at = table.index(*_IDS), table.index(*_NAMES)

    def item(cells: list[str], place: str) -> list[Record]:
        pairs = zip(table.columns, cells, strict=False)
        fields: Fields = {key: cell for key, cell in pairs if key not in (*_IDS, *_KINDS)}
        fields |= {"id": cells[id_at], "name": cells[name_at]}
        fields["tags"] = "|".join(cells[table.index(key)] for key in ("tags", *_KINDS))
        return list(or_skipped(plain_recipe.read(fields, table.file, place, bare=True), place))

    for records in table.read_rows(item):
        yield from [records] if isinstance(records, Skipped) else records


def _refuse_hidden_ingredients(table: Table) -> None:
    """A column of words might be the ingredients, under a title that we do not know."""
    for _, cells in islice(table.rows(), _SAMPLE):
        for key, cell in zip(table.columns, cells, strict=False):
            is_worded = key not in _KNOWN and _WORD.search(cell) and not is_missing(cell)
            if is_worded and read_nutrition({key: "1"}) == Nutrition():
                raise table.file.error(
                    f'it has no column of ingredients. If "{title_of(key)}" holds them, call it '
                    '"ingredients". If not, call it "tags" or "description", or leave it out.'
                )
