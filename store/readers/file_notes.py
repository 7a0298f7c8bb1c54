"""What a file says outside all of its recipes may hold for each of them."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from store.readers.assembly import Record
from store.readers.leftovers import kept_notes
from store.records import Recipe

# A mere title, such as "Cake recipes", says nothing of what is in each one.
_OF_THEM_ALL = re.compile(
    r"allerg|\bcontains?\b|\btraces?\b|\beverything\b"
    r"|\b(?:all|each|every)\b.*\b(?:is|are|ha[sv]e?|uses?)\b",
    re.IGNORECASE,
)


def general_remarks(texts: Iterable[str]) -> list[str]:
    """Pick out the texts above a table, or around a list of recipes, that speak of them all."""
    return [text for text in texts if _OF_THEM_ALL.search(text)]


def with_file_notes(records: Iterator[Record], notes: Iterable[str]) -> Iterator[Record]:
    if not (shared := kept_notes(notes)):
        return records
    return (
        replace(record, notes=kept_notes([*record.notes, *shared]))
        if isinstance(record, Recipe)
        else record
        for record in records
    )
