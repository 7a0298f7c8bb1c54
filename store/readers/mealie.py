"""Mealie's recipe exports, in the spellings of its old and new versions."""

from collections.abc import Iterator
from functools import partial
from uuid import UUID

from store.link_text import link_to
from store.readers.assembly import Record, assemble, copies_of, digest, stars_given
from store.readers.documents import Fields, fields_of
from store.readers.durations import read_minutes, total_minutes
from store.readers.files import File
from store.readers.leftovers import with_leftovers
from store.readers.lines import as_list, tags_in, text_of
from store.readers.numbers import written_amount
from store.readers.nutrition import read_nutrition
from store.readers.photos import photo_named
from store.readers.servings import read_servings
from store.readers.step_lists import listed_steps
from store.records import Recipe

SOURCE = "mealie"
_PHOTOS = ("images/original", "original", "../images/{slug}", "data/recipes/{id}/images/original")
_TAKEN = (
    "name", "description", "recipeingredient", "recipeinstructions", "recipecategory", "categories",
    "tags",
)  # fmt: skip


def recognises(fields: Fields) -> bool:
    is_mealie = "slug" in fields and ("@type" not in fields or "orgurl" in fields)
    return is_mealie and "recipeingredient" in fields


def read(fields: Fields, file: File, place: str) -> Iterator[Record]:
    recipe = _recipe(fields, file)
    yield recipe
    yield from stars_given(recipe, fields.get("rating"), place)


def _recipe(fields: Fields, file: File) -> Recipe:
    # Old versions count ids from 1, and slugs repeat between households.
    own_id, slug = _uuid(fields.get("id")), text_of(fields.get("slug"))
    made = (
        f"{written_amount(fields.get('recipeyieldquantity'))} {text_of(fields.get('recipeyield'))}"
    )
    amounts_off = fields_of(fields.get("settings")).get("disableamount") is True
    items = as_list(fields.get("recipeingredient"))
    parts = list(map(fields_of, items))
    referenced = (fields_of(part.get("referencedrecipe")) for part in parts)
    recipe = assemble(
        SOURCE,
        own_id and digest(own_id),
        name=text_of(fields.get("name")),
        ingredients=[
            line
            for item, part in zip(items, parts, strict=True)
            for line in (_ingredient(part, amounts_off) if part else [text_of(item)])
        ],
        steps=[step for item in as_list(fields.get("recipeinstructions")) for step in _step(item)],
        servings=read_servings([fields.get("recipeservings"), made]),
        minutes=total_minutes(
            _time(fields, "totaltime"),
            _time(fields, "preptime"),
            _time(fields, "performtime") or _time(fields, "cooktime"),
        ),
        nutrition=read_nutrition(fields.get("nutrition")),
        tags=tags_in(fields.get("recipecategory"), fields.get("categories"), fields.get("tags")),
        description=text_of(fields.get("description")),
        url=text_of(fields.get("orgurl")),
        photo=photo_named(file, *(stem.format(id=own_id, slug=slug) for stem in _PHOTOS)),
        linked=[
            copy
            for inner in filter(None, referenced)
            for copy in copies_of(partial(_recipe, file=file), inner)
        ],
    )
    rest = fields | {
        "recipeingredient": [item | {"referencedrecipe": None} for item in parts],
        "image": None,  # only a code that tells browsers of a new photo
    }
    return with_leftovers(recipe, rest, _TAKEN)


def _time(fields: Fields, key: str) -> int | None:
    """Newer versions count seconds, and keep the text only for a time that they cannot parse."""
    return read_minutes(f"{fields.get(f'{key}seconds') or 0} s") or read_minutes(fields.get(key))


def _uuid(value: object) -> str:
    try:
        return str(UUID(text_of(value)))
    except ValueError:
        return ""


def _step(item: object) -> list[str]:
    """Mealie keeps a step whole, however many lines it has."""
    return listed_steps([item, ""])[:-1]


def _ingredient(fields: Fields, amounts_off: bool) -> list[str]:
    food = text_of(fields.get("food"))
    unit, note = text_of(fields.get("unit")), text_of(fields.get("note"))
    amount = written_amount(fields.get("quantity"))
    if fields.get("referencedrecipe") or fields.get("referencedrecipeid"):
        food = link_to(text_of(fields.get("referencedrecipe")) or food or "A recipe")
        unit = unit or ("" if amount in ("", "1") else "batches")
    # A line that Mealie has not parsed is all in the note, with a quantity of 1 beside it.
    if not food and not unit and (amount == "1" or amounts_off or fields.get("disableamount")):
        amount = ""
    line = f"{amount} {unit} {', '.join(filter(None, [food, note]))}"
    if not food and not note:
        line = text_of([fields.get("originaltext"), fields.get("display")]) or line
    title = text_of(fields.get("title")).strip(": ")
    return [f"{title}:", line] if title else [line]
