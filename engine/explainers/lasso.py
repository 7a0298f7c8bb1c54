"""A LASSO for many targets that share their samples, and so their Gram matrix."""

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

_MOST_STEPS = 5000
_STEPS_BETWEEN_CHECKS = 6


def lasso(gram: Doubles, moments: Doubles, penalties: Doubles, tolerance: float = 1e-3) -> Doubles:
    """Features by targets: the w that minimises |y - Xw|² / 2n + penalty · |w|₁ for each target.

    It takes X'X / n and X'y / n, and runs proximal gradient steps with momentum.
    """
    # Scaling each feature by its own variance makes nearly independent ones converge at once.
    variance = np.maximum(gram.diagonal(), 1e-12)[:, None]
    scaled = gram / variance
    vector = np.ones(len(gram))
    for _ in range(4):
        vector = np.abs(scaled) @ vector + 1e-12
    # The Collatz-Wielandt bound on the largest eigenvalue, which limits the step.
    step = 1 / max(float((np.abs(scaled) @ vector / vector).max()), 1e-12)
    keep = np.eye(len(gram)) - step * scaled
    pull = step * moments / variance
    most = step * penalties / variance
    least = -most

    weights = ahead = np.zeros_like(moments)
    for count in range(1, _MOST_STEPS):
        moved = keep @ ahead
        moved += pull
        moved -= np.minimum(np.maximum(moved, least), most)
        change = moved - weights
        weights = moved
        if count % _STEPS_BETWEEN_CHECKS == 0:
            scale = np.abs(weights).max(axis=0)
            if (np.abs(change).max(axis=0) <= tolerance * step * scale).all():
                break
        ahead = weights + (1 - step**0.5) / (1 + step**0.5) * change
    return weights
