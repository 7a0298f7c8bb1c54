"""This module reads how many a recipe serves: "4", "Serves 4-6" or "2 dozen",
but not "40 mins" or "2 cups"."""

import re

from store.readers import durations
from store.readers.numbers import NUMBER, NUMBER_WORDS, plain_digits, to_number

MAX_SERVINGS = 10_000

_WORD = re.compile(rf"\b(?:{'|'.join(NUMBER_WORDS)})\b")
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
_SHARED = re.compile(r"\b(?:cake|pie|tart|pizza|casserole|quiche|baguette|crust|bottle)s?\b")
_INDIVIDUAL = re.compile(r"\b(?:mini|small|individual|personal|mug|hand|fish|crab)\b")
_MOST_SHARED = 3  # More pies than this are small ones, a serving each.


def read_servings(value: object) -> float | None:
    """A range gives its lower end."""
    if isinstance(value, dict):
        value = f"{value.get('value') or value.get('minValue')} {value.get('unitText', '')}"
    texts = [
        _WORD.sub(lambda word: str(NUMBER_WORDS[word[0]]), plain_digits(str(item)))
        for item in (value if isinstance(value, list) else [value])
        if isinstance(item, str | int | float)
    ]
    # Sites give ["2", "2 dozen"], where the bare number only repeats the start of the other.
    texts = [text for text in texts if not any(other.startswith(f"{text} ") for other in texts)]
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
        count *= 12 if "dozen" in part else 1
        if count > _MOST_SHARED or not _SHARED.search(part) or _INDIVIDUAL.search(part):
            return count
    return 0
