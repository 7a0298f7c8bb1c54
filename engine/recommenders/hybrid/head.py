"""Weights between all of the best-known recipes, by a ridge regression of each on the others.

This is Steck's EASE, with two additions to its Gram matrix: what the recipes are made of, and the
matrix's own leading directions, the crowd's broad tastes, which are far less noisy than any pair.
"""

import numpy as np

from engine.catalog import Floats
from engine.recommenders.hybrid.evidence import TERM_GROWTH, Evidence, scale_rows
from engine.recommenders.hybrid.settings import Settings

TASTES = 24
# How much of the ridge is the same for all recipes. The rest grows with popularity.
FLAT_RIDGE = 0.28
TERMS_IN_TASTES = 0.05
SOURCE_TILT = 0.1
NORM = 0.45
SAME_KIND = 2.0
SAME_BEARING = 1.1
_POWER_STEPS = 12


class Head:
    """Holds what all settings share, so that trying another costs one inverse."""

    def __init__(self, evidence: Evidence, seed: int) -> None:
        self.evidence = evidence
        terms = evidence.terms[:, np.unique(evidence.terms.indices)]
        self._together = (evidence.fans @ evidence.fans.T).toarray()
        self._alike = terms @ terms.T.toarray()
        self._find_tastes(seed)
        self._shared = self._shared_tastes()

    def regress(self, settings: Settings) -> Floats:
        """Each column holds -1 for its own recipe, and the weights of all others in it."""
        from scipy.linalg.lapack import spotrf, spotri

        gram = self._alike * np.float32(settings.ridge * settings.content)
        gram += self._shared * np.float32(settings.ridge * settings.tastes)
        gram += self._together
        gram[np.diag_indices_from(gram)] += ridge(self.evidence, settings)
        # Transposed, the symmetric matrix is in LAPACK's order and needs no copy.
        upper = spotri(spotrf(gram.T, overwrite_a=True)[0], overwrite_c=True)[0]
        weights: Floats = np.add(upper, upper.T, order="C")
        weights /= -upper.diagonal()
        np.fill_diagonal(weights, -1)
        return weights

    def tastes_of(self, others: Evidence) -> Floats:
        """Where other recipes lie among the tastes, judged by their fans."""
        return np.asarray(others.fans @ (self.evidence.fans.T @ self._projection))

    def _shared_tastes(self) -> Floats:
        """The product of tastes. It counts for more when they point one way, or dishes are alike."""
        bearings = self.tastes / np.maximum(np.linalg.norm(self.tastes, axis=1)[:, None], 1e-9)
        growth = self.evidence.popularity**TERM_GROWTH
        shared: Floats = self._alike * (SAME_KIND / growth)
        shared /= growth[:, None]
        shared += bearings @ (SAME_BEARING * bearings).T
        shared += 1
        shared *= self.tastes @ self.tastes.T
        return shared

    def _find_tastes(self, seed: int) -> None:
        # Dividing by popularity keeps the directions from being those of single famous recipes.
        size = self.evidence.popularity**NORM
        fans = scale_rows(self.evidence.fans, 1 / size)
        terms = scale_rows(self.evidence.terms, TERMS_IN_TASTES**0.5 / size)

        def spread(basis: Floats) -> Floats:
            return np.asarray(fans @ (fans.T @ basis) + terms @ (terms.T @ basis))

        basis = np.random.default_rng(seed).standard_normal((len(size), 2 * TASTES), np.float32)
        for _ in range(_POWER_STEPS):
            basis = np.linalg.qr(spread(basis))[0]
        strengths, turn = np.linalg.eigh(basis.T @ spread(basis))
        strengths = np.maximum(strengths[::-1], 1e-6)
        directions = (basis @ turn[:, ::-1])[:, :TASTES]
        # Only what stands above the noise is kept, so the number of tastes matters little.
        noise = strengths[: TASTES + 1][-1]
        lengths = np.sqrt((strengths[:TASTES] - noise) * BOOST)
        self.tastes: Floats = directions * lengths * size[:, None]
        self._projection = directions * (lengths / strengths[:TASTES]) / size[:, None]


BOOST = 1.5


def ridge(evidence: Evidence, settings: Settings) -> Floats:
    return settings.ridge * (FLAT_RIDGE + (1 - FLAT_RIDGE) * evidence.popularity)


def lean(regression: Floats, evidence: Evidence, settings: Settings) -> Floats:
    """Turn a regression into the weights that score, in place."""
    regression *= evidence.popularity**settings.tilt
    regression *= evidence.popularity[:, None] ** SOURCE_TILT
    np.fill_diagonal(regression, 0)
    return regression


def worth_of_acclaim(weights: Floats, evidence: Evidence, settings: Settings) -> float:
    """The factor that makes the favourites' acclaim count as `prior` average ratings do."""
    average = evidence.popularity @ weights / evidence.popularity.sum()
    favourites = np.argsort(-evidence.acclaim, kind="stable")[:20]
    pull, acclaim = np.abs(average[favourites]).sum(), np.abs(evidence.acclaim[favourites]).sum()
    return float(settings.prior * max(pull, 1e-4) / max(acclaim, 1))
