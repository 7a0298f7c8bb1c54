"""Meal kits write the food first, and give no number for one of a thing: "Leek x2", "Lime"."""

import re
from collections.abc import Sequence

from engine.food.line_facts import LineFacts
from engine.food.words import split_words, stem

_KIT_AMOUNT = re.compile(r"[^\W\d_].*(?: [x×] ?\d+|\([\d.]+ ?[a-z]+\))$")
_BARE_NAME = re.compile(r"[^\W\d_][^\d,(:]{0,40}")
_FEWEST_KIT_LINES = 2


def with_implied_counts(lines: Sequence[LineFacts]) -> dict[int, str]:
    """The lines that mean one of a thing, by their place, with the count written out."""
    bare = [at for at, line in enumerate(lines) if line.portion.grams is None and _is_one(line)]
    if bare and sum(bool(_KIT_AMOUNT.match(line.line)) for line in lines) >= _FEWEST_KIT_LINES:
        return {at: f"{lines[at].line} x1" for at in bare}
    return {}


def _is_one(line: LineFacts) -> bool:
    food = line.identity.food
    if not food or "each" not in food.weights or not _BARE_NAME.fullmatch(line.line):
        return False
    last = split_words(line.line)[-1]
    is_counted = "seasoning" not in food.roles or not {"chili", "garlic"}.isdisjoint(food.families)
    return (
        is_counted
        and "sugar" not in food.families
        and not (last.endswith("s") and stem(last) != last)
    )
