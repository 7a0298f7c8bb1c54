"""Learns weights between the best-known recipes, by a ridge regression of each on the others.

This is Steck's EASE, with two additions to its Gram matrix: what the recipes are made of, and the
matrix's own leading directions, the crowd's broad tastes, which are far less noisy than any pair.
"""

import numpy as np

from engine.catalog import Floats
from engine.recommenders.hybrid.features import (
    LEAST_POPULARITY,
    ItemFeatures,
    term_growth,
)
from engine.recommenders.hybrid.settings import Settings
from engine.recommenders.signals import scale_rows

TASTES = 24
# Shared tastes count for more between alike dishes, which makes a recommendation hang on a few
# telling ratings, and between recipes whose tastes point the same way.
CONTENT_COSINE_WEIGHT = 1.1
FACTOR_COSINE_WEIGHT = 1.1
# How much of the ridge is the same for all recipes. The rest grows with popularity.
FLAT_RIDGE = 0.28
# A like of an obscure recipe says more about a person, by this power of its popularity.
POPULARITY_EXPONENT = -0.12
# The share of its kin's tastes that a recipe without fans is given.
BORROWED = 0.6

_SLIGHT_KINSHIP = 0.01
_TERMS_IN_TASTES = 0.05
_TASTE_SCALE = 1.5
_EVENING_OUT = 0.45
_POWER_STEPS = 12


class Head:
    """Holds what all settings share, so that trying another costs one inverse."""

    def __init__(self, items: ItemFeatures, seed: int) -> None:
        self.items = items
        terms = items.terms[:, np.unique(items.terms.indices)]
        self._together = (items.fans @ items.fans.T).toarray()
        self._alike = terms @ terms.T.toarray(order="C")
        self.tastes, self._projection = _find_tastes(items, seed)
        self.tastes += self._borrowed_tastes()
        self._shared = self._shared_tastes()

    def regress(self, settings: Settings) -> Floats:
        """Each column holds -1 for its own recipe, and the weights of all others in it."""
        from scipy.linalg.lapack import spotrf, spotri

        gram = self._alike * np.float32(settings.ridge * settings.content)
        gram += self._shared * np.float32(settings.ridge * settings.tastes)
        gram += self._together
        gram[np.diag_indices_from(gram)] += ridge(self.items, settings)
        # Transposed, the symmetric matrix is in LAPACK's order and needs no copy.
        upper = spotri(spotrf(gram.T, overwrite_a=True)[0], overwrite_c=True)[0]
        weights: Floats = np.add(upper, upper.T, order="C")
        weights /= -upper.diagonal()
        np.fill_diagonal(weights, -1)
        return weights

    def tastes_of(self, others: ItemFeatures) -> Floats:
        """Place other recipes among the tastes, judged by their fans."""
        return np.asarray(others.fans @ (self.items.fans.T @ self._projection))

    def _borrowed_tastes(self) -> Floats:
        """An unrated recipe takes its factors from the recipes with the most similar content."""
        novelty = (LEAST_POPULARITY / self.items.popularity) ** 4
        kinship = self._alike**2
        kinship *= 1 - novelty
        share = BORROWED * novelty / (kinship.sum(axis=1) + _SLIGHT_KINSHIP)
        return np.asarray(kinship @ self.tastes * share[:, None])

    def _shared_tastes(self) -> Floats:
        unit_factors = self.tastes / np.maximum(np.linalg.norm(self.tastes, axis=1)[:, None], 1e-9)
        growth = term_growth(self.items.popularity)
        shared: Floats = self._alike * (CONTENT_COSINE_WEIGHT / growth)
        shared /= growth[:, None]
        shared += unit_factors @ (FACTOR_COSINE_WEIGHT * unit_factors).T
        shared += 1
        shared *= self.tastes @ self.tastes.T
        return shared


def _find_tastes(items: ItemFeatures, seed: int) -> tuple[Floats, Floats]:
    """Find each recipe's taste factors, and the projection that gives them from shared fans."""
    # Dividing by popularity keeps the directions from being those of single famous recipes.
    size = items.popularity**_EVENING_OUT
    fans = scale_rows(items.fans, 1 / size)
    terms = scale_rows(items.terms, _TERMS_IN_TASTES**0.5 / size)

    def spread(basis: Floats) -> Floats:
        return np.asarray(fans @ (fans.T @ basis) + terms @ (terms.T @ basis))

    basis = np.random.default_rng(seed).standard_normal((len(size), 2 * TASTES), np.float32)
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(spread(basis))[0]
    strengths, turn = np.linalg.eigh(basis.T @ spread(basis))
    strengths = np.maximum(strengths[::-1][: TASTES + 1], 1e-6)
    # Only what stands above the next direction is kept, so the number of tastes matters little.
    strengths, noise = strengths[:-1], strengths[-1:]
    lengths = np.sqrt((strengths - noise) * _TASTE_SCALE)
    directions = (basis @ turn[:, ::-1])[:, : len(lengths)] * lengths
    return directions * size[:, None], directions / strengths / size[:, None]


def ridge(items: ItemFeatures, settings: Settings) -> Floats:
    return np.asarray(settings.ridge * (FLAT_RIDGE + (1 - FLAT_RIDGE) * items.popularity))


def rating_scale(items: ItemFeatures, settings: Settings) -> Floats:
    """Give the factor on all weights from each recipe, to a first approximation."""
    return np.asarray(items.popularity**POPULARITY_EXPONENT / ridge(items, settings))


def appeal(items: ItemFeatures, settings: Settings) -> Floats:
    """Give the factor on all weights towards each recipe."""
    return items.popularity ** np.float32(np.log10(settings.fame))
