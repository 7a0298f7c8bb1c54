"""Mealie's recipe exports, in the spellings of its old and new versions."""

from collections.abc import Iterator
from uuid import UUID

from store.readers.assembly import Record, assemble, digest, stars_given
from store.readers.documents import Fields, fields_of
from store.readers.durations import total_minutes
from store.readers.files import File
from store.readers.lines import as_list, headed, tags_in, text_of
from store.readers.numbers import written_amount
from store.readers.nutrition import read_nutrition
from store.readers.photos import photo_named
from store.readers.servings import read_servings

SOURCE = "mealie"
_PHOTOS = ("images/original", "original", "../images/{slug}", "data/recipes/{id}/images/original")


def recognises(fields: Fields) -> bool:
    is_mealie = "slug" in fields and ("@type" not in fields or "orgurl" in fields)
    return is_mealie and "recipeingredient" in fields


def read(fields: Fields, file: File, place: str) -> Iterator[Record]:
    # Old versions count ids from 1, and slugs repeat between households.
    own_id, slug = _uuid(fields.get("id")), text_of(fields.get("slug"))
    made = (
        f"{written_amount(fields.get('recipeyieldquantity'))} {text_of(fields.get('recipeyield'))}"
    )
    notes = [note for item in as_list(fields.get("notes")) for note in _titled(item)]
    amounts_off = fields_of(fields.get("settings")).get("disableamount") is True
    recipe = assemble(
        SOURCE,
        own_id and digest(own_id),
        name=text_of(fields.get("name")),
        ingredients=[
            line
            for item in as_list(fields["recipeingredient"])
            for line in _ingredient(item, amounts_off)
        ],
        steps=[s for item in as_list(fields.get("recipeinstructions")) for s in _titled(item)],
        servings=read_servings([fields.get("recipeservings"), made]),
        minutes=total_minutes(
            fields.get("totaltime"),
            fields.get("preptime"),
            fields.get("performtime") or fields.get("cooktime"),
        ),
        nutrition=read_nutrition(fields.get("nutrition")),
        tags=tags_in(fields.get("recipecategory"), fields.get("categories"), fields.get("tags")),
        description=" ".join([text_of(fields.get("description")), *notes]),
        url=text_of(fields.get("orgurl")),
        photo=photo_named(file, *(stem.format(id=own_id, slug=slug) for stem in _PHOTOS)),
    )
    yield recipe
    yield from stars_given(recipe, fields.get("rating"), place)


def _uuid(value: object) -> str:
    try:
        return str(UUID(text_of(value)))
    except ValueError:
        return ""


def _titled(item: object) -> list[str]:
    return headed(text_of(fields_of(item).get("title")), [text_of(item)])


def _ingredient(item: object, amounts_off: bool) -> list[str]:
    if not (fields := fields_of(item)):
        return [text_of(item)]
    food = text_of([fields.get("food"), fields.get("referencedrecipe")])
    unit, note = text_of(fields.get("unit")), text_of(fields.get("note"))
    amount = written_amount(fields.get("quantity"))
    # A line that Mealie has not parsed is all in the note, with a quantity of 1 beside it.
    if not food and not unit and (amount == "1" or amounts_off or fields.get("disableamount")):
        amount = ""
    line = f"{amount} {unit} {', '.join(filter(None, [food, note]))}"
    if not food and not note:
        line = text_of([fields.get("originaltext"), fields.get("display")]) or line
    title = text_of(fields.get("title")).strip(": ")
    return [f"{title}:", line] if title else [line]
