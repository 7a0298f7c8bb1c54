"""Finds the people of a data set whose explanations are evaluated."""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Indices, Mask
from engine.taste import Taste


def sample_people(eligible: Mask, most: int, seed: int) -> Indices:
    """Draw people in random order, so that the first few are a sample too."""
    return np.random.default_rng(seed).permutation(np.flatnonzero(eligible))[:most]


def taste_of(ratings: csr_array, person: int) -> Taste:
    entries = slice(ratings.indptr[person], ratings.indptr[person + 1])
    order = ratings.indices[entries].argsort()
    rated = ratings.indices[entries][order].astype(np.intp)
    return Taste(rated, ratings.data[entries][order], rated, int(person))
