"""Finds the recipes and ingredient lists inside a JSON recipe, wherever they are."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from store.link_text import link_to
from store.readers.documents import Fields, fields_of
from store.readers.ingredient_lists import listed_ingredients
from store.readers.ingredient_titles import INGREDIENTS
from store.readers.leftovers import label_of
from store.readers.lines import as_list, ingredient_lines, text_of
from store.text import fold

_NOT_PARTS = ("isrelatedto", "ispartof", "mainentityofpage", "related", "relatedrecipes", "review")
_AMOUNT = ("amount", "quantity", "requiredquantity", "unit", "unittext")


def is_recipe_type(fields: Fields) -> bool:
    types = as_list(fields.get("@type", fields.get("type")))
    return any(re.split("[/:]", text_of(type_))[-1].lower() == "recipe" for type_ in types)


def unnested(fields: Fields) -> tuple[Fields, list[Fields]]:
    """Give the fields with a link in the place of each schema.org Recipe in them,
    and those recipes."""
    recipes: list[Fields] = []
    if not any(isinstance(value, list | dict) for value in fields.values()):  # a table's row
        return fields, recipes

    def linked(value: object, key: str) -> object:
        if isinstance(value, list):
            return [item if isinstance(item, str) else linked(item, key) for item in value]
        if not isinstance(value, dict):
            return value
        inner = fields_of(value)
        is_reference = key in (*INGREDIENTS, "haspart") and inner.keys() <= {"@id", "url"}
        if not (inner and (is_recipe_type(inner) or is_reference)):
            return {name: linked(item, key) for name, item in value.items()}
        address = unquote(text_of([inner.get("url"), inner.get("@id")])).removesuffix("#recipe")
        last_part = re.split("[/#]", address.strip("/"))[-1]
        name = text_of(inner.get("name")) or fold(last_part.removesuffix(".html")) or "A recipe"
        recipes.append(inner | {"name": name})
        return " ".join([*filter(None, (text_of(inner.get(k)) for k in _AMOUNT)), link_to(name)])

    kept = {k: value if k in _NOT_PARTS else linked(value, k) for k, value in fields.items()}
    return kept, recipes


def with_link(lines: list[str], name: str) -> list[str]:
    """Give the lines with a link to a part of the dish, on the line that names it
    if there is one."""
    if any(link_to(name) in line for line in lines):
        return lines
    for at, line in enumerate(lines):
        if fold(line).endswith(fold(name)):
            return [*lines[:at], link_to(line), *lines[at + 1 :]]
    return [*lines, link_to(name)]


def with_inner_lists(lines: list[str], fields: Fields) -> list[str]:
    """Give the lines, and then the ingredients of steps and components that they lack."""
    if not (inner_lists := list(_inner_lists(fields))):
        return lines
    listed = [set(fold(line).split()) for line in lines]
    lines = list(lines)
    for title, inner in inner_lists:
        # A step repeats the part of the list that it uses. A component has amounts of its own.
        new = [
            line
            for line in inner
            if (title and line not in lines) or not any(_words(line) <= each for each in listed)
        ]
        lines += [f"{title}:", *new] if title and new else new
    return lines


def _words(line: str) -> set[str]:
    return {word for word in fold(line).split() if word.isalpha() and len(word) > 2}


def _inner_lists(fields: Fields, in_step: bool = False) -> Iterator[tuple[str, list[str]]]:
    for key, value in fields.items():
        if not isinstance(value, list | dict) or "ingredient" in key or key in _NOT_PARTS:
            continue
        is_step = in_step or bool(re.search("step|instruction|direction|method", key))
        for inner in (fields_of(item) for item in as_list(value) if isinstance(item, dict)):
            if own := next(filter(None, map(inner.get, INGREDIENTS)), None):
                title = text_of([inner.get("name"), inner.get("title")]) or label_of(key)
                lines = ingredient_lines(own) if isinstance(own, str) else listed_ingredients(own)
                yield "" if is_step else title, lines
            yield from _inner_lists(inner, is_step)
