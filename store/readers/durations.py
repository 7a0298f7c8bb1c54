"""This module reads how long a recipe takes: "PT1H15M", "1 hr 15 mins", "1:15" or "75"."""

import re
from functools import lru_cache

from store.readers.numbers import NUMBER, plain_digits, to_number

MAX_MINUTES = 366 * 24 * 60  # liqueurs take months; beyond a year it is a slip or a joke

_UNITS = {
    r"months?|monate?|mois": 43200,
    r"w|wks?|weeks?|wochen?|semaines?|semanas?": 10080,
    r"d|days?|tage?|jours?|d[ií]as?|giorn[oi]|dag(?:en)?": 1440,
    r"h|hrs?|hours?|std|stunden?|heures?|horas?|or[ae]|uur|tim(?:e|er|mar|me)": 60,
    r"m|mn|mins?|minut\w*": 1,
    r"s|secs?|se[ckg][ou]nd\w*": 1 / 60,
}
UNIT = rf"(?:{'|'.join(_UNITS)})(?![^\W\d])"
_PART = re.compile(rf"({NUMBER})[ -]?({UNIT})?")
_ISO = re.compile(
    r"p(?:Ny)?(?:Nm)?(?:Nw)?(?:Nd)?(?:t(?:Nh)?(?:Nm)?(?:Ns)?)?".replace("N", r"(\d+(?:[.,]\d+)?)")
)
_ISO_MINUTES = (525600, 43200, 10080, 1440, 60, 1, 1 / 60)
_CLOCK = re.compile(r"(?:(\d+) days?, )?(\d+):([0-5]\d)(?::[0-5]\d)?(?: ?h\w*)?")
_RANGE = re.compile(r"(?<=[\w.]) ?(?:[-–—]|\b(?:to|bis|or|à)\b) ?(?=\d)")
_IN_WORDS = {
    "half an hour": "30 min", "an hour and a half": "90 min", "an hour and a quarter": "75 min",
    "an hour": "1 h",
}  # fmt: skip


def read_minutes(value: object) -> int | None:
    """None for no time, 0 or an absurd one. A range gives its longer end."""
    if isinstance(value, list):
        return next(filter(None, map(read_minutes, value)), None)
    if isinstance(value, dict):
        return read_minutes([value.get(key) for key in ("maxValue", "value", "@value", "minValue")])
    if not isinstance(value, str | int | float):
        return None
    text = str(value)
    minutes = int(text) if text.isdecimal() and len(text) < 10 else _minutes(plain_digits(text))
    return max(1, round(minutes)) if 0 < minutes <= MAX_MINUTES else None


def total_minutes(total: object, *parts: object) -> int | None:
    """Give the stated total, or else the sum of preparing, cooking and waiting."""
    return read_minutes(total) or read_minutes(sum(read_minutes(part) or 0 for part in parts))


@lru_cache(maxsize=4096)
def _minutes(text: str) -> float:
    if re.match(r"(pt?)?-", text):
        return 0
    if match := _ISO.fullmatch(text):
        amounts = (float(amount.replace(",", ".")) for amount in match.groups("0"))
        return sum(amount * unit for amount, unit in zip(amounts, _ISO_MINUTES, strict=True))
    if match := _CLOCK.fullmatch(text):
        return int(match[1] or 0) * 1440 + int(match[2]) * 60 + int(match[3])
    for words, digits in _IN_WORDS.items():
        text = text.replace(words, digits)
    return _sum_of_parts(_RANGE.split(re.sub(r"(?<=.)\(.*?\)", "", text))[-1])


def _sum_of_parts(text: str) -> float:
    total = 0.0
    for match in _PART.finditer(text):
        if match[2]:
            unit = next(size for names, size in _UNITS.items() if re.fullmatch(names, match[2]))
            total += to_number(match[1]) * unit
        elif not text[match.end() :].strip(" .'"):  # "45" and "1h30" end in minutes
            total += to_number(match[1])
    return total
