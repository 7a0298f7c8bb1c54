"""A total is said as what to take off the shelf: two tins, or three whole leeks."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from engine.food.conversion import converted, is_in
from engine.food.measuring import write_amount
from engine.food.units import CONTAINERS, GRAMS, MEASURES, METRIC, MILLILITRES, SPELLINGS
from engine.sentences.phrases import counted
from engine.shopping.needs import Need, Pack
from engine.shopping.products import GRAINS, PRODUCE, TINS, Product
from engine.shopping.totals import Total
from store.records import UnitSystem

_SLACK = 0.05  # Nobody opens another tin for this share of one.
_LIKE_SIZE = 0.1
_ROUNDED_FROM, _ROUNDED_TO = 100, 25  # An estimate in grams or millilitres is no more exact.
_DRY_SHARE = 0.4
_MOST_COUNTED = 6  # Nobody counts out more from a weight.
_USUAL_CAN_G, _USUAL_BUNCH_G = 400, 30
_LIGHTEST_COUNTED_G = 30  # Smaller things, such as cherry tomatoes, are bought by weight.
_SOLD_WHOLE = CONTAINERS | {None, "head", "bunch", "loaf", "ball", "stick", "ear", "sheet", "slice"}
_CANNED = ("canned ", "coconut milk", "light coconut milk", "coconut cream", "baked beans")
_PARTS_OF = {"egg yolks": "egg", "egg whites": "egg"} | {
    f"{fruit} {part}": fruit for fruit in ("lemon", "lime") for part in ("juice", "zest")
} | {"orange zest": "orange"}  # fmt: skip
_NOT_BY_THE_PIECE = ("mushroom", "herbs")


def write_total(total: Total, system: UnitSystem | None = None) -> str:
    """Write the amount needed. A metric one is rounded less than a recipe would round it."""
    if total.parts:
        return " + ".join(write_total(part, system) for part in total.parts)
    quantity, unit = total.quantity, total.unit
    if system and not is_in(unit, system):
        quantity, unit = converted(quantity, unit, system)
    elif unit in ("g", "ml") and not total.is_metric and system != "metric":
        quantity, unit = converted(quantity, unit, "us")
    if unit in METRIC and quantity * MEASURES[unit or ""] >= 10:
        small, large = ("g", "kg") if unit in GRAMS else ("ml", "l")
        base = int(quantity * MEASURES[unit or ""] + 0.5)
        base = base if base < 1000 or base % 5 == 0 else round(base, -1)
        text = f"{base / 1000:.10g} {large}" if base >= 1000 else f"{base} {small}"
    else:
        text = write_amount(quantity, unit)
    return text + " drained" * total.is_drained


def purchase(
    product: Product, total: Total, needs: Sequence[Need], system: UnitSystem | None = None
) -> str:
    whole = _packs(product, total, needs) or _pieces(product, total) or _dry(product, total, system)
    if whole:
        return whole
    if total.unit in _SOLD_WHOLE:
        return _count(total.quantity, total.unit, product)
    quantity = total.quantity
    if total.parts and total.is_metric and quantity > _ROUNDED_FROM:
        quantity = _ROUNDED_TO * _up(quantity / _ROUNDED_TO)
    joined = Total(quantity, total.unit, total.grams, (), total.is_drained, total.is_metric)
    return "about " * bool(total.parts) + write_total(joined, system)


def _up(count: float) -> int:
    return max(1, ceil(count - _SLACK))


def _count(quantity: float, unit: str | None, product: Product) -> str:
    count = _up(quantity)
    if unit is None:
        part_of = _PARTS_OF.get(product.key)
        return counted(count, part_of) if part_of else f"{count:,}"
    if unit == "can" and product.wording.startswith("tinned"):
        return counted(count, "tin")
    return counted(count, *SPELLINGS[unit][:2])


def _packs(product: Product, total: Total, needs: Sequence[Need]) -> str:
    """The pack is the one that the recipes name most, or else the food's usual can."""
    food, named = product.food, Counter(need.pack for need in needs if need.pack)
    if named:
        pack = named.most_common(1)[0][0]
        size = f" of {write_total(Total(pack.size, pack.size_unit, None))}"
    elif food and _is_canned(product) and total.unit not in CONTAINERS:
        pack = Pack("can", food.weights.get("can", _USUAL_CAN_G), "g")
        size = f" of about {round(pack.size, -1):g} g"
    else:
        return ""
    sizes = GRAMS if pack.size_unit in GRAMS else MILLILITRES
    if total.unit in sizes and not total.is_drained:
        amount = total.quantity * MEASURES[total.unit or ""]
    elif total.grams:
        amount = total.grams
        if food and total.unit in MILLILITRES:  # A cup of beans is measured without the liquid.
            amount *= 100 / food.weights.get("drained", 100)
    else:
        return ""
    packs = amount / (pack.size * sizes[pack.size_unit])
    # A 15.5 oz can and a 400 g tin are the same thing on a shelf.
    asked = sum(_packs_asked(need) for need in needs)
    count = _up(asked if abs(packs - asked) < _LIKE_SIZE * packs else packs)
    says_tin = any(" tin" in need.line for need in needs) and pack.unit == "can"
    return (counted(count, "tin") if says_tin else _count(count, pack.unit, product)) + size


def _packs_asked(need: Need) -> float:
    pack = need.pack
    if not (pack and need.quantity and need.unit in MEASURES):
        return 0
    return need.quantity * MEASURES[need.unit or ""] / (pack.size * MEASURES[pack.size_unit])


def _dry(product: Product, total: Total, system: UnitSystem | None) -> str:
    """Cooked rice or pasta is bought dry, when it weighs much less."""
    if not (product.key.startswith("cooked ") and product.aisle == GRAINS and total.grams):
        return ""
    dry = Total(round(total.grams * _DRY_SHARE, -1) or 10, "g", None, is_metric=total.is_metric)
    return f"about {write_total(dry, system)} dry"


def _is_canned(product: Product) -> bool:
    is_beans = product.food is not None and product.food.section == "beans"
    return product.aisle == TINS and (is_beans or product.key.startswith(_CANNED))


def _pieces(product: Product, total: Total) -> str:
    food, grams = product.food, total.grams
    if food is None or grams is None or total.unit in _SOLD_WHOLE:
        return ""
    each = food.weights.get("each", 0)
    if product.key in _PARTS_OF and each:
        return _count(grams / each, None, product)
    if product.key == "eggs":
        return _count(grams / each, None, product)
    if product.aisle != PRODUCE:
        return ""
    if "herbs" in food.families and product.key != "fresh lemongrass":
        return _count(grams / food.weights.get("bunch", _USUAL_BUNCH_G), "bunch", product)
    if "head" in food.weights:
        return _count(grams / food.weights["head"], "head", product)
    is_counted = each >= _LIGHTEST_COUNTED_G and set(_NOT_BY_THE_PIECE).isdisjoint(food.families)
    parts = total.parts or (total,)
    # What a recipe counts is bought as counted, however small it says they are.
    count = is_counted and _up(
        sum(p.quantity if not p.unit else (p.grams or 0) / each for p in parts)
    )
    is_weighed = count > _MOST_COUNTED and all(
        part.unit for part in parts if part.grams and part.grams > grams / 2
    )
    return f"about {count:,}" if count and not is_weighed else ""
