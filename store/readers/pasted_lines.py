"""Mends the lines of text that was pasted from a page or a post, or typed in a hurry."""

import re

from store.readers.lines import ingredient_lines
from store.readers.numbers import QUANTITY

_NUMBER = rf"{QUANTITY}(?:[-–]\d+)?"
_UNIT = (
    r"(?:k?g|[mcd]?l|oz|lbs?|tsps?|tbsps?|cups?|(?:tea|table)spoons?|pounds?|ounces?|grams?"
    r"|cloves?|cans?|tins?|pinch)\b\.?"
)
# A page sets an amount, its unit and its food in an element each, and a copy puts them on lines.
_SPLIT_LINE = re.compile(rf"^({_NUMBER} ?(?:{_UNIT})?)\n(?:({_UNIT})\n)?(?=[a-z])", re.MULTILINE)
_KEYCAP = re.compile(r"^(\d)\ufe0f?\u20e3 *", re.MULTILINE)
# Pictures of foods, U+1F32D to U+1F37F and U+1F950 onwards, are words and stay.
_PICTURE_BULLET = re.compile(
    r"^[\u2600-\u27bf\u2b00-\u2bff\U0001f449\U0001f4cc"
    r"\U0001f534-\U0001f53b\U0001f7e0-\U0001f7eb]\ufe0f? *",
    re.MULTILINE,
)
_MEASURE = re.compile(rf"(?:^|(?<=[a-z]) )(?={_NUMBER} ?{_UNIT})", re.IGNORECASE)
_LIST_LEAD = re.compile(r"(?:for|serves) (\d+): +", re.IGNORECASE)
_OPENS_WITH_AMOUNT = re.compile(rf"{_NUMBER}|(?:an?|one|two|half) ", re.IGNORECASE)
_JOINED = re.compile(r"\b(?:or|plus|and|to|with|in|from|about|x) \d", re.IGNORECASE)
_FEWEST_IN_A_RUN = 3


def mended(text: str) -> str:
    """Give the text with one ingredient on each line, and with plain bullets and numbers."""
    text = _PICTURE_BULLET.sub("- ", _KEYCAP.sub(r"\1. ", text))
    text = _SPLIT_LINE.sub(lambda parts: f"{' '.join(filter(None, parts.groups()))} ", text)
    return "\n".join(map(_one_to_a_line, text.splitlines()))


def _one_to_a_line(line: str) -> str:
    """Split "8 oz oats, 4 oz butter, 2 eggs", and the same without its commas."""
    lead = _LIST_LEAD.match(line.strip())
    listed = line.strip()[lead.end() if lead else 0 :]
    if not re.match(rf"{_NUMBER}(?![\d.)])", listed) or "(" in listed or ". " in listed:
        return line
    parts = ingredient_lines(listed.removesuffix("."))
    if len(parts) == 1 and not _JOINED.search(listed):
        parts = list(filter(None, _MEASURE.split(listed)))
    if sum(bool(_OPENS_WITH_AMOUNT.match(part)) for part in parts) < _FEWEST_IN_A_RUN:
        return line
    return "\n".join([*([f"Serves {lead[1]}"] if lead else []), *(f"- {part}" for part in parts)])
