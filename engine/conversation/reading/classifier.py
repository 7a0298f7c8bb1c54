"""Tells which act a sentence is. The weights are learned from the examples by training.py."""

import zlib
from functools import cache
from itertools import pairwise

import numpy as np

from engine.conversation.reading import lexicon
from engine.conversation.reading.tokens import Token, Tokens

WEIGHTS = lexicon.DATA / "weights.npz"
WEIGHT_STEP = 1 / 16  # weights are stored as whole numbers of this
_MASKED = frozenset({
    "number", "place", "minutes", "stars", "tenths", "servings", "calories", "grams", "step",
    "nutrient", "diet", "free", "course", "cuisine", "style", "others",
})  # fmt: skip
_SILENT = frozenset({".", ",", '"', "?", "please"})
_REACH = 5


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
    words, kinds = (["^", *(view[side] for view in views), "$"] for side in (0, 1))
    found = {*words, *kinds, f"length {min(len(views), 4)}"}
    found |= {f"{a} {b}" for row in (words, kinds) for a, b in pairwise(row)}
    found |= {" ".join(kinds[n : n + 3]) for n in range(len(kinds) - 2)}
    inner = kinds[1:-1]
    found |= {f"{a} ~ {b}" for n, a in enumerate(inner) for b in inner[n + 1 : n + 1 + _REACH]}
    # Said three times, a kind outweighs the small words around it.
    found |= {f"{kind} {n}" for kind in inner if kind[0] == "<" for n in "ab"}
    found |= {f"others {n}" for n in range(min(kinds.count("<other>"), 4))}
    return found


def hashed(found: set[str]) -> list[int]:
    return sorted({zlib.crc32(feature.encode()) for feature in found})


def sources_checksum() -> int:
    """Of the data that the weights were learned from, whatever its line ends."""
    return zlib.crc32(repr((lexicon.examples(), lexicon.phrases())).encode())


class Classifier:
    def __init__(self) -> None:
        with np.load(WEIGHTS) as stored:
            self._acts: list[str] = stored["acts"].tolist()
            self._features, self._weights = stored["features"], stored["weights"]
            self.checksum = int(stored["checksum"])

    def chances(self, tokens: Tokens) -> dict[str, float]:
        wanted = np.array(hashed(features(tokens)), np.uint32)
        rows = self._features.searchsorted(wanted).clip(max=len(self._features) - 1)
        scores = self._weights[rows[self._features[rows] == wanted]].sum(axis=0) * WEIGHT_STEP
        odds = np.exp(scores - scores.max())
        return dict(zip(self._acts, (odds / odds.sum()).tolist(), strict=True))


classifier = cache(Classifier)
