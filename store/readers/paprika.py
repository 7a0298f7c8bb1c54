"""Paprika's export: a zip of .paprikarecipe files, each of them gzipped JSON."""

from collections.abc import Iterator

from store.readers.assembly import Record, assemble, digest, stars_given
from store.readers.documents import Fields
from store.readers.durations import total_minutes
from store.readers.files import File
from store.readers.leftovers import with_leftovers
from store.readers.lines import step_lines, tags_in, text_of
from store.readers.nutrition import read_nutrition
from store.readers.photos import decoded_photo
from store.readers.servings import read_servings

SOURCE = "paprika"
_TAKEN = ("uid", "name", "ingredients", "directions", "categories", "description")


def recognises(fields: Fields) -> bool:
    is_paprika = any(key in fields for key in ("uid", "photodata", "photohash", "nutritionalinfo"))
    return is_paprika and isinstance(fields.get("ingredients"), str)


def read(fields: Fields, file: File, place: str) -> Iterator[Record]:
    def text(key: str) -> str:
        return text_of(fields.get(key))

    recipe = assemble(
        SOURCE,
        text("uid") and digest(text("uid").lower()),
        name=text("name"),
        ingredients=text("ingredients").splitlines(),
        steps=step_lines(text("directions")),
        servings=read_servings(text("servings")),
        minutes=total_minutes(text("totaltime"), text("preptime"), text("cooktime")),
        nutrition=read_nutrition(text("nutritionalinfo")),
        tags=tags_in(fields.get("categories")),
        description=text("description"),
        url=text("sourceurl"),
        photo=decoded_photo(text("photodata")),
    )
    yield with_leftovers(recipe, fields, _TAKEN)
    yield from stars_given(recipe, fields.get("rating"), place)
