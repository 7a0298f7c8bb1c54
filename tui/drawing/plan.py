"""Draws a plan as a table. Who eats is said once, and again only for a day that differs."""

from collections.abc import Sequence
from statistics import mode

from textual.content import Content

from engine.application.views import Plan, PlannedMeal
from tui.drawing.cards import grade
from tui.drawing.layout import ALERT, HEADING, MUTED, Lines, fitted

_WIDEST_TITLE, _TIME_WIDTH = 38, 10


def plan_summary(plan: Plan) -> str:
    who = _usual_table(plan.meals)
    wishes = [f"Wishes: {'; '.join(plan.wishes)}"] * bool(plan.wishes)
    return " · ".join([who[:1].upper() + who[1:]] * bool(who) + wishes)


def plan_rows(meals: Sequence[PlannedMeal]) -> Lines:
    width = min(max((Content(meal.title).cell_length for meal in meals), default=0), _WIDEST_TITLE)
    usual = _usual_table(meals)
    return [
        Content.assemble(
            (f"{meal.day:%a} {meal.day.day:2} {meal.day:%b} ", HEADING),
            ("!", ALERT) if meal.flags else " ",
            fitted(Content.styled(meal.title, "bold"), width),
            (f"  {meal.time:{_TIME_WIDTH}} ", MUTED),
            fitted(grade(meal.card), 4),
            (" · ".join([*meal.marks, *[meal.table] * (meal.table != usual)]), MUTED),
        )
        for meal in meals
    ]


def _usual_table(meals: Sequence[PlannedMeal]) -> str:
    return mode(meal.table for meal in meals) if meals else ""
