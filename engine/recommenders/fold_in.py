"""Finds a person's factors from their ratings alone, with the recipes' factors held fixed."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Floats
from engine.recommenders.signals import compact

Doubles = NDArray[np.float64]

_ROWS_AT_ONCE = 256
_DENSE_SHARE = 0.1


def solve_ridge(
    factors: Floats, weights: csr_array, targets: csr_array, penalty: Doubles, scale: Floats
) -> Doubles:
    """Solve (Fᵀ diag(weights) F + scale × penalty) x = Fᵀ targets for each row."""
    size = factors.shape[1]
    upper = np.triu_indices(size)
    mirror = np.zeros((size, size), dtype=np.intp)
    mirror[upper] = mirror.T[upper] = np.arange(len(upper[0]))
    rated, targets = compact(targets)
    solved: Doubles = targets @ factors[rated].astype(np.float64)
    for start in range(0, len(solved), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        rated, block = compact(weights[rows])
        known = factors[rated].astype(np.float64)
        common = np.zeros((size, size))
        # An explainer's rows are variations on one person, and then a dense product is quicker.
        if block.nnz > _DENSE_SHARE * block.shape[0] * block.shape[1]:
            block = block.toarray()
            same = (block == block[0]).all(axis=0)
            common = (known[same].T * block[0, same]) @ known[same]
            block, known = block[:, ~same], known[~same]
        grams = (block @ (known[:, upper[0]] * known[:, upper[1]])).take(mirror, axis=1)
        grams += scale[rows, None, None] * penalty + common
        solved[rows] = np.linalg.solve(grams, solved[rows, :, None])[:, :, 0]
    return solved
