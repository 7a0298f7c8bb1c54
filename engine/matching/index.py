"""This module holds what matching needs to know about every recipe, as arrays
with a place for each catalog row."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Floats, Indices, Keys, Mask
from engine.food.scores import SALT_G_PER_SODIUM_MG
from engine.matching.terms import Measure
from store import features, recipe_sets
from store.database import Database
from store.records import Allergen

_MOST_MASKS_KEPT = 256
_FIGURES = {
    "kcal": "kcal", "fat": "fat_g", "saturates": "saturated_fat_g", "sugars": "sugar_g",
    "sodium": "sodium_mg", "protein": "protein_g", "carbs": "carbs_g", "fibre": "fibre_g",
    "ingredients": "ingredients",
}  # fmt: skip
_ROW = np.dtype([(name, "<u4" if name == "key" else "<f4") for name in features.FIGURES])


class RecipeIndex:
    """It reads each array when that is first needed. Callers must not change what they get."""

    def __init__(self, db: Database, keys: Keys, health: Floats, wholesome: Mask) -> None:
        self.keys, self.health, self.wholesome = keys, health, wholesome
        self._db = db
        self._row_of = np.full(keys.max(initial=0) + 2, len(keys), np.int32)
        self._row_of[keys] = np.arange(len(keys))
        self._searched = lru_cache(_MOST_MASKS_KEPT)(self._search)
        self.facet = lru_cache(_MOST_MASKS_KEPT)(self._find_facet)
        self.figure = lru_cache(None)(self._read_figure)

    def __len__(self) -> int:
        return len(self.keys)

    def rows(self, keys: NDArray[np.integer] | list[int]) -> Indices:
        """A recipe that the catalog lacks gets the row after the last."""
        return self._row_of.take(np.asarray(keys, np.intp), mode="clip").astype(np.intp)

    def any_facet(self, *facets: str) -> Mask:
        found = np.zeros(len(self), bool)
        for facet in facets:
            found |= self.facet(facet)
        return found

    def with_food(self, *names: str) -> Mask:
        return self._searched(recipe_sets.with_any_food, names)

    def with_title(self, *phrases: str) -> Mask:
        return self._searched(recipe_sets.with_title, phrases)

    def with_words(self, words: str) -> Mask:
        return self._searched(recipe_sets.with_words, words)

    def with_allergens(self, allergens: tuple[Allergen, ...]) -> Mask:
        return self._searched(recipe_sets.with_allergens, allergens)

    def _search(self, find: Callable[[Database, Any], list[int]], wanted: object) -> Mask:
        return self._mask(self.rows(find(self._db, wanted) if wanted else []))

    def _find_facet(self, facet: str) -> Mask:
        _, codes, owners = self._packed
        code = int.from_bytes(features.facet_code(facet), "little")
        return self._mask(owners[np.flatnonzero(codes == code)])

    def _read_figure(self, measure: Measure) -> Floats:
        """Give each recipe's figure, which is NaN where it is unknown."""
        if measure == "salt":
            return self.figure("sodium") * np.float32(SALT_G_PER_SODIUM_MG)
        if measure == "minutes" or measure == "stars":
            return self._spread(*features.listed(self._db, measure))
        table = self._packed[0]
        return self._spread(table["key"], table[_FIGURES[measure]])

    @cached_property
    def _packed(self) -> tuple[NDArray[Any], NDArray[np.uint32], NDArray[np.int32]]:
        """Give the figures, the codes of all recipes' facets, and the row
        that each code belongs to."""
        stored = features.load(self._db)
        table = np.frombuffer(stored.figures, _ROW)
        owners = self.rows(table["key"]).astype(np.int32).repeat(table["facets"].astype(np.intp))
        return table, np.frombuffer(stored.facets, "<u4"), owners

    def _mask(self, rows: NDArray[np.integer]) -> Mask:
        found = np.zeros(len(self) + 1, bool)
        found[rows] = True
        return found[:-1]

    def _spread(self, keys: Any, values: Any) -> Floats:
        spread = np.full(len(self) + 1, np.nan, np.float32)
        spread[self.rows(keys)] = values
        return spread[:-1]
