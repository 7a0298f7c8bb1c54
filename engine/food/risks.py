"""Finds a recipe's allergens and the diets that it breaks, in its lines and all its other words."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from engine.food.line_facts import LineFacts
from engine.food.linker import Linker
from engine.food.listed import Listed
from engine.food.notes import NoteReader, allergen_names
from engine.food.prose import ProseReader, Unlisted
from engine.food.table import PLAIN, Food
from engine.food.traits import Risk, first_causes, risk_of
from engine.food.words import Key, Phrases
from store.records import AllergenFinding, DietConflict, Recipe

_CERTAIN, _POSSIBLE = attrgetter("certain"), attrgetter("possible")


class Risks(NamedTuple):
    allergens: tuple[AllergenFinding, ...]
    conflicts: tuple[DietConflict, ...]
    unlisted: Unlisted


class RiskReader:
    def __init__(self, phrases: Phrases[Food], taught: dict[Key, Food]) -> None:
        foods = {key: food for key, food in taught.items() if food is not PLAIN}
        self._prose = ProseReader(phrases.meanings | allergen_names() | foods, foods)
        self._notes = NoteReader(self._prose)

    def read(
        self, recipe: Recipe, lines: list[LineFacts], listed: Listed, linker: Linker | None
    ) -> Risks:
        """Each allergen and diet gets its most certain cause."""
        certain, known = _new_risks(map(_CERTAIN, lines), 0)
        possible, known = _new_risks(map(_POSSIBLE, lines), known)
        unlisted = self._unlisted(recipe, lines, listed, known)
        if linker:
            for other, its_lines in linker.followed.values():
                more = self._unlisted(other, its_lines, _listed(its_lines), unlisted.known)
                unlisted.include(more, other.name)
            for line in linker.served_with:
                unlisted.add(line.certain.traits | line.possible.traits, line.line)
                unlisted.names += [*line.names, *line.families]
                unlisted.unidentified += [] if line.identity.identified else [line.line]
        certain += [risk_of(traits, "contains", cause) for traits, cause in unlisted.declared]
        possible += [risk_of(traits, "may contain", cause) for traits, cause in unlisted.traits]
        return Risks(*first_causes(certain + possible), unlisted)

    def _unlisted(
        self, recipe: Recipe, lines: list[LineFacts], listed: Listed, known: int
    ) -> Unlisted:
        """Give what all of the recipe's other words say beyond its list and the `known` traits."""
        unlisted = Unlisted(known)
        steps = [line.heading for line in lines if line.heading] + list(recipe.steps)
        self._prose.read(recipe.name, steps, listed, unlisted)
        self._notes.read(recipe, listed, unlisted)
        return unlisted


def _new_risks(risks: Iterable[Risk], known: int) -> tuple[list[Risk], int]:
    """Give those that bring a trait beyond the `known` ones, and all the traits known then."""
    new = []
    for risk in risks:
        if risk.traits | known != known:
            known |= risk.traits
            new.append(risk)
    return new, known


def _listed(lines: list[LineFacts]) -> Listed:
    foods = {name for line in lines for name in line.names}
    families = {name for line in lines for name in line.families}
    return Listed([line.identity for line in lines], foods, families)
