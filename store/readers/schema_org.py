"""schema.org recipes: JSON-LD, microdata, Nextcloud Cookbook and our own export."""

import re
from collections.abc import Iterator
from functools import partial

from store.readers.assembly import Record, assemble, copies_of, digest
from store.readers.documents import Fields, fields_of
from store.readers.durations import total_minutes
from store.readers.files import File
from store.readers.ingredient_lists import listed_ingredients
from store.readers.leftovers import with_leftovers
from store.readers.lines import (
    as_list,
    ingredient_lines,
    tags_in,
    text_of,
    without_html,
)
from store.readers.nested import is_recipe_type, unnested, with_inner_lists, with_link
from store.readers.nutrition import read_grams, read_nutrition
from store.readers.photos import photo_at, photo_named
from store.readers.servings import read_servings
from store.readers.step_lists import listed_steps
from store.records import Recipe

SOURCE = "schema-org"
OWN_ID_PREFIX = "whydish:"  # and then the source, in the identifier of an exported recipe

REST_IS_MISSING = "(the rest of the list is missing)"

_TAKEN = (
    "name", "description", "recipecategory",
    "recipecuisine", "keywords", "url", "id", "type", "haspart",
)  # fmt: skip


def recognises(fields: Fields) -> bool:
    return is_recipe_type(fields) or "recipeingredient" in fields


def read(fields: Fields, file: File, place: str) -> Iterator[Record]:
    yield _recipe(fields, file)


def _recipe(whole: Fields, file: File) -> Recipe:
    url = _url(whole)
    source, own_id, is_ours = _identity(whole, url)
    fields, nested = unnested(whole)
    text = text_of if is_ours else _text  # in our export, "&amp;" is what the cook typed
    list_key = _list_key(fields)
    steps_key = next(filter(fields.get, ("recipeinstructions", "step")), "instructions")
    nutrition = fields_of(next(iter(as_list(fields.get("nutrition"))), None))
    if is_ours:
        fields = _as_we_had_it(fields)
        keywords = fields.get("keywords")
        tags = keywords.split(",") if isinstance(keywords, str) else [*map(text, as_list(keywords))]
        lines = list(map(text, as_list(fields.get(list_key))))
    else:
        tags = tags_in(
            fields.get("recipecategory"), fields.get("recipecuisine"), fields.get("keywords")
        )
        lines = with_inner_lists(_ingredients(fields.get(list_key)), fields)
        if isinstance(only := fields.get(list_key), str) and re.fullmatch(
            r"[^\W\d]+(?: \w+)?", only
        ):
            lines.append(REST_IS_MISSING)  # a site's label for the dish, such as "Chicken"
        for inner in nested:
            lines = with_link(lines, _text(inner["name"]))
    steps = fields.get(steps_key)
    aliases = list(map(text, as_list(fields.get("alternatename"))))
    if file.name.name == "recipe.json" and text_of(fields.get("id")).isdecimal():
        aliases.append(f"Nextcloud {fields['id']}")
    recipe = assemble(
        source,
        own_id,
        name=text(fields.get("name") or fields.get("headline")),
        ingredients=map(_with_plain_references, lines),
        steps=map(
            _with_plain_references, map(text, as_list(steps)) if is_ours else listed_steps(steps)
        ),
        servings=read_servings(fields.get("recipeyield") or fields.get("yield")),
        minutes=total_minutes(
            fields.get("totaltime"),
            fields.get("preptime"),
            fields.get("cooktime") or fields.get("performtime"),
        ),
        nutrition=read_nutrition(nutrition or fields.get("nutrition")),
        serving_grams=read_grams(nutrition.get("servingsize")),
        tags=map(text, tags),
        description=text(fields.get("description")),
        url=url,
        photo=_photo(fields, file),
        notes=map(text, as_list(fields.pop("comment", None))) if is_ours else (),
        linked=[copy for inner in nested for copy in copies_of(partial(_recipe, file=file), inner)],
        aliases=aliases,
    )
    if is_ours:
        fields.pop("alternatename", None)
    return with_leftovers(recipe, fields, (*_TAKEN, list_key, steps_key))


def _with_plain_references(text: str) -> str:
    """Nextcloud Cookbook links to the recipe with the id 12 as #r/12."""
    return re.sub(r"#r/(\d+)", r"(see Nextcloud \1 recipe)", text) if "#r/" in text else text


def _as_we_had_it(fields: Fields) -> Fields:
    """Our zip for other apps changes some fields to suit them, and keeps the true ones beside."""
    true = {"headline": "name", "yield": "recipeyield", "about": "keywords"}
    steps = [s for s in as_list(fields.get("recipeinstructions")) if not fields_of(s).get("name")]
    kept = {key: value for key, value in fields.items() if key not in true}
    restored = {true[key]: fields[key] for key in true if key in fields}
    return kept | restored | {"recipeinstructions": steps}


def _list_key(fields: Fields) -> str:
    return next(filter(fields.get, ("recipeingredient", "recipeingredients")), "ingredients")


def list_of(fields: Fields) -> object:
    return fields.get(_list_key(fields))


def own_lines(fields: Fields) -> list[str]:
    return _ingredients(list_of(fields))


def linked(graph: object) -> list[object]:
    """Give the nodes of a @graph, with each bare reference replaced by the node that it names."""
    nodes = [node for node in as_list(graph) if isinstance(node, dict)]
    by_id = {str(node.get("@id")): node for node in nodes}

    def resolved(value: object) -> object:
        if isinstance(value, list):
            return [resolved(item) for item in value]
        is_reference = isinstance(value, dict) and list(value) == ["@id"]
        return by_id.get(str(fields_of(value)["@id"]), value) if is_reference else value

    return [
        {key: resolved(value) for key, value in node.items()}
        if recognises(fields_of(node))
        else node
        for node in nodes
    ]


def _text(value: object) -> str:
    return without_html(text_of(value))


def _url(fields: Fields) -> str:
    page = fields.get("mainentityofpage")
    others = (text_of(v) for v in (page, fields_of(page).get("@id"), fields.get("@id")))
    address = next((other for other in others if other.startswith("http")), "")
    return text_of(fields.get("url")) or address.partition("#")[0]


def _identity(fields: Fields, url: str) -> tuple[str, str, bool]:
    """Give the source, its id if it gives one, and whether whydish wrote this."""
    identifier = fields_of(fields.get("identifier"))
    if (kind := text_of(identifier.get("propertyid"))).startswith(OWN_ID_PREFIX):
        return kind.removeprefix(OWN_ID_PREFIX) or SOURCE, text_of(identifier.get("value")), True
    own_id = text_of(identifier.get("value") or fields.get("identifier"))
    site = re.match(r"https?://(?:www\.)?([\w.-]+)", url)
    source = site[1].lower() if own_id and site else SOURCE  # each site counts from 1
    if not site:
        own_id = own_id or text_of([fields.get("id"), fields.get("slug")])
    return source, digest(own_id) if len(own_id) > 32 else own_id, False


def _ingredients(value: object) -> list[str]:
    match value:
        case str():
            return ingredient_lines(_text(value))
        case [str() as only]:
            return _text(only).splitlines()
    return listed_ingredients(value)


def _photo(fields: Fields, file: File) -> bytes | None:
    for image in [*as_list(fields.get("image")), *as_list(fields.get("thumbnail"))]:
        parts = fields_of(image)
        if photo := photo_at(file, text_of([parts.get("contenturl"), parts.get("url"), image])):
            return photo
    return photo_named(file, "full", "thumb") if file.name.name == "recipe.json" else None
