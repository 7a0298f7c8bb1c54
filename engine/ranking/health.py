"""One number for how healthy a recipe is, whatever the size of its portion."""

from collections.abc import Sequence

import numpy as np

from engine.catalog import Floats
from store.records import RecipeFacts

DEFAULT_HEALTH_WEIGHT = 0.35


def health_index(facts: Sequence[RecipeFacts]) -> Floats:
    """Higher is healthier, 0 is an ordinary recipe and 1 is about one deviation."""
    met = [
        fact.scores.who / fact.scores.who_out_of
        if fact.scores.who is not None and fact.scores.who_out_of
        else 0.2
        for fact in facts
    ]
    return (np.array(met, dtype=np.float32) - np.float32(0.25)) / np.float32(0.2)
