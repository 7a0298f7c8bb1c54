"""Reads one amount in an ingredient line: "2-3 heaped tbsp", "1 lb 8 oz" or "half a dozen"."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from engine.food.units import MEASURES, METRIC, in_unit, unit_named
from store.readers.numbers import NUMBER_WORDS, QUANTITY, to_number

Span = tuple[int, int]

_PHRASES = {
    "a": 1, "an": 1, "half": 0.5, "half a": 0.5, "half an": 0.5, "a half": 0.5, "one half": 0.5,
    "a quarter": 0.25, "quarter": 0.25, "a third": 1 / 3, "a few": 3, "few": 3, "several": 4,
    "a couple": 2, "couple": 2, "one and a half": 1.5,
} | NUMBER_WORDS  # fmt: skip
_SPELLED = re.compile(
    rf"(?a:({'|'.join(sorted(_PHRASES, key=len, reverse=True))}))(?= (?!and |& |little|bit|n ))",
    re.IGNORECASE,
)
_TO = r"(?: ?[-–—] ?|-? (?:to|or) |-to-)"
_RANGE = re.compile(rf"({QUANTITY})(?:{_TO}({QUANTITY}))?", re.IGNORECASE)
_UNIT = re.compile(
    r" ?-? ?(?:of an? |of |an? )?(?:(?:heap(?:ed|ing)|level|rounded|scant|generous|good|big|large"
    r"|small|medium|thick|thin|fat|whole|packed|fresh|full|us|metric)(?:[- ]sized?)? ){0,2}"
    r"(?P<unit>fl(?:uid|\.)? ?o[a-z]+|[^\W\d_]+|[\"”])(?:\(e?s\))?\.?(?: of\b)?",
    re.IGNORECASE,
)
# Some pages lose the space after a unit: "1 cupmilk".
_GLUED = re.compile(r"(?<=[0-9¼-¾⅐-⅞]) (tablespoon|teaspoon|cup|ounce)(?=[a-z]{3})(?!cake|ful)")
_STARTS_WITH_S = re.compile("s[aceh-qtuwy]")
_DOZEN = re.compile(r" ?dozen\b", re.IGNORECASE)
_JOINT = re.compile(rf"(?P<to>{_TO})|,? ?(?:plus|and|\+) ?| (?P<less>minus|less) | ?")
_STARTS_A_NUMBER = re.compile(r"(?<![\w.$£€#])(?<![0-9][/,])(?=\.?[0-9¼-¾⅐-⅞])|(?<=\bx)(?=[0-9])")
# These follow one another with no word between: "1 lb 8 oz", "1 pint 7 fl oz".
_PAIRS = {("lb", "oz"), ("pint", "fl oz"), ("kg", "g")}


class Amount(Struct, frozen=True):
    """This is a quantity in one unit, so that "1 lb 8 oz" is 1.5 lb."""

    low: float
    high: float  # the same as `low`, unless the amount is a range
    unit: str | None = None  # None for a count
    number_at: Span | None = None  # None where the line only implies it: "pinch of salt"
    unit_at: Span | None = None
    end: int = 0  # where the line goes on after it
    is_compound: bool = False  # written with more than one unit

    @property
    def quantity(self) -> float:
        """Give the middle of a range."""
        return (self.low + self.high) / 2


def read_unit(line: str, at: int) -> tuple[str, Span, int] | None:
    """Give the unit that is written at `at`, where its word is, and where the line goes on."""
    match = _UNIT.match(line, at)
    if not match:
        return None
    word, rest = match["unit"], line[match.end("unit") :].lower()
    is_inch = word in '"”' or (word == "in" and (line[at] != " " or rest.startswith(".")))
    unit = "inch" if is_inch else unit_named(word)
    if not unit or _is_the_food(word.lower(), rest):
        return None
    return unit, match.span("unit"), match.end()


def _is_the_food(word: str, rest: str) -> bool:
    """Tells "4 cloves", "2 strip steaks" and "2 T-bone steaks" from lines with a unit."""
    if word.startswith("clove"):
        return "garlic" not in rest
    if word in ("rib", "ribs"):
        return "celery" not in rest
    if word in ("strip", "cube", "pot", "leaf", "el", "bottle"):
        return rest.startswith(
            (" steak", " loin", " roast", " gelatin", " paso", " gourd", " masala")
        )
    return len(word) == 1 and bool(re.match("-[a-z]", rest))


def read_amount(line: str, at: int, spelled: bool = False) -> Amount | None:
    """Give the amount that starts at `at`. Only with `spelled` may its number be a word."""
    amount = _single(line, at, spelled)
    while amount and amount.unit in MEASURES and (longer := _continued(line, amount)):
        amount = longer
    return amount


def amounts_in(line: str, start: int = 0) -> Iterator[Amount]:
    while found := _STARTS_A_NUMBER.search(line, start):
        amount = read_amount(line, found.start())
        start = amount.end if amount else found.start() + 1
        if amount:
            yield amount


def _single(line: str, at: int, spelled: bool) -> Amount | None:
    match = _RANGE.match(line, at) or (_SPELLED.match(line, at) if spelled else None)
    if not match:
        return None
    dozen = _DOZEN.match(line, match.end())
    end = (dozen or match).end()
    unit, unit_at, after = read_unit(line, end) or (None, None, end)
    if glued := None if unit else _GLUED.match(line, end):
        is_plural = line.startswith("s", glued.end()) and (
            to_number(match[1]) > 1 or not _STARTS_WITH_S.match(line, glued.end())
        )
        after = glued.end() + is_plural
        unit, unit_at = unit_named(glued[1]), (glued.start(1), after)
    written = [number.lower() for number in match.groups() if number]
    # A kitchen has 1.500 g and 1.500 kg of potatoes, but never 1.500 tonnes.
    numbers = [_PHRASES.get(n) or to_number(n, thousands=unit in ("g", "ml")) for n in written]
    each = 12 if dozen else 1
    return Amount(min(numbers) * each, max(numbers) * each, unit, (at, end), unit_at, after)


def _continued(line: str, first: Amount) -> Amount | None:
    """Joins the two parts of "1 lb 8 oz", "1 cup minus 2 tbsp" or "200 g to 250 g"."""
    joint = _JOINT.match(line, first.end)
    second = _single(line, joint.end(), spelled=False) if joint else None
    more = in_unit(second.high, second.unit, first.unit) if second else None
    if not joint or not second or more is None:
        return None
    if joint["to"]:
        is_same_system = (first.unit in METRIC) == (second.unit in METRIC)
        if more <= first.high or not is_same_system:
            return None
        low, high = first.low, more
    elif joint[0].strip() or (first.unit, second.unit) in _PAIRS:
        more = -min(more, first.low) if joint["less"] else more
        low, high = first.low + more, first.high + more
    else:
        return None
    unit_at = first.unit_at and second.unit_at and (first.unit_at[0], second.unit_at[1])
    return replace(first, low=low, high=high, unit_at=unit_at, end=second.end, is_compound=True)
