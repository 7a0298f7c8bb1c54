"""Gives the speller the conversation's words, and an English word list to leave alone."""

from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from engine.conversation.reading import lexicon
from engine.conversation.reading.amounts import numeral
from engine.food.typos import Speller
from engine.food.words import stem
from store.readers.numbers import NUMBER_WORDS

_TWO_SLIPS_FROM = 7  # letters
_ALLERGEN_USES = 100  # In doubt between "peanuts" and another word, it is the peanuts.
_HEDGES = ("if", "not", "gave", "rated", "maybe", "might", "said")
# The list runs from the commonest word down. A short word from far down it is more often a slip.
_BYTES_TRUSTED = {2: 20_000, 3: 180_000, 4: 500_000}


@cache
def _english() -> bytes:
    """Searching the file's bytes costs less than making a set of its 83,000 words."""
    package = find_spec("symspellpy")
    assert package and package.origin
    return Path(package.origin).with_name("frequency_dictionary_en_82_765.txt").read_bytes()


def is_english(word: str, *, however_rare: bool = False) -> bool:
    end = None if however_rare else _BYTES_TRUSTED.get(len(word))
    return _english().find(f"\n{word} ".encode(), 0, end) >= 0


def is_common(word: str) -> bool:
    """Tell whether questions use a word, so that it is hardly part of a name."""
    kind, _ = lexicon.phrases().get(word, ("number" if numeral(word) else "dish", ""))
    return kind not in ("dish", "food") or word in lexicon.question_words()


def speller_for(food_words: Iterable[str], allergen_words: Iterable[str]) -> Speller:
    foods = [*food_words, *(word for dish in lexicon.dishes() for word in dish)]
    plurals = [f"{word}s" for word in foods if stem(f"{word}s") == word]
    listed = [word for phrase in lexicon.phrases() for word in phrase.split()]
    uses = dict.fromkeys([*foods, *plurals], 1)
    uses |= dict.fromkeys([*listed, *NUMBER_WORDS, *lexicon.grammar_words()], 4)
    for word, count in lexicon.question_words().items():
        uses[word] = uses.get(word, 0) + count
    uses |= dict.fromkeys(allergen_words, _ALLERGEN_USES)
    # A mistyped "not" or "if" must never turn a sentence into an order.
    negated = [word for word, (_, meant) in lexicon.phrases().items() if str(meant).endswith("not")]
    uses |= dict.fromkeys([*_HEDGES, *negated], 10_000)
    uses = {word: count for word, count in uses.items() if word.isalpha()}
    words = [(word,) for word in uses]
    return Speller(words, words, _TWO_SLIPS_FROM, uses, is_english)
