"""Works out what the encoder adds to the tables: nearness to the sentence, and to each wish."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.catalog import Floats, Indices, Mask, top_k
from engine.matching.degrees import OPPOSITES, claim_of
from engine.matching.encoder import Encoder
from engine.matching.limits import Bound
from engine.matching.meaning import RecipeVectors
from engine.matching.request import Request
from engine.matching.wishes import Avoid, Lean, Want

_RESCORED = 4000
_LIKENESS, _MOST_BY_LIKENESS = 1.4, 0.75
_BANDS = 4  # Relevance is cut this finely, to guess the cosine of a recipe that has no vector.
# Every request means a little of this, which would favour recipes with vague names.
_ANY_REQUEST = (
    "I want a recipe", "What can I make?", "Can I have a dish for my family?",
    "I would like something to eat", "How do I cook a good meal?", "Any ideas for some food?",
)  # fmt: skip
_SHARE_OF_ANY_REQUEST = 0.5


class Meaning(NamedTuple):
    encoder: Encoder
    vectors: RecipeVectors


def query_of(request: Request, encoder: Encoder) -> Floats | None:
    """Give the meaning of the person's sentences, less what all requests have in common."""
    wanted = [wish.said or wish.label for wish in request.wishes if isinstance(wish, Want)]
    if not wanted:
        return None
    wanted += [OPPOSITES.get(w.term.name, "") for w in request.wishes if isinstance(w, Avoid)]
    claims = [claim_of(part) for part in request.parts if isinstance(part, Bound | Lean)]
    unsaid = [words for words in (*claims, *wanted) if words not in request.said]
    query = encoder.encode(" ".join([request.said, *unsaid])) - common_meaning(encoder)
    return np.asarray(query / np.linalg.norm(query), np.float32)


@lru_cache(maxsize=1)
def common_meaning(encoder: Encoder) -> Floats:
    mean = np.mean([encoder.encode(text) for text in _ANY_REQUEST], axis=0)
    return np.asarray(_SHARE_OF_ANY_REQUEST * mean, np.float32)


def cosines_to(
    query: Floats, vectors: RecipeVectors, relevance: Floats, allowed: Mask, weight: float
) -> tuple[Floats, Indices]:
    """Give each recipe's cosine, and the rows that could come first. Only theirs are exact."""
    cosines = vectors.estimates(query)
    promise = np.where(allowed & ~np.isnan(cosines), relevance + weight * cosines, -np.inf)
    rows = top_k(promise.astype(np.float32), _RESCORED)
    cosines[rows] = vectors.cosines(query, rows)
    if (waiting := np.isnan(cosines)).any():
        # A recipe with no vector yet is taken to be like the indexed ones that match as well.
        bands = np.rint(relevance * _BANDS).astype(np.intp)
        sums = np.bincount(bands, np.nan_to_num(cosines))
        means = sums / np.maximum(np.bincount(bands, ~waiting), 1)
        cosines[waiting] = np.maximum.accumulate(means)[bands[waiting]]
    return cosines, rows


def by_likeness(extents: Sequence[Floats], vectors: RecipeVectors, rows: Indices) -> Floats:
    """Give the further share of each wish that each row earns by being like those that meet it.

    The tables may not know that a roasted chickpea is a snack, but it resembles the snacks that
    they do know.
    """
    likeness = vectors.likeness([extent == 1 for extent in extents], rows)
    own = np.array([extent[rows] for extent in extents])
    raised = np.minimum(own + (1 - own) * _LIKENESS * likeness, _MOST_BY_LIKENESS)
    return np.asarray(np.maximum(raised - own, 0), np.float32)
