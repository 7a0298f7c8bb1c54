"""This module holds what a dish is made of, in the terms that its grade depends on."""

from collections.abc import Iterable
from math import isnan
from typing import NamedTuple

from engine.food.table import Food, nutrients_per_100g

_STARCHY_ROOTS = ("Potato", "Sweet potato", "Cassava", "Yam", "Taro")
_NOT_FRUIT = ("Candied", "Cherries, maraschino", "Banana chips", "Cranberry juice", "Lemonade")
_PRODUCE_OILS = frozenset({"olive oil", "avocado oil"})
_WHITE_GAME = frozenset({"rabbit", "pheasant", "quail", "partridge", "guinea fowl", "frog legs"})
_LIQUIDS = frozenset({"stock", "milk", "plant milk", "wine", "beer", "juice", "canned soup"})
# Grams of water that a gram takes up in boiling, for those that are sold dry.
_WATER_TAKEN_UP = {"pasta": 1.3, "noodles": 1.4, "rice": 1.8, "grains": 1.8, "beans": 1.4}
_DRY_UNDER = 0.2  # of its weight in water
_CONCENTRATED_UNDER = 0.76
_ALCOHOL_BY_WEIGHT = {"spirits": 0.3, "wine": 0.1, "alcohol": 0.04}


class Mixture(NamedTuple):
    """Every field is in grams, but for energy and sodium, so that mixtures add up."""

    kcal: float = 0
    fat: float = 0
    saturates: float = 0
    sugars: float = 0
    sodium_mg: float = 0
    protein: float = 0
    carbs: float = 0
    fibre: float = 0
    grams: float = 0
    moisture: float = 0  # This is all its water, also that inside its foods.
    liquid: float = 0  # This is the water that its dry foods can take up.
    plain_water: float = 0
    thirst: float = 0  # Its dry pasta, grains and pulses take up this much.
    vegetables: float = 0
    fruit: float = 0
    pulses: float = 0
    concentrate: float = 0  # Dried fruit and tomato paste count twice.
    red_meat: float = 0
    cheese: float = 0
    nuts: float = 0
    oil: float = 0
    produce_oil: float = 0
    alcohol: float = 0
    sweetener: float = 0


Present = tuple[tuple[int, float], ...]  # the few fields of a mixture that are not 0, by place


def mixed(parts: Iterable[Mixture]) -> Mixture:
    return Mixture(*map(sum, zip(*parts, strict=True)))


def present_in(mixture: Mixture) -> Present:
    return tuple((field, amount) for field, amount in enumerate(mixture) if amount)


def mixed_in(factors: Iterable[float], parts: Iterable[Present]) -> Mixture:
    """Add up so much of each part."""
    whole = [0.0] * len(Mixture._fields)
    for factor, part in zip(factors, parts, strict=True):
        for field, amount in part:
            whole[field] += factor * amount
    return Mixture._make(whole)


def mixture_of(food: Food, grams: float, nutrients: tuple[float, ...] = ()) -> Mixture:
    """Describe so much of one food. Without `nutrients`, it has those of the food table."""
    if not nutrients:
        hundreds = grams / 100 * food.weights.get("strength", 100) / 100
        nutrients = tuple(n * hundreds for n in nutrients_per_100g()[food.usda])
    kcal, fat, saturates, sugars, sodium_mg, protein, carbs, fibre = (
        0.0 if isnan(amount) else amount for amount in nutrients
    )
    families = frozenset(food.families)
    moisture = max(grams - fat - protein - carbs - sodium_mg / 400, 0)
    is_dry = moisture < _DRY_UNDER * grams and families.isdisjoint(("oats", "flour"))
    thirst = grams * max(_WATER_TAKEN_UP.get(name, 0) for name in ("", *families)) * is_dry
    is_water = food.usda.startswith("Water, tap")
    is_liquid = is_water or food.name in ("milk", "coconut milk") or bool(families & _LIQUIDS)
    produce = _produce_kind(food, families)
    concentrated = "dried fruit" in families or (
        "tomato" in families and moisture < _CONCENTRATED_UNDER * grams
    )
    counted = grams + thirst + grams * concentrated
    is_red = bool(families & {"beef", "pork", "lamb", "game"}) and food.name not in _WHITE_GAME
    return Mixture(
        kcal, fat, saturates, sugars, sodium_mg, protein, carbs, fibre, grams, moisture,
        liquid=moisture if is_liquid else moisture / 2 * ("tomato" in families),
        plain_water=grams * is_water,
        thirst=thirst,
        vegetables=counted * (produce == "vegetables"),
        fruit=counted * (produce == "fruit"),
        pulses=counted * (produce == "pulses"),
        concentrate=grams * bool(produce and concentrated),
        red_meat=grams * is_red,
        cheese=grams * ("cheese" in families),
        nuts=grams * (bool(families & {"nuts", "seeds"}) and sugars < fat / 2),
        oil=grams * bool(families & {"oil", "butter"}),
        produce_oil=grams * (food.name in _PRODUCE_OILS),
        alcohol=grams * max(_ALCOHOL_BY_WEIGHT.get(name, 0) for name in ("", *families)),
        sweetener=grams * food.usda.startswith("Sugar substitute"),
    )  # fmt: skip


def _produce_kind(food: Food, families: frozenset[str]) -> str:
    """Nutri-Score counts neither starchy roots, nor nuts, nor what is made from a pulse's flour."""
    if food.usda.startswith((*_STARCHY_ROOTS, *_NOT_FRUIT)):
        return ""
    if "beans" in families:
        return "pulses"
    if not families.isdisjoint(("vegetables", "garlic", "herbs", "tomato")):
        return "vegetables"
    return "" if families.isdisjoint(("fruit", "juice")) else "fruit"
