"""Reads the amount in an ingredient line, and scales it."""

import re
import unicodedata
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from engine.food.headings import split_heading
from engine.food.words import sections

GRAMS = {"mg": 0.001, "g": 1.0, "kg": 1000.0, "oz": 28.35, "lb": 453.6}
MILLILITRES = {
    "ml": 1.0, "cl": 10.0, "dl": 100.0, "l": 1000.0, "tsp": 4.93, "dsp": 10.0, "tbsp": 14.79,
    "fl oz": 29.57, "cup": 236.6, "pint": 473.2, "quart": 946.4, "gallon": 3785.0,
    "drop": 0.05, "pinch": 0.3, "dash": 0.6, "splash": 10.0, "shot": 44.0, "glass": 180.0,
    "knob": 15.0, "dollop": 30.0, "scoop": 120.0, "handful": 120.0,
}  # fmt: skip
_MEASURES = GRAMS.keys() | MILLILITRES.keys()
_CONTAINERS = {"can", "package", "jar", "bottle"}
_METRIC = {"mg", "g", "kg", "ml", "cl", "dl", "l"}

_UNIT_NAMES = sections("units.txt")
_UNITS = {name: unit for unit, names in _UNIT_NAMES.items() for name in names}
_NUMBER_WORDS = {
    "a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
    "eight": 8, "nine": 9, "ten": 10, "twelve": 12, "half": 0.5, "half a": 0.5, "half an": 0.5,
    "a half": 0.5, "a quarter": 0.25, "a dozen": 12, "a few": 3, "a couple of": 2,
}  # fmt: skip
_GLYPHS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_KITCHEN_FRACTIONS = {
    0: "", 1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 3 / 8: "⅜", 1 / 2: "½", 5 / 8: "⅝", 2 / 3: "⅔",
    3 / 4: "¾", 7 / 8: "⅞", 1: "",
}  # fmt: skip

_FRACTION = rf"(?:[0-9]{{1,3}} ?[/⁄∕] ?[1-9][0-9]?(?![0-9])|[{_GLYPHS}])"
_THOUSANDS = r"[1-9][0-9]{0,2},[0-9]{3}(?![0-9])"
_NUMBER = (
    rf"(?:(?:[0-9]{{1,4}}(?: and | & | +|-|(?=[{_GLYPHS}])))?{_FRACTION}|{_THOUSANDS}"
    r"|[0-9]{0,6}[.,][0-9]{1,16}|[0-9]{1,6})(?![0-9])"
)
_RANGE = rf"(?P<low>{_NUMBER})(?:(?: ?[-–—] ?| to | or )(?P<high>{_NUMBER}))?"
_UNIT = r"(?P<unit>fl(?:uid|\.)? ?o[a-z]+|[^\W\d_]+)\b(?!-[a-z])\.?"
_SPELLED = "|".join(sorted(_NUMBER_WORDS, key=len, reverse=True))

_QUANTITY = re.compile(
    rf"[-–•*·▢ ]*(?:(?:about|approx\.?|approximately|around|scant|ca\.|~) ?)?"
    rf"(?:{_RANGE}(?! ?%)|(?P<word>{_SPELLED}) (?!and |& |little|bit|spice|up))",
    re.IGNORECASE,
)
_AMOUNT = re.compile(rf"(?<![\w.])(?<![0-9]/){_RANGE}[ -]?{_UNIT}", re.IGNORECASE)
_NEXT_UNIT = re.compile(
    r" ?-?(?:of an? |an? )?(?:(?:heap(?:ed|ing)|level|rounded|scant|generous|good|big|large|small"
    rf"|medium|thick|thin|fat|whole) )?{_UNIT}(?: of\b)?",
    re.IGNORECASE,
)
_SIZE = re.compile(
    rf" ?(?:[x×] ?|[-(] ?)?(?:about )?{_RANGE}[ -]?{_UNIT}(?: each)?(?: ?\))?", re.IGNORECASE
)
_ASIDE = re.compile(r" ?\([^()]{0,40}\)")
_PLUS = re.compile(r" ?(?:plus|and|\+) ", re.IGNORECASE)
_OF_FRUIT = re.compile(r"[a-z ]{0,30}\b(?:juice|zest|rind|peel|seeds) (?:of|from) ", re.IGNORECASE)
_PER_PIECE = re.compile(r"\b(?:each|apiece|per)\b", re.IGNORECASE)
_DESCRIBING = re.compile(r'-(?:inch|in|cm|spice|up|grain|cheese|bean)\b|"', re.IGNORECASE)
# Where a line goes on to a second amount: "2 eggs plus 1 yolk", "1 tbsp fresh (or 1 tsp dried)".
_NEXT_PART = re.compile(
    rf"(?<=[a-z,(]) ?(?:(?<![a-z])(?:plus|or|and|\+) (?={_NUMBER}(?! ?%| ?-?(?:in|cm|mm|min|hour)))"
    rf"|\b(?:in|with|to) (?={_NUMBER} ?(?:cups?|t[bs]|table|tea|ml|g)(?:p|sp|spoons?)?\b))"
)
_DOZEN = re.compile(r" ?dozen\b", re.IGNORECASE)


class Amount(Struct, frozen=True):
    quantity: float  # the middle of a range
    unit: str | None = None  # None for a count
    numbers: tuple[tuple[int, int], ...] = ()  # where the quantity is written


class Line(Struct, frozen=True):
    text: str  # the food, and what is said of it
    amount: Amount | None = None
    each: Amount | None = None  # the 14 oz of "2 (14 oz) cans"
    total: Amount | None = None  # the 120 g of "1 cup (120 g) flour"
    extra: Amount | None = None  # the 2 tbsp of "1 cup plus 2 tbsp"


def _number(written: str) -> float:
    if re.fullmatch(_THOUSANDS, written):
        return float(written.replace(",", ""))
    fraction = re.search(f"{_FRACTION}$", written)
    if not fraction:
        return float(written.replace(",", "."))
    whole = re.match("[0-9]*", written[: fraction.start()])
    part = re.sub(" ?[/⁄∕] ?", "/", unicodedata.normalize("NFKD", fraction[0]))
    return float(int(whole[0] or 0 if whole else 0) + Fraction(part))


def _unit(match: re.Match[str] | None) -> str | None:
    if not match:
        return None
    written = match["unit"]
    return "tbsp" if written == "T" else _UNITS.get(written.lower().replace(".", ""))


def _amount(match: re.Match[str], unit: str | None) -> Amount:
    ends = [end for end in ("low", "high") if match[end]]
    if not ends:
        return Amount(_NUMBER_WORDS[match["word"].casefold()], unit, (match.span("word"),))
    middle = sum(_number(match[end]) for end in ends) / len(ends)
    return Amount(middle, unit, tuple(match.span(end) for end in ends))


def _measure(line: str, start: int) -> Amount | None:
    """The first weight or volume from `start` on."""
    for match in _AMOUNT.finditer(line, start):
        if (unit := _unit(match)) in _MEASURES:
            return _amount(match, unit)
    return None


def read_line(line: str) -> Line:
    fruit_part = _OF_FRUIT.match(line)
    quantity = _QUANTITY.match(line, fruit_part.end() if fruit_part else 0)
    if not quantity or (quantity["word"] and not quantity["word"].isascii()):
        return _read_without_leading_number(line)
    at = quantity.end()
    if _DESCRIBING.match(line, at):
        return Line(line, Amount(1))
    if fruit_part:
        part = "juice" if "juice" in fruit_part[0].lower() else fruit_part[0].split()[-2]
        fruit, comma, rest = line[at:].partition(",")
        text = f"{fruit.strip()} {part}{comma}{rest} ({fruit_part[0]})"
        return Line(text, _amount(quantity, None))

    each = total = extra = None
    size = _SIZE.match(line, at)
    if size and _unit(size) in _MEASURES:
        each, at = _amount(size, _unit(size)), size.end()
    aside = _ASIDE.match(line, at)
    after_number = _NEXT_UNIT.match(line, aside.end() if aside else at)
    unit = _unit(after_number)
    if after_number and unit and _names_more(line, after_number.end(), unit):
        at = after_number.end()
    else:
        unit = None
    amount = _amount(quantity, unit)
    if _DOZEN.match(line, at):
        amount = Amount(amount.quantity * 12, None, amount.numbers)

    if unit in _MEASURES:
        container = _NEXT_UNIT.match(line, at)
        if container and _unit(container) in _CONTAINERS:  # "400 g can"
            return Line(line[container.end() :].strip(), Amount(1, _unit(container)), amount)
        if (plus := _PLUS.match(line, at)) and (more := _SIZE.match(line, plus.end())):
            if _unit(more) in _MEASURES:
                extra, at = _amount(more, _unit(more)), more.end()
        elif re.match(r"[^,0-9]*?[(/] ?(?:about )?[0-9¼-¾⅓-⅞]", line[at:]):
            total = _measure(line, at)
    elif not each and (stated := _measure(line, at)):
        per_piece = unit in _CONTAINERS and "total" not in line
        before = line[at : stated.numbers[0][0]]
        if per_piece or _PER_PIECE.search(line, at):
            each = stated
        elif not re.search(r"\b(?:or|with|in|plus|and)\b[^(,]*$", before):
            total = stated
    text = line[at:].strip() + (aside[0] if aside and unit else "")
    return Line(text, amount, each, total, extra)


def _names_more(line: str, at: int, unit: str) -> bool:
    """In "4 cloves" and "2 ribs, trimmed", the word is the food and no unit."""
    rest = line[at:].lower()
    if unit == "clove":
        return "garlic" in rest
    return "celery" in rest if unit == "rib" else True


def _read_without_leading_number(line: str) -> Line:
    """Reads "pinch of salt" and "flour, 200 g"."""
    first = _NEXT_UNIT.match(line)
    unit = _unit(first)
    if first and unit and len(first["unit"]) > 2 and first[0].lower().endswith(" of"):
        return Line(line[first.end() :].strip(), Amount(1, unit))
    if first and unit in ("pinch", "dash", "handful", "splash", "bunch"):
        return Line(line[first.end() :].strip(), Amount(1, unit))
    return Line(line, _measure(line, 0))


def _written(quantity: float, unit: str | None) -> str:
    if quantity >= 200:  # nobody weighs out 533 g
        return str(5 * round(quantity / 5))
    if quantity >= 20 or (unit in _METRIC and quantity >= 10):
        return str(round(quantity))
    if unit in _METRIC:
        return f"{quantity:.3g}" if quantity >= 1 else f"{quantity:.2g}"
    whole, part = divmod(quantity, 1)
    nearest = min(_KITCHEN_FRACTIONS, key=lambda fraction: abs(fraction - part))
    if quantity < 0.1:
        return f"1/{min(round(1 / quantity), 99)}" if quantity else "0"
    return f"{int(whole + (nearest == 1)) or ''}{_KITCHEN_FRACTIONS[nearest]}"


def scale_line(line: str, factor: float) -> str:
    """The line for `factor` times the servings. Can sizes stay as they are."""
    if factor == 1:
        return line
    heading, line = split_heading(line)
    cuts = [0, *(part.end() for part in _NEXT_PART.finditer(line)), len(line)]
    return heading + "".join(_scale_part(line[start:end], factor) for start, end in pairwise(cuts))


def _scale_part(part: str, factor: float) -> str:
    read = read_line(part)
    if read.amount and not read.amount.numbers:  # one is implied: "400 g can of tomatoes"
        is_sized = read.each or read.amount.unit is None
        return f"{_written(factor, None)} × {part}" if is_sized else part
    amounts = [amount for amount in (read.total, read.amount) if amount]
    for amount in amounts:  # from the right, so that the places of the rest hold
        for start, end in reversed(amount.numbers):
            old = part[start:end]
            quantity = (_NUMBER_WORDS.get(old.lower()) or _number(old)) * factor
            rest = _agreeing(part[end:], amount.unit, quantity)
            part = part[:start] + _written(quantity, amount.unit) + rest
    return part


def _agreeing(rest: str, unit: str | None, quantity: float) -> str:
    """Makes "cup" "cups", or the reverse, to suit a new quantity."""
    size = _ASIDE.match(rest)
    word = _NEXT_UNIT.match(rest, size.end() if size else 0)
    if not word or not unit or not rest.startswith(" "):
        return rest
    singular, plural = _UNIT_NAMES[unit][:2]
    if word["unit"] not in (singular, plural):
        return rest
    start, end = word.span("unit")
    return rest[:start] + (plural if quantity > 1.06 else singular) + rest[end:]
