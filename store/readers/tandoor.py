"""Tandoor's export: a zip of zips, each with a recipe.json and perhaps an image."""

import re
from collections.abc import Iterator

from store.readers.assembly import Record, assemble, stars_given
from store.readers.documents import Fields, fields_of
from store.readers.durations import total_minutes
from store.readers.files import File
from store.readers.lines import as_list, headed, step_lines, tags_in, text_of
from store.readers.numbers import written_amount
from store.readers.nutrition import read_nutrition
from store.readers.photos import photo_named
from store.readers.servings import read_servings

SOURCE = "tandoor"
_MENTION = re.compile(r"\{\{\s*ingredients\[(\d{1,3})\][^}]*\}\}")


def recognises(fields: Fields) -> bool:
    steps = map(fields_of, as_list(fields.get("steps")))
    return "workingtime" in fields or any("ingredients" in step for step in steps)


def read(fields: Fields, file: File, place: str) -> Iterator[Record]:
    ingredients, steps = [], []
    for step in _steps(fields):
        lines = [_ingredient(fields_of(item)) for item in as_list(step.get("ingredients"))]
        ingredients += lines
        instruction = _with_mentions(text_of(step.get("instruction")), lines)
        paragraphs = [line.lstrip("# ") for line in step_lines(instruction)]
        steps += headed(text_of(step.get("name")), paragraphs)
    servings = f"{written_amount(fields.get('servings'))} {text_of(fields.get('servingstext'))}"
    recipe = assemble(
        SOURCE,
        name=text_of(fields.get("name")),
        ingredients=ingredients,
        steps=steps,
        servings=read_servings(servings),
        minutes=total_minutes(None, fields.get("workingtime"), fields.get("waitingtime")),
        nutrition=read_nutrition(fields.get("nutrition")),
        tags=tags_in(fields.get("keywords")),
        description=text_of(fields.get("description")),
        url=text_of(fields.get("sourceurl")),
        photo=photo_named(file, "image"),
    )
    yield recipe
    yield from stars_given(recipe, fields.get("rating"), place)


def _steps(recipe: Fields) -> Iterator[Fields]:
    """With those of any recipe that a step includes."""
    for step in map(fields_of, as_list(recipe.get("steps"))):
        yield from _steps(fields_of(step.get("steprecipedata")))
        yield step


def _ingredient(fields: Fields) -> str:
    named = ", ".join(filter(None, [text_of(fields.get("food")), text_of(fields.get("note"))]))
    if fields.get("isheader"):
        return f"{named.rstrip(':')}:" if named else ""
    if not named:
        return text_of(fields.get("originaltext"))
    amount = "" if fields.get("noamount") else written_amount(fields.get("amount"))
    return f"{amount} {text_of(fields.get('unit'))} {named}".strip()


def _with_mentions(instruction: str, lines: list[str]) -> str:
    return _MENTION.sub(lambda match: "".join(lines[int(match[1]) :][:1]), instruction)
