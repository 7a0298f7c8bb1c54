"""Corrects the weights of lines by what the rest of the recipe says about them."""

import re
from collections.abc import Sequence

from engine.food.line_facts import LineFacts
from engine.food.table import Food
from engine.food.weighing import MOST_OIL_THAT_IS_ALL_EATEN_G, SALT_TAKEN_UP, portion_of

_FRIED = re.compile(r"\b(?:fry|fries|fried|frying|fryer)\b")
_IN_DEEP_OIL = re.compile(r"\bdeep|\bshallow.fr|\bdrain|paper towel|kitchen paper|slotted")
_DRAINED = re.compile(r"\b(?:drain|colander|strain|slotted|discard the (?:water|brine))")
_OIL_TAKEN_UP = 0.07  # Fried food takes up this share of its own weight,
_MOST_OIL_TAKEN = 0.5  # but no more than this share of the oil.
_LEAST_BOILING_WATER_G = 900
_MOST_SALT_SHARE = 0.02  # Saltier than this, a dish with boiling water must leave its salt there.


def as_eaten(lines: list[LineFacts], steps: Sequence[str], is_soup: bool) -> list[LineFacts]:
    """Take out the oil that stays in the fryer, and the salted water that is drained off."""
    oils = _heavy(lines, ("Oil", "Peanut oil", "Lard", "Shortening"), MOST_OIL_THAT_IS_ALL_EATEN_G)
    waters = [] if is_soup else _heavy(lines, ("Water",), _LEAST_BOILING_WATER_G)
    if not oils and not waters:
        return lines
    method = " ".join(steps).lower()
    rest = sum(line.portion.grams or 0 for at, line in enumerate(lines) if at not in oils + waters)
    lines = list(lines)
    if oils and rest and _FRIED.search(method) and _IN_DEEP_OIL.search(method):
        most = max(oils, key=lambda at: _bought(lines[at]))
        taken = min(_OIL_TAKEN_UP * rest, _MOST_OIL_TAKEN * _bought(lines[most]))
        lines[most] = _with_grams(lines[most], taken)
    if waters and rest and _DRAINED.search(method):
        for at in waters:
            lines[at] = _with_grams(lines[at], 0)
        for at in _heavy(lines, ("Salt",), _MOST_SALT_SHARE * rest):
            lines[at] = _with_grams(lines[at], SALT_TAKEN_UP * _bought(lines[at]))
    return lines


def _bought(line: LineFacts) -> float:
    return line.portion.grams_bought or 0


def _heavy(lines: list[LineFacts], sources: tuple[str, ...], grams: float) -> list[int]:
    """Give the places of the lines with more than so much of some foods."""
    return [
        at
        for at, line in enumerate(lines)
        if _bought(line) > grams
        and line.identity.food
        and line.identity.food.usda.startswith(sources)
    ]


def _with_grams(line: LineFacts, grams: float) -> LineFacts:
    food: Food | None = line.identity.food
    assert food
    return line.with_portion(portion_of(food, grams, line.portion.grams_bought))
