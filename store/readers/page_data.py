"""This module reads the schema.org recipes in a page's JSON-LD and microdata."""

import html
import json
import re
from collections.abc import Iterator

from store.readers import schema_org
from store.readers.blocks import is_control
from store.readers.documents import UNREADABLE, Fields, fields_of, parse_json
from store.readers.files import MB
from store.readers.page_layout import Element

_WRAPPING = re.compile(r"^\s*(?://\s*)?(?:<!--|<!\[CDATA\[)|(?://\s*)?(?:-->|\]\]>|;)\s*$")
_WORD = re.compile(r"\\u[\da-f]{4}|\\.|([a-z]{4,})", re.IGNORECASE)
_MARKED = "descendant-or-self::*[@itemprop='recipeIngredient' or @itemprop='ingredients']"
_UNMARKED_ITEMS = f"//ul[li/{_MARKED}]/li[not(descendant-or-self::*[@itemprop] or .//li)]"


def linked_data_recipes(root: Element) -> list[Fields]:
    scripts = (s for s in root.iter("script") if "ld+json" in s.get("type", "").lower())
    return list(_recipes_in([_parsed(_WRAPPING.sub("", script.text or "")) for script in scripts]))


def microdata_recipes(root: Element) -> list[Fields]:
    if not any("recipe" in kind.lower() for kind in root.xpath("//@itemtype")):
        return []
    from extruct.w3cmicrodata import MicrodataExtractor

    # An item that lacks the mark of its neighbours in a list is an ingredient all the same.
    for item in root.xpath(_UNMARKED_ITEMS):
        if not is_control(item.text_content()):
            item.set("itemprop", "recipeIngredient")
    return list(_recipes_in(_as_linked_data(MicrodataExtractor().extract_items(root, ""))))


def _parsed(text: str) -> object:
    if text.count("&quot;") > text.count('"'):
        text = html.unescape(text)
    value = parse_json(text)
    # A repair would close a script that is cut short, and so hide that ingredients are missing.
    if value is UNREADABLE and "ecipe" in text and text.rstrip()[-1:] in "}]" and len(text) < MB:
        import json_repair

        try:
            value = json_repair.loads(text)
        except (ValueError, RecursionError):
            return None
        if not set(_WORD.findall(text)) - {""} <= set(_WORD.findall(json.dumps(value))):
            return None
    return value


def _as_linked_data(value: object) -> object:
    if isinstance(value, list):
        return list(map(_as_linked_data, value))
    if not isinstance(value, dict):
        return value
    properties = value.get("properties") or {"text": value.get("value")}
    return {"@type": value.get("type"), **{k: _as_linked_data(v) for k, v in properties.items()}}


def _recipes_in(value: object) -> Iterator[Fields]:
    if isinstance(value, list):
        for item in value:
            yield from _recipes_in(item)
    elif isinstance(value, dict):
        if schema_org.recognises(fields := fields_of(value)):
            yield fields
        else:
            yield from _recipes_in(schema_org.linked(value.get("@graph")) or [*value.values()])
