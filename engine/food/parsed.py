"""This module holds an ingredient line as other parts of whydish use it: its food,
its amount and its weight."""

from msgspec import Struct

from engine.food.ingredients import Identity
from engine.food.lines import Line
from engine.food.scaling import scale_line
from engine.food.table import Food
from engine.food.units import MEASURES
from engine.food.weighing import Portion
from store.records import UnitSystem


class ParsedLine(Struct, frozen=True):
    text: str  # as the recipe has it
    line: Line
    identity: Identity
    portion: Portion

    @property
    def name(self) -> str | None:
        """Give the first food's plain name, or an unknown one's words.

        A heading or a tool has none.
        """
        return next(iter(self.identity.names), None)

    @property
    def food(self) -> Food | None:
        """Give the food's row of the table, in the state that it is measured in: "cooked rice"."""
        return self.identity.food

    @property
    def amount(self) -> tuple[float, str | None] | None:
        """Give the quantity and unit to buy.

        Packs are multiplied out: "2 x 400 g tins" is 800 g.
        """
        amount, each = self.line.amount, self.line.each
        if not amount:
            return None
        if each and (each.unit in MEASURES or each.unit is None):
            return amount.quantity * each.quantity, each.unit
        if amount.unit in MEASURES and self.line.total:
            amount = self.line.total
        return amount.quantity, None if amount.unit == "piece" else amount.unit

    @property
    def grams_bought(self) -> float | None:
        return self.portion.grams_bought

    @property
    def grams_eaten(self) -> float | None:
        """Give the weight before cooking, less bones, a can's liquid and what is poured away."""
        return self.portion.grams

    def scaled(self, factor: float = 1, system: UnitSystem | None = None) -> str:
        """Give the line's text for `factor` times the servings, in metric or US units if asked."""
        return scale_line(self.text, factor, system, self.food)
