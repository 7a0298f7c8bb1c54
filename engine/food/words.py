"""Splits text into words that compare equal whatever their case, accents, number or spelling."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from store.text import plain_letters

T = TypeVar("T")
Key = tuple[str, ...]
_Tree = dict[str | None, Any]  # each word leads to the words before it, and None to a meaning

DATA = Path(__file__).parent / "data"
PUNCTUATION = frozenset(",;:.!?()/")

# A picture of a food counts as a word, so that a line with one is not taken as understood.
_TOKEN = re.compile(r"[^\W\d_]+|[,;:.!?()/\U0001f300-\U0001faff]")
_PLAIN = re.compile("[A-Za-z' ]*")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d`]")
_SYMBOLS = re.compile(r"[&+\[\]{}®™©]|\s[-–—]+\s")
_SYMBOL_WORDS = {"&": " and ", "+": " and ", "[": "(", "{": "(", "]": ")", "}": ")"}
_SYMBOL_WORDS |= dict.fromkeys("®™©", " ")


def data_lines(path: Path) -> Iterator[str]:
    """Give the lines of a data file, without blank ones and comments."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line for line in lines if line and not line.startswith("#"))


@cache
def sections(name: str) -> dict[str, list[str]]:
    """Give a data file of comma-separated lists under [headings]."""
    found: dict[str, list[str]] = {}
    entries: list[str] = []
    for line in data_lines(DATA / name):
        if line.startswith("["):
            entries = found.setdefault(line.strip("[]"), [])
        else:
            entries += line.split(", ")
    return found


_SPELLINGS = {
    variant: word for word, variants in sections("spellings.txt").items() for variant in variants
}


def split_words(text: str) -> list[str]:
    """Folded words and punctuation. Numbers and hyphens are dropped."""
    spelled = _SYMBOLS.sub(lambda symbol: _SYMBOL_WORDS.get(symbol[0], ","), text)
    return _TOKEN.findall(plain_letters(_INVISIBLE.sub("", spelled)))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Give the singular of a folded word, in one spelling."""
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies") and len(word) > 4:
        word = word[:-3] + "y"
    elif word.endswith(("oes", "ches", "shes", "sses", "xes")):
        word = word[:-2]
    else:
        word = word[:-1]
    return _SPELLINGS.get(word, word)


@lru_cache(maxsize=1 << 10)  # Several readers ask for the same title in turn.
def key_of(text: str) -> Key:
    plain = _PLAIN.fullmatch(text)
    return tuple(map(stem, plain_letters(text).split() if plain else split_words(text)))


class Phrases(Generic[T]):
    """Finds known phrases in a row of words."""

    def __init__(self, meanings: dict[Key, T]) -> None:
        self.meanings = meanings
        self._backwards: _Tree = {}
        for key, meaning in meanings.items():
            tree = self._backwards
            for word in reversed(key):
                tree = tree.setdefault(word, {})
            tree[None] = meaning

    def find(self, words: Sequence[str]) -> list[tuple[int, int, T]]:
        """Give the start, end and meaning of each phrase, in order and without overlaps.

        English names a thing last, so the longest phrase wins from the right: "almond milk
        chocolate" is milk chocolate with almonds.
        """
        found = []
        end = len(words)
        while end:
            at = start = end - 1
            meaning = None
            tree = self._backwards.get(words[at])
            while tree:
                if None in tree:
                    start, meaning = at, tree[None]
                at -= 1
                tree = tree.get(words[at]) if at >= 0 else None
            if meaning is not None:
                found.append((start, end, meaning))
            end = start
        found.reverse()
        return found
