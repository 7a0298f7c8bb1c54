"""Allergens and animal origins as bits, and the diets that each one breaks."""

from functools import cache

from store.records import ALLERGENS, Allergen, Diet

# "meat" is anything from slaughter, and "animal" any other animal product, such as honey.
# "caseinate" is the milk protein in products sold as non-dairy. "rennet" marks the cheeses that
# are made with calves' rennet by rule or custom.
_NAMES = (*ALLERGENS, "meat", "pork", "animal", "caseinate", "rennet")
BITS = {name: 1 << place for place, name in enumerate(_NAMES)}


def mask(*names: str) -> int:
    return sum(BITS[name] for name in set(names))


_MEAT = mask("meat", "pork")
_SEAFOOD = mask("fish", "crustaceans", "molluscs")
_DAIRY = mask("milk", "caseinate")

FORBIDDEN: dict[Diet, int] = {
    "vegetarian": _MEAT | _SEAFOOD | mask("rennet"),
    "vegan": _MEAT | _SEAFOOD | _DAIRY | mask("eggs", "animal", "rennet"),
    "pescatarian": _MEAT,
    "gluten-free": mask("gluten"),
    "dairy-free": _DAIRY,
    "no pork": mask("pork"),
}


@cache
def allergens_in(traits: int) -> tuple[Allergen, ...]:
    if traits & _DAIRY:
        traits |= _DAIRY
    return tuple(allergen for allergen in ALLERGENS if traits & BITS[allergen])


@cache
def diets_broken_by(traits: int) -> tuple[Diet, ...]:
    return tuple(diet for diet, forbidden in FORBIDDEN.items() if traits & forbidden)
