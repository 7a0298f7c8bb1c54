"""Numbers as recipes write them: "7,5", "1,200", "1 1/2" and "½"."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

_WITH_COMMA = r"[1-9]\d{0,2}(?:[. '’]\d{3})+,\d+"  # 1.250,5
_WITH_POINT = r"[1-9]\d{0,2}(?:[, '’]\d{3})+(?:\.\d+)?"  # 1,250.5
_GROUPED = f"{_WITH_COMMA}|{_WITH_POINT}"
NUMBER = rf"(?<![\d.,])(?:(?:\d+ )?\d+/[1-9]\d*|(?:{_GROUPED})(?!\d)|\d+(?:[.,]\d+)?|\.\d+)"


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


def to_number(text: str) -> float:
    """The value of a match of `NUMBER`."""
    if "/" in text:
        above, below = text.split("/")
        *whole, above = above.split()
        return sum(map(float, whole)) + float(above) / float(below)
    if re.fullmatch(_GROUPED, text):
        text = re.sub("[. '’]" if re.fullmatch(_WITH_COMMA, text) else "[, '’]", "", text)
    return float(text.replace(",", "."))


def written_amount(value: object) -> str:
    """An app's stored quantity as a cook writes it: 1.5 is "1 1/2", and 0 is nothing."""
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
