"""Finds what may stand in for one ingredient line, leaving out all that the judge objects to."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from engine.adapting.amounts import LineWriter, NewLine, with_label
from engine.adapting.judge import Judge
from engine.adapting.table import ITSELF, Option, Role
from engine.food.lines import name_part
from engine.food.parsed import ParsedLine
from store.records import UnitSystem

# These are the words on a packet that rule an offence out.
LABELS = {
    "vegan": "vegan", "vegetarian": "vegetarian", "pescatarian": "vegetarian",
    "no pork": "pork-free", "gluten": "gluten-free", "gluten-free": "gluten-free",
    "milk": "dairy-free", "dairy-free": "dairy-free", "eggs": "egg-free", "soy": "soy-free",
    "tree nuts": "nut-free", "peanuts": "peanut-free", "sesame": "sesame-free", "fish": "fish-free",
    "celery": "celery-free", "mustard": "mustard-free", "sulphites": "sulphite-free",
}  # fmt: skip
_WIDELY_SOLD = frozenset({"vegan", "vegetarian", "gluten-free", "dairy-free", "egg-free"})
_SINGLE_FOODS = frozenset({"meat", "seafood", "eggs", "grains"})
_MOST_LABELS = 2  # Nobody could find a product with more.
_CHECK_THE_LABEL = "Makes differ, so check the label."
_ASIDE = re.compile(r",| and | \((?!\d)")
_STOCK = re.compile(r" (?:stock|broth|bouillon)\b", re.IGNORECASE)
_FLAVOUR = re.compile(r"(?:vegetable|veggie|chicken|beef|fish|lamb|turkey)$", re.IGNORECASE)
_OR = re.compile(r"\(?\bor\b(?: use)? ")


class Offer(Struct, frozen=True):
    lines: tuple[NewLine, ...]  # With none, the food is left out.
    note: str = ""
    changes_dish: bool = False
    is_same_food: bool = False  # It is another make or amount, so the steps can stay as they are.

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]


class OfferFinder:
    def __init__(self, judge: Judge, system: UnitSystem) -> None:
        self._judge, self._parse = judge, judge.knowledge.parse
        self._writer = LineWriter(judge.knowledge, system)

    def from_table(self, line: ParsedLine, role: Role) -> tuple[list[Offer], int]:
        """List the role's allowed options, and count those that are not allowed."""
        options = [option for option in role.options if not self._is_itself(option, line)]
        bare = self._bare(line)
        tried = (self.allowed(line, o, role) or self.allowed(bare, o, role) for o in options)
        found = [offer for offer in tried if offer]
        by_text = {tuple(offer.texts): offer for offer in reversed(found)}
        distinct = [offer for offer in found if by_text[tuple(offer.texts)] is offer]
        return distinct, len(options) - len(found)

    def allowed(self, line: ParsedLine, option: Option, role: Role) -> Offer | None:
        written = [self._writer.write(line, each, role.reference) for each in option.components]
        texts = [self._labelled(each.text) for each in written]
        if not all(texts):
            return None
        lines = tuple(old._replace(text=text) for text, old in zip(texts, written, strict=True))
        has_labels = list(lines) != written
        note = option.note
        if role.reference and not line.grams_bought and option.components:
            amounts = [each.text for each in option.components if each.ratio is None]
            note = f"Use {' and '.join(amounts)} for {role.reference}. " * bool(amounts) + note
        return Offer(
            lines,
            f"{note} {_CHECK_THE_LABEL * has_labels}".strip(),
            option.changes_dish,
            is_same_food=bool(lines) and ITSELF in option.components[0].text,
        )

    def from_the_line(self, line: ParsedLine) -> Iterator[Offer]:
        """Offer the line's own alternative, and then a make of its food that is allowed."""
        bare = self._bare(line)
        if (
            bare != line
            and self._judge.offences_of([line.text])
            and self._judge.allows([bare.text])
        ):
            yield Offer((NewLine(bare.text, 1),), is_same_food=True)
        for text in self._alternatives(line):
            if self._parse(text).food and self._judge.allows([text]):
                new = NewLine(text, 1, self._parse(text).name or "")
                yield Offer((new,), "The recipe allows for it.")
        text = self._labelled(line.text) or self._labelled(bare.text)
        if text not in ("", line.text, bare.text):
            yield Offer((NewLine(text, 1),), _CHECK_THE_LABEL, is_same_food=True)

    def special_make(self, line: ParsedLine) -> Offer | None:
        """Offer vegan waffles for waffles. There is no such make of a food that is one thing."""
        food, label = line.food, label_against(self._judge.offences_of([line.text]))
        if not food or not _SINGLE_FOODS.isdisjoint(food.families) or "gluten" in food.name:
            return None
        if label in _WIDELY_SOLD and (text := self._labelled(with_label(self._bare(line), label))):
            note = "Buy it so, or make it from a recipe that is."
            return Offer((NewLine(text, 1),), note, is_same_food=True)
        return None

    def _bare(self, line: ParsedLine) -> ParsedLine:
        """Give the line without its asides, which may name other foods."""
        bare = self._parse(_ASIDE.split(line.text)[0])
        return bare if bare.food is line.food and bare.amount == line.amount else line

    def _alternatives(self, line: ParsedLine) -> Sequence[str]:
        """Read "2 tbsp butter or oil" as two lines. "Beef or lamb stock" has no line of beef."""
        first, *others = (part.strip(" ,()") for part in _OR.split(line.line.text))
        if not others or line.line.text not in line.text:
            return []
        amount = line.text[: line.text.rfind(line.line.text)]
        others = [each.partition(")")[0] for each in others]
        if (stock := _STOCK.search(others[-1])) and not _STOCK.search(first):
            first += stock[0] * bool(_FLAVOUR.search(first))
        shares_noun = len(first.split()) < len(name_part(others[-1]).split())
        texts = [each if self._parse(each).amount else amount + each for each in reversed(others)]
        return texts if shares_noun else [amount + first, *texts]

    def _labelled(self, text: str) -> str:
        """Give the line as it is, or asking for a make that is allowed. It is blank if none is."""
        for _ in range(_MOST_LABELS):
            offences = self._judge.offences_of([text])
            if not offences or self._judge.certain_offences(text) or offences - LABELS.keys():
                break
            text = with_label(self._parse(text), label_against(offences))
        return text if self._judge.allows([text]) else ""

    def _is_itself(self, option: Option, line: ParsedLine) -> bool:
        if len(option.components) != 1 or ITSELF in option.components[0].text:
            return False
        other = self._parse(option.components[0].text)
        return other.name == line.name


def label_against(offences: Collection[str]) -> str:
    return next((label for offence, label in LABELS.items() if offence in offences), "")
