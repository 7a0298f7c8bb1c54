"""A recipe becomes text that a cook can change in an editor, and is read back from it."""

import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from store.errors import DataError
from store.readers.durations import read_minutes
from store.readers.lines import cleaned
from store.readers.nutrition import read_amount, read_grams
from store.readers.servings import read_servings
from store.records import Nutrition, Recipe
from store.text import clean_text

T = TypeVar("T")
_Fields = dict[str, tuple[int, str]]  # by label: the line's number, and the value

_NUTRIENTS = {
    "Energy": ("kcal", "kcal"),
    "Fat": ("fat_g", "g"),
    "Saturated fat": ("saturated_fat_g", "g"),
    "Sugar": ("sugar_g", "g"),
    "Sodium": ("sodium_mg", "mg"),
    "Protein": ("protein_g", "g"),
    "Carbohydrate": ("carbs_g", "g"),
    "Fibre": ("fibre_g", "g"),
}
_LABELS = ("Name", "Servings", "Time", "Tags", "Link", "Description", "Weight", *_NUTRIENTS)
_SECTIONS = ("Ingredients", "Steps", "Notes", "Nutrition")
_MARKER = re.compile(r"^(?:[-*•]|\d+[.)])(?: |$)")


def to_editable(recipe: Recipe) -> str:
    published = Nutrition() if recipe.nutrition.estimated else recipe.nutrition
    lines = [
        "# Change what you like, then save and close. Lines like this one are ignored.",
        f"Name: {recipe.name}",
        f"Servings: {_shown(recipe.servings, '')}",
        f"Time: {_shown(recipe.minutes, 'min')}",
        f"Tags: {', '.join(recipe.tags)}",
        f"Link: {recipe.url}",
        f"Description: {recipe.description}",
        "",
        "Ingredients:",
        *(f"- {line}" for line in recipe.ingredients),
        "",
        "Steps:",
        *(f"{number}. {step}" for number, step in enumerate(recipe.steps, 1)),
        "",
        "Notes:",
        *(f"- {note}" for note in recipe.notes),
        "",
        "Nutrition:",
        "# For one serving. Leave these empty to have them estimated from the ingredients.",
        f"Weight: {_shown(recipe.serving_grams, 'g')}",
        *(
            f"{label}: {_shown(getattr(published, name), unit)}"
            for label, (name, unit) in _NUTRIENTS.items()
        ),
    ]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def from_editable(text: str, original: Recipe) -> Recipe:
    """The recipe keeps what the text leaves out. A `DataError` names the line at fault."""
    fields, lists = _parts(text)

    def value(label: str) -> str:
        return fields.get(label, (0, ""))[1]

    def parsed(label: str, read: Callable[[str], T | None], example: str) -> T | None:
        if not value(label):
            return None
        if (result := read(value(label))) is None:
            raise DataError(
                f'Line {fields[label][0]}: "{value(label)}" is not understood. '
                f'Write something like "{label}: {example}", or leave it empty.'
            )
        return result

    if not value("Name"):
        raise DataError('The recipe needs a name, on a line such as "Name: Lentil soup".')
    if not lists["Ingredients"]:
        raise DataError('The recipe needs ingredients, one a line below "Ingredients:".')
    amounts = {
        name: parsed(label, partial(read_amount, nutrient=name), f"12 {unit}")
        for label, (name, unit) in _NUTRIENTS.items()
    }
    same_tags = value("Tags") == ", ".join(original.tags)  # A tag may hold a comma.
    return replace(
        original,
        name=value("Name"),
        ingredients=tuple(lists["Ingredients"]),
        steps=tuple(lists["Steps"]),
        notes=tuple(lists["Notes"]),
        servings=parsed("Servings", read_servings, "4"),
        minutes=parsed("Time", read_minutes, "1 h 15 min"),
        nutrition=Nutrition(**amounts, estimated=False),
        serving_grams=parsed("Weight", partial(read_grams, unit="g"), "350 g"),
        tags=original.tags if same_tags else cleaned(value("Tags").split(",")),
        description=value("Description"),
        url=value("Link"),
    )


def _shown(amount: float | None, unit: str) -> str:
    return "" if amount is None else f"{round(amount, 2):.10g} {unit}"


def _parts(text: str) -> tuple[_Fields, dict[str, list[str]]]:
    fields: _Fields = {}
    lists: dict[str, list[str]] = {"Ingredients": [], "Steps": [], "Notes": []}
    section = last_label = ""
    for number, raw in enumerate(text.splitlines(), 1):
        line = clean_text(raw)
        if line in ("", "#") or line.startswith("# "):
            continue
        label, colon, value = line.partition(":")
        label = label.strip().capitalize()
        if label in _SECTIONS and not value:
            section = last_label = label
        elif section in lists:
            _add_item(lists[section], line, section != "Ingredients" and raw[0].isspace())
        elif colon and label in _LABELS:
            if label in fields:
                raise DataError(f'Line {number}: "{label}" is already on line {fields[label][0]}.')
            fields[label], last_label = (number, value.strip()), label
        elif last_label == "Description" and not _MARKER.match(line):  # It may run on.
            fields[last_label] = (number, f"{fields[last_label][1]} {line}".strip())
        else:
            raise DataError(
                f'Line {number}: "{line[:60]}" is not understood. Put it below "Ingredients:" or '
                f'"Steps:", or start it with one of: {", ".join(_LABELS)}.'
            )
    return fields, lists


def _add_item(items: list[str], line: str, may_continue: bool) -> None:
    if may_continue and items and not _MARKER.match(line):
        items[-1] += f" {line}"
    elif item := _MARKER.sub("", line):
        items.append(item)
