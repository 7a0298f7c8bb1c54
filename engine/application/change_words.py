"""Reads how a dish should change: "vegan, with less salt and without the peanuts"."""

import re
from collections import defaultdict
from typing import Any

from engine.adapting.changes import DishChanges, Excess
from engine.application.restrictions import allergens_named, diet_named
from engine.food.knowledge import FoodKnowledge
from store.errors import UsageError
from store.text import fold

_CLAUSES = re.compile(r"[,;+&]|\b(?:and|but|or|also)\b|(?=\b(?:with|without|no|less)\b)", re.I)
_FILLER = re.compile(
    r"\b(?:make|made|it|this|that|the|a|an|any|all|please|version|can|could|you|i|we|want|like|d"
    r"|bit|little|of it|suitable for|friendly|diet|more(?= health))\b"
)
_LESS = re.compile(
    r"(?:with )?(?:less|fewer|low(?:er)?(?: in)?|reduced?|cut|not (?:so|as|too)) (.+)"
)
_WITHOUT = re.compile(
    r"(?:without|no|minus|leave out|skip|omit|remove|hold|free (?:of|from)) (.+)"
    r"|(.+?) ?(?:free|less)"
)
_INSTEAD = re.compile(r"(?:with |use |using )?(?P<new>.+) (?:instead|in place) of (?P<old>.+)")
_REPLACE = re.compile(r"(?:replace|swap|change) (?P<old>.+) (?:for|by|to|into) (?P<new>.+)")
_EXCESSES: dict[str, tuple[Excess, ...]] = {
    **dict.fromkeys(("salt", "salty", "sodium"), ("salt",)),
    **dict.fromkeys(("sugar", "sugars", "sugary", "sweet"), ("sugar",)),
    **dict.fromkeys(("fat", "fatty", "oil", "rich", "greasy", "saturated fat"), ("fat",)),
    **dict.fromkeys(("heat", "hot", "spicy", "spice", "chili", "chilli"), ("heat",)),
    **dict.fromkeys(("calories", "calorie", "kcal", "energy"), ("fat", "sugar")),
}
_QUALITIES: dict[str, tuple[Excess, ...]] = {
    **dict.fromkeys(("healthy", "healthier"), ("salt", "sugar", "fat")),
    **dict.fromkeys(("light", "lighter", "leaner"), ("fat", "sugar")),
    **dict.fromkeys(("mild", "milder", "not spicy"), ("heat",)),
}


def read_changes(text: str, knowledge: FoodKnowledge) -> DishChanges:
    """Words that are not understood are refused, since they might name an allergy."""
    found: dict[str, list[Any]] = defaultdict(list)
    text = re.sub(r"\b(replace|swap)\b([^,]+?)\bwith\b", r"\1\2for", text, flags=re.IGNORECASE)
    lead = ""  # In "without nuts and eggs", the second clause takes the first one's word.
    for written in _CLAUSES.split(text):
        clause = " ".join(_FILLER.sub(" ", fold(written)).split())
        if clause in ("", "with"):
            continue
        read = _clause(clause, knowledge) or _clause(f"{lead} {clause}", knowledge)
        if read is None:
            raise UsageError(
                f'"{written.strip()}" was not understood. Try a diet such as "vegan", '
                '"without peanuts", "less salt", "milder" or "tofu instead of chicken".'
            )
        field, values = read
        found[field] += values
        lead = "less" if field == "less" else "without"
    return DishChanges(**{field: tuple(dict.fromkeys(values)) for field, values in found.items()})


def _clause(clause: str, knowledge: FoodKnowledge) -> tuple[str, tuple[object, ...]] | None:
    if diet := diet_named(clause) or diet_named(clause.removesuffix("s")):
        return "diets", (diet,)
    if clause in _QUALITIES:
        return "less", _QUALITIES[clause]
    if (less := _LESS.fullmatch(clause)) and less[1] in _EXCESSES:
        return "less", _EXCESSES[less[1]]
    if swap := _INSTEAD.fullmatch(clause) or _REPLACE.fullmatch(clause):
        old = knowledge.food_named(swap["old"])
        return (
            ("swaps", ((old, swap["new"]),)) if old and knowledge.food_named(swap["new"]) else None
        )
    if without := _WITHOUT.fullmatch(clause):
        word = without[1] or without[2]
        if word in ("meat", "pork"):
            return "diets", (
                "no pork" if word == "pork" else "pescatarian" if without[1] else "vegetarian",
            )
        if allergens := allergens_named(word):
            return "allergens", allergens
        if food := knowledge.food_named(word):
            return "without", (food,)
    return None
