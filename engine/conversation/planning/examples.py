"""Reads the example sentences in data/, which define the acts and the words that frame each."""

import re
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.conversation.reading.templates import SLOT, fillers_in
from engine.food.words import data_lines

DATA = Path(__file__).with_name("data")
TOPICS = ("plan", "shopping")
WISHES = "wishes"
OTHER, SILENT = "other", "silent"

# What fills one of these is the sentence's own. Any other slot only saves writing.
_FILLED = frozenset({
    "item", "items", "food", "foods", "dish", "the", "kind", "mood", "er", "diet", "n", "often",
    "minutes", "person", "who", "day", "days", "weekday",
})  # fmt: skip


class Example(NamedTuple):
    source: str  # It is a topic, or WISHES.
    act: str
    is_in_view: bool  # It counts only just after its topic was spoken of.
    template: str


def fillers() -> dict[str, list[str]]:
    return fillers_in(DATA)


@cache
def classes() -> dict[str, str]:
    pairs = (line.split(": ") for line in data_lines(DATA / "classes.txt"))
    return {word: name for name, words in pairs for word in words.split()}


@cache
def examples() -> list[Example]:
    found = []
    for source in (*TOPICS, WISHES):
        act, is_in_view = "", False
        for line in data_lines(DATA / f"{source}.txt"):
            if line.startswith("["):
                act, in_view, _ = line.strip("[]").partition(" in view")
                is_in_view = bool(in_view)
            else:
                found.append(Example(source, act, is_in_view, line))
    return found


def checksum() -> int:
    return zlib.crc32(repr((examples(), fillers(), classes())).encode())


@cache
def topic_of(act: str) -> str:
    return next(each.source for each in examples() if each.act == act)


@cache
def frame(source: str, act: str) -> frozenset[str]:
    """Give the words that say an act, as opposed to what it is done to."""
    own = (each.template for each in examples() if (each.source, each.act) == (source, act))
    words = _plain_words(" ".join(own)) | padding()
    alike = {*map(classes().get, words), SILENT}
    return words | {word for word, name in classes().items() if name in alike}


@cache
def padding() -> frozenset[str]:
    """Give the words that any sentence may have."""
    return _plain_words("{common} {opening} {closing} {ask}")


@cache
def example_words() -> frozenset[str]:
    """Give the words that some example has outside its slots."""
    return _plain_words(" ".join(each.template for each in examples())).union(padding(), classes())


def _plain_words(template: str) -> frozenset[str]:
    slots = set(SLOT.findall(template)) - _FILLED
    own = re.findall("[a-z]+(?:-[a-z]+)*", SLOT.sub(" ", template).replace("'", ""))
    return frozenset(own).union(*(_plain_words(" ".join(fillers()[slot])) for slot in slots))
