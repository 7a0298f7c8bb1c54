"""Fits LIRE's sparse linear stand-in for the black box, around one person's ratings."""

from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

import numpy as np

from engine.arrays import by_row, padded, strongest
from engine.catalog import NO_STARS, Floats, Indices, top_k
from engine.explainers.batch import Batch, PersonCases
from engine.explainers.lasso import Doubles, lasso

MOST_FEATURES = 64
MOST_SUPPORTING = 5
MOST_OPPOSING = 2
NEUTRAL_STARS = 3
_NOISE_STARS = 1.5
_COOKED_AS_STARS = 4
_SAMPLES_PER_FEATURE = 6
_LEAST_SAMPLES = 64
PENALTY_SHARE = 0.05  # of the penalty that would leave no weight at all
_LEAST_SHARE, _LEAST_EXACT_SHARE = 0.02, 0.005

Pulls = list[tuple[int, float, float]]  # for some ratings: the position, the weight and the share


@lru_cache(maxsize=4)
def _noise(seed: int) -> Floats:
    """Give the same draws for everyone, so that a person's result is the same alone or in a
    batch."""
    shape = (_SAMPLES_PER_FEATURE * MOST_FEATURES, MOST_FEATURES)
    return _NOISE_STARS * np.random.default_rng(seed).standard_normal(shape, np.float32)


def _as_stars(stars: Floats) -> Floats:
    return np.asarray(stars + (stars == NO_STARS) * np.float32(_COOKED_AS_STARS - NO_STARS))


def _features(influence: Floats) -> Indices:
    """Give the positions of the ratings to vary. A heavy rater's others stay as they are."""
    if not influence.any():
        return np.zeros(0, np.intp)
    if influence.shape[1] <= MOST_FEATURES:
        return np.arange(influence.shape[1])
    sway = np.abs(influence)
    sway /= np.maximum(sway.max(axis=1, keepdims=True), 1e-30)
    return np.sort(top_k(sway.max(axis=0), MOST_FEATURES))


def _half_of_the_samples(positions: Indices) -> int:
    return max(_LEAST_SAMPLES, _SAMPLES_PER_FEATURE * len(positions))


def _sampled(person_cases: PersonCases, positions: Indices, own: Floats, real: Floats) -> Floats:
    """Give the covariances of features and scores. One set of samples serves every case."""
    if not len(positions):
        return np.zeros((len(person_cases.columns),) * 2, np.float32)
    ranking, half = person_cases.ranking, _half_of_the_samples(positions)
    perturbed = (own + _noise(ranking.settings.seed)[:half, : len(positions)]).clip(1, 5)
    samples = np.concatenate([perturbed, real])
    features = samples - NEUTRAL_STARS
    features[half:] = (_as_stars(real) - NEUTRAL_STARS) * (real != 0)
    return covariances(
        features, ranking.probe.varied(positions, samples, person_cases.columns), half
    )


def covariances(features: Floats, scores: Floats, perturbed: int) -> Floats:
    """Give the covariances of the scores' columns, and then of the features'.

    The first rows are perturbed samples and the rest are real people. Each kind has its own
    intercept, or the gap between the two kinds would be credited to every feature alike.
    """
    both = np.concatenate([scores, features], axis=1)
    for kind in (both[:perturbed], both[perturbed:]):
        kind -= np.full(len(kind), 1 / max(len(kind), 1), np.float32) @ kind
    return np.asarray(both.T @ both / len(both), np.float32)


def fit_surrogates(products: Floats, size: int) -> tuple[Doubles, Doubles]:
    """Fit the LASSO to people's `covariances`, and give its weights and each score's R²."""
    exact = products.astype(np.float64)
    gram, moments = exact[:, size:, size:], exact[:, size:, :size]
    weights = lasso(gram, moments, PENALTY_SHARE * np.abs(moments).max(axis=1, keepdims=True))
    accounted = (weights * (2 * moments - gram @ weights)).sum(axis=1)
    return weights.mT, accounted / np.maximum(exact.diagonal(axis1=1, axis2=2)[:, :size], 1e-30)


def fit_batch(batch: Batch) -> Iterator[tuple[int, Pulls, Pulls, float]]:
    """Yield each case that a rating pulls up, the pulls for and against it, and the fit's R²."""
    if not batch.influence.any():
        return
    stars = [each.ranking.taste.stars for each in batch.people]
    positions = [
        _features(of[:, : len(each)]) for of, each in zip(batch.influence, stars, strict=True)
    ]
    own = [_as_stars(each[at]) for each, at in zip(stars, positions, strict=True)]
    real = batch.raters.cluster_stars(positions, [*map(_half_of_the_samples, positions)])
    products = [*map(_sampled, batch.people, positions, own, real)]
    weights, fits = fit_surrogates(padded(products), batch.size)

    moved = batch.influence.any(axis=2, keepdims=True)
    pulls = by_row(weights * (padded(own) - NEUTRAL_STARS)[:, None] * moved)
    shares = pulls / np.maximum(pulls.clip(min=0).sum(axis=1, keepdims=True), 1e-30)
    clear = pulls * (np.abs(shares) >= _LEAST_SHARE)
    rating_at = padded(positions)
    favourable = np.take_along_axis(batch.favourable, rating_at, 1).repeat(batch.size, axis=0)
    supporting = strongest(clear * favourable, MOST_SUPPORTING)
    opposing = strongest(-clear, MOST_OPPOSING)

    # The surrogate picks the ratings. Its own shares would flatter them, so those are measured.
    falls = by_row(batch.influence).astype(np.float64)
    totals = np.maximum(falls.clip(min=0).sum(axis=1, keepdims=True), 1e-30)
    pull, share, ratings = pulls.round(5).item, (falls / totals).round(4).item, rating_at.tolist()

    def listed(case: int, chosen: list[int], sign: int) -> Pulls:
        rating = ratings[case // batch.size]
        found = [(rating[at], pull(case, at), share(case, rating[at])) for at in chosen]
        found.sort(key=itemgetter(2), reverse=sign > 0)
        return [each for each in found if sign * each[2] >= _LEAST_EXACT_SHARE]

    for case, fit in enumerate(fits.round(3).ravel().tolist()):
        # With no fit at all, the weights are only rounding.
        if fit > 0 and (pulling := listed(case, supporting[case], 1)):
            yield case, pulling, listed(case, opposing[case], -1), fit
