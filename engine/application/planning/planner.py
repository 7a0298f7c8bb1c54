"""The planner shows and changes the plan. Every change is one step to undo."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

from engine.application.planning.book import NO_PLAN, PlanBook
from engine.application.planning.meals import chosen_days, explained_meals, plain_meal, run_of_days
from engine.application.views import Answer
from engine.planning.days import day_name
from engine.planning.nutrition import NutrientWeek, chart, week_nutrition
from engine.planning.views import Plan, PlanChange, PlannedMeal
from engine.planning.wishes import NO_WISHES, DishWish, WishReading, labels

if TYPE_CHECKING:
    from engine.application.planning.editing import PlanEdit
    from engine.application.planning.questions import DayQuestion
    from engine.application.session import Session

USUAL_DAYS = 7


class Planner:
    """A database has one plan. New days are for those who are eating in the session."""

    def __init__(self, session: "Session") -> None:
        self._session, self._app = session, session.app

    def show(
        self, start: date | None = None, days: int | None = None, eaters: Sequence[str] = ()
    ) -> Plan:
        """With `eaters`, only the meals that any of them eats are shown."""
        book, wanted = chosen_days(self._app, start, days, eaters)
        if not wanted:
            return Plan([], [], [NO_PLAN])
        from engine.application.planning.larder import CookbookLarder

        weeks = [week for week in book.weeks if not set(wanted).isdisjoint(week.slots)]
        if self._app.cookbook.size():
            larder = CookbookLarder(self._app, book)
            meals = [m for week in weeks for m in explained_meals(self._app, book, week, larder)]
        else:
            meals = [plain_meal(self._app, book, slot) for slot in book.slots]
        meals = sorted((meal for meal in meals if meal.day in wanted), key=lambda meal: meal.day)
        is_over = start is None and wanted[-1] < date.today()
        notices = ["These days have passed, and nothing later is planned."] * is_over
        return Plan(meals, labels(wish for week in weeks for wish in week.wishes), notices)

    def meals(self, start: date | None = None, days: int | None = None) -> list[PlannedMeal]:
        """List the meals without their reasons, which is quicker."""
        book, wanted = chosen_days(self._app, start, days)
        return [plain_meal(self._app, book, slot) for slot in book.slots if slot.day in wanted]

    def breaking(self, wishes: Sequence[DishWish]) -> list[PlannedMeal]:
        """List the meals that do not surely meet all of these wishes."""
        from engine.application.planning.larder import CookbookLarder

        book = PlanBook.current(self._app)
        larder = CookbookLarder(self._app, book)

        def meets(meal: PlannedMeal) -> bool:
            row, week = larder.row(meal.card.key), book.week_of(meal.day)
            return row is not None and all(larder.fit(wish, week).meets[row] for wish in wishes)

        return [meal for meal in self.meals() if not meets(meal)]

    def days(self) -> list[date]:
        return chosen_days(self._app, None, None)[1]

    def day_after(self) -> date:
        """Give the day on which a further plan would start. After a short week it is a week on."""
        weeks = PlanBook.current(self._app).weeks
        ends = [max(w.days[-1] + timedelta(days=1), w.days[0] + timedelta(days=7)) for w in weeks]
        return max([date.today(), *ends])

    def wishes(self) -> dict[str, bool]:
        """Label each wish in force, and tell whether it is kept for every plan."""
        book = PlanBook.current(self._app)
        own = labels(wish for week in book.weeks for wish in week.wishes)
        return dict.fromkeys(own, False) | dict.fromkeys(labels(book.lasting), True)

    def warning(self) -> str:
        """Name the meals still to come that an allergy, a diet or an edit has flagged."""
        flagged = [
            f"{day_name(m.day)} ({m.card.name})" for m in self.meals(date.today()) if m.flags
        ]
        return f"Check the plan: {', '.join(flagged)}." * bool(flagged)

    def nutrition(self, meals: Iterable[PlannedMeal], person: str) -> list[NutrientWeek]:
        found = self._app.directory.person(person)
        return week_nutrition([m for m in meals if found.id in m.eaters], found.profile.sodium)

    def chart(self, meals: Iterable[PlannedMeal], person: str) -> list[str]:
        found = self._app.directory.person(person)
        return chart([m for m in meals if found.id in m.eaters], found.id, found.profile.sodium)

    def icalendar(self, start: date | None = None, days: int | None = None) -> str:
        from engine.planning.ical import as_icalendar

        return as_icalendar(self.show(start, days).meals)

    def new(
        self, start: date | None = None, days: int = USUAL_DAYS, wishes: WishReading = NO_WISHES
    ) -> PlanChange:
        """Fill a run of days. Those that are kept stay, and the others get other dishes."""
        run = run_of_days(start or date.today(), days)
        return self._edit(run[0]).fill(run, wishes)

    def wish(self, wishes: WishReading, on: date | None = None) -> PlanChange:
        """Adjust the week of a day, or the first that the wishes can apply to, to meet them."""
        return self._edit(on or PlanBook.current(self._app).since).wish(wishes, on)

    def drop_wish(self, words: str) -> PlanChange:
        return self._edit(PlanBook.current(self._app).since).drop_wish(words)

    def set(
        self,
        day: date,
        recipe: str,
        servings: float | None = None,
        eaters: Sequence[str] = (),
        *,
        anyway: bool = False,
    ) -> PlanChange:
        """A dish that someone there cannot eat is refused, unless it is to be planned `anyway`."""
        return self._edit(day).set(
            day, self._app.cookbook.card(recipe), servings, tuple(eaters), anyway
        )

    def serve(self, day: date, servings: float) -> PlanChange:
        return self._edit(day).serve(day, servings)

    def keep(self, day: date, kept: bool = True) -> PlanChange:
        return self._edit(day).keep(day, kept)

    def redraw(self, day: date) -> PlanChange:
        return self._edit(day).redraw(day)

    def redraw_days(self, days: Sequence[date], wishes: WishReading = NO_WISHES) -> PlanChange:
        """Give some days of one week other dishes. Their people and the week's wishes stay."""
        return self._edit(days[0]).redraw_days(days, wishes)

    def move(self, day: date, to: date) -> PlanChange:
        run_of_days(to, 1)
        return self._edit(min(day, to)).move(day, to)

    def clear(self, days: Sequence[date]) -> PlanChange:
        return self._edit(min(days, default=date.today())).clear(days)

    def why(self, day: date) -> Answer:
        return self._question(day).why()

    def why_not(self, day: date | None, recipe: str) -> Answer:
        """Without a day, it is about the one on which the recipe would cost least."""
        from engine.application.planning.questions import best_day_for

        key = self._app.cookbook.card(recipe).key
        return self._question(day or best_day_for(self._app, key)).why_not(key)

    def _question(self, day: date) -> "DayQuestion":
        from engine.application.planning.adjusting import held_by
        from engine.application.planning.questions import DayQuestion

        run_of_days(day, 1)
        return DayQuestion(self._app, day, held_by(self._session))

    def _edit(self, day: date) -> "PlanEdit":
        from engine.application.planning.editing import PlanEdit

        run_of_days(day, 1)
        return PlanEdit(self._session, PlanBook.around(self._app, day))
