"""LIRE: a sparse linear stand-in for the black box, fitted around one person's ratings."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.catalog import NO_STARS, Floats, Indices
from engine.explainers.arrays import gather, renumber, strongest
from engine.explainers.crowd import Crowd
from engine.explainers.evidence import Cited, Pull, Surrogate
from engine.explainers.lasso import Doubles, lasso
from engine.ranking.menu import best
from engine.ranking.probe import Probe
from engine.taste import Taste

MOST_FEATURES = 64
MOST_SUPPORTING = 5
MOST_OPPOSING = 2
NEUTRAL_STARS = 3
_NOISE_STARS = 1.5
_COOKED_AS_STARS = 4
_SAMPLES_PER_FEATURE = 6
_LEAST_SAMPLES = 64
PENALTY_SHARE = 0.05  # of the penalty that would leave no weight at all
_LEAST_SHARE = 0.02


@lru_cache(maxsize=4)
def _noise(seed: int) -> Floats:
    """The same draws for everyone, so that a person's result is the same alone or in a batch."""
    shape = (_SAMPLES_PER_FEATURE * MOST_FEATURES, MOST_FEATURES)
    return _NOISE_STARS * np.random.default_rng(seed).standard_normal(shape, np.float32)


def _as_stars(stars: Floats) -> Floats:
    return np.where(stars == NO_STARS, np.float32(_COOKED_AS_STARS), stars)


def _cluster_samples(crowd: Crowd, taste: Taste, recipes: Indices, count: int) -> Floats:
    """How real people in the person's cluster rated these recipes, those who know most first."""
    owners, entries = gather(crowd.starts, recipes)
    raters = crowd.raters[entries]
    kept = (crowd.cluster[raters] == crowd.cluster_of(taste)) & (raters != taste.crowd_row)
    people, rows = renumber(raters[kept], len(crowd))
    samples = np.zeros((len(people), len(recipes)), np.float32)
    samples[rows, owners[kept]] = crowd.stars[entries[kept]]
    return samples[(-np.bincount(rows)).astype(np.int16).argsort(kind="stable")[:count]]


def fit_surrogates(features: Floats, scores: Floats, perturbed: int) -> tuple[Doubles, Doubles]:
    """Features by targets of LASSO weights, and each target's R².

    The first rows are perturbed samples and the rest are real people. Each kind has its own
    intercept, or the gap between the two kinds would be credited to every feature alike.
    """
    both = np.concatenate([features, scores], axis=1)
    for kind in (both[:perturbed], both[perturbed:]):
        kind -= kind.sum(axis=0) / max(len(kind), 1)
    products = (both.T @ both).astype(np.float64) / len(both)
    size = features.shape[1]
    gram, moments, spread = (
        products[:size, :size],
        products[:size, size:],
        products.diagonal()[size:],
    )
    weights = lasso(gram, moments, PENALTY_SHARE * np.abs(moments).max(axis=0))
    accounted = (weights * (2 * moments - gram @ weights)).sum(axis=0)
    return weights, accounted / np.maximum(spread, 1e-30)


def explain_by_surrogate(
    probe: Probe,
    crowd: Crowd,
    taste: Taste,
    columns: Indices,
    influence: Floats,
    cited: Sequence[Cited],
    seed: int,
) -> list[Surrogate | None]:
    """One set of samples serves every column. `influence` is ratings by columns."""
    sway = np.abs(influence)
    if not sway.any():
        return [None] * len(columns)
    # A heavy rater's other ratings stay as they are in every sample.
    sway /= np.maximum(sway.max(axis=0), 1e-30)
    positions = np.sort(best(sway.max(axis=1), MOST_FEATURES))
    own = _as_stars(taste.stars[positions])
    half = max(_LEAST_SAMPLES, _SAMPLES_PER_FEATURE * len(positions))
    perturbed = (own + _noise(seed)[:half, : len(positions)]).clip(1, 5)
    samples = np.concatenate(
        [perturbed, _cluster_samples(crowd, taste, taste.rated[positions], half)]
    )

    features = (_as_stars(samples) - NEUTRAL_STARS) * (samples != 0)
    weights, fits = fit_surrogates(features, probe.varied(positions, samples, columns), half)
    pulls = (weights * (own - NEUTRAL_STARS)[:, None] * sway.any(axis=0)).T
    shares = pulls / np.maximum(pulls.clip(min=0).sum(axis=1, keepdims=True), 1e-30)
    clear = np.abs(shares) >= _LEAST_SHARE
    supporting = strongest(pulls * (clear & taste.favourable[positions]), MOST_SUPPORTING)
    opposing = strongest(-pulls * clear, MOST_OPPOSING)

    sources = [cited[position] for position in positions.tolist()]
    pulls, shares = pulls.round(5), shares.round(3)

    def listed(target: int, chosen: list[int]) -> list[Pull]:
        return [Pull(sources[at], pulls.item(target, at), shares.item(target, at)) for at in chosen]

    return [
        Surrogate(listed(target, ups), listed(target, opposing[target]), fit) if ups else None
        for target, (ups, fit) in enumerate(zip(supporting, fits.round(3).tolist(), strict=True))
    ]
