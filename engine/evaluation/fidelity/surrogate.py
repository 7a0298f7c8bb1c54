"""Runs the paper's LIRE, whose features are the ratings of all other recipes, 0 if unrated."""

import numpy as np
from scipy.sparse import csr_array

from engine.arrays import strongest
from engine.catalog import Floats, Indices, top_k
from engine.evaluation.fidelity.protocol import LARGEST_SET, FidelityProtocol
from engine.explainers.crowd import Crowd
from engine.explainers.lasso import Doubles, lasso
from engine.explainers.surrogate import MOST_FEATURES, PENALTY_SHARE
from engine.recommenders.base import Recommender, checked_scores
from engine.taste import Taste
from store.records import LIKED_STARS

_NOISE_STARS = 1
_TOLERANCE = 0.02  # only the order of the weights is used
_LEAST_SAMPLES = 50  # of each kind


class Surrogates:
    def __init__(
        self,
        model: Recommender,
        ratings: csr_array,
        crowd: Crowd,
        protocol: FidelityProtocol,
        seed: int,
    ) -> None:
        self._model, self._ratings, self._crowd = model, ratings, crowd
        self._protocol, self._seed = protocol, seed
        self._raters = np.diff(crowd.starts).astype(np.float32)
        self._most_rated = top_k(self._raters, MOST_FEATURES)

    def largest_sets(self, taste: Taste, targets: Indices) -> Doubles:
        """Find, for each target and like, the largest explaining set that holds the like.

        A fraction is added, so that the likes of one set rank by their weights.
        """
        features = self._features(taste)
        weights = self._weights(taste, features, targets)
        loved = set(taste.rated[taste.stars > LIKED_STARS].tolist())
        liked = taste.rated[taste.liked]
        sizes = np.zeros((len(targets), len(liked)))
        for target, picks in enumerate(strongest(np.abs(weights).T, LARGEST_SET)):
            chosen = features[picks]
            size = next((at for at, row in enumerate(chosen) if row not in loved), len(chosen))
            whole = size == len(chosen) and self._protocol.set_size == "up-to"
            order = 1 / np.arange(2, size + 2)
            sizes[target, liked.searchsorted(chosen[:size])] = (
                LARGEST_SET if whole else size
            ) + order
        return sizes

    def _features(self, taste: Taste) -> Indices:
        """In a long catalog, keep only the person's own recipes and then the most rated."""
        own = taste.rated[top_k(self._raters[taste.rated], MOST_FEATURES)]
        if self._protocol.features == "rated":
            return np.sort(own)
        others = self._most_rated[~np.isin(self._most_rated, taste.rated)]
        return np.sort(np.concatenate([own, others])[:MOST_FEATURES])

    def _weights(self, taste: Taste, features: Indices, targets: Indices) -> Doubles:
        rated = np.union1d(taste.rated, features)
        stars = np.zeros(len(rated), np.float32)
        stars[rated.searchsorted(taste.rated)] = taste.stars
        positions = rated.searchsorted(features)
        samples = self._samples(taste, features, stars[positions])
        varied = np.tile(stars, (len(samples), 1))
        varied[:, positions] = samples
        ratings = Taste(rated, stars, rated).rows(varied, len(self._raters))
        candidates, columns = np.unique(targets, return_inverse=True)
        scores = checked_scores(self._model, ratings, candidates)[:, columns].astype(np.float64)

        values = samples.clip(min=0).astype(np.float64)
        values -= values.mean(axis=0)
        moments = values.T @ (scores - scores.mean(axis=0)) / len(values)
        # Targets share their samples, so each one's own rating is regressed out and then dropped.
        other = features[:, None] != targets
        penalties = other * PENALTY_SHARE * np.abs(moments * other).max(axis=0)
        gram = values.T @ values / len(values)
        weights: Doubles = other * lasso(gram, moments, penalties, _TOLERANCE)
        return weights

    def _samples(self, taste: Taste, features: Indices, own: Floats) -> Floats:
        """Half are the person's ratings with Gaussian noise, and half are people of the cluster."""
        random = np.random.default_rng([self._seed, taste.crowd_row or 0])
        half = max(_LEAST_SAMPLES, 2 * len(features))
        noisy = own.clip(min=0) + random.normal(0, _NOISE_STARS, (half, len(features)))
        perturbed = np.where(noisy > 0, noisy.clip(max=5), own.clip(max=0))
        cluster = self._crowd.cluster
        members = random.choice(np.flatnonzero(cluster == cluster[taste.crowd_row]), half)
        real = self._ratings[members][:, features].toarray()
        return np.concatenate([perturbed, real], dtype=np.float32)
