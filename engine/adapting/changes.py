"""This module holds what a cook may ask to have changed in a dish."""

from typing import Literal

from msgspec import Struct

from store.records import Allergen, Diet

Excess = Literal["salt", "sugar", "fat", "heat"]


class DishChanges(Struct, frozen=True):
    """With nothing in it, a dish is only made to fit the profiles of those who eat."""

    diets: tuple[Diet, ...] = ()
    allergens: tuple[Allergen, ...] = ()
    without: tuple[str, ...] = ()  # These are foods or families, by their plain names.
    less: tuple[Excess, ...] = ()
    swaps: tuple[tuple[str, str], ...] = ()  # Each is a food, and what is to replace it.

    @property
    def labels(self) -> list[str]:
        return [
            *self.diets,
            *(f"without {name}" for name in (*self.allergens, *self.without)),
            *(f"with less {excess}" for excess in self.less),
            *(f"with {new} instead of {old}" for old, new in self.swaps),
        ]
