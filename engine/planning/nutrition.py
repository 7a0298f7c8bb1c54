"""The week's nutrition is that of one serving of each dinner that a person eats."""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from engine.food.scores import daily_shares
from engine.planning.views import PlannedMeal
from engine.sentences.nutrients import nutrient_labels
from engine.sentences.phrases import counted, you_or_name

_LEVELS, _UNKNOWN = "▁▂▃▄▅▆▇█", "·"
_TALLEST = 0.7  # A column is full at this share of a day's intake.


class NutrientWeek(NamedTuple):
    name: str
    unit: str
    amounts: list[float | None]  # There is one for each dinner.
    shares: list[float | None]
    mean: float
    mean_text: str
    mean_share: float | None


def week_nutrition(meals: Sequence[PlannedMeal], sodium: bool) -> list[NutrientWeek]:
    """A mean leaves out the dinners whose figure is unknown."""
    figures, found = [meal.card.facts.nutrition for meal in meals], []
    for field, label in nutrient_labels(sodium).items():
        stored = [getattr(each, field) for each in figures]
        if known := [value for value in stored if value is not None]:
            shares = [daily_shares(each).get(label.key) for each in figures]
            parts = [share for share in shares if share is not None]
            amounts = [
                None if value is None else round(value * label.factor, 2) for value in stored
            ]
            average = mean(known)
            found.append(
                NutrientWeek(
                    label.name, label.unit, amounts, shares, round(average * label.factor, 2),
                    label.amount(average), mean(parts) if parts else None,
                )
            )  # fmt: skip
    return found


def chart(meals: Sequence[PlannedMeal], person: str, sodium: bool) -> list[str]:
    """Draw a column for each dinner, beside the mean and its share of an adult's day."""
    who, rows = you_or_name(person), week_nutrition(meals, sodium)
    if not rows:
        return [f"No dinner that is planned for {who} has nutrition figures."]
    gap = " " * (len(meals) <= 10)
    days = gap.join(f"{meal.day:%a}"[0] for meal in meals)
    lines = [
        f"A serving of each dinner, for {who}",
        f"{'':13}{days}  {'mean':>9}  of an adult's day",
    ]
    for row in rows:
        if row.mean_share is not None:
            columns = gap.join(map(_column, row.shares))
            lines.append(f"{row.name:13}{columns}  {row.mean_text:>9}  {row.mean_share:.0%}")
    if unknown := sum(meal.card.facts.nutrition.kcal is None for meal in meals):
        lines.append(f"The means leave out {counted(unknown, 'dinner')} without figures.")
    if any(meal.card.facts.nutrition.estimated for meal in meals):
        lines.append("Figures are estimated from ingredients where a recipe has none.")
    return lines


def _column(share: float | None) -> str:
    if share is None:
        return _UNKNOWN
    return _LEVELS[min(int(share / _TALLEST * len(_LEVELS)), len(_LEVELS) - 1)]
