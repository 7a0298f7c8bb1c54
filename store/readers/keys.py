"""The last word on each record's source and id."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from store.readers.assembly import Record, content_digest
from store.records import LOCAL_SOURCE, Rating, Recipe
from store.text import clean_text


def kept_apart(records: Iterable[Record]) -> Iterator[Record]:
    """Gives a longer id to a recipe whose id a different recipe of this import has taken."""
    taken: defaultdict[str, dict[str, int]] = defaultdict(dict)
    key, longer = None, ""
    for record in records:
        if isinstance(record, Recipe):
            key, longer = (record.source, record.source_id), ""
            content = hash((record.name, record.ingredients))
            if taken[record.source].setdefault(record.source_id, content) != content:
                longer = f"{record.source_id}-{content_digest(record, 6)}"
                record = replace(record, source_id=longer)
        elif longer and isinstance(record, Rating) and (record.recipe_source, record.recipe) == key:
            record = replace(record, recipe=longer)  # an app gives the rating with its recipe
        yield record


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
