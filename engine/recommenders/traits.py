"""Recommends from what a person's likes have in common, which needs no crowd.

A sum of similarities follows each like's own quirks. Here a trait's weight is the fourth power of
how many more of the likes have it than chance would give, so the thread through them all decides.
After the dishes on that thread come those that are plainly like any one of the likes.
"""

import numpy as np
from scipy.sparse import csr_array, hstack

from engine.catalog import Catalog, Floats, Indices
from engine.recommenders.base import Recommender
from engine.recommenders.signals import compact, positives, preference, take, with_values
from engine.recommenders.terms import named_marks, named_traits, title_terms, weigh_terms

_UNNAMED = 0.1  # for title words, tags and fans, which no reason can name
# Shared marks begin to count at a weight where a reason could name them, and stop at a close link.
_SLIGHT, _CLOSE = 0.7, 1.9
_LIKENESS = 25  # A close link to one like is then worth a twelfth of a trait that three share.


class SharedTraits(Recommender):
    # A few dozen recipes cannot stand out by many deviations, so full health would swamp taste.
    health_scale = 1 / 3

    traits: csr_array  # recipes by traits
    weights: Floats
    marks: csr_array  # recipes by marks

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        named = named_traits(catalog, with_wider=True)
        others = [title_terms(catalog.names), weigh_terms(catalog.tags), positives(ratings).T]
        self.traits = csr_array(
            hstack([named, *((each > 0) * _UNNAMED**0.5 for each in others)]), dtype=np.float32
        )
        self.shares = np.asarray(self.traits.sum(axis=0) / len(catalog), np.float32)
        spread = np.maximum((self.traits > 0).sum(axis=0), 1)
        self.weights = np.log(len(catalog) / spread).astype(np.float32)
        self.marks = named_marks(catalog).astype(np.float32)

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        liking = preference(ratings.data)
        likes, dislikes = (with_values(ratings, part.clip(min=0)) for part in (liking, -liking))
        # A trait that no rated recipe has pulls nothing, and most traits are such.
        held = np.unique(self.traits[np.unique(ratings.indices)].indices)
        pulls = self.weights[held] * (self._excess(likes, held) - self._excess(dislikes, held))
        scores = (take(self.traits, candidates)[:, held] @ pulls.T).T
        likeness = self._likeness(likes, candidates) - self._likeness(dislikes, candidates)
        return np.asarray(scores + _LIKENESS * likeness, np.float32)

    def _likeness(self, ratings: csr_array, candidates: Indices) -> Floats:
        """Add links as squares, so that one close link counts for more than several slight ones."""
        rated, signals = compact(ratings)
        shared = (self.marks[rated] @ take(self.marks, candidates).T).toarray()
        return np.asarray(np.sqrt(signals.power(2) @ (shared.clip(_SLIGHT, _CLOSE) - _SLIGHT) ** 2))

    def _excess(self, ratings: csr_array, traits: Indices) -> Floats:
        """Weigh how much more of each trait these ratings have than chance would give."""
        rated, signals = compact(ratings)
        excess = signals @ self.traits[rated][:, traits].toarray()
        excess -= ratings.sum(axis=1)[:, None] * self.shares[traits]
        excess.clip(min=0, out=excess)
        return np.asarray(np.square(excess * excess))
