"""Applies a request's limits to the whole cookbook."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.catalog import Mask
from engine.food.facets.rules import HEAT_SOURCES
from engine.matching.degrees import Degrees, within
from engine.matching.index import RecipeIndex
from engine.matching.limits import Bound, Limit, Only, Without
from engine.matching.terms import Term

_HEATED = tuple(f"equipment:{name}" for name in HEAT_SOURCES)


class Screened(NamedTuple):
    failed: Mask
    unknown: Mask  # These recipes do not tell whether they meet the limit.


def screen(limit: Limit, index: RecipeIndex, degrees: Degrees) -> Screened | None:
    """Allergies, diets and foods are left to the store's filters, which guard every list."""
    none = np.zeros(len(index), bool)
    match limit:
        case Bound(measure):
            figure = index.figure(measure)
            unknown = np.isnan(figure)
            return Screened(~within(figure, limit) & ~unknown, unknown)
        case Without(Term("method" | "equipment") as term):
            return Screened(degrees.of_term(term).extent == 1, _method_unknown(index))
        case Without(Term("dish" | "course" | "cuisine") as term):
            named = index.with_title(term.name) if term.kind != "cuisine" else none
            return Screened((degrees.of_term(term).extent == 1) | named, none)
        case Without(Term("flavour" | "mood") as term):
            return Screened(degrees.of_term(term).extent == 1, none)
        case Only(terms) if all(term.name in HEAT_SOURCES for term in terms):
            return Screened(index.any_facet(*_other_sources(terms)), _method_unknown(index))
        case Only(terms):
            met = np.maximum.reduce([degrees.of_term(term).extent for term in terms]) == 1
            return Screened(~met, none)
    return None


def _method_unknown(index: RecipeIndex) -> Mask:
    """A recipe with steps has a source of heat, or else needs no cooking."""
    return ~index.any_facet(*_HEATED, "method:no-cook")


def _other_sources(terms: tuple[Term, ...]) -> Iterator[str]:
    return (facet for facet in _HEATED if facet.partition(":")[2] not in {t.name for t in terms})
