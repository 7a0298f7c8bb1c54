"""Tells ordinary English words, and sure slips of the pen, from words that may name a food."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import Literal

from engine.food.table import load_table
from engine.food.words import Key, sections, stem

WordClass = Literal["noun", "other"]

_PREFIX = re.compile(r"(?:un|non|pre|re|de|semi|over|under|extra|ultra|multi|super|par)(?=.{4})")
_VERB_ENDINGS = re.compile(r"(.{2,}?)(?:ed|ing|able)|(.{2,})ied")
_ADJECTIVE_ENDINGS = re.compile(r"(.{3,}?)(?:er|est|ish|ly|ness)|(.{2,})i(?:er|est|ly|ness)")
_BRITISH = (("our", "or"), ("is", "iz"), ("tre", "ter"), ("ll", "l"))
_VOWELS = "aeiou"
# The shorter a word is, the more foods lie one slip away from it. These are the shortest words in
# which each kind of slip is mended.
_SWAPPED_OR_DOUBLED_FROM, _DROPPED_OR_VOWEL_FROM, _ANY_SLIP_FROM = 5, 7, 9


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(sections("ordinary.txt")[kind])


@cache
def _table_words() -> frozenset[str]:
    return frozenset(word for phrase in load_table().phrases for word in phrase)


@lru_cache(maxsize=1 << 14)
def word_class(word: str) -> WordClass | None:
    """Tell whether a folded word is ordinary English, and then whether it may be a noun."""
    if {word, stem(word)} & _words("foods"):
        return None
    spellings = (word, *(word.replace(*pair) for pair in _BRITISH if len(word) > len("flour")))
    found = next(filter(None, map(_listed_class, spellings)), None)
    if not found and (prefix := _PREFIX.match(word)):
        rest = word[prefix.end() :]
        entry = load_table().phrases.get((rest,))
        is_plain = entry is not None and entry.name == "plain"
        return "other" if is_plain or _listed_class(rest) == "other" else None
    return found


def _listed_class(word: str) -> WordClass | None:
    if word in _words("adjectives and adverbs"):
        return "other"
    if _is_inflected(word, _VERB_ENDINGS, "verbs"):
        return "other"
    if {word, stem(word)} & _words("nouns"):
        return "noun"
    is_other = {word, stem(word)} & _words("verbs")
    is_compared = _is_inflected(word, _ADJECTIVE_ENDINGS, "adjectives and adverbs")
    return "other" if is_other or is_compared else None


def _is_inflected(word: str, endings: re.Pattern[str], kind: str) -> bool:
    match = endings.fullmatch(word)
    if not match:
        return False
    root = match[1] or match[2] + "y"
    roots = {root, root + "e", root[:-1] if root[-1] == root[-2] else root}
    roots |= {root[:-1] + "y"} if root.endswith("i") else set()
    return not roots.isdisjoint(_words(kind)) and roots.isdisjoint(_words("foods"))


@lru_cache(maxsize=1 << 14)
def mended(word: str) -> Key:
    """Give the known words that an unknown one surely stands for: "tumeric", "peanutbutter".

    A word that is in doubt comes back as it is.
    """
    known, phrases = _table_words(), load_table().phrases
    if {word, stem(word)} & (known | _words("foods")) or word_class(word):
        return (word,)
    if word.endswith("in") and (f"{word}g" in known or word_class(f"{word}g")):
        return (f"{word}g",)
    for at in range(3, len(word) - 2):
        if (stem(word[:at]), stem(word[at:])) in phrases:
            return word[:at], word[at:]
    meant = {stem.__wrapped__(near): near for near in _one_slip_away(word)}
    choices = [near for root, near in meant.items() if root in known]
    return (choices[0],) if len(choices) == 1 else (word,)


def _one_slip_away(word: str) -> Iterator[str]:
    """The first letter is taken to be right."""
    if not _SWAPPED_OR_DOUBLED_FROM <= len(word) < 25:
        return
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before + after[:1] + letter + after[1:]
        yield before + letter * 2 + after
        if letter == before[-1] or len(word) >= _ANY_SLIP_FROM:
            yield before + after
        if len(word) >= _DROPPED_OR_VOWEL_FROM:
            yield from (before + new + letter + after for new in ascii_lowercase)
            is_inner_vowel = letter in _VOWELS and after not in ("", "s")
            others = ascii_lowercase if len(word) >= _ANY_SLIP_FROM else _VOWELS * is_inner_vowel
            yield from (before + new + after for new in others if after)
