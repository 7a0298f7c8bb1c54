"""Reads time, nutrients and other matters of degree: "under 30 minutes", "less salt", "spicier"."""

from collections.abc import Iterator
from typing import cast

from engine.conversation.reading.patterns import finds, spans
from engine.conversation.reading.stances import LEAVING_OUT, Phrase, Stance
from engine.conversation.reading.tokens import Tokens, at
from engine.matching.limits import Bound, Only, Untried
from engine.matching.request import Part
from engine.matching.terms import SCALES, Measure, Quality
from engine.matching.wishes import Lean

_LEANINGS: tuple[tuple[Measure | Quality, bool], ...] = (
    ("heat", True), ("heat", False), ("health", False), ("health", True), ("kcal", False),
    ("vegetables", True),
)  # fmt: skip
_SUPERLATIVES = {
    "health": Lean("health", True),
    "time": Lean("minutes", False),
    "calories": Lean("kcal", False),
}
_FREE_OF: dict[Measure, float] = {"sugars": 5, "fat": 3, "salt": 0.3, "carbs": 5}  # grams
_COUNTS: dict[str, Measure] = {
    "minutes": "minutes", "calories": "kcal", "stars": "stars", "number": "ingredients",
}  # fmt: skip
_REACH = 4  # A word for how much stands within this many tokens of its nutrient.

_Found = tuple[Part, range]


def measures_in(phrase: Phrase) -> tuple[list[Part], Tokens]:
    """Return the phrase's bounds and leanings, and the tokens that these did not use."""
    parts: list[Part] = []
    used: set[int] = set()
    for find in (_amounts, _leanings, _nutrients, _others):
        for part, span in find(phrase):
            if used.isdisjoint(span):
                parts.append(part)
                used.update(span)
    return parts, [token for index, token in enumerate(phrase.tokens) if index not in used]


def _measure(tokens: Tokens, index: int) -> Measure:
    token = tokens[index]
    if token.word == "sodium":
        return "sodium"
    return "kcal" if token.value == "calories" else cast(Measure, token.value)


def _is_negated(phrase: Phrase) -> bool:
    return phrase.stance in (*LEAVING_OUT, Stance.LESS)


def _amounts(phrase: Phrase) -> Iterator[_Found]:
    tokens = phrase.tokens
    for span in spans(tokens, "@floor|below? @measured or_more|plus?"):
        amount = next(n for n in span if isinstance(tokens[n].value, float | int))
        nutrient = next((n for n in span if tokens[n].kind == "nutrient"), None)
        value, kind = float(tokens[amount].value), tokens[amount].kind
        measure = _measure(tokens, nutrient) if nutrient is not None else _COUNTS[kind]
        value *= 1000 if measure == "sodium" else 1
        words = tokens[span.start : span.stop]
        is_floor = finds(words, "@floor, or more, plus") and not finds(words, "<under>")
        is_floor = is_floor and not (_is_negated(phrase) or finds(tokens, "@ceiling_after_all"))
        is_bare = not finds(tokens[max(0, span.start - 1) : span.stop + 1], "<under>, below")
        if measure == "stars":
            yield Bound("stars", least=min(value, SCALES["stars"].high)), span
        elif is_floor or (is_bare and measure in ("protein", "fibre") and not _is_negated(phrase)):
            yield Bound(measure, least=value), span
        else:
            yield Bound(measure, most=value), span


def _leanings(phrase: Phrase) -> Iterator[_Found]:
    for towards, more in _LEANINGS:
        for span in spans(phrase.tokens, f"@{'more' if more else 'less'}_{towards}"):
            yield Lean(towards, more), span
    for span in spans(phrase.tokens, "<most>"):
        yield _SUPERLATIVES[phrase.tokens[span.start].value], span
    for span in spans(phrase.tokens, "@few_ingredients"):
        yield Lean("ingredients", more=False), span
    for span in () if finds(phrase.tokens, "<minutes>") else spans(phrase.tokens, "@quicker"):
        yield Lean("minutes", more=False), span


def _nutrients(phrase: Phrase) -> Iterator[_Found]:
    tokens, start = phrase.tokens, 0
    for index, token in enumerate(tokens):
        if token.kind != "nutrient":
            continue
        measure, lead = _measure(tokens, index), tokens[max(start, index - _REACH) : index + 1]
        span, after = range(index, index + 1), at(tokens, index + 1)
        is_shared = start and finds(lead, "^ and|or|<comma> <nutrient>")  # "low in fat and salt"
        lead, start = (tokens[: index + 1] if is_shared else lead), index + 1
        is_noun = token.word in ("salt", "sugar", "fat", "carbs", "carb")
        is_refused = phrase.stance is Stance.REFUSE and not finds(lead, "<high>, much, many, all")
        if measure in _FREE_OF and is_noun and (after.word == "free" or is_refused):
            yield Bound(measure, most=_FREE_OF[measure]), span
        elif _is_negated(phrase) or finds(lead, "@less_of"):
            yield Lean(measure, more=False), span
        elif finds(lead, "@little_of"):
            yield Bound.low(measure), span
        elif finds(lead, "@more_of"):
            yield Lean(measure, more=True), span
        elif finds(lead, "@much_of") or after.word in ("rich", "packed"):
            yield Bound.high(measure), span
        elif token.word in ("salty", "fatty"):
            yield Lean(measure, more=True), span


def _others(phrase: Phrase) -> Iterator[_Found]:
    tokens = phrase.tokens
    for span in spans(tokens, "@untried"):
        yield Untried(), span
    if _is_negated(phrase):
        return
    for span in spans(tokens, "@quick"):
        yield Bound.low("minutes"), span[:1]
    for span in spans(tokens, "keto|ketogenic"):
        yield Bound.low("carbs"), span
    for span in spans(tokens, "top|best|highest|highly|well rated, most popular"):
        yield Bound.high("stars"), span
    for span in spans(tokens, "@only"):
        yield Only(tuple(term for n in span if (term := tokens[n].term))), span
