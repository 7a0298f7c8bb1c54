"""Follows the paper's content style, in which salt links two recipes as well as saffron does."""

from collections.abc import Callable
from functools import cache

import numpy as np

from engine.catalog import Catalog, Indices
from engine.evaluation.fidelity.protocol import Similarity
from engine.explainers.lasso import Doubles
from store.readers import foodcom

Ingredients = Callable[[int], frozenset[str]]


def ingredients_of(catalog: Catalog) -> Ingredients:
    """Food.com lists bare names, which count as written. Other lines count as their foods."""

    @cache
    def ingredients(row: int) -> frozenset[str]:
        recipe = catalog.recipe(row)
        bare = recipe.source == foodcom.SOURCE
        return frozenset(recipe.ingredients if bare else catalog.facts[row].foods)

    return ingredients


def food_links(
    ingredients: Ingredients, targets: Indices, liked: Indices, similarity: Similarity
) -> tuple[Doubles, Doubles]:
    """Give two arrays of targets by likes: their similarity, and their shared ingredients."""
    wanted, known = ([ingredients(row) for row in rows.tolist()] for rows in (targets, liked))
    shared = np.array([[len(one & other) for other in known] for one in wanted], float)
    own = np.array([[len(one)] for one in wanted])
    together = own + np.array([len(other) for other in known])
    whole = {"jaccard": together - shared, "dice": together / 2, "share": own}[similarity]
    return shared / np.maximum(whole, 1), shared
