"""This module holds the formats whose recipes are JSON, YAML or TOML objects, and where
in a file those are."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Protocol

from msgspec.structs import replace

from store.readers import (
    mealie,
    mealie_backup,
    paprika,
    plain_recipe,
    ratings_table,
    schema_org,
    tandoor,
)
from store.readers.assembly import Record, or_skipped
from store.readers.documents import (
    UNREADABLE,
    Document,
    Fields,
    fields_of,
)
from store.readers.file_notes import general_remarks, with_file_notes
from store.readers.files import File
from store.readers.leftovers import label_of
from store.readers.lines import as_list
from store.readers.options import ReadOptions
from store.readers.photos import photo_named
from store.readers.stars import StarColumn
from store.readers.tables import column_key, title_of
from store.records import Recipe, Skipped


class ObjectFormat(Protocol):
    def recognises(self, fields: Fields, /) -> bool: ...
    def read(self, fields: Fields, file: File, place: str, /) -> Iterator[Record]: ...


OBJECT_FORMATS: tuple[ObjectFormat, ...] = (
    mealie_backup,
    mealie,
    schema_org,
    tandoor,
    paprika,
    plain_recipe,
)


def has_recipes(value: object) -> bool:
    return any(_recipes_in(value))


def read(document: Document, first: object, options: ReadOptions) -> Iterator[Record]:
    """Read its recipes, and what its `first` item says around them."""
    around = _wrapper(first)
    texts = [f"{label_of(title_of(k))}: {v}" for k, v in around.items() if isinstance(v, str)]
    notes = [*document.comments, *general_remarks(texts)]
    recipes = with_file_notes(_read_objects(document, options.scale), notes)
    return chain(recipes, _beside_the_recipes(document.file, around, options))


def _wrapper(value: object) -> Fields:
    """Give the fields of an object that holds recipes and is none: {"recipes": [...], ...}."""
    fields = fields_of(value)
    return {} if any(format_.recognises(fields) for format_ in OBJECT_FORMATS) else fields


def _beside_the_recipes(file: File, around: Fields, options: ReadOptions) -> Iterator[Record]:
    """Read a list of ratings beside the recipes, and report a listed recipe that is none."""
    for number, item in enumerate(as_list(around.get("recipes")), 1):
        if not has_recipes(item):
            yield Skipped(f"{file.place}, recipe {number}", "it has no name or no ingredients")
    if isinstance(ratings := around.get("ratings"), list):
        table = Document(file, lambda: enumerate(ratings, 1), "rating").as_table()
        if ratings_table.recognises(table.columns):
            yield from ratings_table.read(table, options)


def _read_objects(document: Document, scale: int | None = None) -> Iterator[Record]:
    file, stars = document.file, cache(StarColumn)  # A file's ratings show their scale together.
    for number, item in document.items():
        place, found = document.place(number), list(_recipes_in(item))
        if not found and document.unit and not {"@type", "@graph"} & set(fields_of(item)):
            yield Skipped(place, "it is not JSON" if item is UNREADABLE else "it is not a recipe")
        for position, (format_, fields) in enumerate(found, 1):
            where = f"{place}, recipe {position}" if len(found) > 1 else place
            records = format_.read(fields, file, where)
            if format_ is plain_recipe:
                column = stars(scale or plain_recipe.rating_scale(fields))
                records = plain_recipe.read(fields, file, where, column)
            for record in or_skipped(records, where):
                is_alone = len(found) == 1 and not document.unit
                if is_alone and isinstance(record, Recipe) and not record.photo:
                    record = replace(record, photo=photo_named(file, file.name.stem))
                yield record
    stars(None).check_scale(file, usually_five=False)


def _recipes_in(value: object) -> Iterator[tuple[ObjectFormat, Fields]]:
    """At any depth, which covers @graph, mainEntity and {"recipes": [...]}."""
    if isinstance(value, list):
        yield from chain.from_iterable(map(_recipes_in, value))
    elif isinstance(value, dict):
        fields = fields_of(value)
        if format_ := next((f for f in OBJECT_FORMATS if f.recognises(fields)), None):
            yield format_, fields
            return
        inner = schema_org.linked(value.get("@graph")) or list(map(_named, value, value.values()))
        found = list(_recipes_in(inner))
        if len(found) == 1 and isinstance(fields.get("recipe"), dict):  # The rest speaks of it.
            rest = {title_of(key): item for key, item in fields.items() if key != "recipe"}
            found[0][1][column_key("around it", "Notes")] = rest
        yield from found


def _named(key: object, value: object) -> object:
    """A recipe without a name takes its key, as in {"Soup": {"ingredients": [...]}}."""
    fields = fields_of(value)
    is_nameless = "ingredients" in fields and fields.keys().isdisjoint(plain_recipe.NAME)
    return {"name": str(key)} | fields if is_nameless and key != "recipe" else value
