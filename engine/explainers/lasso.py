"""Solves a LASSO for many targets that share their samples, and so their Gram matrix."""

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

_MOST_CHECKS = 800
_STEPS_BETWEEN_CHECKS = 6


def lasso(gram: Doubles, moments: Doubles, penalties: Doubles, tolerance: float = 1e-3) -> Doubles:
    """Find, for each target, the w that minimises |y - Xw|² / 2n + penalty · |w|₁.

    It takes X'X / n and X'y / n, and runs proximal gradient steps with momentum. With a first axis,
    it solves many such problems, and each stops as it would have alone.
    """
    shape = moments.shape
    gram, moments = gram.reshape(-1, *gram.shape[-2:]), moments.reshape(-1, *shape[-2:])
    # Scaling each feature by its own variance makes nearly independent ones converge at once.
    variance = np.maximum(gram.diagonal(axis1=1, axis2=2), 1e-12)[..., None]
    scaled = gram / variance
    step = _longest_step(np.abs(scaled))
    momentum = (1 - step**0.5) / (1 + step**0.5)
    keep = np.eye(shape[-2]) - step * scaled
    pull = step * moments / variance
    most = step * penalties / variance

    found, unsolved = np.zeros_like(moments), np.arange(len(moments))
    weights = ahead = np.zeros_like(moments)
    for _ in range(_MOST_CHECKS):
        least = -most
        for _ in range(_STEPS_BETWEEN_CHECKS):
            moved = keep @ ahead
            moved += pull
            moved -= np.minimum(np.maximum(moved, least), most)
            change, weights = moved - weights, moved
            ahead = weights + momentum * change
        found[unsolved] = weights
        settled = tolerance * step * np.abs(weights).max(axis=1, keepdims=True)
        moving = (np.abs(change) > settled).any(axis=(1, 2))
        if not moving.any():
            break
        if not moving.all():
            unsolved, keep, pull, most = unsolved[moving], keep[moving], pull[moving], most[moving]
            step, momentum, weights, ahead = (a[moving] for a in (step, momentum, weights, ahead))
    return found.reshape(shape)


def _longest_step(magnitudes: Doubles) -> Doubles:
    """Derive a safe step from the Collatz-Wielandt bound on each matrix's largest eigenvalue."""
    vector = np.ones((*magnitudes.shape[:2], 1))
    for _ in range(4):
        vector = magnitudes @ vector + 1e-12
    return np.asarray(1 / np.maximum((magnitudes @ vector / vector).max(1, keepdims=True), 1e-12))
