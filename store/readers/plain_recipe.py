"""A recipe as named fields: a row of a spreadsheet, a JSON object, or our own export."""

import re
from collections.abc import Callable, Collection, Iterator

from store.readers.assembly import Record, assemble
from store.readers.cells import cell_id, is_missing, python_list
from store.readers.documents import Fields, fields_of
from store.readers.durations import read_minutes, total_minutes
from store.readers.files import File
from store.readers.lines import as_list, ingredient_lines, step_lines, tags_in, text_of
from store.readers.nutrition import read_grams, read_nutrition
from store.readers.photos import photo_at
from store.readers.schema_org import listed_ingredients
from store.readers.servings import read_servings
from store.records import Nutrition

SOURCE = "own"
NAME = (
    "name", "title", "recipename", "recipetitle", "recipe", "dish", "dishname", "meal",
    "titel", "rezept", "nom", "recette", "nombre", "receta",
)  # fmt: skip
INGREDIENTS = (
    "ingredients", "ingredientlist", "ingredientslist", "ingredientlines", "ingredient",
    "recipeingredients", "recipeingredient", "zutaten", "ingrédients", "ingredientes",
)  # fmt: skip
STEPS = (
    "steps", "instructions", "directions", "method", "preparation", "recipeinstructions",
    "zubereitung", "préparation", "preparación",
)  # fmt: skip
SERVINGS = ("servings", "serves", "portions", "yield", "yields", "recipeyield", "portionen")
TAGS = ("course", "category", "categories", "cuisine", "tags", "keywords")
_TIME_UNITS = ("", "min", "mins", "minutes", "inminutes", "h", "hrs", "hours")
TOTAL_TIME, PREP_TIME, COOK_TIME = (
    {name + unit: unit.removeprefix("in") for name in names for unit in _TIME_UNITS}
    for names in (
        ("minutes", "mins", "totaltime", "total", "time", "duration", "readyin"),
        ("preptime", "prep", "preparationtime"),
        ("cooktime", "cook", "cookingtime"),
    )
)


def recognises(fields: Collection[str]) -> bool:
    return any(key in fields for key in NAME) and any(
        key in fields for key in (*INGREDIENTS, "ingredient1")
    )


def read(fields: Fields, file: File, place: str) -> Iterator[Record]:
    is_ours = bool(fields.get("source") and fields.get("sourceid"))

    def first(*keys: str) -> object:
        values = (fields[key] for key in keys if fields.get(key))
        return next((v for v in values if is_ours or not is_missing(str(v))), None)

    def lines(keys: tuple[str, ...], split: Callable[[str], list[str]]) -> list[str]:
        value = first(*keys)
        if isinstance(value, list | dict):
            is_foreign = keys is INGREDIENTS and not is_ours
            return listed_ingredients(value) if is_foreign else list(map(text_of, as_list(value)))
        text = text_of(value)
        if is_ours:
            return text.splitlines()
        return python_list(text, keys[0]) if re.match(r"\[\s*['\"\]]", text) else split(text)

    own_id = first("sourceid") if is_ours else first("id", "recipeid", "identifier", "slug")
    url = text_of(first("url", "link", "sourceurl"))
    if not is_ours and (source := text_of(first("source"))).startswith("http"):
        url = url or source
    yield assemble(
        text_of(fields["source"]) if is_ours else SOURCE,
        text_of(own_id) if is_ours else cell_id(text_of(own_id)),
        name=text_of(first(*NAME)),
        ingredients=lines(INGREDIENTS, ingredient_lines) + _numbered(fields, "ingredient"),
        steps=lines(STEPS, step_lines) + _numbered(fields, "step"),
        servings=read_servings(first(*SERVINGS)),
        minutes=total_minutes(
            *(_time(fields, keys) for keys in (TOTAL_TIME, PREP_TIME, COOK_TIME))
        ),
        nutrition=_published_nutrition(fields),
        serving_grams=read_grams(first("servinggrams"), "g") or read_grams(first("servingsize")),
        tags=[tag for key in (["tags"] if is_ours else TAGS) for tag in lines((key,), tags_in)],
        description=text_of(first("description", "summary", "notes")),
        url=url,
        photo=photo_at(file, text_of(first("photo", "image", "picture"))),
    )


def _time(fields: Fields, units: dict[str, str]) -> int | None:
    """A title such as "Time (hours)" gives the unit of a bare number."""
    for key in filter(fields.get, units):
        is_bare = re.fullmatch(r"[\d., ]+", str(fields[key]))
        return read_minutes(f"{fields[key]} {units[key]}" if is_bare else fields[key])
    return None


def _published_nutrition(fields: Fields) -> Nutrition:
    inner = fields_of(fields.get("nutrition"))
    flags = (inner.get("estimated"), fields.get("estimated"), fields.get("nutritionestimated"))
    if any(str(flag).strip().casefold() in ("true", "1", "yes", "wahr", "vrai") for flag in flags):
        return Nutrition()
    nutrition = read_nutrition(fields.get("nutrition"))
    return read_nutrition(fields) if nutrition == Nutrition() else nutrition


def _numbered(fields: Fields, name: str) -> list[str]:
    """From columns such as "Ingredient 1" and "Ingredient 2"."""
    return [text_of(value) for key, value in fields.items() if re.fullmatch(rf"{name}\d+", key)]
