"""This module reads ingredient lines from JSON: lists, objects, groups, and foods
with their amounts."""

import re

from store.link_text import link_to
from store.readers.documents import Fields, fields_of
from store.readers.ingredient_titles import further_lists
from store.readers.lines import as_list, cleaned, headed, text_of, without_html

_LISTS = ("itemlistelement", "ingredients", "items", "item", "lines", "list", "components")
_AMOUNT = ("value", "amount", "quantity", "qty", "requiredquantity", "unittext", "unit")
_FOOD = ("@value", "text", "name", "ingredient", "food", "item")
_LINKS = ("recipe", "subrecipe", "linkedrecipe", "referencedrecipe", "reciperef", "isrecipe")
_NOTES = ("description", "note", "notes")
# An object with one of these keys is one ingredient. In any other, the keys are foods or groups.
_PROPERTIES = frozenset(
    {*_AMOUNT, *_FOOD, "description", "id", "units", "measure", "weight", "product", "label",
     "title", "line", "raw", "original", "ingredientname", "zutat", "menge", "quantité", "cantidad",
     "section", "group"}
)  # fmt: skip
# schema.org takes these codes from UN/CEFACT's Recommendation 20. The last three are counts.
_UNIT_CODES = {
    "MGM": "mg", "GRM": "g", "KGM": "kg", "ONZ": "oz", "LBR": "lb", "MLT": "ml", "CLT": "cl",
    "DLT": "dl", "LTR": "l", "G25": "tsp", "G24": "tbsp", "G21": "cup", "OZA": "fl oz",
    "OZI": "fl oz", "PT": "pint", "PTL": "pint", "QT": "quart", "QTL": "quart", "GLL": "gallon",
    "DZN": "dozen", "C62": "", "H87": "", "EA": "",
}  # fmt: skip
_MEASURE = re.compile(
    r"[\d¼-¾⅐-⅞][\d¼-¾⅐-⅞ .,/–-]*(?:(?:[mk]?g|[mcd]?l|gram|kilo|litre|liter|oz|ounce|lb|pound"
    r"|tsp|tbsp|teaspoon|tablespoon|cup|pint|can|tin|jar|pack|clove|slice|stick|sheet|piece|sprig"
    r"|pinch|dash|bunch|handful|small|medium|large)(?:e?s)?\b[. ]*){0,3}",
    re.IGNORECASE,
)


def listed_ingredients(item: object) -> list[str]:
    if isinstance(item, list):
        if all(isinstance(inner, str) and "\n" not in inner and "<" not in inner for inner in item):
            return list(map(without_html, item))  # This is the usual list, and the quick way.
        return [line for inner in item for line in _entry(inner)]
    if not isinstance(item, dict):
        return re.split(r"\n(?= *[\d¼-¾⅐-⅞])", _text(item))
    fields = fields_of(item)
    for key in _LISTS:
        if isinstance(fields.get(key), list | dict):
            return listed_ingredients([fields[k] for k in (key, *further_lists(tuple(fields)))])
    is_named = any(map(fields.get, _FOOD))
    if link := next(
        filter(None, map(fields.get, _LINKS + (() if is_named else ("recipeid",)))), None
    ):
        name = _text([fields.get(key) for key in _FOOD] if link is True else link) or "A recipe"
        return _from_properties({key: fields.get(key) for key in _AMOUNT} | {"name": link_to(name)})
    if _PROPERTIES.isdisjoint(fields):
        return [line for key, value in item.items() for line in _named(key, value)]
    return _from_properties(fields)


def _text(value: object) -> str:
    return without_html(text_of(value))


def _entry(item: object) -> list[str]:
    """An inner list is a group, or the parts of one line, as in ["200", "g", "flour"]."""
    lines = listed_ingredients(item)
    is_one_line = isinstance(item, list) and len(lines) <= 4 and any(map(_MEASURE.fullmatch, lines))
    return [" ".join(lines)] if is_one_line else lines


def _from_properties(fields: Fields) -> list[str]:
    if fields.get("unitcode") and not fields.get("unittext"):
        code = text_of(fields["unitcode"]).rpartition("/")[2].upper()
        fields = {**fields, "unittext": _UNIT_CODES.get(code, code)}
    # Under keys that we don't know, any text is better than a lost ingredient.
    others = [key for key in fields if key[:1] != "@" and key != "id"]
    keys = (*_AMOUNT, *_FOOD, *_NOTES) if any(map(fields.get, _FOOD)) else others
    if any(len(as_list(fields.get(key))) > 1 for key in keys):
        return listed_ingredients([fields.get(key) for key in keys])
    return [" ".join(dict.fromkeys(_text(fields.get(key)) for key in keys))]


def _named(key: str, value: object) -> list[str]:
    """From "walnuts": "50 g", or from "Dough": [...]."""
    if key.startswith("@"):
        return []
    lines = list(cleaned(_entry(value)))
    if key.isdigit() or key.casefold() in _NOTES:
        return lines
    food, fields = _text(key), fields_of(value)
    if len(lines) == 1 and _MEASURE.fullmatch(lines[0]):
        return [f"{lines[0]} {food}"]
    if isinstance(value, list):
        is_group = not (value and _MEASURE.fullmatch(_text(value[0])))
    else:
        is_group = bool(fields) and fields.keys().isdisjoint((*_AMOUNT, *_NOTES, "weight"))
    return lines if is_group else headed(food, lines) or [food]
