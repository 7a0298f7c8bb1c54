"""Tandoor's export: a zip of zips, each with a recipe.json and perhaps an image."""

import re
from collections.abc import Iterator
from functools import partial

from store.link_text import link_to
from store.readers.assembly import Record, assemble, copies_of, stars_given
from store.readers.documents import Fields, fields_of
from store.readers.durations import total_minutes
from store.readers.files import File
from store.readers.leftovers import with_leftovers
from store.readers.lines import as_list, headed, step_lines, tags_in, text_of
from store.readers.numbers import written_amount
from store.readers.nutrition import read_nutrition
from store.readers.photos import photo_named
from store.readers.servings import read_servings
from store.records import Nutrition, Recipe

SOURCE = "tandoor"
_MENTION = re.compile(r"\{\{\s*ingredients\[(\d{1,3})\][^}]*\}\}")


_TAKEN = ("name", "description", "steps", "keywords")


def recognises(fields: Fields) -> bool:
    steps = map(fields_of, as_list(fields.get("steps")))
    items = (item for step in steps for item in as_list(step.get("ingredients")))
    has_foods = "ingredients" not in fields and any("food" in fields_of(item) for item in items)
    return "steps" in fields and ("workingtime" in fields or has_foods)


def read(fields: Fields, file: File, place: str) -> Iterator[Record]:
    recipe = _recipe(fields, file)
    yield recipe
    yield from stars_given(recipe, fields.get("rating"), place)


def _recipe(fields: Fields, file: File) -> Recipe:
    ingredients, steps, linked = [], [], []
    own_steps = list(map(fields_of, as_list(fields.get("steps"))))
    for step in own_steps:
        lines = [_ingredient(fields_of(item)) for item in as_list(step.get("ingredients"))]
        instruction = _with_mentions(text_of(step.get("instruction")), lines)
        paragraphs = [line.lstrip("# ") for line in step_lines(instruction)]
        name, inner = text_of(step.get("name")), fields_of(step.get("steprecipedata"))
        # The export drops a step's link to a recipe, which leaves a step with only a name.
        if inner or step.get("steprecipe") or (name and not lines and not paragraphs):
            target = text_of(inner.get("name")) or name or "Included recipe"
            ingredients.append(link_to(target))
            linked += copies_of(partial(_recipe, file=file), inner | {"name": target})
        ingredients += lines
        steps += headed(name, paragraphs)
    recipe = assemble(
        SOURCE,
        name=text_of(fields.get("name")),
        ingredients=ingredients,
        steps=steps,
        servings=_servings(fields),
        minutes=total_minutes(None, fields.get("workingtime"), fields.get("waitingtime")),
        nutrition=_nutrition(fields_of(fields.get("nutrition"))),
        tags=tags_in(fields.get("keywords")),
        description=text_of(fields.get("description")),
        url=text_of(fields.get("sourceurl")),
        photo=photo_named(file, "image"),
        linked=linked,
        notes=[f"Allergens: {', '.join(declared)}"] if (declared := _allergens(own_steps)) else (),
    )
    used = dict.fromkeys(("steprecipedata", "instruction"))
    rest = fields | {"steps": [step | used for step in own_steps]}
    return with_leftovers(recipe, rest, _TAKEN)


def _allergens(steps: list[Fields]) -> list[str]:
    """Tandoor's API gives each food its properties, of which some are allergens."""
    items = (fields_of(item) for step in steps for item in as_list(step.get("ingredients")))
    names = []
    for item in items:
        for given in map(fields_of, as_list(fields_of(item.get("food")).get("properties"))):
            kind = fields_of(given.get("propertytype"))
            if kind.get("category") == "ALLERGEN" and written_amount(
                given.get("propertyamount", 1)
            ):
                names.append(text_of(kind.get("name")))
    return list(dict.fromkeys(names))


def _servings(fields: Fields) -> float | None:
    """Tandoor fills in 1 serving where nobody gave a number."""
    count, unit = written_amount(fields.get("servings")), text_of(fields.get("servingstext"))
    return None if count == "1" and not unit.strip() else read_servings(f"{count} {unit}")


def _nutrition(figures: Fields) -> Nutrition:
    """Tandoor fills in 0 for each figure that nobody gave."""
    return read_nutrition({key: value for key, value in figures.items() if written_amount(value)})


def _ingredient(fields: Fields) -> str:
    food = text_of(fields.get("food"))
    if recipe := fields_of(fields.get("food")).get("recipe"):
        food = link_to(text_of(fields_of(recipe).get("name")) or food)
    named = ", ".join(filter(None, [food, text_of(fields.get("note"))]))
    if fields.get("isheader"):
        return f"{named.rstrip(':')}:" if named else ""
    if not named:
        return text_of(fields.get("originaltext"))
    amount = "" if fields.get("noamount") else written_amount(fields.get("amount"))
    return f"{amount} {text_of(fields.get('unit'))} {named}".strip()


def _with_mentions(instruction: str, lines: list[str]) -> str:
    return _MENTION.sub(lambda match: "".join(lines[int(match[1]) :][:1]), instruction)
