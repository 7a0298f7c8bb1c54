"""Guesses what a misspelt word was meant to be, in a recipe or in a question."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import chain

from engine.food.words import Key

_SHORTEST = 5  # Shorter words are one letter away from too many others.
_SHORTEST_PART = 3
_COMMON = 12  # A word with this many uses is guessed even from a short one.
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (y, x + y / 2) for y, row in enumerate(_ROWS) for x, key in enumerate(row)}


class Speller:
    def __init__(
        self,
        known: Iterable[Key],
        meant: Iterable[Key],
        two_slips_from: int,
        uses: Mapping[str, int] | None = None,
        is_word: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """Words outside the `known` phrases may be corrected to those of the `meant` ones.

        `uses` says how often each is typed, and the commoner are guessed more readily. A word that
        passes `is_word` is left alone.
        """
        self._known = set(chain.from_iterable(known))
        self._meant = set(meant)
        self._two_slips_from = two_slips_from
        self._uses, self._is_word = uses or {}, is_word
        self._by_initial: dict[str, list[str]] = {}
        for word in sorted(set(chain.from_iterable(self._meant))):
            self._by_initial.setdefault(word[0], []).append(word)
        self._used = sorted(self._uses)
        self._guess = lru_cache(1 << 15)(self._find_guess)

    def corrected(self, words: Key) -> Key:
        """Return the words with each slip mended, and "peanutbutter" as two."""
        return tuple(chain.from_iterable(map(self._guess, words)))

    def _find_guess(self, word: str) -> Key:
        is_short = len(word) < (2 if self._uses else _SHORTEST)
        if is_short or word in self._known or not word.isalpha() or self._is_word(word):
            return (word,)
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        slips = 1 if len(word) < self._two_slips_from else 2
        near = [
            (distance, -_ease(word, other) * self._uses.get(other, 1) ** 0.5, other)
            for choices, most in ((self._by_initial.get(word[0], []), slips), (self._used, 1))
            for other, distance, _ in extract(
                word, choices, scorer=OSA.distance, score_cutoff=most, limit=None
            )
            if len(word) >= _SHORTEST or self._is_likely(word, other)
        ]
        distance, _, best = min(near, default=(2, 0, word))
        return ((distance > 1 or not self._uses) and self._parts(word)) or (best,)

    def _is_likely(self, short: str, other: str) -> bool:
        is_common = self._uses.get(other, 0) >= _COMMON
        if len(short) == 2:
            return short == other[::-1] or (is_common and len(other) == 3)
        return _ease(short, other) > 1 or is_common or short[:-1] == other[:-1]

    def _parts(self, word: str) -> Key:
        for cut in range(1, len(word) - 1):
            parts = first, second = word[:cut], word[cut:]
            if min(self._uses.get(part, 0) for part in parts) >= _COMMON:
                return parts
            is_known = parts in self._meant or ((first,) in self._meant and second in self._known)
            if is_known and min(map(len, parts)) >= _SHORTEST_PART:
                return parts
        return ()


def _ease(word: str, other: str) -> int:
    """Return how readily fingers make the one word of the other."""
    if len(word) < len(other) or set(word) == set(other):  # A letter was dropped, doubled or moved.
        return 30
    if len(word) > len(other):
        return 1
    typed, meant = next((a, b) for a, b in zip(word, other, strict=True) if a != b)
    (row, column), (other_row, other_column) = _KEYS.get(typed, (9, 9)), _KEYS.get(meant, (0, 0))
    is_beside = abs(row - other_row) <= 1 and abs(column - other_column) <= 1
    return 8 if is_beside or {typed, meant} <= set("aeiouy") else 1
