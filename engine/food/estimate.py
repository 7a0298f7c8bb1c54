"""Weighs ingredient lines, and adds them up to a serving's weight and nutrition."""

import re
from collections.abc import Sequence
from math import isnan

from msgspec import Struct

from engine.food.amounts import Amount
from engine.food.lines import Line
from engine.food.table import Food, nutrients_per_100g
from engine.food.units import CENTIMETRES, GRAMS, MILLILITRES, ROUGH_MILLILITRES
from store.records import NUTRIENTS, Nutrition

# Grams of a unit, where the food's row gives none.
_USUAL_GRAMS = {
    "can": 400.0, "jar": 340.0, "bottle": 350.0, "bunch": 100.0, "sprig": 1.0, "leaf": 0.5,
    "mm": 0.5, "cm": 5.0, "inch": 12.0,
}  # fmt: skip
_PIECES = {
    None,
    "piece",
    "stalk",
    "rib",
    "clove",
    "ear",
    "sheet",
    "head",
    "stick",
    "cube",
    "ball",
    "nest",
}
_VOLUMES = MILLILITRES | ROUGH_MILLILITRES
_SIZES = {"small": 0.7, "large": 1.25, "big": 1.25, "jumbo": 1.4, "mini": 0.35, "baby": 0.35}
_SIZE = re.compile(rf"\b({'|'.join(_SIZES)})\b")
_ON_THE_SIDE = re.compile(
    r"\b(?:to taste|as needed|optional|garnish|serv(?:e|ing)|(?:for|to) (?:\w+ing|dust|grease"
    r"|decorat\w+|finish|top|glaze|brush)|a little|if (?:desired|you like|needed))\b"
)
_FOR_FRYING = re.compile(r"\b(?:for|to) (?:deep.|shallow.)?fry")
_CAN = re.compile(r"\b(?:can|tin)s?\b")
_CANNED_THEN_DRAINED = re.compile(r"\b(?:canned|tinned)\b.*, (?:rinsed and )?drained(?! weight)")
_BONE_IN = re.compile(r"\b(?:bone.in|on the bone|shell.on|in (?:the|their) shells?)\b")

_MOST_OIL_THAT_IS_ALL_EATEN_G = 120
_FRYING_OIL_ABSORBED = 0.15
_EDIBLE_ON_THE_BONE = 0.75
# An unknown line is a main ingredient if it is more than this share of the dish.
_MINOR_SHARE = 0.05


class Portion(Struct, frozen=True):
    """What one line adds to the dish."""

    grams: float | None = None
    nutrients: tuple[float, ...] = ()
    negligible: bool = False  # may be left out when it cannot be weighed: "salt, to taste"
    grams_bought: float | None = None  # with bones, a can's liquid and what is poured away


def _grams(amount: Amount, weights: dict[str, float]) -> float | None:
    unit = amount.unit
    if unit in GRAMS:
        one = GRAMS[unit]
    elif unit in weights:
        one = weights[unit]
    elif unit in _VOLUMES:
        one = _VOLUMES[unit] * weights.get("cup", MILLILITRES["cup"]) / MILLILITRES["cup"]
    elif unit in _PIECES and "each" in weights:
        one = weights["each"]
    elif unit in _USUAL_GRAMS:
        one = _USUAL_GRAMS[unit]
    elif unit == "slice" and "each" in weights:
        one = weights["each"] if weights["each"] < 40 else weights["each"] / 8
    else:
        return None
    return amount.quantity * one


def _weight_bought(line: Line, text: str, weights: dict[str, float]) -> float | None:
    if not line.amount:
        return None
    each = line.each
    if each and (each.unit not in CENTIMETRES or weights.get("each", 0) == 20):
        # A container's ounces are its weight, even when it holds a powder.
        return line.amount.quantity * (_grams(each, weights) or 0)
    if line.total:
        return _grams(line.total, weights)
    grams = _grams(line.amount, weights)
    if grams and line.amount.unit is None and (size := _SIZE.match(text)):
        grams *= weights[size[1]] / weights["each"] if size[1] in weights else _SIZES[size[1]]
    return grams


def weigh(line: Line, food: Food | None) -> Portion:
    text = line.text.lower()
    grams = _weight_bought(line, text, food.weights if food else {})
    if grams is None:
        seasoning = food is not None and "seasoning" in food.roles
        staple = food is not None and not line.amount and "oil" in food.families
        return Portion(negligible=seasoning or staple or bool(_ON_THE_SIDE.search(text)))
    if line.extra:
        grams += _grams(line.extra, food.weights if food else {}) or 0
    if food is None or not food.usda:
        return Portion(grams, grams_bought=grams)
    bought, grams = grams, grams * _share_eaten(line, text, food, grams)
    hundreds = grams / 100 * food.weights.get("strength", 100) / 100
    nutrients = tuple(n * hundreds for n in nutrients_per_100g()[food.usda])
    return Portion(grams, nutrients, grams_bought=bought)


def _share_eaten(line: Line, text: str, food: Food, grams: float) -> float:
    if _FOR_FRYING.search(text) and grams > _MOST_OIL_THAT_IS_ALL_EATEN_G:
        return _FRYING_OIL_ABSORBED if "oil" in food.families else 1
    if line.is_poured_away and "seasoning" in food.roles:
        return 0
    unit = line.amount.unit if line.amount else None
    if "drained" in food.weights:
        is_weighed_full = unit in GRAMS and _CANNED_THEN_DRAINED.search(text)
        if unit == "can" or _CAN.search(text) or is_weighed_full:
            return food.weights["drained"] / 100
    if any(size and size.unit in GRAMS for size in (line.each, line.total)):
        if "boneless" in text:
            return 1
        return (
            food.weights.get("edible", 100 * _EDIBLE_ON_THE_BONE if _BONE_IN.search(text) else 100)
            / 100
        )
    return 1


def total_grams(portions: Sequence[Portion]) -> float | None:
    """The dish's weight before cooking, unless a line that matters cannot be weighed."""
    if any(portion.grams is None and not portion.negligible for portion in portions):
        return None
    return sum(portion.grams or 0 for portion in portions) or None


def estimate(portions: Sequence[Portion], grams: float, servings: float) -> Nutrition | None:
    """One serving of a dish that weighs `grams`, unless a main ingredient is unknown."""
    unknown = sum(portion.grams or 0 for portion in portions if not portion.nutrients)
    if unknown > _MINOR_SHARE * grams:
        return None
    known = [portion for portion in portions if portion.nutrients]
    amounts: dict[str, float] = {}
    for name, column in zip(
        NUTRIENTS, zip(*(p.nutrients for p in known), strict=True), strict=True
    ):
        total = sum(column)
        if isnan(
            total
        ):  # USDA lacks this figure for some food, which matters if there is much of it
            lacking = sum(p.grams or 0 for p, n in zip(known, column, strict=True) if isnan(n))
            if unknown + lacking > _MINOR_SHARE * grams:
                continue
            total = sum(n for n in column if not isnan(n))
        amounts[name] = round(total / servings, 1)
    return Nutrition(**amounts, estimated=True)
