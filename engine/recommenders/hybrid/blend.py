"""Turns the regression into the weights and the baseline that score.

A few ratings say little, so the baseline is strong, and a newcomer mostly sees well-liked dishes.
Each like then moves some of that trust from all the crowd's favourites to those that resemble it.
"""

import numpy as np

from engine.catalog import Catalog, Floats, row_runs
from engine.recommenders.hybrid.head import POPULARITY_EXPONENT, Head, appeal, rating_scale
from engine.recommenders.hybrid.settings import Settings
from engine.recommenders.terms import named_traits

# These three are multiples of the lift that the regression gives a favourite for an average like.
TO_LINKED = 2.1  # is added where the two dishes have a link that a reason can name
BY_TASTE = 0.5  # is added on average by the broadest tastes
FROM_ALL = 0.85  # is taken from every favourite
# A large crowd's favourites are surer, so they start further ahead, and each like takes more back.
LARGE_CROWD_START, LARGE_CROWD_TAKEN = 0.23, 0.5  # as shares of the baseline and of `FROM_ALL`

_BROAD_TASTES = 8
_FAVOURITES = 20
_LEAST_LINK = 0.999  # which is 1, less rounding


class Blend:
    """Holds what all settings share."""

    def __init__(self, head: Head, catalog: Catalog) -> None:
        self._items, self._tastes = head.items, head.tastes
        self._favourites = np.argsort(-head.items.popularity_prior, kind="stable")[:_FAVOURITES]
        traits = named_traits(catalog).astype(np.float32)
        self._linked = traits @ traits.T.toarray(order="C") >= _LEAST_LINK
        # As in GF-CF's low-pass filter, the broadest tastes count alike. The rest fade gradually,
        # so that training again cannot swap one taste for another.
        strengths = (head.tastes**2).sum(axis=0)
        edge = strengths[:_BROAD_TASTES].min(initial=np.inf) + 1e-3 * strengths.sum() + 1e-9
        self._filtered = (head.tastes / (strengths + edge)).T

    def weights_and_baseline(self, regression: Floats, settings: Settings) -> tuple[Floats, float]:
        """Change the regression in place. The baseline is a factor on the recipes' votes."""
        items, weights = self._items, regression
        weights *= appeal(items, settings)
        weights *= items.popularity[:, None] ** POPULARITY_EXPONENT
        np.fill_diagonal(weights, 0)
        lift = max(self._lift(items.popularity @ weights), 1e-4)
        unit = lift / max(np.abs(items.popularity_prior[self._favourites]).sum(), 1)
        fame = np.float32(unit) * items.popularity_prior.clip(min=0)

        tastes = self._tastes * rating_scale(items, settings)[:, None]
        by_taste = self._lift(items.popularity @ tastes @ self._filtered)
        tastes *= BY_TASTE * lift / max(by_taste, 1e-9)
        taken = FROM_ALL * (1 + LARGE_CROWD_TAKEN * items.largeness)
        if_linked, if_not = (TO_LINKED - taken) * fame, -taken * fame
        for rows in row_runs(len(weights), len(weights), 1 << 18):
            weights[rows] += tastes[rows] @ self._filtered
            weights[rows] += np.where(self._linked[rows], if_linked, if_not)
        np.fill_diagonal(weights, 0)
        votes = max(np.abs(items.votes[self._favourites]).sum(), 1)
        start = settings.prior * (1 + LARGE_CROWD_START * items.largeness)
        return weights, float(start * lift / votes)

    def _lift(self, totals: Floats) -> float:
        """Measure what an average like adds to the favourites, from a sum over all likes."""
        likes = self._items.popularity.sum() or 1
        return float(np.abs(totals[self._favourites]).sum() / likes)
