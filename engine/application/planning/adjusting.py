"""An adjustment solves a week again after a change, and saves it."""

from collections.abc import Collection
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from engine.application.planning.book import PlanBook
from engine.application.planning.larder import CookbookLarder
from engine.application.undoable import SavedPlan
from engine.matching.request import Request
from engine.planning import wording
from engine.planning.days import day_name
from engine.planning.problem import WeekProblem
from engine.planning.solving import fewest_in_conflict, solve, unmet
from engine.planning.views import PlanChange
from engine.planning.week import Week
from engine.planning.wishes import DishWish, WishReading, labels
from engine.sentences.phrases import listed
from store import plans, recipes
from store.errors import BusyError, DataError

if TYPE_CHECKING:
    from engine.application.session import Session


class WishConflictError(DataError):
    def __init__(self, text: str, wishes: list[str]) -> None:
        super().__init__(text)
        self.wishes = wishes


def held_by(session: "Session") -> list[DishWish]:
    """List the foods and diets that a session has been told to leave out, as wishes."""
    told = (DishWish(Request((limit,))) for limit in session.request.limits)
    return [wish for wish in told if wish.leaves_out_food]


def problem_of(larder: CookbookLarder, week: Week, about: date) -> WeekProblem:
    """Kept days are fixed. So are days that have passed, unless the change is about one."""
    today = date.today()
    fixed = [
        day
        for day in week.cooking_days()
        if week.slots[day].recipe is not None and (week.slots[day].kept or day < today <= about)
    ]
    return WeekProblem(larder, week, list(week.wishes), fixed)


def redrawing(larder: CookbookLarder, week: Week, day: date, owner: str) -> WeekProblem:
    """Put a cooking day's dish aside, and give the problem of finding another."""
    old = week.slots[day].recipe
    assert old is not None
    week.redrawn.setdefault(old, owner)
    week.change(day, kept=False)
    week.put(day, None)
    problem, row = problem_of(larder, week, day), larder.row(old)
    problem.banned = {day: [] if row is None else [row]}
    return problem


class Adjustment:
    def __init__(self, session: "Session", book: PlanBook) -> None:
        self._session, self._app, self._book = session, session.app, book
        self._before = {slot.day: slot.recipe for slot in book.slots}
        self._owner = session.user if session.user in session.eaters else session.eaters[0]
        self._notices: list[str] = []

    @cached_property
    def _larder(self) -> CookbookLarder:
        return CookbookLarder(self._app, self._book)

    def _name(self, recipe: int | None) -> str:
        return "nothing" if recipe is None else recipes.id_and_name(self._app.db, recipe)[1]

    def _adjust(self, week: Week, about: date, said: WishReading | None = None) -> None:
        """Wishes that were just `said` are refused if they conflict. Otherwise most are met."""
        if not week.slots:
            return
        problem = problem_of(self._larder, week, about)
        if said is not None and (conflicting := fewest_in_conflict(problem)):
            table = self._app.directory.person(
                tuple(e for s in week.slots.values() for e in s.eaters)
            )
            kept = [f"{day:%A}" for day in problem.fixed if week.slots[day].kept]
            fitting = problem.count_meeting(conflicting[0])
            text = wording.conflict(conflicting, said.said, fitting, table.eaters, kept)
            raise WishConflictError(" ".join([text, *said.notices]), labels(conflicting))
        self._take(problem)

    def _take(self, problem: WeekProblem) -> None:
        week, picks = problem.week, solve(problem)
        for day, row in picks.items():
            if row is not None:
                week.put(day, self._larder.key(row))
            elif week.slots[day].recipe is None:
                self._notices.append(
                    f"No dinner suits everyone on {day_name(day)}, so it is empty."
                )
        if missed := unmet(problem, picks):
            self._notices.append(f"The plan can no longer meet {wording.quoted(missed)}.")
        rows = [row for day, row in picks.items() if row is not None and day not in problem.fixed]
        if len(set(rows)) < len(rows):
            self._notices.append("Too few dinners suit, so some come more than once.")

    def _save(
        self, text: str, week: Week | None = None, besides: Collection[date] = ()
    ) -> PlanChange:
        """The text is followed by what changed on the days `besides` those that it speaks of."""
        session, book = self._session, self._book
        since = book.since.isoformat()
        with session.app.db.transaction():
            if plans.load(self._app.db, since) != book.stored:
                raise BusyError("The plan was changed elsewhere meanwhile. Please try again.")
            self._app.people.add(session.user)
            with session.changing(SavedPlan(book.since)):
                book.save()
            changed = plans.load(self._app.db, since) != book.stored
        moved = [
            f"{slot.day:%A} is now {self._name(slot.recipe)}"
            for slot in book.slots
            if slot.day not in besides and slot.recipe not in (None, self._before.get(slot.day))
        ]
        text += f" To fit, {listed(moved)}." * bool(moved)
        return PlanChange(text, self._notices, week.days if week else [], changed)

    def _refuse_dangers(self, week: Week, day: date, recipe: int, hint: str = "") -> None:
        if dangers := self._larder.dangers(week, day, recipe):
            raise DataError(
                f"{self._name(recipe)} can't go on {day_name(day)}: it {listed(dangers)}. "
                f"Nothing was changed.{hint}"
            )
