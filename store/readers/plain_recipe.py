"""A recipe as named fields: a row of a spreadsheet, a JSON object, or our own export."""

import re
from collections.abc import Callable, Collection, Iterator

from store.readers.assembly import Record, assemble, stars_given
from store.readers.cells import cell_id, is_missing, python_list
from store.readers.documents import Fields, fields_of
from store.readers.durations import read_minutes, total_minutes
from store.readers.files import File
from store.readers.ingredient_lists import listed_ingredients
from store.readers.ingredient_titles import INGREDIENTS, further_lists, lists_ingredients
from store.readers.lines import as_list, ingredient_lines, step_lines, tags_in, text_of
from store.readers.nutrition import read_grams, read_nutrition
from store.readers.photos import photo_at
from store.readers.servings import read_servings
from store.readers.stars import StarColumn, with_scales
from store.records import Nutrition

SOURCE = "own"
NAME = (
    "name", "title", "recipename", "recipetitle", "recipe", "dish", "dishname", "meal",
    "titel", "rezept", "nom", "recette", "nombre", "receta",
)  # fmt: skip
STEPS = (
    "steps", "instructions", "directions", "method", "preparation", "recipeinstructions",
    "zubereitung", "préparation", "preparación",
)  # fmt: skip
SERVINGS = ("servings", "serves", "portions", "yield", "yields", "recipeyield", "portionen")
TAGS = ("course", "category", "categories", "cuisine", "tags", "keywords")
# A plain "Rating" beside a recipe is as likely to be a site's average.
_OWN_RATING = with_scales(
    whose + what
    for whose in ("my", "myown", "own", "our", "your", "personal")
    for what in ("rating", "ratings", "stars", "starrating", "score")
)
_NO_FOOD = re.compile(r"[\W\d]*|yes|no|y|n|true|false|https?://\S+", re.IGNORECASE)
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
    return any(key in fields for key in NAME) and lists_ingredients(tuple(fields))


def rating_scale(keys: Collection[str]) -> int | None:
    return _OWN_RATING.get(_rating_key(keys))


def _rating_key(keys: Collection[str]) -> str:
    return next(filter(_OWN_RATING.__contains__, keys), "no rating")


def read(
    fields: Fields, file: File, place: str, stars: StarColumn | None = None
) -> Iterator[Record]:
    is_ours = bool(fields.get("source") and fields.get("sourceid"))

    def first(*keys: str) -> object:
        values = (fields[key] for key in keys if fields.get(key))
        return next((v for v in values if is_ours or not is_missing(str(v))), None)

    def lines(keys: tuple[str, ...], split: Callable[[str], list[str]]) -> list[str]:
        value = first(*keys)
        if isinstance(value, list | dict):
            is_foreign = split is ingredient_lines and not is_ours
            return listed_ingredients(value) if is_foreign else list(map(text_of, as_list(value)))
        text = text_of(value)
        if is_ours:
            return text.splitlines()
        return python_list(text, keys[0]) if re.match(r"\[\s*['\"\]]", text) else split(text)

    ingredients = lines(INGREDIENTS, ingredient_lines)
    for key in further_lists(tuple(fields)):
        if re.fullmatch(r"ingredient\d+", key):  # a column for each, so a comma splits nothing
            ingredients += lines((key,), str.splitlines)
        elif (more := lines((key,), ingredient_lines)) != ingredients:
            ingredients += [line for line in more if not _NO_FOOD.fullmatch(line)]

    own_id = first("sourceid") if is_ours else first("id", "recipeid", "identifier", "slug")
    url = text_of(first("url", "link", "sourceurl"))
    if not is_ours and (source := text_of(first("source"))).startswith("http"):
        url = url or source
    recipe = assemble(
        text_of(fields["source"]) if is_ours else SOURCE,
        text_of(own_id) if is_ours else cell_id(text_of(own_id)),
        name=text_of(first(*NAME)),
        ingredients=ingredients,
        steps=lines(STEPS, step_lines) + _numbered_steps(fields),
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
    yield recipe
    if rating := first(_rating_key(fields)):
        column = stars or StarColumn(rating_scale(fields))
        yield from stars_given(recipe, rating, place, column=column)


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


def _numbered_steps(fields: Fields) -> list[str]:
    """From columns such as "Step 1" and "Step 2"."""
    return [text_of(value) for key, value in fields.items() if re.fullmatch(r"steps?\d+", key)]
