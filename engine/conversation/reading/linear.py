"""A linear model over a sentence's words, which every classifier of the conversation uses."""

import zlib
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WEIGHT_STEP = 1 / 24  # Weights are stored as whole numbers of this.
_REACH = 5


def word_features(views: Sequence[tuple[str, str]]) -> set[str]:
    """Give the words, pairs and triples. A view is a word as itself and as its kind."""
    words, kinds = (["^", *(view[side] for view in views), "$"] for side in (0, 1))
    found = {*words, *kinds}
    found |= {f"{a} {b}" for row in (words, kinds) for a, b in pairwise(row)}
    found |= {" ".join(kinds[n : n + 3]) for n in range(len(kinds) - 2)}
    inner = kinds[1:-1]
    return found | {
        f"{a} ~ {b}" for n, a in enumerate(inner) for b in inner[n + 1 : n + 1 + _REACH]
    }


def hashed(found: set[str]) -> list[int]:
    return sorted({zlib.crc32(feature.encode()) for feature in found})


class WordModel(NamedTuple):
    features: NDArray[np.uint32]  # They are hashed and sorted.
    weights: NDArray[np.int8]  # It has a row for each feature, and a column for each act.

    def scores(self, found: set[str]) -> NDArray[np.float64]:
        """A score is about 1 for a sentence like the act's examples, and about -1 for any other."""
        wanted = np.array(hashed(found), np.uint32)
        rows = self.features.searchsorted(wanted).clip(max=len(self.features) - 1)
        total = self.weights[rows[self.features[rows] == wanted]].sum(axis=0)
        return np.asarray(total * WEIGHT_STEP / np.sqrt(len(wanted)))
