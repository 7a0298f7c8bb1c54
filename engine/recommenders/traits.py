"""Recommends from what a person's likes have in common, which needs no crowd.

A sum of similarities follows each like's own quirks. Here a trait's weight grows with the cube of
how many more of the likes have it than chance would give, so the thread through them all decides.
"""

from itertools import chain

import numpy as np
from scipy.sparse import csr_array, hstack

from engine.catalog import Catalog, Floats, Indices
from engine.recommenders.base import Recommender
from engine.recommenders.signals import positives, preference, take, with_values
from engine.recommenders.terms import title_terms, weigh_terms
from engine.traits import group_of, traits_of

_UNNAMED = 0.1  # for title words, tags and fans, which no reason can name


class SharedTraits(Recommender):
    # A few dozen recipes cannot stand out by many deviations, so full health would swamp taste.
    health_scale = 1 / 3

    traits: csr_array  # recipes by traits
    weights: Floats

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        # A like of a Spanish stew says little about sangria, so savoury traits are kept apart.
        described = [
            {(trait, group_of(traits) == "savoury"): weight for trait, weight in traits.items()}
            for traits in map(traits_of, catalog.names, catalog.facts)
        ]
        number = {trait: at for at, trait in enumerate(dict.fromkeys(chain(*described)))}
        entries = [
            (row, number[t], w) for row, each in enumerate(described) for t, w in each.items()
        ]
        rows, columns, weights = np.array(entries).reshape(-1, 3).T
        places = rows.astype(np.int32), columns.astype(np.int32)
        named = csr_array((np.sqrt(weights), places), (len(catalog), len(number)))
        others = [title_terms(catalog.names), weigh_terms(catalog.tags), positives(ratings).T]
        self.traits = csr_array(
            hstack([named, *((each > 0) * _UNNAMED**0.5 for each in others)]), dtype=np.float32
        )
        self.shares = np.asarray(self.traits.sum(axis=0) / len(catalog), np.float32)
        spread = np.maximum((self.traits > 0).sum(axis=0), 1)
        self.weights = np.log(len(catalog) / spread).astype(np.float32)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        liking = preference(ratings.data)
        likes, dislikes = (with_values(ratings, part.clip(min=0)) for part in (liking, -liking))
        pulls = self.weights * (self._excess(likes) - self._excess(dislikes))
        return np.asarray((take(self.traits, candidates) @ pulls.T).T, np.float32)

    def _excess(self, ratings: csr_array) -> Floats:
        """Cube how much more of each trait these ratings have than chance would give."""
        excess = (ratings @ self.traits).toarray() - ratings.sum(axis=1)[:, None] * self.shares
        excess.clip(min=0, out=excess)
        return np.asarray(excess * excess * excess)
