"""The --source option puts every record under one source's name."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from store.readers.assembly import Record
from store.records import LOCAL_SOURCE, Rating, Recipe
from store.text import clean_text


def under_source(records: Iterable[Record], source: str) -> Iterator[Record]:
    source = clean_text(source)
    for record in records:
        if isinstance(record, Recipe):
            record = replace(record, source=source)
        elif isinstance(record, Rating):
            if record.person and record.person_source != LOCAL_SOURCE:
                record = replace(record, person_source=source)
            if record.recipe_source:
                record = replace(record, recipe_source=source)
        yield record
