"""Scores each act for a marked sentence. training.py learns the weights from the examples."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.conversation.planning.examples import DATA, SILENT, classes, example_words
from engine.conversation.planning.marking import THINGS, Word
from engine.conversation.reading.linear import WordModel, word_features

WEIGHTS = DATA / "weights.npz"
NO_VIEW = "elsewhere"
_MARKS = frozenset(".!?,;:")
_TODAY = ("today", "tonight", "this evening", "tomorrow")
_RUNS = ("<thing>", "<other>")
_STEM = 4  # letters


def _views(word: Word) -> tuple[str, str]:
    """Give a word as itself and as its kind. No food or day shows its name."""
    is_known = word.plain in example_words()
    if word.mark == "day":
        own = "<today>" if word.text.startswith(_TODAY) else "<day>"
        return own + "s" * word.text.endswith("'s"), "<day>"
    if word.mark in THINGS and not is_known:
        return f"<{word.mark}>", "<thing>"
    if word.mark in ("count", "person"):
        return f"<{word.mark}>", f"<{word.mark}>"
    if is_known or not word.plain.isalpha():
        return word.plain, classes().get(word.plain, word.plain)
    return ("<term>", "<thing>") if word.mark else ("<other>", "<other>")


def features(words: Sequence[Word]) -> set[str]:
    views: list[tuple[str, str]] = []
    for view in (_views(word) for word in words if _is_heard(word)):
        # A list of foods, or a long name, says no more about the act than one word does.
        if views[-1:] in ([("and", "and")], [("or", "or")]) and view[1] == "<thing>":
            views = views[:-1] if views[-2:-1] and views[-2][1] == "<thing>" else views
        if view[1] in _RUNS and views and views[-1][1] == view[1]:
            views.pop()
        views.append(view)
    kinds = [kind for _, kind in views]
    found = {f"length {min(len(views), 6)}", f"days {min(kinds.count('<day>'), 3)}"}
    # A word counts more than each of its many pairs, and "swapping" counts as "swap".
    stems = {word.plain[:_STEM] for word in words if not word.mark and _is_heard(word)}
    return word_features(views) | found | {f"{word} {n}" for word in (*kinds, *stems) for n in "ab"}


def _is_heard(word: Word) -> bool:
    return word.text not in _MARKS and classes().get(word.plain) != SILENT


class Classifier:
    """There is one for each topic that may be in view, one for elsewhere, and one for wishes."""

    def __init__(self, name: str) -> None:
        with np.load(WEIGHTS) as stored:
            self._acts: list[str] = stored[f"{name}_acts"].tolist()
            self._model = WordModel(stored[f"{name}_features"], stored[f"{name}_weights"])
            self.checksum = int(stored["checksum"])

    def scores(self, words: Sequence[Word]) -> dict[str, float]:
        return dict(zip(self._acts, self._model.scores(features(words)).tolist(), strict=True))


classifier = cache(Classifier)
