"""Defines similarities between recipes' foods, under their plain names."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, Mask
from engine.recommenders.content.similarity import (
    CosineSimilarity,
    Similarity,
    per_catalog,
    products,
)
from engine.recommenders.signals import take


class FoodJaccard(Similarity):
    """This is the Jaccard similarity of two sets of foods."""

    NEEDS = "ingredients"

    def _describe(self, stars: csr_array, catalog: Catalog, seed: int) -> Mask:
        self.foods = _food_sets(catalog)
        self.sizes: Floats = self.foods.sum(axis=1)
        return np.asarray(self.sizes > 0)

    def _compare(self, rated: Indices, candidates: Indices) -> Floats:
        shared = products(self.foods, rated, candidates)
        either = np.maximum(self.sizes[rated, None], 1) + take(self.sizes, candidates)
        either -= shared
        shared /= either
        return shared


class FoodAmounts(CosineSimilarity):
    """This is the cosine of the foods' weights, which is the same for 100 g as for the whole
    dish."""

    NEEDS = "ingredient quantities"

    def _vectors(self, catalog: Catalog, seed: int) -> csr_array:
        return _food_weights(catalog)


@per_catalog
def _food_sets(catalog: Catalog) -> csr_array:
    return _table(dict.fromkeys(facts.foods, 1.0) for facts in catalog.facts)


@per_catalog
def _food_weights(catalog: Catalog) -> csr_array:
    return _table(
        {food: grams for food, grams in zip(facts.foods, facts.grams, strict=False) if grams}
        for facts in catalog.facts
    )


def _table(recipes: Iterable[dict[str, float]]) -> csr_array:
    """Make a matrix of recipes by foods."""
    columns: dict[str, int] = {}
    foods: list[int] = []
    amounts: list[float] = []
    starts = [0]
    for recipe in recipes:
        foods += (columns.setdefault(food, len(columns)) for food in recipe)
        amounts += recipe.values()
        starts.append(len(foods))
    shape = (len(starts) - 1, max(len(columns), 1))
    return csr_array((amounts, foods, starts), shape, dtype=np.float32).sorted_indices()
