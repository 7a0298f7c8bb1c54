"""Allergens and animal origins as bits, and the diets that each one breaks."""

from functools import cache
from typing import Literal

from msgspec import Struct

from store.records import ALLERGENS, Allergen, AllergenFinding, Diet, DietConflict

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

_FORBIDDEN: dict[Diet, int] = {
    "vegetarian": _MEAT | _SEAFOOD | mask("rennet"),
    "vegan": _MEAT | _SEAFOOD | _DAIRY | mask("eggs", "animal", "rennet"),
    "pescatarian": _MEAT,
    "gluten-free": mask("gluten"),
    "dairy-free": _DAIRY,
    "no pork": mask("pork"),
}


class Risk(Struct, frozen=True):
    """This is what some words of a recipe mean for allergies and diets."""

    traits: int
    findings: tuple[AllergenFinding, ...]
    conflicts: tuple[DietConflict, ...]


@cache
def _affected(traits: int) -> tuple[list[Allergen], list[Diet]]:
    if traits & _DAIRY:
        traits |= _DAIRY
    allergens = [allergen for allergen in ALLERGENS if traits & BITS[allergen]]
    return allergens, [diet for diet, forbidden in _FORBIDDEN.items() if traits & forbidden]


def risk_of(traits: int, certainty: Literal["contains", "may contain"], cause: str) -> Risk:
    allergens, diets = _affected(traits)
    return Risk(
        traits,
        tuple([AllergenFinding(allergen, certainty, cause) for allergen in allergens]),
        tuple([DietConflict(diet, cause) for diet in diets]),
    )


def first_causes(risks: list[Risk]) -> tuple[tuple[AllergenFinding, ...], tuple[DietConflict, ...]]:
    findings: dict[Allergen, AllergenFinding] = {}
    conflicts: dict[Diet, DietConflict] = {}
    for risk in risks:
        for finding in risk.findings:
            findings.setdefault(finding.allergen, finding)
        for conflict in risk.conflicts:
            conflicts.setdefault(conflict.diet, conflict)
    return tuple(findings.values()), tuple(conflicts.values())
