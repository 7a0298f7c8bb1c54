"""Meal kits give no number for one of a thing ("Leek x2", "Lime"), and pack small ones."""

import re
from collections.abc import Sequence

from engine.food.line_facts import LineFacts
from engine.food.lines import read_line
from engine.food.weighing import portion_of
from engine.food.words import split_words, stem

_KIT_AMOUNT = re.compile(r"[^\W\d_].*(?: [x×] ?\d+|\([\d.]+ ?[a-z]+\))$|.* unit\(s\) ")
_BARE_NAME = re.compile(r"[^\W\d_][^\d,(:]{0,40}")
_FEWEST_KIT_LINES = 2


def with_implied_counts(lines: Sequence[LineFacts]) -> dict[int, str]:
    """Give the lines that mean one of a thing, by their place, with the count written out."""
    bare = [at for at, line in enumerate(lines) if line.portion.grams is None and _is_one(line)]
    return {at: f"{lines[at].line} x1" for at in bare} if bare and _is_a_kit(lines) else {}


def as_packed(lines: list[LineFacts]) -> list[LineFacts]:
    """Weigh what a kit counts at a kit's sizes: its "Ciabatta x2" are rolls, and not loaves."""
    sized = any(line.identity.food and "kit" in line.identity.food.weights for line in lines)
    return list(map(_at_kit_size, lines)) if sized and _is_a_kit(lines) else lines


def _is_a_kit(lines: Sequence[LineFacts]) -> bool:
    return sum(bool(_KIT_AMOUNT.match(line.line)) for line in lines) >= _FEWEST_KIT_LINES


def _at_kit_size(line: LineFacts) -> LineFacts:
    food, read = line.identity.food, read_line(line.line)
    if not food or "kit" not in food.weights or not line.portion.grams:
        return line
    if read.total or (read.amount and read.amount.unit not in (None, "piece", "ball")):
        return line
    if read.each and read.each.unit:
        return line
    grams = line.portion.grams * food.weights["kit"] / food.weights["each"]
    return line.with_portion(portion_of(food, grams, grams))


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
