"""Puts ratings and terms on one scale, for a crowd of any size."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Floats, Indices
from engine.recommenders.signals import positives, preference, scale_rows

# Someone who likes hundreds of recipes says less about any pair of them.
HEAVY_RATER_DISCOUNT = 0.8
TERM_GROWTH = 0.45
# Counts for recipes that nobody has rated yet, in average recipes.
LEAST_POPULARITY = 0.1
# Keeps a handful of ratings from being taken for a crowd.
_LEAST_UNIT = 5
_DOUBTFUL_RATINGS = 5
_SMALL_AND_LARGE_CROWD = (600, 1000)  # people


@dataclass(frozen=True)
class ItemFeatures:
    """Each field has a row for each recipe. The product of two rows says how well two go
    together."""

    fans: csr_array
    terms: csr_array
    popularity: Floats  # about 1 for an average recipe of the head
    popularity_prior: Floats  # high with many fans and good stars
    # The same, but each person of a large crowd has one vote to share among their ratings, since
    # a newcomer is more like the many light raters than the keen few.
    votes: Floats
    largeness: float  # of the crowd, from 0 to 1

    def take(self, recipes: Indices) -> "ItemFeatures":
        return ItemFeatures(
            self.fans[recipes],
            self.terms[recipes],
            self.popularity[recipes],
            self.popularity_prior[recipes],
            self.votes[recipes],
            self.largeness,
        )


def gather(ratings: csr_array, terms: csr_array, head: Indices) -> ItemFeatures:
    liked = positives(ratings)
    likes = np.diff(liked.indptr)
    say = np.repeat(np.maximum(likes, 1) ** -HEAVY_RATER_DISCOUNT, likes)
    say *= liked.nnz / max(say.sum(), 1)
    counts = np.bincount(liked.indices, say, liked.shape[1])
    unit = counts[head].sum() / max(len(head), 1) + _LEAST_UNIT
    liked.data[:] = np.sqrt(say / unit)
    popularity = (counts / unit + LEAST_POPULARITY).astype(np.float32)
    largeness = float(np.interp(np.count_nonzero(likes), _SMALL_AND_LARGE_CROWD, (0, 1)))
    return ItemFeatures(
        liked.T.tocsr(),
        scale_rows(terms, term_growth(popularity)),
        popularity,
        _standing(ratings, np.ones(ratings.shape[0])),
        _standing(ratings, np.diff(ratings.indptr).clip(min=1) ** -largeness),
        largeness,
    )


def term_growth(popularity: Floats) -> Floats:
    """A popular recipe has more chances to be cooked with a like one, so its terms weigh more."""
    return popularity**TERM_GROWTH


def _standing(ratings: csr_array, say: NDArray[np.float64]) -> Floats:
    """Score recipes by their fans and stars, where each person's ratings count `say` times."""
    each = np.repeat(say, np.diff(ratings.indptr))
    each *= ratings.nnz / (each.sum() or 1)
    praise = np.bincount(ratings.indices, each * preference(ratings.data), ratings.shape[1])
    raters = np.bincount(ratings.indices, each, ratings.shape[1])
    return np.asarray(praise * np.abs(praise) / (raters + _DOUBTFUL_RATINGS), dtype=np.float32)
