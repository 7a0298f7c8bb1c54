"""Each recipe has one integer of flags, so that SQL can apply allergies and diets."""

from collections.abc import Iterable

from store.records import ALLERGENS, DIETS, Filters, RecipeFacts

_BITS: dict[str, int] = {name: 1 << place for place, name in enumerate((*ALLERGENS, *DIETS))}
UNIDENTIFIED = 1 << len(_BITS)


def _union(names: Iterable[str]) -> int:
    return sum(_BITS[name] for name in set(names))


def flags_of(facts: RecipeFacts) -> int:
    flags = UNIDENTIFIED if facts.unidentified else 0
    for finding in facts.allergens:
        flags |= _BITS[finding.allergen]
    for conflict in facts.diet_conflicts:
        flags |= _BITS[conflict.diet]
    return flags


def forbidden_by(filters: Filters) -> int:
    """An ingredient that we cannot identify could be anything, so any restriction forbids it."""
    restrictions = _union((*filters.allergens, *filters.diets))
    return restrictions | UNIDENTIFIED if restrictions or filters.only_identified else 0
