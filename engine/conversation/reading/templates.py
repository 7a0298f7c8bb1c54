"""Spells out example sentences, in which (a|b) is a choice and {food} is a slot."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random

from engine.food.words import data_lines

SLOT = re.compile(r"\{(\w+)\}")
_CHOICE = re.compile(r"\(([^()]*)\)")


def spelled_out(example: str, random: Random, times: int, least: int) -> Iterator[str]:
    """Take each choice so many times. A template counts as having at least `least` choices."""
    pieces = [piece.split("|") for piece in _CHOICE.split(example)]
    is_template = len(pieces) > 1 or bool(SLOT.search(example))
    count = times * max(least if is_template else 1, *map(len, pieces))
    columns = [random.sample((choices * count)[:count], count) for choices in pieces]
    return map("".join, zip(*columns, strict=True))


@cache
def fillers_in(folder: Path) -> dict[str, list[str]]:
    pairs = (line.split(":", 1) for line in data_lines(folder / "slots.txt"))
    return {slot: [each.strip() for each in choices.split("|")] for slot, choices in pairs}


def filled(text: str, fillers: Mapping[str, Sequence[str]], random: Random) -> str:
    while SLOT.search(text):
        text = SLOT.sub(lambda found: random.choice(fillers[found[1]]), text)
    return text
