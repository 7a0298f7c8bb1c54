"""These are a shopping list and its items, as screens and commands get them."""

from datetime import date

from msgspec import Struct

from engine.food.words import key_of


class MealNamed(Struct, frozen=True):
    day: date
    recipe: str
    name: str


class ShoppingItem(Struct, frozen=True, kw_only=True):
    key: str  # Ticks and the pantry go by this, whatever the recipes call the food.
    food: str
    aisle: str
    meals: tuple[MealNamed, ...]
    lines: tuple[str, ...]  # These are the recipes' own, scaled.
    kept_as: str  # It is "staple" or "pantry" for what need not be bought.
    added: bool
    understood: bool
    amount: float | None = None
    unit: str = ""
    estimated: bool = False  # Counts or volumes went into the amount by their usual weights.
    needed: str = ""  # It is the total in words: "2 + 200 g".
    buy: str = ""  # It is the total as it is sold: "2 tins of 400 g".
    ticked: bool = False
    note: str = ""

    @property
    def have(self) -> bool:
        return bool(self.kept_as)

    @property
    def heading(self) -> str:
        return {"staple": "Staples to check", "pantry": "In the pantry"}.get(
            self.kept_as, self.aisle
        )

    @property
    def text(self) -> str:
        """Say it in one line, as in "leeks: about 3 (380 g)"."""
        if self.amount is None or (len(self.lines) == 1 and not self.understood):
            return self._as_written() + (self.note and f" ({self.note})")
        amount = self.needed if self.have else self.buy
        more = self.needed.removeprefix(amount) if self.needed.startswith(f"{amount},") else ""
        is_plain = more or self.needed in (amount, amount.partition(" ")[0])
        detail = "" if is_plain else f"needs {self.needed}"
        details = "; ".join(filter(None, (detail, self.note)))
        return f"{self.food}: {amount}{more}" + (details and f" ({details})")

    def _as_written(self) -> str:
        """Give the lines that say more than the food's name, after it unless they have it."""
        name = set(key_of(self.food))
        lines = {key_of(line): line for line in self.lines}
        more = [line for words, line in lines.items() if not (self.understood and name >= {*words})]
        if self.understood and self.have:  # "Salt and pepper" would stand twice, once for each.
            return self.food
        is_named = not self.understood or all(name <= {*key_of(line)} for line in more)
        return (
            "; ".join(more)
            if more and is_named
            else ": ".join(filter(None, [self.food, "; ".join(more)]))
        )

    @property
    def needed_for(self) -> str:
        named = [f"{meal.day:%a} {meal.name}" for meal in self.meals]
        return ", ".join(named + ["added"] * self.added)


class ShoppingList(Struct, frozen=True):
    items: list[ShoppingItem]
    first: date | None  # These are the days of the first and last meal that it is for.
    last: date | None
    notices: list[str]

    @property
    def title(self) -> str:
        if not (self.first and self.last):
            return "Shopping"
        days = dict.fromkeys(f"{day:%a} {day.day} {day:%b}" for day in (self.first, self.last))
        return f"Shopping for {' to '.join(days)}"

    def sections(self) -> dict[str, list[ShoppingItem]]:
        found: dict[str, list[ShoppingItem]] = {}
        for item in sorted(self.items, key=lambda each: each.kept_as):
            found.setdefault(item.heading, []).append(item)
        return found
