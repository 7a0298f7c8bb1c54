"""This part of the Python API plans dinners, and makes the shopping list."""

import warnings
from collections.abc import Callable, Iterable
from datetime import date
from typing import Any

import pandas as pd

from engine.application.session import Session
from engine.application.views import (
    ITEM_COLUMNS,
    PLAN_COLUMNS,
    ListFormat,
    PlanChange,
    WishReading,
    item_row,
    list_as,
)
from whydish.api.frames import Id, Who, each, id_of, ids, record, table

Day = date | str


def _day(session: Session, day: Day) -> date:
    from engine.conversation.planning import read_day

    return read_day(day, session.plan.days()) if isinstance(day, str) else pd.Timestamp(day).date()


class PlanMethods:
    """A `day` is a date, or text such as "2027-03-01" or "friday". A change gives the meals of
    its week, with what happened in `attrs["text"]`, and warns of anything that was not heeded."""

    def __init__(self, session: Callable[[], Session]) -> None:
        self._session = session

    def new(
        self,
        start: Day | None = None,
        days: int = 7,
        want: str | Iterable[str] = (),
        user: Who | None = None,
        *,
        keep: bool = False,
    ) -> pd.DataFrame:
        """Fill days with dinners, for `user` or the usual table. `keep` makes the wishes last."""
        session = self._seated(user)
        reading, first = self._read(want), None if start is None else _day(session, start)
        change = session.plan.new(first, days, reading.kept(keep))
        if len(session.eaters) > 1:
            session.remember_table()
        return self._week(change)

    def show(self, start: Day | None = None, days: int | None = None) -> pd.DataFrame:
        """List the planned meals, each with why it is there."""
        session = self._session()
        plan = session.plan.show(None if start is None else _day(session, start), days)
        return table((meal.row() for meal in plan.meals), PLAN_COLUMNS)

    def set(
        self,
        day: Day,
        recipe: Id,
        servings: float | None = None,
        user: Who | None = None,
        *,
        anyway: bool = False,
    ) -> pd.DataFrame:
        """Put a recipe on a day. One that someone there cannot eat needs `anyway`."""
        session = self._seated(user)
        on, eaters = _day(session, day), () if user is None else session.eaters
        return self._week(session.plan.set(on, id_of(recipe), servings, eaters, anyway=anyway))

    def keep(self, day: Day, kept: bool = True) -> pd.DataFrame:
        """Keep a day's dinner, or let it change again."""
        session = self._session()
        return self._week(session.plan.keep(_day(session, day), kept))

    def redraw(self, day: Day) -> pd.DataFrame:
        """Find another dinner for a day."""
        session = self._session()
        return self._week(session.plan.redraw(_day(session, day)))

    def move(self, day: Day, to: Day) -> pd.DataFrame:
        """Move a dinner. If the other day has one, the two change places."""
        session = self._session()
        return self._week(session.plan.move(_day(session, day), _day(session, to)))

    def clear(self, days: Day | Iterable[Day] | None = None) -> str:
        """Take days out of the plan, or all of them."""
        session = self._session()
        chosen = session.plan.days() if days is None else [_day(session, d) for d in each(days)]
        return session.plan.clear(chosen).text

    def wish(self, want: str | Iterable[str], *, keep: bool = False) -> pd.DataFrame:
        """Adjust the plan to more wishes."""
        reading = self._read(want)
        return self._week(self._session().plan.wish(reading.kept(keep)))

    def wishes(self, drop: str | None = None) -> pd.DataFrame:
        """List the wishes in force, after dropping one if it is named."""
        plan = self._session().plan
        if drop:
            plan.drop_wish(drop)
        return pd.DataFrame(list(plan.wishes().items()), columns=["wish", "kept"])

    def why(self, day: Day) -> "pd.Series[Any]":
        """Say why a day has its dinner, and what it would have otherwise."""
        answer = self._session().plan.why(_day(self._session(), day))
        return record({"text": answer.text, **answer.details})

    def why_not(self, day: Day, recipe: Id) -> "pd.Series[Any]":
        """Say why a day does not have another recipe."""
        answer = self._session().plan.why_not(_day(self._session(), day), id_of(recipe))
        return record({"text": answer.text, **answer.details})

    def nutrition(self, user: Id = "me") -> pd.DataFrame:
        """Give each nutrient's amounts in a serving of each of a person's planned dinners."""
        plan = self._session().plan
        return table(row._asdict() for row in plan.nutrition(plan.meals(), id_of(user)))

    def calendar(self) -> str:
        """Give the plan as iCalendar."""
        return self._session().plan.icalendar()

    def undo(self) -> str:
        """Take back the last change to the plan, the shopping list or the pantry."""
        return self._session().undo().text

    def _seated(self, user: Who | None) -> Session:
        session = self._session()
        session.seat(session.usual_table() if user is None else ids(user))
        return session

    def _read(self, want: str | Iterable[str]) -> WishReading:
        from engine.conversation.planning import read_wishes

        reading = read_wishes(self._session(), each(want))
        for notice in reading.notices:
            warnings.warn(notice, stacklevel=3)
        return reading

    def _week(self, change: PlanChange) -> pd.DataFrame:
        days = change.days
        meals = self.show(days[0], (days[-1] - days[0]).days + 1) if days else self.show()
        meals.attrs["text"] = " ".join([change.text, *change.notices])
        return meals


class ShoppingMethods:
    """Call it for the list. `foods` is one line or several, and each may have an amount."""

    def __init__(self, session: Callable[[], Session]) -> None:
        self._session = session

    def __call__(self, start: Day | None = None, days: int | None = None) -> pd.DataFrame:
        """List what to buy for the planned meals, from today by default."""
        session = self._session()
        found = session.shopping.make_list(None if start is None else _day(session, start), days)
        return table(map(item_row, found.items), ITEM_COLUMNS)

    def text(self, format: ListFormat = "text") -> str:
        """Give the list as "text", "markdown" or "csv"."""
        return list_as(self._session().shopping.make_list(), format)

    def tick(self, foods: str | Iterable[str], ticked: bool = True) -> str:
        """Tick items as bought, or untick them."""
        return self._session().shopping.tick(each(foods), ticked).text

    def add(self, foods: str | Iterable[str]) -> str:
        """Add anything to the list."""
        return self._session().shopping.add(each(foods)).text

    def remove(self, foods: str | Iterable[str]) -> str:
        """Take off items that were added."""
        return self._session().shopping.remove(each(foods)).text

    def clear(self) -> str:
        """Take off every tick, and the added items that were ticked."""
        return self._session().shopping.clear().text

    def pantry(self, add: str | Iterable[str] = (), out: str | Iterable[str] = ()) -> list[str]:
        """List the pantry, after putting some foods in and taking out those that have run `out`."""
        shopper = self._session().shopping
        for change, foods in ((shopper.stock, each(add)), (shopper.use_up, each(out))):
            if foods:
                change(foods)
        return shopper.pantry()
