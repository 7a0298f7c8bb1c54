"""Stored days become meals here, each with its flags and its reasons as they are now."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.application import Application
from engine.application.planning.book import PlanBook
from engine.planning.views import PlannedMeal
from engine.planning.week import Slot, Week
from engine.planning.wishes import is_soft
from engine.sentences.phrases import listed
from store import recipes
from store.errors import UsageError
from store.records import ME

if TYPE_CHECKING:
    from engine.application.planning.larder import CookbookLarder
    from engine.planning.dishes import DishTraits

MOST_DAYS = 92
_YEARS = range(1900, 3000)


def run_of_days(start: date, days: int) -> list[date]:
    if not 1 <= days <= MOST_DAYS:
        raise UsageError(f"A plan has from 1 to {MOST_DAYS} days.")
    if start.year not in _YEARS:
        raise UsageError(f"{start} is not a date that whydish can plan for.")
    return [start + timedelta(days=n) for n in range(days)]


def chosen_days(
    app: Application, start: date | None, days: int | None, eaters: Collection[str] = ()
) -> tuple[PlanBook, list[date]]:
    """Give the planned days of a run. Without a start or a length, those of the current weeks."""
    book = PlanBook(app, start) if start else PlanBook.current(app)
    planned = [s.day for s in book.slots if not eaters or not set(eaters).isdisjoint(s.eaters)]
    if not planned or (start is None and days is None):
        return book, planned
    start = start or next((day for day in planned if day >= date.today()), planned[0])
    if days is not None and days < 1:
        raise UsageError("Give at least one day.")
    return book, [day for day in planned if 0 <= (day - start).days < (days or float("inf"))]


def plain_meal(app: Application, book: PlanBook, slot: Slot) -> PlannedMeal:
    """It has no reasons yet, and only those flags that need no model."""
    assert slot.recipe is not None
    [card] = app.directory.cards([slot.recipe], app.directory.person(slot.eaters))
    flags = [f"Warning: it {listed(card.conflicts)}."] * bool(card.conflicts)
    if card.hidden:
        flags.append("This recipe is no longer in the cookbook.")
    if is_edited := slot.digest != book.digest(slot.recipe):
        flags.append("This recipe was edited after it was planned. Keep the day to accept that.")
    written, week = recipes.get(app.db, slot.recipe).recipe.servings, book.week_of(slot.day)
    fed = week.fed_by(slot.leftovers_of or slot.day)
    return PlannedMeal(
        slot.day,
        card,
        slot.servings or written,
        tuple(sorted(slot.eaters, key=lambda each: each != ME)),
        slot.kept,
        slot.leftovers_of,
        tuple(flags),
        is_edited,
        week.id,
        written and sum(each.servings or written for each in fed),
    )


def explained_meals(
    app: Application, book: PlanBook, week: Week, larder: "CookbookLarder"
) -> list[PlannedMeal]:
    meals = [plain_meal(app, book, week.slots[day]) for day in week.days]
    rows = [row for meal in meals if (row := larder.row(meal.card.key)) is not None]
    traits = {larder.key(row): own for row, own in larder.traits(rows).items()}
    explained = []
    for meal in meals:
        row = larder.row(meal.card.key)
        if row is not None:
            met, broken = _wishes(week, meal, row, larder)
            text = " ".join(filter(None, _reasons(app, week, meal, meals, row, met, traits)))
            flags = (*meal.flags, *(f'It breaks the wish "{label}".' for label in broken))
            meal = replace(meal, text=text, flags=flags)
        explained.append(meal if meal.text else replace(meal, text="It was planned earlier."))
    return explained


def _wishes(
    week: Week, meal: PlannedMeal, row: int, larder: "CookbookLarder"
) -> tuple[list[str], list[str]]:
    """Label the wishes that a meal helps to meet, and those that it breaks."""
    from engine.planning.fit import for_leftovers

    met, broken = [], []
    for wish in week.wishes:
        request = for_leftovers(wish.request) if meal.leftovers_of else wish.request
        if not (week.holds(wish, meal.day) and (request or wish.favourites)):
            continue
        fit = larder.fit(replace(wish, request=request), week)
        if wish.is_counted:
            met += [wish.label] * bool(wish.least and fit.meets[row])
        elif not fit.meets[row]:
            broken.append(wish.label)
        elif fit.in_full[row] and (
            wish.days or wish.person or is_soft(wish) or wish.request.wishes
        ):
            met.append(wish.label)
    return met, broken


def _reasons(
    app: Application,
    week: Week,
    meal: PlannedMeal,
    meals: Sequence[PlannedMeal],
    row: int,
    met: list[str],
    traits: Mapping[int, "DishTraits"],
) -> Iterator[str]:
    import numpy as np

    from engine.groups.evidence import stances
    from engine.groups.wording import by_the_crowd, limits_held
    from engine.planning import wording

    if meal.leftovers_of:
        yield f"You asked for leftovers, so {meal.leftovers_of:%A} cooks for this day too."
        return
    yield "You chose to keep it." * meal.kept
    yield f"It meets {wording.quoted(met)}." * bool(met)
    table, rows = app.directory.person(meal.eaters), np.array([row])
    group = app.tables.ranking(table)
    favourite = next(iter(app.history.favourites(meal.eaters, week.days[0], [meal.card.key])), None)
    if favourite:
        yield f"A favourite: {favourite.text}."
    [views] = stances(group, rows)
    views = tuple(view for view in views if not (favourite and view.own))
    telling = app.tables.wording(meal.card.key).meanings(views)
    yield from telling
    if not (favourite or telling):
        yield by_the_crowd(meal.card)
    others = [each for each in meals if each.day != meal.day and not each.leftovers_of]
    placed = list(wording.in_its_week(meal, others, traits))
    yield from placed
    if later := [f"{slot.day:%A}" for slot in week.fed_by(meal.day)[1:]]:
        yield f"Cook enough for {listed(later)} too."
    if not meal.card.conflicts:
        yield limits_held(table.eaters)
    if meal.card.facts.course != "main" and not (meal.kept or met):
        yield "It is not listed as a main course."
    if not (meal.kept or met or favourite or telling or placed or by_the_crowd(meal.card)):
        yield "It was the best fit among the dinners that were left."
