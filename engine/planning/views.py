"""These are a plan and its meals, as screens and commands get them."""

from datetime import date
from typing import Any

from msgspec import Struct

from engine.cards import Card
from engine.planning.days import day_name
from engine.sentences.phrases import duration, listed, whole, you_or_name

PLAN_COLUMNS = (
    "date", "recipe", "name", "servings", "text", "eaters", "kept", "leftovers_of", "minutes",
    "flags",
)  # fmt: skip


class PlannedMeal(Struct, frozen=True):
    day: date
    card: Card  # Its conflicts are with those who eat on this day.
    servings: float | None  # These are eaten on this day. Leftovers have their own.
    eaters: tuple[str, ...]
    kept: bool
    leftovers_of: date | None
    flags: tuple[str, ...]  # Each is a sentence on something that the cook should look at.
    is_edited: bool = False
    week: int = 0  # Meals that were planned together share it.
    batch: float | None = None  # These are cooked, with leftovers, if the recipe can be scaled.
    text: str = ""  # It says why the dish is there.

    @property
    def title(self) -> str:
        lead = f"Leftovers of {self.leftovers_of:%A}'s " if self.leftovers_of else ""
        return lead + self.card.name

    @property
    def time(self) -> str:
        return duration(self.card.minutes) if self.card.minutes and not self.leftovers_of else ""

    @property
    def marks(self) -> list[str]:
        return ["kept"] * self.kept + ["cooked"] * (self.card.last_eaten == self.day)

    @property
    def details(self) -> str:
        who = listed([*map(you_or_name, self.eaters)])
        is_head_count = self.servings in (None, len(self.eaters))
        table = f"for {who}" if is_head_count else f"serves {self.servings:g}, with {who}"
        return " · ".join(filter(None, [table, self.time, *self.marks]))

    @property
    def heading(self) -> str:
        return f"{day_name(self.day)}  {self.title}  ({self.details})"

    def row(self) -> dict[str, Any]:
        text = " ".join([*self.flags, self.text]).strip()
        values = (
            self.day, self.card.id, self.card.name, whole(self.servings), text, list(self.eaters),
            self.kept, self.leftovers_of, self.card.minutes, list(self.flags),
        )  # fmt: skip
        return dict(zip(PLAN_COLUMNS, values, strict=True))


class Plan(Struct, frozen=True):
    meals: list[PlannedMeal]
    wishes: list[str]  # These label the wishes that hold for those days.
    notices: list[str]


class PlanChange(Struct, frozen=True):
    text: str
    notices: list[str] = []
    days: list[date] = []  # These are the days of the week that changed.
    changed: bool = True
