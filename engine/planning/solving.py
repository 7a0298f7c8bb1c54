"""Solving fills a week's days, and finds the fewest wishes that cannot all be met."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import combinations, islice

from engine.planning.days import WEEKEND
from engine.planning.dishes import DishTraits
from engine.planning.problem import WeekProblem
from engine.planning.program import Picks
from engine.planning.wishes import DishWish, is_soft

_MOST_SETS_TRIED = 300


def solve(problem: WeekProblem) -> dict[date, int | None]:
    groups = problem.program().solve()
    traits = problem.larder.traits([row for _, rows in groups for row in rows])
    return _in_order(groups, traits)


def _in_order(
    groups: Sequence[tuple[list[date], list[int]]], traits: Mapping[int, DishTraits]
) -> dict[date, int | None]:
    """Among days that are alike, slow dishes go to the weekend, like does not follow like, and
    what spoils comes early."""
    waiting = {day: rows for days, own in groups for rows in [list(own)] for day in days}
    picks: dict[date, int | None] = {}
    before: list[int] = []

    def priority(row: int) -> tuple[int, ...]:
        own, last = traits[row], traits[before[-1]] if before else None
        is_alike = bool(last) and any(
            a and a == b for a, b in zip(own[:3], last or (), strict=False)
        )
        opened = {food for each in before for food in traits[each].perishables}
        urgency = len(own.perishables & opened), len(own.perishables)
        return (
            [row] != before[-1:],
            waiting[day].count(row),
            -before.count(row),
            own.is_slow == (day.weekday() in WEEKEND),
            not is_alike,
            own.spoils_soon,
            *urgency,
        )

    for day, rows in sorted(waiting.items()):
        picks[day] = pick = max(rows, key=priority, default=None)
        if pick is not None:
            rows.remove(pick)
            before.append(pick)
    return picks


def unmet(problem: WeekProblem, picks: Picks) -> list[str]:
    """Label the counted wishes that these dishes do not meet."""
    rows = [row for row in picks.values() if row is not None]
    costs = problem.program(bare=True, also=rows).week_costs(picks)
    return [aim.subject for aim, cost in costs.items() if aim.kind == "wish" and cost > 0]


def _strain(problem: WeekProblem) -> tuple[int, float]:
    """Count the empty days and unmet counts, and price the repeats, of the best way to cope."""
    program, picks = problem.program(bare=True), dict[date, int | None]()
    for days, rows in program.solve():
        picks |= dict.fromkeys(days) | dict(zip(days, rows, strict=False))
    costs = program.week_costs(picks)
    failures = sum(row is None for row in picks.values())
    failures += sum(cost > 0 for aim, cost in costs.items() if aim.kind == "wish")
    return failures, sum(cost for aim, cost in costs.items() if aim.kind == "repeat")


def fewest_in_conflict(problem: WeekProblem) -> list[DishWish]:
    """Give a smallest set of wishes that no plan meets, or none if all can be met.

    A wish fails too if only repeating a dish would meet it, in a cookbook that needs no repeats.
    """

    def strain(wishes: Sequence[DishWish]) -> tuple[int, float]:
        return _strain(replace(problem, wishes=wishes))

    firm = [wish for wish in problem.wishes if not is_soft(wish)]
    if not firm or (whole := strain(firm)) == (0, 0):
        return []
    # Nobody can drop an allergy, so the repeats that it forces are no conflict.
    must_repeat = strain([wish for wish in firm if wish.protects])[1] > 0
    unavoidable = strain([])[0]

    def fail(found: tuple[int, float]) -> bool:
        return found[0] > unavoidable or (found[1] > 0 and not must_repeat)

    if not fail(whole):
        return []
    needed = list(firm)
    for wish in firm:
        if fail(strain(fewer := [each for each in needed if each != wish])):
            needed = fewer
    # Each of those is needed, but another set may be smaller still.
    smaller = (list(some) for size in range(1, len(needed)) for some in combinations(firm, size))
    return next((some for some in islice(smaller, _MOST_SETS_TRIED) if fail(strain(some))), needed)
