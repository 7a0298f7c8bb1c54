"""Scores each act for a sentence. The weights are learned from the examples by training.py.

One linear model reads the words, and another the encoder's vector, where there is an encoder.
"""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from engine.conversation.reading import lexicon
from engine.conversation.reading.linear import WEIGHT_STEP, WordModel, word_features
from engine.conversation.reading.tokens import Token, Tokens
from engine.matching.encoder import load_encoder

WEIGHTS = lexicon.DATA / "weights.npz"
# Each of these acts gives a list. They share a score, LIST, besides having their own.
LISTING = ("recommend", "search", "pantry", "refine")
LIST = "list"
_MASKED = frozenset({
    "number", "place", "minutes", "stars", "tenths", "servings", "calories", "grams", "step",
    "nutrient", "diet", "free", "course", "cuisine", "style", "others",
})  # fmt: skip
_SILENT = frozenset({".", ",", '"', "?", "please"})
_PLAIN_SCORE = 0.6  # Above this the words suffice, which saves loading the encoder.
_STEM = 4  # letters


def _views(token: Token) -> list[tuple[str, str]]:
    """Give a token as itself and as its kind. No dish or food shows its name."""
    if token.kind == "other":
        return [(part.word, "<other>") for part in token.parts]
    if token.kind == "thing":
        foods = token.foods
        is_dish = not foods or token.parts[-1].value == "dish"
        return [("<dish>" if is_dish else "<food>" if len(foods) == 1 else "<foods>", "<thing>")]
    kind = f"<{'diet' if token.kind == 'free' else token.kind}>" if token.kind else token.word
    return [(kind if token.kind in _MASKED else token.word, kind)]


def features(tokens: Tokens) -> set[str]:
    views = [view for t in tokens if t.word not in _SILENT for view in _views(t)]
    kinds = [kind for _, kind in views]
    found = {*word_features(views), f"length {min(len(views), 4)}"}
    # Said three times, a kind outweighs the small words around it.
    found |= {f"{kind} {n}" for kind in kinds if kind[0] == "<" for n in "ab"}
    found |= {f"others {n}" for n in range(min(kinds.count("<other>"), 4))}
    parts = [part for token in tokens for part in token.parts or [token]]
    found |= {f"term {part.term.kind}" for part in parts if part.term}
    found |= {f"stem {part.word[:_STEM]}" for part in parts if part.kind not in ("food", "dish")}
    return found


def sentence(tokens: Tokens) -> str:
    """Return the text for the encoder, with its spelling corrected."""
    return " ".join(token.word for token in tokens if token.word not in _SILENT)


def sources_checksum() -> int:
    """Of the data that the weights were learned from, whatever its line ends."""
    return zlib.crc32(repr((lexicon.examples(), lexicon.situations(), lexicon.phrases())).encode())


class Classifier:
    def __init__(self, weights: Path, features: Callable[[Tokens], set[str]]) -> None:
        self._features = features
        with np.load(weights) as stored:
            self._acts: list[str] = stored["acts"].tolist()
            self._words = WordModel(stored["features"], stored["weights"])
            self._meanings = stored["meanings"]
            self.checksum = int(stored["checksum"])

    def scores(self, tokens: Tokens) -> dict[str, float]:
        """A score is about 1 for a sentence like the act's examples, and about -1 for any other."""
        scores = self._words.scores(self._features(tokens))
        if scores.max() < _PLAIN_SCORE and (encoder := load_encoder()):
            meanings = np.append(encoder.encode(sentence(tokens)), 1) @ self._meanings
            scores = (scores + meanings * WEIGHT_STEP) / 2
        return dict(zip(self._acts, scores.tolist(), strict=True))


@cache
def classifier() -> Classifier:
    return Classifier(WEIGHTS, features)
