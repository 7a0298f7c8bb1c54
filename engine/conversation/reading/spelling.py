"""Corrects slips of the finger, and leaves real words alone."""

from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.conversation.reading import lexicon
from engine.food.words import stem

_TWO_SLIPS_FROM = 7  # letters
_COMMON = 12  # uses in the examples
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (y, x + y / 2) for y, row in enumerate(_ROWS) for x, key in enumerate(row)}


class Speller:
    def __init__(self, food_words: Iterable[str]) -> None:
        listed = [word for phrase in lexicon.phrases() for word in phrase.split()]
        dishes = [word for dish in lexicon.dishes() for word in dish]
        foods = [*food_words, *dishes]
        plurals = [f"{word}s" for word in foods if stem(f"{word}s") == word]
        self._uses = dict.fromkeys([*foods, *plurals], 1)
        self._uses |= dict.fromkeys(listed, 4)
        for word, uses in lexicon.question_words().items():
            self._uses[word] = self._uses.get(word, 0) + uses
        self._targets = [word for word in self._uses if word.isalpha()]

    def knows(self, word: str) -> bool:
        known = (self._uses, lexicon.other_words())
        return any(form in words for form in (word, stem(word)) for words in known)

    def corrected(self, word: str) -> list[str]:
        """One word, or two that were run together."""
        if not word.isalpha() or len(word) < 2 or word in self._uses:
            return [word]
        if word in lexicon.other_words() or stem(word) in lexicon.other_words():
            return [word]
        slips = 1 + (len(word) >= _TWO_SLIPS_FROM)
        near = process.extract(
            word, self._targets, scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        likely = [(far, other) for other, far, _ in near if self._is_likely(word, other, far)]
        far, best = min(likely, key=lambda pair: self._rank(word, *pair), default=(2, word))
        if self.knows(word) and self._uses.get(best, 0) < _COMMON:
            return [word]
        everyday = lexicon.other_words()
        if far > 1 and process.extractOne(
            stem(word), everyday, scorer=OSA.distance, score_cutoff=1
        ):
            return [word]
        return (far > 1 and self._run_together(word)) or [best]

    def _rank(self, word: str, far: int, other: str) -> tuple[int, float]:
        # A mistyped "not" or "if" must never turn a sentence into an order.
        hedges = other == "if" or lexicon.phrases().get(other, ("", other))[1].endswith("not")
        return far, -_ease(word, other) * self._uses[other] ** 0.5 * (100 if hedges else 1)

    def _is_likely(self, word: str, other: str, far: int) -> bool:
        common = self._uses[other] >= _COMMON
        if len(word) <= 3 and not common and sorted(word) != sorted(other):
            return len(word) == 3 < len(other) and self._uses[other] > 1
        if len(word) == len(other) == 2:
            return word == other[::-1]
        if len(word) == len(other) and len(word) <= 5:
            return _is_slip(word, other)
        return word[0] == other[0] or (far == 1 and (common or len(other) > 4))

    def _run_together(self, word: str) -> list[str]:
        # The "less" of "boneless chicken" would refuse the chicken.
        for cut in () if word.endswith("less") else range(1, len(word) - 1):
            halves = [word[:cut], word[cut:]]
            uses = sorted(self._uses.get(half, 0) for half in halves)
            if uses[1] >= _COMMON and (uses[0] >= _COMMON or (uses[0] and len(word) > 6)):
                return halves
        return []


def _ease(word: str, other: str) -> int:
    """How readily fingers make the one word of the other."""
    if len(word) < len(other) or set(word) == set(other):  # a letter dropped, doubled or swapped
        return 30
    return 8 if len(word) == len(other) and _is_slip(word, other) else 1


def _is_slip(word: str, other: str) -> bool:
    """Of two words as long as each other: letters swapped, a key beside, or another vowel."""
    typed, meant = next((a, b) for a, b in zip(word, other, strict=True) if a != b)
    if sorted(word) == sorted(other) or {typed, meant} <= set("aeiouy"):
        return True
    (row, column), (other_row, other_column) = _KEYS.get(typed, (9, 9)), _KEYS.get(meant, (0, 0))
    return abs(row - other_row) <= 1 and abs(column - other_column) <= 1
