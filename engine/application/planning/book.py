"""The plan book turns the stored plan into weeks, and weeks into the stored plan."""

import hashlib
import time
from datetime import date, timedelta

import msgspec

from engine.application import Application
from engine.planning.week import Slot, Week
from engine.planning.wishes import Attendance, DishWish, PlanWish, with_person
from store import people, plans, recipes
from store.database import to_json
from store.errors import NotFoundError
from store.plans import EVERY_WEEK, DayRow, RedrawnRow, StoredPlan, WishRow

_A_WEEK = timedelta(days=7)
NO_PLAN = "Nothing is planned."


class PlanBook:
    """It holds, whole, every week that reaches a day or a later one."""

    def __init__(self, app: Application, since: date) -> None:
        self._app, self.since = app, since
        self.stored = stored = plans.load(app.db, since.isoformat())
        self.lasting: dict[PlanWish, str] = {}  # Each is with the person whose data it is.
        keys = {key for day in stored.days for key in day.eaters}
        keys |= {row.person for row in stored.wishes} | {row.person for row in stored.redrawn}
        ids = {key: people.get(app.db, key).id for key in keys}
        weeks: dict[int, Week] = {}
        for row in stored.days:
            day, eaters = date.fromisoformat(row.date), tuple(ids[key] for key in row.eaters)
            source = date.fromisoformat(row.leftovers_of) if row.leftovers_of else None
            slot = Slot(day, eaters, row.servings, row.recipe, row.kept, source, row.digest)
            weeks.setdefault(row.week, Week(row.week)).slots[day] = slot
        for each in stored.wishes:
            wish = with_person(msgspec.json.decode(each.wish, type=PlanWish), ids[each.person])
            if each.week == EVERY_WEEK:
                self.lasting[wish] = ids[each.person]
            elif isinstance(wish, DishWish):
                weeks[each.week].wishes[wish] = ids[each.person]
        for redrawn in stored.redrawn:
            weeks[redrawn.week].redrawn[redrawn.recipe] = ids[redrawn.person]
        self.weeks = list(weeks.values())
        for week in self.weeks:
            week.mend_leftovers()

    @classmethod
    def around(cls, app: Application, day: date) -> "PlanBook":
        return cls(app, min(day, date.today()) - _A_WEEK)

    @classmethod
    def current(cls, app: Application) -> "PlanBook":
        """It has the weeks that are not over or, if there are none, the last one."""
        last = plans.last_day(app.db)
        return cls(app, min(date.today(), date.fromisoformat(last) if last else date.max))

    @property
    def slots(self) -> list[Slot]:
        return sorted((s for week in self.weeks for s in week.slots.values()), key=lambda s: s.day)

    def find(self, day: date) -> Week | None:
        return next((week for week in self.weeks if day in week.slots), None)

    def week_of(self, day: date) -> Week:
        if week := self.find(day):
            return week
        raise NotFoundError(f"Nothing is planned on {day:%A} {day}.")

    def week_for(self, day: date) -> Week:
        """Give the week that has a day, or would still fit in seven days with it, or a new one."""
        near = (
            w for w in self.weeks if w.slots and w.days[-1] - _A_WEEK < day < w.days[0] + _A_WEEK
        )
        return self.find(day) or next(near, None) or self.new_week()

    def new_week(self) -> Week:
        self.weeks.append(Week(time.time_ns() // 1000))
        return self.weeks[-1]

    def digest(self, recipe: int) -> str:
        """It changes with anything in a recipe that changes the shopping or the cooking."""
        text = recipes.get(self._app.db, recipe).recipe
        said = to_json([text.name, text.ingredients, text.steps, text.servings, text.minutes])
        return hashlib.sha256(said.encode()).hexdigest()[:16]

    def save(self) -> None:
        key = self._app.people.add
        days, redrawn = [], []
        wishes = [self._wish_row(EVERY_WEEK, *each) for each in self.lasting.items()]
        for week in self.weeks:
            wishes += [self._wish_row(week.id, *each) for each in week.wishes.items()]
            redrawn += [RedrawnRow(week.id, key(who), dish) for dish, who in week.redrawn.items()]
            for day, slot in week.slots.items():
                if slot.recipe is not None:
                    source = slot.leftovers_of.isoformat() if slot.leftovers_of else None
                    days.append(
                        DayRow(
                            day.isoformat(), week.id, slot.recipe,
                            slot.digest or self.digest(slot.recipe), slot.servings, slot.kept,
                            source, tuple(map(key, slot.eaters)),
                        )
                    )  # fmt: skip
        plan = StoredPlan(tuple(days), tuple(wishes), tuple(redrawn))
        plans.replace(self._app.db, self.since.isoformat(), plan)

    def _wish_row(self, week: int, wish: PlanWish, owner: str) -> WishRow:
        """A wish about a person is stored under their key and without their name."""
        if isinstance(wish, Attendance | DishWish) and wish.person:
            owner, wish = wish.person, with_person(wish, "")
        return WishRow(week, self._app.people.add(owner), to_json(wish))
