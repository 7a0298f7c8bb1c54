"""Parts recommendations into groups: by their person's number of ratings, or by their rank."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from engine.catalog import Indices
from engine.evaluation.accuracy.trials import Row
from engine.evaluation.faithfulness.sources import Breakdown

BANDS = (1, 2, 5, 10, 30, 100)  # the fewest ratings in each

_NAMES = [
    *(f"{low} to {above - 1}" if above > low + 1 else f"{low}" for low, above in pairwise(BANDS)),
    f"{BANDS[-1]} or more",
]


def band_of(ratings: int) -> int:
    return bisect_right(BANDS, ratings) - 1


def groups_of(by: Breakdown | None, cases: Sequence[Row]) -> Iterator[tuple[Row, Indices]]:
    """Yield the fields that name each group, and the places of its cases."""
    if by not in ("ratings", "rank"):
        yield {"by": by, "group": cases[0]["model"]} if by else {}, np.arange(len(cases))
        return
    keys = np.array([band_of(c["ratings"]) if by == "ratings" else c["rank"] for c in cases])
    for key in np.unique(keys).tolist():
        name = _NAMES[key] if by == "ratings" else str(key)
        yield {"by": by, "group": name}, np.flatnonzero(keys == key)
