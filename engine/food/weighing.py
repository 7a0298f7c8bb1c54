"""Weighs one ingredient line, and works out how much of it is eaten."""

import re
from math import log

from msgspec import Struct

from engine.food.amounts import Amount
from engine.food.lines import Line, name_part
from engine.food.table import Food, nutrients_per_100g
from engine.food.units import CENTIMETRES, GRAMS, MILLILITRES, ROUGH_MILLILITRES

# These are the grams of a unit, where the food's row gives none.
_USUAL_GRAMS = {
    "can": 400.0,
    "jar": 340.0,
    "bottle": 350.0,
    "bunch": 100.0,
    "sprig": 1.0,
    "leaf": 0.5,
}
_SEASONING_PACK_G, _SACHET_G, _LARGEST_SACHET_G = 10.0, 30.0, 100
_PIECES = frozenset(
    {None, "piece", "stalk", "rib", "clove", "ear", "sheet", "head", "stick", "cube", "ball",
     "nest"}
)  # fmt: skip
_VOLUMES = MILLILITRES | ROUGH_MILLILITRES
_SIZES = {"small": 0.7, "large": 1.25, "big": 1.25, "jumbo": 1.4, "mini": 0.35, "baby": 0.35}
_SIZE = re.compile(rf"\b({'|'.join(_SIZES)})\b")
_CUT = re.compile(r"\b(?:steak|chop|fillet|cutlet|escalope|piece|portion)s?$")
_JOINT_G, _CUT_G = 900, 170  # A steak of a joint weighs far less than the joint.
_MOST_JOINTS = 3  # More than this are pieces of one: "12 pork ribs".
_ROOT_G_PER_CM = 5.0
_USUAL_TORTILLA_CM = 20.3
_ON_THE_SIDE = re.compile(
    r"\b(?:to taste|as needed|optional|garnish|serv(?:e|ing)|(?:for|to) (?:\w+ing|dust|grease"
    r"|decorat\w+|finish|top|glaze|brush)|a little|if (?:desired|you like|needed)|toppings?)\b"
)
_FOR_FRYING = re.compile(r"\b(?:for|to) (?:deep.|shallow.)?(?:fat.)?fry|\bfrying oil")
_FOR_COATING = re.compile(r"\b(?:for|to) (?:dredg|dust|roll|coat|flour)")
_RENDERED = re.compile(r"[,(].*\b(?:cooked|crisp|crumbled)")
_CAN = re.compile(r"\b(?:can|tin)s?\b")
_CANNED_THEN_DRAINED = re.compile(r"\b(?:canned|tinned)\b.*, (?:rinsed and )?drained(?! weight)")
_OUT_OF_THE_CAN = re.compile(r"\b(?:cooked|fresh|frozen|podded|shelled|edamame)\b")
_BONE_IN = re.compile(r"\b(?:bone.in|on the bone|shell.on|in (?:the|their) shells?)\b")

MOST_OIL_THAT_IS_ALL_EATEN_G = 120
SALT_TAKEN_UP = 0.1  # Pasta and potatoes take this share of the salt from their water.
_FRYING_OIL_ABSORBED = 0.15
_BACON_LEFT = 0.5  # The rest is fat that stays in the pan, when bacon is cooked beforehand.
_COATING_KEPT = 0.5
_EDIBLE_ON_THE_BONE = 0.75
_FULL_CAN_G = range(380, 460)  # Beans of this weight are a can's, liquid and all.


class Portion(Struct, frozen=True):
    """This is what one line adds to the dish."""

    grams: float | None = None
    nutrients: tuple[float, ...] = ()
    negligible: bool = False  # may be left out when it cannot be weighed: "salt, to taste"
    grams_bought: float | None = None  # with bones, a can's liquid and what is poured away


def weigh(line: Line, food: Food | None) -> Portion:
    text = line.text.lower()
    bought = _weight_bought(line, text, food)
    if bought is None:
        seasoning = food is not None and "seasoning" in food.roles
        staple = food is not None and not line.amount and _is_for_the_pan(food, text)
        return Portion(negligible=seasoning or staple or bool(_ON_THE_SIDE.search(text)))
    if line.extra:
        bought += _grams(line.extra, food) or 0
    if food is None or not food.usda:
        return Portion(bought, grams_bought=bought)
    return portion_of(food, bought * _share_eaten(line, text, food, bought), bought)


def _is_for_the_pan(food: Food, text: str) -> bool:
    return "oil" in food.families or ("staple" in food.roles and " for " in text)


def portion_of(food: Food, grams: float, bought: float | None = None) -> Portion:
    hundreds = grams / 100 * food.weights.get("strength", 100) / 100
    nutrients = tuple([amount * hundreds for amount in nutrients_per_100g()[food.usda]])
    return Portion(grams, nutrients, grams_bought=bought)


def _grams(amount: Amount, food: Food | None) -> float | None:
    one = _grams_of_unit(amount.unit, food.weights if food else {})
    if one is None and food and amount.unit in ("package", "sachet"):
        pack = food.weights.get("package", _LARGEST_SACHET_G + 1)
        if "seasoning" in food.roles or amount.unit == "sachet":
            usual = _SEASONING_PACK_G if "seasoning" in food.roles else _SACHET_G
            one = pack if pack <= _LARGEST_SACHET_G else usual
    return None if one is None else amount.quantity * one


def _grams_of_unit(unit: str | None, weights: dict[str, float]) -> float | None:
    if unit in GRAMS:
        return GRAMS[unit]
    if unit in weights:
        return weights[unit]
    if unit in _VOLUMES:
        return _VOLUMES[unit] * weights.get("cup", MILLILITRES["cup"]) / MILLILITRES["cup"]
    each = weights.get("each")
    if each and unit in _PIECES:
        return each
    if each and unit == "slice":
        return each if each < 40 else each / 8
    return _USUAL_GRAMS.get(unit or "")


def _weight_bought(line: Line, text: str, food: Food | None) -> float | None:
    amount, size = line.amount, line.each
    if not amount:
        return None
    usual = _grams(amount, food)
    is_cut = amount.unit == "piece" or (
        amount.unit is None and (amount.quantity > _MOST_JOINTS or _CUT.search(name_part(text)))
    )
    if is_cut and food and "meat" in food.families and food.weights.get("each", 0) > _JOINT_G:
        usual = amount.quantity * food.weights.get("piece", _CUT_G)
    if size and size.unit in CENTIMETRES:
        usual = _by_length(amount, size.quantity * CENTIMETRES[size.unit], food) or usual
    elif size and (one := _grams(size, food)):
        are_packs = amount.unit is not None or size.end < amount.end  # "Mushrooms (80g) x2"
        return amount.quantity * one if are_packs else _nearer(usual, amount.quantity * one, one)
    if line.total and (total := _grams(line.total, food)) is not None:
        if amount.unit is None and "total" not in text:
            return _nearer(usual, total, amount.quantity * total)
        return total
    word = _SIZE.search(name_part(text)) if amount.unit is None and not size else None
    if usual and food and word and word[1] not in food.name:
        weights = food.weights
        usual *= weights[word[1]] / weights["each"] if word[1] in weights else _SIZES[word[1]]
    return usual


def _nearer(usual: float | None, as_written: float, other: float) -> float:
    """In "4 (1 lb) chicken breasts", their usual weight tells that the pound is of all four."""
    if not usual or not as_written or not other:
        return as_written
    return (
        other if abs(log(other / usual)) + log(1.5) < abs(log(as_written / usual)) else as_written
    )


def _by_length(count: Amount, centimetres: float, food: Food | None) -> float | None:
    if food and "ginger" in (food.name, *food.families):
        return count.quantity * centimetres * _ROOT_G_PER_CM
    if food and food.usda == "Tortilla, flour":
        return count.quantity * food.weights["each"] * (centimetres / _USUAL_TORTILLA_CM) ** 2
    return None


def _share_eaten(line: Line, text: str, food: Food, grams: float) -> float:
    if "oil" in food.families and grams > MOST_OIL_THAT_IS_ALL_EATEN_G and _FOR_FRYING.search(text):
        return _FRYING_OIL_ABSORBED
    if line.is_poured_away and food.usda.startswith(("Water", "Salt")):
        return SALT_TAKEN_UP if food.usda.startswith("Salt") else 0
    if (
        "flour" in food.families
        and _FOR_COATING.search(text)
        and not re.search("plus|more|extra", text)
    ):
        return _COATING_KEPT
    if food.usda == "Pork, cured, bacon, unprepared" and _RENDERED.search(text):
        return _BACON_LEFT
    unit = line.amount.unit if line.amount else None
    is_weighed = any(size and size.unit in GRAMS for size in (line.each, line.total))
    if "drained" in food.weights and "drained weight" not in text:
        may_be_a_can = "drained" in text or (is_weighed and not _OUT_OF_THE_CAN.search(text))
        is_full = round(grams) in _FULL_CAN_G and "beans" in food.families and may_be_a_can
        is_full = is_full or bool(is_weighed and _CANNED_THEN_DRAINED.search(text))
        if unit == "can" or is_full or (unit != "cup" and _CAN.search(text)):
            return food.weights["drained"] / 100
    if is_weighed and "boneless" not in text:
        on_the_bone = 100 * _EDIBLE_ON_THE_BONE if _BONE_IN.search(text) else 100
        return food.weights.get("edible", on_the_bone) / 100
    return 1
