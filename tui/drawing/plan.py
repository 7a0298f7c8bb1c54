"""Draws a plan as a table. Who eats is said once, and again only for a day that differs."""

from collections.abc import Iterator, Sequence
from statistics import mode

from textual.content import Content

from engine.application.views import Plan, PlannedMeal
from engine.application.wording import listed, you_or_name
from tui.drawing.cards import grade
from tui.drawing.layout import ALERT, HEADING, MUTED, Lines, fitted

_WIDEST_TITLE, _TIME_WIDTH = 32, 11


def plan_summary(plan: Plan) -> str:
    who = [f"For {_names(_usual_eaters(plan.meals))}"] * bool(plan.meals)
    return " · ".join(who + [f"Wishes: {'; '.join(plan.wishes)}"] * bool(plan.wishes))


def plan_rows(meals: Sequence[PlannedMeal]) -> Lines:
    width = min(max((Content(meal.title).cell_length for meal in meals), default=0), _WIDEST_TITLE)
    usual = _usual_eaters(meals)
    return [
        Content.assemble(
            (f"{meal.day:%a} {meal.day.day:2} {meal.day:%b} ", HEADING),
            ("!", ALERT) if meal.flags else " ",
            fitted(Content.styled(meal.title, "bold"), width),
            (f"  {meal.time:{_TIME_WIDTH}}", MUTED),
            fitted(grade(meal.card), 4),
            (" · ".join([*meal.marks, *_differences(meal, usual)]), MUTED),
        )
        for meal in meals
    ]


def _usual_eaters(meals: Sequence[PlannedMeal]) -> tuple[str, ...]:
    return mode(meal.eaters for meal in meals) if meals else ()


def _differences(meal: PlannedMeal, usual: Sequence[str]) -> Iterator[str]:
    if meal.servings not in (None, len(meal.eaters)):
        yield f"serves {meal.servings:g}"
    if away := [each for each in usual if each not in meal.eaters]:
        yield f"{_names(away)} away"
    if more := [each for each in meal.eaters if each not in usual]:
        yield f"with {_names(more)}"


def _names(people: Sequence[str]) -> str:
    return listed([*map(you_or_name, people)])
