"""Guesses what a misspelt word was meant to be, so that its allergens can be named."""

from functools import lru_cache

from engine.food.table import Food
from engine.food.words import Key

_SHORTEST = 5  # shorter words are one letter away from too many others
_SHORTEST_WITH_TWO_SLIPS = 9


class Speller:
    def __init__(self, meanings: dict[Key, Food]) -> None:
        self._known = {word for key in meanings for word in key}
        self._by_initial: dict[str, list[str]] = {}
        risky = (key for key, food in meanings.items() if food.contains | food.may_contain)
        for word in sorted({word for key in risky for word in key}):
            self._by_initial.setdefault(word[0], []).append(word)
        self._nearest = lru_cache(1 << 14)(self._find_nearest)

    def corrected(self, words: Key) -> Key:
        return tuple(
            word if len(word) < _SHORTEST or word in self._known else self._nearest(word)
            for word in words
        )

    def _find_nearest(self, word: str) -> str:
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        slips = 1 if len(word) < _SHORTEST_WITH_TWO_SLIPS else 2
        choices = self._by_initial.get(word[0], [])
        match = extractOne(word, choices, scorer=OSA.distance, score_cutoff=slips)
        return match[0] if match else word
