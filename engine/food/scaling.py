"""Rewrites an ingredient line for more or fewer servings, or in other units."""

import re
from collections.abc import Iterator

from engine.food.amounts import Amount
from engine.food.conversion import converted, is_in
from engine.food.headings import split_heading
from engine.food.lines import Line, name_part, read_line
from engine.food.measuring import (
    KitchenMeasure,
    measurable,
    unit_word,
    write_measures,
    write_number,
)
from engine.food.table import Food
from engine.food.units import MEASURES, METRIC, SPELLINGS, in_unit
from engine.food.words import sections
from store.records import UnitSystem

_Edit = tuple[int, int, str]  # The text from one place to another is replaced.

_IRREGULAR = {"leaf": "leaves", "loaf": "loaves", "chilli": "chillies", "chili": "chilies"}
_IRREGULAR |= {word: word + "es" for word in ("potato", "tomato", "mango")} | {"shrimp": "shrimp"}
_FILL = re.compile(r"(?:scant|heaped|heaping) $", re.IGNORECASE)


def _plural(word: str) -> str:
    regular = re.sub(r"(?<=[^aeo])y$", "ie", word) + ("es" if word.endswith(("ch", "sh")) else "s")
    return _IRREGULAR.get(word, regular)


_WHOLE = frozenset(sections("counted.txt")["whole"])
_FORMS = {
    form: (word, _plural(word))
    for words in sections("counted.txt").values()
    for word in words
    for form in (word, _plural(word))
}


def scale_line(
    text: str, factor: float, system: UnitSystem | None = None, food: Food | None = None
) -> str:
    """Give the line for `factor` times the servings, in amounts that a cook can measure.

    With a `system`, its weights and volumes are in those units, and with the line's `food` too,
    cups become grams or the reverse. The size of a can or pack is never scaled.
    """
    heading, written = split_heading(text)
    line = read_line(written)
    factor = 1 if line.is_fixed else factor
    if not line.amount or (factor == 1 and not system):
        return text
    for start, end, new in sorted(_edits(written, line, factor, system, food), reverse=True):
        written = written[:start] + new + written[end:]
    return heading + written


def _edits(
    written: str, line: Line, factor: float, system: UnitSystem | None, food: Food | None
) -> Iterator[_Edit]:
    assert line.amount
    stated = (line.amount, *line.equals)
    # A line that gives both systems needs no converting, and its author's figures are the best.
    has_both = system and any(a.unit in MEASURES and is_in(a.unit, system) for a in line.equals)
    yield from _rewritten(written, line.amount, factor, None if has_both else system, food)
    for amount in stated[1:]:
        yield from _rewritten(written, amount, factor, None, None)
    for amount in line.others:
        yield from _rewritten(written, amount, factor, system, None)
    if system and line.sizes and not any(is_in(size.unit, system) for size in line.sizes):
        yield from _rewritten(written, line.sizes[0], 1, system, None)
    if not line.amount.number_at and factor != 1:
        yield from _counted_out(written, line, factor)


def _counted_out(written: str, line: Line, factor: float) -> Iterator[_Edit]:
    """Gives a number to a line that only implies one: "400 g tin", "pinch of salt"."""
    assert line.amount
    unit, unit_at = line.amount.unit, line.amount.unit_at
    (measure, *_) = measurable(factor, None, whole=unit in _WHOLE)
    if measure.quantity == 1:
        return
    if line.sizes:
        yield 0, 0, f"{write_number(measure)} × "
    elif unit_at:
        word = _agreeing(written[slice(*unit_at)].lower(), KitchenMeasure(measure.quantity, unit))
        yield 0, unit_at[1], f"{write_number(measure)} {written[: unit_at[0]].lower()}{word}"


def _rewritten(
    written: str, amount: Amount, factor: float, system: UnitSystem | None, food: Food | None
) -> Iterator[_Edit]:
    if not amount.number_at:
        return
    high, unit = amount.high * factor, amount.unit
    if system and (factor != 1 or not is_in(unit, system) or unit == "stick"):
        high, unit = converted(high, unit, system, food)
    if factor == 1 and unit == amount.unit:
        return
    start, end = amount.number_at
    noun = None if amount.unit_at else _counted_noun(written, amount)
    is_whole = unit in _WHOLE or bool(noun and _FORMS[noun[0].lower()][0] in _WHOLE)
    measures = measurable(high, unit, is_whole, cups=system == "us")
    first = measures[0]
    number = f"{first.fill} {write_number(first)}".strip()
    if amount.low < amount.high:
        low = high * amount.low / amount.high
        number, measures = _range(low, unit, measures, is_whole, written[start:end])
    if first.fill and (fill := _FILL.search(written[:start])):
        start = fill.start()

    if written[end : end + 1] == " " and written[end + 1 : end + 2].isdigit():
        number += " ×"  # "1½ 10-ounce packs" would be misread.
    if not amount.unit_at or amount.unit is None:
        yield start, end, f"{number} g" if unit == "g" else number
        if noun and (amount.high > 1) != (first.quantity > 1):
            word = _FORMS[noun[0].lower()][first.quantity > 1]
            yield noun.start(), noun.end(), noun[0][0] + word[1:]
    elif len(measures) > 1:
        yield start, amount.unit_at[1], write_measures(measures)
    elif first.unit == amount.unit and not amount.is_compound:
        yield start, end, number
        yield *amount.unit_at, _agreeing(written[slice(*amount.unit_at)], measures[0])
    else:
        space = "" if first.unit in METRIC and end == amount.unit_at[0] else " "
        stop = amount.unit_at[1] + written.startswith(". ", amount.unit_at[1])
        yield start, stop, f"{number}{space}{unit_word(measures[0])}"


def _range(
    low: float, unit: str | None, high: tuple[KitchenMeasure, ...], is_whole: bool, written: str
) -> tuple[str, tuple[KitchenMeasure, ...]]:
    """Both ends of a range in the unit of the higher one."""
    top = high[0]
    in_top_unit = in_unit(low, unit, top.unit) or top.quantity
    (bottom, *_) = measurable(low, unit, is_whole)
    if bottom.unit != top.unit:
        is_decimal = top.unit in METRIC
        bottom = KitchenMeasure(in_top_unit if is_decimal else round(in_top_unit * 4) / 4, top.unit)
    if not 0 < bottom.quantity < top.quantity:
        return write_number(top), (top,)
    joint = re.search(" to | or |[–—]", written)
    return f"{write_number(bottom)}{joint[0] if joint else '-'}{write_number(top)}", (top,)


def _counted_noun(written: str, amount: Amount) -> re.Match[str] | None:
    """Give the word that a count is of: "yolks" in "3 egg yolks, beaten"."""
    size = re.compile(r" ?\([^()]*\)").match(written, amount.end)
    start = size.end() if size else amount.end
    end = start + len(name_part(written[start:]))
    words = re.compile(r"[^\W\d_]+").finditer(written, start, end)
    return next((word for word in reversed(list(words)) if word[0].lower() in _FORMS), None)


def _agreeing(word: str, measure: KitchenMeasure) -> str:
    """Makes "cup" "cups", or the reverse, to suit a new quantity. "Tbsp" stays as it is."""
    forms = _FORMS.get(word.lower()) or SPELLINGS[measure.unit or "piece"][:2]
    return word[0] + forms[measure.quantity > 1][1:] if word.lower() in forms else word
