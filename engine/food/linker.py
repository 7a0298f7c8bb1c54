"""Puts the ingredients of linked recipes in the place of the lines that link to them."""

import re
from collections.abc import Callable, Collection
from typing import Literal

from msgspec.structs import replace

from engine.food.estimate import total_grams
from engine.food.line_facts import LineFacts
from engine.food.lines import read_line
from engine.food.links import Library, RecipeLink, link_in_line, links_in_prose, prose_of
from engine.food.traits import Risk, risk_of
from engine.food.weighing import Portion, weigh
from store.link_text import LOOSE
from store.records import Recipe
from store.text import fold

_DEEPEST = 30  # links within links
_MOST_REPEATS = 50  # after this many, a recipe that is reached again is not weighed again
_WHOLE = re.compile(r"\b(?:batch(?:es)?|quantit(?:y|ies)|[x×]|recipes?(?! ?\)))\b", re.IGNORECASE)
_SERVINGS = re.compile(r"\b(?:serving|portion)s?\b", re.IGNORECASE)
_NOTHING = Portion(0.0, negligible=True)


def may_be_unmarked_link(recipe: Recipe, line: LineFacts) -> bool:
    """Cooklang's @pesto{} may mean the cook's own, and older imports kept no mark of a link."""
    if recipe.source != "cooklang" or line.may_link:
        return False
    food = line.identity.food
    return not food or bool(food.may_contain) or "made" in food.roles


class Linker:
    """Follows the links of one recipe."""

    def __init__(
        self, library: Library, read: Callable[[str], LineFacts], is_plain: Callable[[str], bool]
    ) -> None:
        self._library, self._read, self._is_plain = library, read, is_plain
        self._path: list[tuple[object, ...]] = []
        self._repeats = 0
        self.names: dict[str, None] = {}  # all that were looked up
        self.followed: dict[tuple[object, ...], tuple[Recipe, list[LineFacts]]] = {}
        self.served_with: list[LineFacts] = []  # from links in steps and notes

    def lines_of(self, recipe: Recipe) -> list[LineFacts]:
        self._path.append(_identity(recipe))
        own = list(map(self._read, recipe.ingredients))
        headings = [f" {fold(line.heading)} " for line in own if line.heading]
        lines = []
        for line in own:
            lines += self._followed(recipe, line, headings) if line.may_link else [line]
            if may_be_unmarked_link(recipe, line):
                for target in self._look_up(recipe, link_in_line(line.line).rests)[1]:
                    self.served_with += self._lines_in(target)
        for quote, names, is_certain in links_in_prose(prose_of(recipe)):
            # A step may well speak of a link that the list has, or of one of its sections.
            name, targets = self._look_up(recipe, names)
            for target in targets:
                self.served_with += self._lines_in(target)
            if (
                is_certain
                and not name
                and not any(f" {name} " in each for name in names for each in headings)
            ):
                self.served_with.append(_unidentified(self._read(""), quote))
        self._path.pop()
        return lines

    def _look_up(self, recipe: Recipe, names: Collection[str]) -> tuple[str, list[Recipe]]:
        self.names |= dict.fromkeys(names)
        found = self._library(recipe, names)
        for name in names:
            if others := [
                each for each in found.get(name, ()) if _identity(each) != self._path[-1]
            ]:
                return name, others
        return "", []

    def _followed(self, recipe: Recipe, line: LineFacts, headings: list[str]) -> list[LineFacts]:
        link = link_in_line(line.line)
        if not line.heading and any(
            f" {name} " in each for name in link.rests for each in headings
        ):
            return [self._own_section(line, link)]
        name, targets = self._look_up(recipe, link.rests)
        if not targets or len(self._path) > _DEEPEST:
            is_dead = bool(targets) or (link.is_certain and not line.heading)
            if LOOSE in line.line:  # a dish that is not here is unknown, but flour is flour
                line = replace(self._read(line.line.replace(LOOSE, "")), line=line.line)
                food = line.identity.food
                is_dead = is_dead or bool(food and (food.may_contain or "made" in food.roles))
            return [_unidentified(line, line.line) if is_dead else line]
        first, *others = map(self._lines_in, targets)
        share = share_taken(line.line, targets[0], total_grams([each.portion for each in first]))
        lines = [each.with_portion(_scaled(each.portion, share)) for each in first]
        lines += [each.with_portion(_NOTHING) for other in others for each in other]
        if not first:  # it is a circle, whose ingredients are counted where it began
            lines.append(self._read("").with_portion(Portion()))
        if (own := self._read(targets[0].name)).identity.identified:  # steps call it by its name
            identity = replace(own.identity, contains=0, may_contain=0, food=None)
            lines.append(replace(self._read(""), identity=identity, names=own.names))
        rest = link.rests[name]
        if not self._is_plain(rest):  # "pesto (see recipe) or tapenade"
            lines.append(replace(self._read(rest).with_portion(_NOTHING), line=line.line))
        if not (link.is_certain or LOOSE in line.line) or re.search(
            r"\bor\b", rest
        ):  # it may be a shop's after all
            lines.append(_only_possible(self._read(""), line))
        return lines

    def _own_section(self, line: LineFacts, link: RecipeLink) -> LineFacts:
        """The "pesto (recipe below)" of a list that goes on "For the pesto:" is counted there."""
        if link.is_certain and any(map(self._is_plain, link.rests.values())):
            return _only_possible(self._read(""), line)
        return line

    def _lines_in(self, target: Recipe) -> list[LineFacts]:
        key = _identity(target)
        self._repeats += key in self.followed
        if key in self._path or (key in self.followed and self._repeats > _MOST_REPEATS):
            return []
        if len(self._path) > _DEEPEST:
            return [_unidentified(self._read(""), target.name)]
        lines = self.lines_of(target) or [_unidentified(self._read(""), target.name)]
        self.followed[key] = target, lines
        return [
            replace(
                line,
                heading="",
                certain=_within(line.certain, "contains", target.name),
                possible=_within(line.possible, "may contain", target.name),
            )
            for line in lines
        ]


def _within(risk: Risk, certainty: Literal["contains", "may contain"], name: str) -> Risk:
    causes = [each.cause for each in risk.findings] + [each.cause for each in risk.conflicts]
    return risk_of(risk.traits, certainty, f"{causes[0]}, in {name}") if causes else risk


def _identity(recipe: Recipe) -> tuple[object, ...]:
    return recipe.source, recipe.source_id, recipe.name


def _unidentified(facts: LineFacts, line: str) -> LineFacts:
    portion = Portion(facts.portion.grams, negligible=facts.portion.negligible)
    identity = replace(facts.identity, identified=False, food=None)
    return replace(facts, line=line, identity=identity).with_portion(portion)


def _only_possible(empty: LineFacts, line: LineFacts) -> LineFacts:
    traits = line.certain.traits | line.possible.traits
    return replace(empty, line=line.line, possible=risk_of(traits, "may contain", line.line))


def share_taken(text: str, target: Recipe, whole_grams: float | None) -> float | None:
    """Tell how much of the linked dish a line takes, if that can be told."""
    line = read_line(text)
    portion = weigh(line, None)
    if not line.amount:
        return 0 if portion.negligible else 1
    count = line.amount.quantity
    if portion.grams is not None:
        return portion.grams / whole_grams if whole_grams else None
    if line.amount.unit or _SERVINGS.search(text) or (count > 1 and not _WHOLE.search(text)):
        return count / target.servings if target.servings else None
    return count


def _scaled(portion: Portion, share: float | None) -> Portion:
    if share == 0:
        return _NOTHING
    if share is None or portion.grams is None:
        return Portion(negligible=portion.negligible)
    nutrients = tuple(amount * share for amount in portion.nutrients)
    return Portion(portion.grams * share, nutrients, portion.negligible)
