"""Rounds quantities to ones that a cook can measure, and writes them."""

from math import floor
from typing import NamedTuple

from engine.food.units import GRAMS, MEASURES, METRIC, MILLILITRES, SPELLINGS, SPOONS

_GLYPHS = {0: "", 1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 1 / 2: "½", 2 / 3: "⅔", 3 / 4: "¾"}
_CUP_MARKS = (0, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1)
_SHORT_NAMES = frozenset({*GRAMS, *METRIC, *SPOONS, "fl oz"})
_CLOSE = 0.06  # A cook does not notice a difference of this share.
_ROUGH = 0.15  # Beyond this share, a spoon is called scant or heaped.


class KitchenMeasure(NamedTuple):
    quantity: float
    unit: str | None
    fill: str = ""  # "scant" or "heaped"


def _to_step(quantity: float, step: float) -> float:
    return max(floor(quantity / step + 0.5), 1) * step


def measurable(
    quantity: float, unit: str | None, whole: bool = False, cups: bool = False
) -> tuple[KitchenMeasure, ...]:
    """Give the nearest that a kitchen can measure: one measure, or two that add up (1 lb and 2 oz).

    The result stays in the unit's own system. `whole` marks a thing that is never divided, such as
    an egg, and `cups` lets many spoons become a cup.
    """
    if quantity <= 0:
        return (KitchenMeasure(0, unit),)
    if unit in METRIC:
        return (_metric(quantity * MEASURES[unit], "g" if unit in GRAMS else "ml"),)
    if unit in GRAMS:
        return _ounces(quantity * GRAMS[unit] / GRAMS["oz"], as_pounds=unit == "lb")
    if unit in ("tsp", "tbsp", "cup"):
        teaspoons = quantity * MILLILITRES[unit] / MILLILITRES["tsp"]
        return _spoons_and_cups(round(teaspoons, 6), cups or unit == "cup")
    if whole or quantity >= (10 if unit in MEASURES else 6):
        return (KitchenMeasure(_to_step(quantity, 1), unit),)
    if abs(quantity - 1 / 3) < _CLOSE / 3:
        return (KitchenMeasure(1 / 3, unit),)
    return (
        KitchenMeasure(_to_step(quantity, 0.25 if quantity < 1 or unit in MEASURES else 0.5), unit),
    )


def _metric(quantity: float, unit: str) -> KitchenMeasure:
    if quantity >= 997.5:
        return KitchenMeasure(_to_step(quantity, 10) / 1000, "kg" if unit == "g" else "l")
    smallest = 0.1 if quantity < 1 else 0.5 if quantity < 10 else 1
    is_whole = abs(quantity - round(quantity)) < 1e-6 and quantity < 100
    return KitchenMeasure(
        _to_step(quantity, 5 if quantity >= 25 and not is_whole else smallest), unit
    )


def _ounces(ounces: float, as_pounds: bool) -> tuple[KitchenMeasure, ...]:
    ounces = _to_step(ounces, 0.25 if ounces < 4 else 0.5 if ounces < 12 else 1)
    if ounces < (8 if as_pounds else 32) or (ounces < 16 and ounces % 4):
        return (KitchenMeasure(ounces, "oz"),)
    if ounces % 4 == 0 or ounces > 48:
        return (KitchenMeasure(_to_step(ounces / 16, 0.25), "lb"),)
    return KitchenMeasure(ounces // 16, "lb"), KitchenMeasure(ounces % 16, "oz")


def _spoons_and_cups(teaspoons: float, cups: bool) -> tuple[KitchenMeasure, ...]:
    if teaspoons < (11.5 if cups else 48):
        return (_spoons(teaspoons),)
    full, part = divmod(teaspoons / 48, 1)
    nearest = full + min(_CUP_MARKS, key=lambda mark: abs(mark - part))
    if abs(nearest * 48 - teaspoons) <= _CLOSE * teaspoons:
        return (KitchenMeasure(nearest, "cup"),)
    if teaspoons < 24:
        return (_spoons(teaspoons),)
    quarters, rest = divmod(teaspoons, 12)
    return KitchenMeasure(quarters / 4, "cup"), KitchenMeasure(_to_step(rest / 3, 1), "tbsp")


def _spoons(teaspoons: float) -> KitchenMeasure:
    if teaspoons < 0.09:
        return KitchenMeasure(1, "pinch")
    tablespoons = _to_step(teaspoons / 3, 0.5 if teaspoons < 18 else 1)
    if teaspoons > 8 or (teaspoons > 2.8 and abs(3 * tablespoons / teaspoons - 1) <= _CLOSE):
        return KitchenMeasure(tablespoons, "tbsp")
    nearest = 0.125 if teaspoons < 0.18 else _to_step(teaspoons, 0.25 if teaspoons < 2.5 else 0.5)
    error = teaspoons / nearest - 1
    fill = "" if abs(error) <= _ROUGH else "heaped" if error > 0 else "scant"
    return KitchenMeasure(nearest, "tsp", fill)


def write_number(measure: KitchenMeasure) -> str:
    if measure.unit in METRIC:
        return f"{measure.quantity:.2f}".rstrip("0").rstrip(".")
    whole, part = divmod(measure.quantity, 1)
    glyph = _GLYPHS[min(_GLYPHS, key=lambda fraction: abs(fraction - part))]
    return f"{int(whole) or ''}{glyph}" or "0"


def unit_word(measure: KitchenMeasure) -> str:
    if not measure.unit or measure.unit in _SHORT_NAMES:
        return measure.unit or ""
    return SPELLINGS.get(measure.unit, [measure.unit] * 2)[measure.quantity > 1]


def write_measures(measures: tuple[KitchenMeasure, ...]) -> str:
    parts = (f"{m.fill} {write_number(m)} {unit_word(m)}".strip() for m in measures)
    return (" " if measures[0].unit == "lb" else " plus ").join(parts)


def write_amount(quantity: float, unit: str | None) -> str:
    """Any quantity as a cook would write it: 1500 g is "1.5 kg", and 6 tsp is "2 tbsp"."""
    return write_measures(measurable(quantity, unit))
