"""Recommends from what a person's likes have in common, which needs no crowd.

A sum of similarities follows each like's own quirks. Here a trait's weight grows with the cube of
how many more of the likes have it than chance would give, so the thread through them all decides.
"""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array, hstack

from engine.catalog import Catalog, Floats, Indices
from engine.recommenders.base import Recommender
from engine.recommenders.signals import positives, preferences, take
from engine.recommenders.terms import title_terms, weigh_terms

_FACET_WEIGHTS = {"cuisine": 1, "dish": 1, "course": 1, "flavour": 1, "method": 0.4, "mood": 0.1}
_TITLE, _FAMILIES, _FOODS, _TAGS, _FANS = 1, 0.7, 0.5, 0.5, 0.5


class SharedTraits(Recommender):
    # A few dozen recipes cannot stand out by many deviations, so full health would swamp taste.
    health_scale = 1 / 3

    traits: csr_array  # recipes by traits, as 0 or 1
    weights: Floats

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        def facets(kind: str) -> Iterable[list[str]]:
            return ([f for f in facts.facets if f.startswith(kind)] for facts in catalog.facts)

        kinds: list[tuple[csr_array, float]] = [
            (title_terms(catalog.names), _TITLE),
            (weigh_terms(facts.families for facts in catalog.facts), _FAMILIES),
            (weigh_terms(catalog.distinctive_foods), _FOODS),
            (weigh_terms(catalog.tags), _TAGS),
            (positives(ratings).T.tocsr(), _FANS),
            *((weigh_terms(facets(kind)), weight) for kind, weight in _FACET_WEIGHTS.items()),
        ]
        self.traits = csr_array(hstack([terms for terms, _ in kinds]) > 0, dtype=np.float32)
        self.shares = np.asarray(self.traits.sum(axis=0) / len(catalog), np.float32)
        by_kind = np.repeat([weight for _, weight in kinds], [terms.shape[1] for terms, _ in kinds])
        self.weights = (by_kind * np.log(np.maximum(self.shares, 1e-9)) ** 2).astype(np.float32)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        liking = preferences(ratings)
        excess = (liking @ self.traits).toarray() - liking.sum(axis=1)[:, None] * self.shares
        pulls = self.weights * excess * excess * excess
        return np.asarray((take(self.traits, candidates) @ pulls.T).T, np.float32)
