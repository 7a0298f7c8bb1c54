"""Guesses what a misspelt word was meant to be, so that its allergens can be named."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from engine.food.words import Key

_SHORTEST = 5  # shorter words are one letter away from too many others
_SHORTEST_PART = 3


class Speller:
    def __init__(self, known: Iterable[Key], meant: Iterable[Key], two_slips_from: int) -> None:
        """Words outside the `known` phrases may be corrected to those of the `meant` ones."""
        self._known = set(chain.from_iterable(known))
        self._meant = set(meant)
        self._two_slips_from = two_slips_from
        self._by_initial: dict[str, list[str]] = {}
        for word in sorted(set(chain.from_iterable(self._meant))):
            self._by_initial.setdefault(word[0], []).append(word)
        self._guess = lru_cache(1 << 15)(self._find_guess)

    def corrected(self, words: Key) -> Key:
        """The words with each slip mended, and "peanutbutter" as two."""
        return tuple(chain.from_iterable(map(self._guess, words)))

    def _find_guess(self, word: str) -> Key:
        if len(word) < _SHORTEST or word in self._known:
            return (word,)
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        for at in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            parts = first, second = word[:at], word[at:]
            if parts in self._meant or ((first,) in self._meant and second in self._known):
                return parts
        slips = 1 if len(word) < self._two_slips_from else 2
        choices = self._by_initial.get(word[0], [])
        match = extractOne(word, choices, scorer=OSA.distance, score_cutoff=slips)
        return (match[0] if match else word,)
