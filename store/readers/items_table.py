"""A research data set's table of items, which have an id and a name but no ingredients."""

from collections.abc import Iterator, Sequence

from store.readers import plain_recipe
from store.readers.assembly import Record, or_skipped
from store.readers.files import File
from store.readers.nutrition import read_nutrition
from store.readers.options import ReadOptions
from store.readers.tables import Table
from store.records import Nutrition, Skipped
from store.scores import SCORE_TITLES

_NAMES = (*plain_recipe.NAME, "itemname")
_HARMLESS = {
    *plain_recipe.IDS,
    *_NAMES,
    *plain_recipe.TAGS,
    *SCORE_TITLES,
    "",
    "description",
    "url",
}


def recognises(columns: Sequence[str]) -> bool:
    """Any other column might hold the ingredients, under a title that we do not know."""
    others = set(columns) - _HARMLESS
    return (
        not set(columns).isdisjoint(plain_recipe.IDS)
        and not set(columns).isdisjoint(_NAMES)
        and all(read_nutrition({key: "1"}) != Nutrition() for key in others)
    )


def may_be_in(file: File) -> bool:
    """In a folder, a table of ids and names is as likely to list authors or categories."""
    return file.named or file.name.stem.casefold() in ("items", "recipes", "dishes")


def read(table: Table, options: ReadOptions) -> Iterator[Record]:
    def item(cells: list[str], place: str) -> list[Record]:
        fields = dict(zip(table.columns, cells, strict=False))
        fields.setdefault("name", fields.pop("itemname", "") or cells[table.index(*_NAMES)])
        return list(or_skipped(plain_recipe.read({**fields}, table.file, place, bare=True), place))

    for records in table.read_rows(item) if may_be_in(table.file) else ():
        yield from [records] if isinstance(records, Skipped) else records
