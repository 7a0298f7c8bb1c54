"""Defines similarities in how often and how well recipes are rated, and in how healthy they are."""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats
from engine.recommenders.content.similarity import NumberSimilarity


class RatingCount(NumberSimilarity):
    NEEDS = "numbers of ratings"
    OF_RATINGS = True

    def _numbers(self, stars: csr_array, catalog: Catalog) -> Floats:
        return np.bincount(stars.nonzero()[1], minlength=len(catalog)).astype(np.float32)


class RatingAverage(NumberSimilarity):
    NEEDS = "average stars"
    OF_RATINGS = True

    def _numbers(self, stars: csr_array, catalog: Catalog) -> Floats:
        given = stars.data > 0
        total = np.bincount(stars.indices[given], stars.data[given], len(catalog))
        count = np.bincount(stars.indices[given], minlength=len(catalog))
        return np.asarray(total / np.where(count, count, np.nan), dtype=np.float32)


class FSAScore(NumberSimilarity):
    NEEDS = "FSA scores, and so serving weights"

    def _numbers(self, stars: csr_array, catalog: Catalog) -> Floats:
        return np.array([facts.scores.fsa for facts in catalog.facts], dtype=np.float32)
