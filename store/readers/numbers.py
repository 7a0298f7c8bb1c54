"""This module is the one parser of numbers as people write them: "7,5", "1,200", "1 1/2",
"½" and "three"."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

NUMBER_WORDS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
    "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "fifteen": 15, "sixteen": 16,
    "eighteen": 18, "twenty": 20, "thirty": 30,
}  # fmt: skip
NOT_SCALED = "(not scaled)"  # marks a line whose amount is the same for any number of servings

_GLYPH = "[¼-¾⅐-⅞]"
_FRACTION = rf"(?:\d{{1,3}} ?[/⁄∕] ?[1-9]\d{{0,2}}(?!\d)|{_GLYPH})"
_MIXED = rf"(?:\d{{1,4}}(?: and | & | +|-|(?={_GLYPH})))?{_FRACTION}"
_WITH_COMMA = r"[1-9]\d{0,2}(?:[. '’]\d{3})+,\d+"  # 1.250,5
_WITH_POINT = r"[1-9]\d{0,2}(?:[, '’]\d{3})+(?:\.\d+)?"  # 1,250.5
_GROUPED = f"{_WITH_COMMA}|{_WITH_POINT}"
_DECIMAL = r"\d+(?:[.,]\d+)?|\.\d+"
NUMBER = rf"(?<![\d.,])(?:{_MIXED}|(?:{_GROUPED})(?!\d)|{_DECIMAL})"
# In an ingredient line, "2 400 g cans" is two numbers, and none is very long.
QUANTITY = rf"(?:{_MIXED}|[1-9] 000|\d{{1,6}}(?:[.,]\d{{1,16}})?|\.\d{{1,16}})(?!\d)"

_ENDS_IN_FRACTION = re.compile(rf"(?:(\d+)(?: and | & | +|-|(?={_GLYPH})))?({_FRACTION})")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_LOST_ITS_SPACE = re.compile(r"([1-9])(1/[2348]|2/3|3/4)")


def plain_digits(text: str) -> str:
    """Lower-case text in which `NUMBER` finds every number. Long text holds no amount."""
    return _plain_digits(text[:200])


@lru_cache(maxsize=4096)
def _plain_digits(text: str) -> str:
    if re.fullmatch(r"\d(\.\d+)?[eE][+-]?\d\d?", text):  # from a spreadsheet's narrow column
        return f"{float(text):.4f}".removesuffix(".0000")
    if text.startswith("#"):  # a spreadsheet's error, such as #DIV/0!
        return ""
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    return " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").casefold().split())


def to_number(text: str, thousands: bool | None = None) -> float:
    """Give the value of a match of `NUMBER` or `QUANTITY`, or of one of the `NUMBER_WORDS`.

    Only its unit tells whether "1.250" is over a thousand (grams) or just over one (kilograms),
    so a caller that knows says so in `thousands`. Otherwise the number is read as in English.
    """
    if text.isdecimal():
        return float(text)
    if text in NUMBER_WORDS:
        return NUMBER_WORDS[text]
    if mixed := _LOST_ITS_SPACE.fullmatch(text) or _ENDS_IN_FRACTION.fullmatch(text):
        above, below = re.split("[/⁄∕]", unicodedata.normalize("NFKD", mixed[2]))
        return float(mixed[1] or 0) + float(above) / float(below)
    if thousands is not None and _AMBIGUOUS.fullmatch(text):
        text = re.sub("[.,]", "" if thousands else ".", text)
    elif re.fullmatch(_GROUPED, text):
        text = re.sub("[. '’]" if re.fullmatch(_WITH_COMMA, text) else "[, '’]", "", text)
    return float(text.replace(",", "."))


def written_amount(value: object) -> str:
    """Give an app's stored quantity as a cook writes it: 1.5 is "1 1/2", and 0 is nothing."""
    try:
        return _as_written(float(str(value)))
    except (ValueError, OverflowError):
        return value if isinstance(value, str) else ""


@lru_cache(maxsize=1024)
def _as_written(amount: float) -> str:
    fraction = Fraction(amount).limit_denominator(8)
    whole, part = divmod(fraction, 1)
    if amount < 10 and part.denominator in (2, 3, 4, 8) and abs(fraction - amount) < 0.005:
        return f"{whole or ''} {part}".strip()
    return f"{amount:g}" if amount > 0 else ""
