"""Writes the lines that a substitute needs, in the amounts and units of the line it replaces."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from engine.adapting.table import ITSELF, Component
from engine.food.conversion import converted, is_liquid
from engine.food.headings import split_heading
from engine.food.knowledge import FoodKnowledge
from engine.food.lines import name_part
from engine.food.measuring import write_amount
from engine.food.parsed import ParsedLine
from engine.food.scaling import scale_line
from engine.food.table import Food
from engine.food.units import MEASURES, METRIC, MILLILITRES, SPOONS
from store.records import UnitSystem

_PURPOSE = re.compile(
    r"\b(?:optional(?! [a-z])|to taste|(?:for|to) (?:serv|garnish|greas|fry|dust|brush)\w*)"
)
_CUTTING = re.compile(
    r"\b(?:(?:finely|thinly|roughly|thickly) )?(?:sliced|diced|chopped|cubed|shredded|grated)\b"
)
_CUT_FAMILIES = frozenset(
    {"meat", "seafood", "meat substitute", "vegetables", "fruit", "herbs", "cheese", "nuts"}
)
_READY_CUT = re.compile(r"^(?:ground|mashed|chopped|sliced|shredded|diced|grated|canned)\b|juice")
_LOOSE_UNITS = frozenset({"pinch", "dash", "splash", "handful", "bunch", "sprig", "knob"})
_ALIKE_IN_SIZE = 1.7
_MOST_SPOONED_ML = 45


class NewLine(NamedTuple):
    text: str
    share: float  # This is its weight as a multiple of the old line's.
    name: str = ""  # This is what a step calls it, if that differs from the old line.


def unit_system(lines: Iterable[ParsedLine]) -> UnitSystem:
    units = [line.amount[1] for line in lines if line.amount]
    measures = [unit for unit in units if unit in MEASURES and unit not in SPOONS]
    return "us" if 2 * sum(unit in METRIC for unit in measures) < len(measures) else "metric"


def with_label(line: ParsedLine, label: str) -> str:
    """Put a word such as "gluten-free" before the food, and keep the rest."""
    words = name_part(line.line.text).strip()
    at = line.text.rfind(line.line.text) if line.line.text in line.text else line.text.find(words)
    return f"{line.text[: max(at, 0)]}{label} {line.text[max(at, 0) :]}"


class LineWriter:
    def __init__(self, knowledge: FoodKnowledge, system: UnitSystem) -> None:
        self._parse, self._system = knowledge.parse, system

    def write(self, line: ParsedLine, component: Component, reference: str) -> NewLine:
        if component.ratio is None:
            return self._by_reference(line, self._parse(component.text), self._parse(reference))
        if ITSELF in component.text:
            label = component.text.removesuffix(ITSELF).strip()
            text = with_label(line, label) if label else line.text
            if not line.amount and component.ratio != 1:
                return NewLine(f"{text} ({component.ratio:.0%} as much)", component.ratio)
            return NewLine(scale_line(split_heading(text)[1], component.ratio), component.ratio)
        food = self._parse(component.text).food
        text = self._by_ratio(line, component.text, component.ratio, food)
        return NewLine(text + _remarks(line, component.text, food), component.ratio, component.text)

    def _by_reference(self, line: ParsedLine, new: ParsedLine, reference: ParsedLine) -> NewLine:
        share = (new.grams_bought or 0) / (reference.grams_bought or 1)
        is_part = line.name in ("egg yolks", "egg whites") and line.name != reference.name
        if (
            line.amount
            and reference.amount
            and line.amount[1] == reference.amount[1]
            and not is_part
        ):
            factor = line.amount[0] / reference.amount[0]
        elif line.grams_bought and reference.grams_bought:
            factor = line.grams_bought / reference.grams_bought
        else:
            return NewLine(new.line.text, share, new.line.text)
        return NewLine(new.scaled(factor, self._system), share, new.line.text)

    def _by_ratio(self, line: ParsedLine, name: str, ratio: float, food: Food | None) -> str:
        if not line.amount:
            return name
        quantity, unit = line.amount
        eaten, bought = line.grams_eaten, line.grams_bought
        has_waste = bool(eaten and bought and eaten < 0.9 * bought)
        if eaten and (has_waste or not (unit in MEASURES or _counts_alike(line, food))):
            quantity, unit = converted(eaten, "g", self._system, food)
        if unit is None:
            stated = 2 if name.endswith("s") else 1
            return scale_line(f"{stated} {name}", quantity * ratio / stated)
        return f"{write_amount(*_as_measured(quantity * ratio, unit, food))} {name}"


def _counts_alike(line: ParsedLine, food: Food | None) -> bool:
    """Two limes can replace two lemons, but two blocks of tofu cannot replace two thighs."""
    assert line.amount
    quantity, unit = line.amount
    one = food.weights.get(unit or "each") if food else None
    if unit in _LOOSE_UNITS or not line.grams_bought:
        return True
    return bool(one and 1 / _ALIKE_IN_SIZE < quantity * one / line.grams_bought < _ALIKE_IN_SIZE)


def _as_measured(quantity: float, unit: str, food: Food | None) -> tuple[float, str]:
    """Liquids go by volume and solids by weight, and a little of either by the spoon."""
    if unit not in METRIC or food is None:
        return quantity, unit
    amount = quantity * MEASURES[unit]
    volume = amount * MILLILITRES["cup"] / food.weights.get("cup", MILLILITRES["cup"])
    is_seasoning = "seasoning" in food.roles and "herbs" not in food.families
    is_poured = is_liquid(food) and "yogurt" not in food.name
    if (is_poured or is_seasoning) and volume <= _MOST_SPOONED_ML:
        return volume / MILLILITRES["tsp"], "tsp"
    return amount, "ml" if is_poured else "g"


def _remarks(line: ParsedLine, name: str, food: Food | None) -> str:
    """Keep what the line is for, and how it is cut if the new food can be cut so."""
    text = line.text.lower()
    can_cut = food and not _CUT_FAMILIES.isdisjoint(food.families) and not _READY_CUT.search(name)
    found = (
        _CUTTING.search(text) if can_cut else None,
        _PURPOSE.search(text.partition("plus ")[0]),
    )
    return "".join(f", {match[0]}" for match in found if match)
