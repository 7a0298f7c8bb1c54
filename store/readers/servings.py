"""How many a recipe serves: "4", "Serves 4-6" or "2 dozen", but not "40 mins" or "2 cups"."""

import re

from store.readers import durations
from store.readers.numbers import NUMBER, plain_digits, to_number

MAX_SERVINGS = 10_000

_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_WORD = re.compile(rf"\b(?:{'|'.join(_WORDS)})\b")
_COUNT = rf"({NUMBER})(?: ?(?:[-–—|x×]|to|or|bis|à) ?{NUMBER})?"
_STATED = re.compile(
    rf"(?:serves|servings?:|feeds|for|für|pour|para) ?:? ?(?:about )?{_COUNT}"
    rf"|{_COUNT} ?(?:serv|portion|people|person|porci|porzion)"
)
_MEASURE = re.compile(
    rf"[ -]?(?:{durations.UNIT}|[:\"”]|(?:[kmcd]?[gl]|gr|grams?|kilos?|lit(?:er|re)s?|fl|oz|ounces?"
    r"|lbs?|pounds?|cups?|pints?|quarts?|qts?|gallons?|tbsp|tablespoons?|inch(?:es)?|cm|kcal)\b)"
)
_WHOLE = re.compile(r"\b(?:loa(?:f|ves)|batch(?:es)?|jars?|pans?|trays?)\b")
_ONE_WHOLE = re.compile(r"\b(?:cake|pie|tart|pizza|casserole)\b")


def read_servings(value: object) -> float | None:
    """A range gives its lower end."""
    if isinstance(value, dict):
        value = f"{value.get('value') or value.get('minValue')} {value.get('unitText', '')}"
    texts = [
        _WORD.sub(lambda word: str(_WORDS.index(word[0]) + 1), plain_digits(str(item)))
        for item in (value if isinstance(value, list) else [value])
        if isinstance(item, str | int | float)
    ]
    counts = [*map(_stated, texts), *map(_counted, texts)]
    return next((count for count in counts if 0 < count <= MAX_SERVINGS), None)


def _stated(text: str) -> float:
    match = _STATED.search(text)
    if not match or _MEASURE.match(text, match.end()):
        return 0
    return to_number(match[1] or match[2])


def _counted(text: str) -> float:
    if re.match(r"-|pt?\d", text):
        return 0
    for part in re.split(r"[()]|, ", text):  # "1 loaf (12 slices)"
        match = re.search(_COUNT, part)
        if not match or _MEASURE.match(part, match.end()) or _WHOLE.search(part):
            continue
        count = to_number(match[1])
        if count > 1 or not _ONE_WHOLE.search(part):
            return count * (12 if "dozen" in part else 1)
    return 0
