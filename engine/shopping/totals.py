"""The needs of one product add up to a total, across units wherever they can be converted."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from engine.food.conversion import is_liquid
from engine.food.units import GRAMS, MEASURES, METRIC, MILLILITRES, ROUGH_MILLILITRES
from engine.shopping.needs import Need

_CUP = MILLILITRES["cup"]


class Total(Struct, frozen=True):
    quantity: float
    unit: str | None
    grams: float | None
    parts: tuple["Total", ...] = ()  # These exact sums were joined by a usual weight or density.
    is_drained: bool = False
    is_metric: bool = True  # Some recipe gave it in metric units.


def totals_of(needs: Sequence[Need]) -> list[Total]:
    """There is one total, unless some amounts cannot be converted: 2 sheets and 100 g."""
    kinds: defaultdict[object, list[Need]] = defaultdict(list)
    for need in needs:
        if need.quantity is not None:
            kind = "weight" if need.unit in GRAMS else "volume" * (need.unit in MILLILITRES)
            kinds[kind or need.unit, need.is_drained].append(need)
    sums = [_exact_sum(alike) for alike in kinds.values()]
    weighed = [total for total in sums if total.grams is not None]
    if len(weighed) < 2:
        return sums
    grams = sum(total.grams or 0 for total in weighed)
    food, is_metric = needs[0].product.food, any(total.is_metric for total in weighed)
    joined = Total(grams, "g", grams, tuple(weighed), is_metric=is_metric)
    has_weight = any(total.unit in GRAMS for total in weighed)
    is_spooned = all(total.unit in MILLILITRES | ROUGH_MILLILITRES for total in weighed)
    if food and (is_spooned or is_liquid(food)) and not has_weight:
        millilitres = grams * _CUP / food.weights.get("cup", _CUP)
        joined = Total(millilitres, "ml", grams, tuple(weighed), is_metric=is_metric)
    return [joined, *(total for total in sums if total.grams is None)]


def _exact_sum(needs: Sequence[Need]) -> Total:
    units, unit = {need.unit for need in needs}, needs[0].unit
    if len(units) == 1:
        quantity = sum(need.quantity or 0 for need in needs)
    else:
        quantity = sum((need.quantity or 0) * MEASURES[need.unit or ""] for need in needs)
        unit = "g" if unit in GRAMS else "ml"
    weights = [_grams(need) for need in needs]
    grams = None if None in weights else sum(filter(None, weights))
    is_metric = any(each in METRIC for each in units)
    return Total(quantity, unit, grams, (), needs[0].is_drained, is_metric)


def _grams(need: Need) -> float | None:
    """A volume has a weight only where the food's density is known."""
    food, unit, quantity = need.product.food, need.unit, need.quantity or 0
    if unit in GRAMS and not need.is_drained:
        return quantity * GRAMS[unit]
    if food is None:
        return None
    if unit in MILLILITRES:
        cup = food.weights.get("cup", _CUP if is_liquid(food) else None)
        return cup and quantity * MILLILITRES[unit] * cup / _CUP
    if unit in ROUGH_MILLILITRES and "cup" not in food.weights:
        return None
    return need.grams or (quantity * food.weights[unit] if unit in food.weights else None)
