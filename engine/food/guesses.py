"""Picks out the words to teach in an unidentified line, and guesses what they mean."""

import re
from functools import cache
from itertools import groupby

from engine.food.lines import name_part
from engine.food.parsed import ParsedLine
from engine.food.table import load_table
from engine.food.words import Key, key_of, sections, split_words
from store.text import plain_letters

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*|[^\w\s]")
_LEAST_LIKENESS = 84  # out of 100


def words_to_teach(line: ParsedLine) -> list[str]:
    """Give each run of unknown words as it is written, or else the name of a product
    that is unknown."""
    if line.identity.identified:
        return []
    unknown = set(line.identity.unknown_words)
    if not unknown:
        name = name_part(line.line.text).strip()
        return [name] if name and line.identity.families else []
    runs = groupby(_WORD.findall(line.line.text), lambda w: not unknown.isdisjoint(split_words(w)))
    return [" ".join(words) for is_unknown, words in runs if is_unknown]


@cache
def _foreign() -> dict[Key, str]:
    return {key_of(word): food for food, words in sections("foreign.txt").items() for word in words}


@cache
def _names() -> dict[str, str]:
    """Give each English or foreign name, folded, with its food."""
    table = load_table()
    english = {plain_letters(name): table.phrases[key_of(name)].name for name in table.synonyms}
    return english | {" ".join(key): food for key, food in _foreign().items()}


def guess_food(words: str) -> str | None:
    """Give a food that the words may mean. Only a person may say that they do."""
    from rapidfuzz import fuzz, process

    key = key_of(words)
    if foreign := next((_foreign()[word,] for word in key if (word,) in _foreign()), None):
        return foreign
    names = _names()
    near = process.extractOne(
        plain_letters(words), list(names), scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS
    )
    return names[near[0]] if near else None
