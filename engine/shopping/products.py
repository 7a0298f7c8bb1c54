"""A product is a food in the form in which it is bought. Dried basil is not fresh basil."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from engine.food.lines import name_part
from engine.food.parsed import ParsedLine
from engine.food.table import Food, load_table
from engine.food.words import Key, key_of
from store.text import fold

PRODUCE, MEAT, CHILLED = "Fruit and vegetables", "Meat and fish", "Dairy, eggs and chilled"
TINS, SPICES, OTHER = "Tins and jars", "Herbs and spices", "Other"
GRAINS, _DRY_GOODS = "Pasta, rice and grains", "Baking, nuts and dried fruit"

_FORMS = {
    "can": "canned", "tin": "canned", "canned": "canned", "tinned": "canned", "jar": "jarred",
    "jarred": "jarred", "pickled": "pickled", "frozen": "frozen", "dried": "dried",
    "paste": "paste", "puree": "paste",
}  # fmt: skip
_AISLE_OF_FORM = {"frozen": "Frozen", "dried": _DRY_GOODS}
_WHOLE_SPICE = frozenset({"seed", "stick", "pod", "whole", "berry", "peppercorn"})
_FORM_AFTER = re.compile(r"^ ?[,(] ?(ground|dried|frozen|canned|tinned|fresh) ?(?:$|[,)])", re.I)
_PACKED = re.compile(r"\b(?:(?:oil|water)[- ]packed|in brine|in (?:\w+ )?oil,? drained)", re.I)
_SIGNS_OF_FRESH = frozenset({"fresh", "sprig", "bunch", "handful", "chopped", "minced", "leaf"})
_MADE_AT_HOME = {"hard-boiled eggs": "eggs"}
_LONGEST_NAME = 5


class _Aisle(Struct):
    sections: list[str] = []
    foods: list[str] = []


class Product(Struct, frozen=True):
    key: str  # Every name for the product has the same one.
    wording: str  # It is what this line calls it.
    aisle: str
    food: Food | None = None
    is_staple: bool = False


@cache
def aisles() -> dict[str, _Aisle]:
    text = Path(__file__).with_name("aisles.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, _Aisle])


@cache
def aisle_of(name: str) -> str:
    """Give the aisle of a food of the table, when nothing is said of its form."""
    food = load_table().foods.get(name)
    if food is None:
        return OTHER
    if form := _FORMS.get(name.partition(" ")[0]):
        aisle = _aisle_in_form(food, form)
        if _by_section(food) in (PRODUCE, MEAT):
            return aisle
    for named in (name, *(f for f in food.families if f in ("olives", "pickles", "tortillas"))):
        if found := next((aisle for aisle, its in aisles().items() if named in its.foods), None):
            return found
    return _by_section(food)


def _by_section(food: Food) -> str:
    return next((name for name, its in aisles().items() if food.section in its.sections), OTHER)


def _aisle_in_form(food: Food, form: str) -> str:
    if form == "dried" and not {"seasoning", "mushroom"}.isdisjoint((*food.roles, *food.families)):
        return SPICES
    return _AISLE_OF_FORM.get(form, TINS)


def product_of(parsed: ParsedLine) -> Product:
    """A line that is not understood is a product of its own, under all of its words."""
    name, state = parsed.name, parsed.food
    if not (parsed.identity.identified and name and state):
        written = parsed.line.text if parsed.line.amount and name else parsed.text
        return Product(" ".join(key_of(written)) or fold(written) or written, written, OTHER)
    name = _MADE_AT_HOME.get(name, name)
    food = load_table().foods.get(name, state)
    wording, aisle = _wording(parsed.line.text, name), aisle_of(food.name)
    said = name_part(parsed.line.text)
    said += " " + "".join(_FORM_AFTER.findall(parsed.line.text[len(said) :]))
    unit = parsed.line.amount.unit if parsed.line.amount else None
    words = [word for word in (unit, *key_of(said)) if word and word not in key_of(name)]
    form = ""
    if name == "ginger" and "ground" in words:
        form, aisle = "ground", SPICES
    elif "herbs" in food.families and food.name != "bay leaves":
        form = _form_of_herb(state, words, key_of(parsed.line.text))
        aisle = PRODUCE if form == "fresh" else SPICES
    elif aisle == SPICES and "fresh" in words and "spices" in food.families:
        form, aisle = ("", aisle) if {"ground", "grated"} & set(words) else ("fresh", PRODUCE)
    elif aisle == SPICES and not _WHOLE_SPICE.isdisjoint(words) and "ground" not in words:
        form = "whole"
    elif aisle in (PRODUCE, MEAT) or name in ("peas", "edamame"):
        form = next((_FORMS[word] for word in words if word in _FORMS), "")
        form = form or _FORMS.get(state.name.partition(" ")[0], "") * (state is not food)
        is_tinned = _is_a_tin_of_tomatoes(parsed) or (aisle == MEAT and _PACKED.search(parsed.text))
        form = form or "canned" * bool(is_tinned)
        aisle = _aisle_in_form(food, form) if form else aisle
        form = "" if aisle == aisle_of(food.name) else form
    elif state.name.startswith(("cooked ", "fresh ")) and state is not food:
        form = state.name.partition(" ")[0]
    is_staple = "staple" in food.roles and not form and aisle not in (PRODUCE, CHILLED)
    key = name if name.startswith(form) else f"{form} {name}"
    if not (food.section == "dried herbs" and form not in words):
        wording = _with_form(wording, form, words)
    key = key.replace("fresh coriander", "fresh cilantro")
    for claim, own_words in _claims(said, wording).items():
        # Someone may depend on it, so it is never merged with the ordinary kind.
        key, is_staple = key if claim in key else f"{claim} {key}", False
        wording = wording if claim in wording else f"{own_words} {wording}"
    return Product(key, wording, aisle, state, is_staple and "-free" not in key)


def _is_a_tin_of_tomatoes(parsed: ParsedLine) -> bool:
    """A British recipe's "400 g chopped tomatoes" does not trouble to say that it is a tin."""
    quantity, unit = parsed.amount or (0, None)
    is_tin_sized = unit == "package" or (unit == "g" and quantity % 200 == 0)
    return is_tin_sized and parsed.line.text.lower().startswith("chopped tomatoes")


def _claims(said: str, wording: str) -> dict[str, str]:
    """Map each claim, such as "gluten-free", that the wording lacks to the line's words for it."""
    return {
        food.name: phrase
        for phrase, food in reversed(list(_known_phrases(said)))
        if "claim" in food.roles and phrase not in wording
    }


def _known_phrases(text: str) -> Iterator[tuple[str, Food]]:
    """Yield the phrases of a text that the food table has, the longest first."""
    words, phrases = re.findall(r"[^\W\d_][\w'’-]*", text.lower()), load_table().phrases
    for size in range(_LONGEST_NAME, 0, -1):
        for start in range(len(words) - size + 1):
            phrase = " ".join(words[start : start + size])
            if food := phrases.get(key_of(phrase)):
                yield phrase, food


def _form_of_herb(state: Food, words: list[str], whole_line: Key) -> str:
    """A teaspoon of a herb, with nothing more said, comes from a jar."""
    if said := next((form for form in ("ground", "dried") if form in words), None):
        return said
    if not _SIGNS_OF_FRESH.isdisjoint((*words, *whole_line)):
        return "fresh"
    if "tsp" in words:
        return "ground" if state.name == "coriander" else "dried"
    return "dried" if state.section == "dried herbs" else "fresh"


def _with_form(wording: str, form: str, words: list[str]) -> str:
    own = key_of(wording)
    if not form or form in (_FORMS.get(word, word) for word in own):
        return wording
    if form == "whole" and not _WHOLE_SPICE.isdisjoint(own):
        return wording
    if form == "whole" and (shape := next((w for w in words if w in ("seed", "stick", "pod")), "")):
        return f"{wording} {shape}s"
    if form == "paste":
        return f"{wording} paste"
    return f"{'tinned' if form == 'canned' and {'tin', 'tinned'} & set(words) else form} {wording}"


def _wording(text: str, name: str) -> str:
    """Find the line's own name for the food, so that a courgette stays a courgette."""
    names = (phrase for phrase, food in _known_phrases(text) if food.name == name)
    phrase = max(names, key=lambda each: (len(each.split()), name in each), default=name)
    is_no_better = name.startswith(phrase) or phrase.startswith("garlic clove")
    is_no_better |= " " in name and key_of(phrase) == key_of(name)  # It may be "lemons zest".
    return name if is_no_better or phrase not in text.lower() else phrase
