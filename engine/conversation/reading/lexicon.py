"""This module reads the words and phrases that the conversation knows, read from data/."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path

from engine.food.facets.table import load_facets
from engine.food.table import load_table
from engine.food.words import Key, data_lines, key_of, sections, stem

DATA = Path(__file__).parents[1] / "data"
OFF_TOPIC = "unknown"
_LEAST_SPOKEN = 2


@cache
def phrases() -> dict[str, tuple[str, str]]:
    """Give each phrase's kind and value."""
    found: dict[str, tuple[str, str]] = {}
    for line in data_lines(DATA / "lexicon.txt"):
        heading, _, listed = line.partition(": ")
        kind, _, value = heading.partition("=")
        found |= {phrase: (kind, value or phrase) for phrase in listed.split(", ")}
    return found


@cache
def grammar() -> dict[str, list[str]]:
    """Return the alternatives of each rule that patterns can refer to."""
    rules: dict[str, list[str]] = {}
    for path in sorted((DATA / "grammar").glob("*.txt")):
        for line in data_lines(path):
            if line.startswith("["):
                alternatives = rules.setdefault(line.strip("[]"), [])
            else:
                alternatives += line.split(", ")
    return rules


@cache
def grammar_words() -> frozenset[str]:
    return _words_of(chain.from_iterable(grammar().values()))


def _words_of(patterns: Iterable[str]) -> frozenset[str]:
    return frozenset(re.findall("[a-z]+", re.sub(r"<[^>]*>|@\w+", " ", " ".join(patterns))))


@cache
def rules_named(prefix: str) -> list[str]:
    """Return the acts that have a rule such as "order_rate", in the order of the files."""
    return [name.removeprefix(f"{prefix}_") for name in grammar() if name.startswith(f"{prefix}_")]


@cache
def dishes() -> frozenset[Key]:
    named = (names for heading, names in sections("dishes.txt").items() if "tags" not in heading)
    return frozenset(key_of(name) for names in named for name in names)


@cache
def examples(files: str = "*") -> dict[str, list[str]]:
    """Give the example phrasings of each act."""
    return _phrasings(sorted((DATA / "examples").glob(f"{files}.txt")))


@cache
def situations() -> dict[str, list[str]]:
    """Give the example stories that imply each wish."""
    return _phrasings([DATA / "situations.txt"])


def _phrasings(paths: list[Path]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in paths:
        for line in data_lines(path):
            if line.startswith("["):
                phrasings = found.setdefault(line.strip("[]"), [])
            else:
                phrasings += line.split("; ")
    return found


def _words(phrasings: list[str]) -> list[str]:
    return " ".join(phrasings).translate(str.maketrans("()|?,.!:-", " " * 9, "'")).split()


@cache
def question_words() -> Counter[str]:
    """Tell how often the supported questions use each word.

    None of them is part of a dish's name.
    """
    rules = ("hedge", *(f"order_{act}" for act in rules_named("order")))
    orders = _words_of(chain.from_iterable(grammar()[rule] for rule in rules))
    # Whole sentences name foods and occasions too, where templates have slots.
    spoken = _supported_words(examples("spoken_*"))
    telling = [x for x, uses in spoken.items() if uses < _LEAST_SPOKEN or _is_of_a_food(x)]
    return _supported_words(examples()) - Counter({x: spoken[x] for x in telling}) + Counter(orders)


@cache
def _food_words() -> frozenset[str]:
    titles = (title for facet in load_facets().values() for title in facet.titles)
    return frozenset(chain(*map(key_of, (*load_table().foods, *titles)), *dishes()))


def _is_of_a_food(word: str) -> bool:
    return stem(word) in _food_words()


def _supported_words(phrasings: dict[str, list[str]]) -> Counter[str]:
    lines = [line for act, lines in phrasings.items() if act != OFF_TOPIC for line in lines]
    return Counter(filter(str.isalpha, _words(lines)))


@cache
def other_words() -> frozenset[str]:
    """Return everyday words that no supported question uses."""
    spoken = [word for word in _supported_words(examples("spoken_*")) if not _is_of_a_food(word)]
    return frozenset((*grammar_words(), *_words(examples()[OFF_TOPIC]), *spoken))
