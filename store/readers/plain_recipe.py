"""This module reads a recipe as named fields: a row of a spreadsheet, a JSON object,
or our own export."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial

import msgspec

from store.readers.assembly import Record, assemble, copies_of, stars_given
from store.readers.cells import cell_id, is_missing, python_list
from store.readers.documents import Fields, fields_of, parse_json
from store.readers.durations import read_minutes, total_minutes
from store.readers.files import File
from store.readers.ingredient_lists import listed_ingredients
from store.readers.ingredient_titles import INGREDIENTS, further_lists, lists_ingredients
from store.readers.leftovers import with_leftovers
from store.readers.lines import (
    as_list,
    cleaned,
    ingredient_lines,
    step_lines,
    tags_in,
    text_of,
    tidy,
)
from store.readers.nested import unnested, with_inner_lists, with_link
from store.readers.nutrition import read_grams, read_nutrition
from store.readers.photos import photo_at
from store.readers.schema_org import REST_IS_MISSING
from store.readers.servings import read_servings
from store.readers.stars import StarColumn, with_scales
from store.readers.step_lists import listed_steps
from store.readers.tables import BadRowError, column_key
from store.records import OWN_SOURCE, LinkedRecipe, Nutrition, Recipe, Scores
from store.scores import score_notes

SOURCE = OWN_SOURCE
NAME = (
    "name", "title", "recipename", "recipetitle", "recipe", "dish", "dishname", "meal", "mealname",
    "dinner",
    "titel", "rezept", "nom", "recette", "nombre", "receta",
)  # fmt: skip
IDS = ("id", "recipeid", "itemid", "identifier", "slug")
STEPS = (
    "steps", "instructions", "directions", "method", "preparation", "recipeinstructions",
    "how", "howto", "howtomake", "howtomakeit", "howtocook", "whattodo",
    "zubereitung", "préparation", "preparación",
)  # fmt: skip
SERVINGS = (
    "servings", "serves", "feeds", "portions", "yield", "yields", "recipeyield", "portionen",
    "noofpeople", "numberofpeople", "noofservings", "numberofservings",
)  # fmt: skip
_YIELD = (*SERVINGS, "makes", "quantity")  # My Recipe Box calls it the quantity
_COUNTS = ("ningredients", "numingredients", "numberofingredients", "ingredientcount")
_PHOTO = ("photo", "image", "picture")
_FLAGS = ("nutrition", "estimated", "nutritionestimated", "servingsize")
# Our export's own findings, which would turn "may contain" into a declared allergen.
_WORKED_OUT = frozenset(
    map(
        column_key,
        (
            "allergens",
            "unidentified",
            "scores",
            "nutrition",
            "estimated",
            "linked",
            "published",
            *Scores.__struct_fields__,
        ),
    )
)
_LISTED: dict[object, Callable[[object], list[str]]] = {
    ingredient_lines: listed_ingredients,
    step_lines: listed_steps,
}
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
        (
            "minutes",
            "mins",
            "totaltime",
            "total",
            "time",
            "duration",
            "readyin",
            "howlong",
            "timetaken",
        ),
        ("preptime", "prep", "preparationtime"),
        ("cooktime", "cook", "cookingtime"),
    )
)


def recognises(fields: Collection[str]) -> bool:
    if not any(key in fields for key in NAME):
        return False
    # The ingredients may all be with their steps.
    steps = {key: fields[key] for key in STEPS if key in fields} if isinstance(fields, dict) else {}
    return lists_ingredients(tuple(fields)) or bool(with_inner_lists([], steps))


def rating_scale(keys: Collection[str]) -> int | None:
    return _OWN_RATING.get(_rating_key(keys))


def _rating_key(keys: Collection[str]) -> str:
    return next(filter(_OWN_RATING.__contains__, keys), "no rating")


def read(
    fields: Fields, file: File, place: str, stars: StarColumn | None = None, *, bare: bool = False
) -> Iterator[Record]:
    recipe = _recipe(fields, file, bare)
    yield recipe
    rating = fields.get(_rating_key(fields))
    if rating and not is_missing(str(rating)):
        column = stars or StarColumn(rating_scale(fields))
        yield from stars_given(recipe, rating, place, column=column)


def _recipe(whole: Fields, file: File, bare: bool = False) -> Recipe:
    is_ours = bool(whole.get("source") and whole.get("sourceid"))
    fields, nested = unnested(whole)
    taken = {"id", "source", "sourceid"} if is_ours else set()

    # The number 0 is an id like any other, although it is false.
    fields = {key: "0" if key in IDS and str(v) in ("0", "0.0") else v for key, v in fields.items()}

    def first(*keys: str) -> object:
        for key in filter(fields.get, keys):
            if is_ours or not is_missing(str(fields[key])):
                taken.add(key)
                return fields[key]
        return None

    def lines(keys: tuple[str, ...], split: Callable[[str], list[str]]) -> list[str]:
        value = first(*keys)
        if isinstance(value, list | dict):
            listed = None if is_ours else _LISTED.get(split)
            return listed(value) if listed else list(map(text_of, as_list(value)))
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
            if all(map(_NO_FOOD.fullmatch, more)):
                taken.discard(key)
    ingredients = with_inner_lists(
        ingredients,
        {k: v for k, v in fields.items() if k not in taken and not (is_ours and k == "linked")},
    )
    for inner in nested:
        ingredients = with_link(ingredients, text_of(inner["name"]))

    own_id = first("sourceid") if is_ours else first(*IDS)
    url = text_of(first("url", "link", "sourceurl"))
    if " " in url.strip() and not is_ours:  # It is a remark, and so a note.
        url, taken = "", taken - {"url", "link", "sourceurl"}
    counts = (text_of(value) for key, value in fields.items() if key in _COUNTS)
    if any(count.isdecimal() and len(ingredients) < int(count[:3]) for count in counts):
        ingredients += [REST_IS_MISSING] * bool(ingredients)
    if not is_ours and (source := text_of(fields.get("source"))).startswith("http"):
        url = url or source
    numbered = [key for key in fields if re.fullmatch(r"steps?\d+", key)]  # "Step 1", "Step 2"
    copies = _own_copies(first("linked")) if is_ours else []
    try:
        scores = {} if is_ours else dict(score_notes(fields))
    except ValueError as error:
        raise BadRowError(str(error)) from None
    taken |= scores.keys()
    recipe = assemble(
        text_of(fields["source"]) if is_ours else SOURCE,
        text_of(own_id) if is_ours else cell_id(text_of(own_id)),
        name=text_of(first(*NAME)),
        ingredients=ingredients,
        steps=lines(STEPS, step_lines) + [text_of(first(key)) for key in numbered],
        servings=read_servings(next(filter(None, map(fields.get, _YIELD)), None)),
        minutes=total_minutes(
            *(_time(fields, keys) for keys in (TOTAL_TIME, PREP_TIME, COOK_TIME))
        ),
        nutrition=_own_published(fields) if is_ours else _published_nutrition(fields),
        serving_grams=read_grams(first("servinggrams"), "g")
        or read_grams(fields.get("servingsize")),
        tags=[tag for key in (["tags"] if is_ours else TAGS) for tag in lines((key,), tags_in)],
        description=text_of(first("description", "summary")),
        url=url,
        photo=photo_at(file, text_of(next(filter(None, map(fields.get, _PHOTO)), None))),
        notes=lines(("notes",), str.splitlines) if is_ours else scores.values(),
        linked=copies
        + [copy for inner in nested for copy in copies_of(partial(_recipe, file=file), inner)],
        aliases=lines(("aliases",), str.splitlines) if is_ours else (),
        bare=bare or is_ours,
    )
    if is_ours:
        fields = {key: value for key, value in fields.items() if key not in _WORKED_OUT}
    return with_leftovers(recipe, fields, taken, _figures(tuple(fields)), is_app=is_ours)


def _own_copies(value: object) -> list[LinkedRecipe]:
    """From our export, where a cell holds them as JSON."""
    try:
        written = parse_json(value) if isinstance(value, str) else as_list(value)
        copies = msgspec.convert(written, list[LinkedRecipe])
    except msgspec.ValidationError:
        raise BadRowError("its linked recipes cannot be read") from None
    return [
        LinkedRecipe(tidy(copy.name), cleaned(copy.ingredients), cleaned(copy.steps), copy.servings)
        for copy in copies
    ]


@lru_cache(maxsize=256)
def _figures(keys: tuple[str, ...]) -> frozenset[str]:
    """Give those whose numbers are read.

    Any words in them are still kept, as in "Protein: tofu".
    """
    nutrients = [key for key in keys if read_nutrition({key: "1"}) != Nutrition()]
    counts = (*_COUNTS, "nsteps", "")  # A column without a title often numbers the rows.
    return frozenset(
        [*nutrients, *counts, *_YIELD, *TOTAL_TIME, *PREP_TIME, *COOK_TIME, *_OWN_RATING, *_FLAGS]
    )


def _time(fields: Fields, units: dict[str, str]) -> int | None:
    """A title such as "Time (hours)" gives the unit of a bare number."""
    for key in filter(fields.get, units):
        is_bare = re.fullmatch(r"[\d., ]+", str(fields[key]))
        return read_minutes(f"{fields[key]} {units[key]}" if is_bare else fields[key])
    return None


def _own_published(fields: Fields) -> Nutrition:
    """Our export has the source's figures apart wherever it shows others."""
    value = fields.get("published")
    published = read_nutrition(fields_of(parse_json(value) if isinstance(value, str) else value))
    return _published_nutrition(fields) if published == Nutrition() else published


def _published_nutrition(fields: Fields) -> Nutrition:
    inner = fields_of(fields.get("nutrition"))
    flags = (inner.get("estimated"), fields.get("estimated"), fields.get("nutritionestimated"))
    if any(str(flag).strip().casefold() in ("true", "1", "yes", "wahr", "vrai") for flag in flags):
        return Nutrition()
    nutrition = read_nutrition(fields.get("nutrition"))
    return read_nutrition(fields) if nutrition == Nutrition() else nutrition
