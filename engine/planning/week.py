"""A week is a run of days that are planned together, with who eats on each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from engine.planning.wishes import Attendance, DishWish, Leftovers, NoDinner, PlanWish, Servings

LEFTOVERS_KEEP = timedelta(days=3)


@dataclass(frozen=True)
class Slot:
    day: date
    eaters: tuple[str, ...]
    servings: float | None
    recipe: int | None = None
    kept: bool = False
    leftovers_of: date | None = None
    digest: str = ""  # It is blank until the recipe is stored on this day.

    def holding(self, recipe: int | None) -> "Slot":
        return self if recipe == self.recipe else replace(self, recipe=recipe, digest="")


@dataclass
class Week:
    id: int
    slots: dict[date, Slot] = field(default_factory=dict)
    wishes: dict[DishWish, str] = field(default_factory=dict)  # Each has the person who made it.
    redrawn: dict[int, str] = field(default_factory=dict)  # So has each recipe that was put aside.

    @property
    def days(self) -> list[date]:
        return sorted(self.slots)

    def copy(self) -> "Week":
        return Week(self.id, dict(self.slots), dict(self.wishes), dict(self.redrawn))

    def change(self, day: date, **fields: object) -> None:
        self.slots[day] = replace(self.slots[day], **fields)  # type: ignore[arg-type]

    def cooking_days(self) -> list[date]:
        return [day for day in self.days if not self.slots[day].leftovers_of]

    def fed_by(self, day: date) -> list[Slot]:
        """List a cooking day's own slot, and then those that have its leftovers."""
        return [self.slots[d] for d in self.days if day in (d, self.slots[d].leftovers_of)]

    def eaters_of(self, day: date) -> tuple[str, ...]:
        """Whatever is cooked on a day must suit everyone who gets any of it."""
        return tuple(dict.fromkeys(each for slot in self.fed_by(day) for each in slot.eaters))

    def holds(self, wish: DishWish, day: date) -> bool:
        """Tell whether a wish is about a day, given who eats on it."""
        is_present = wish.person in self.slots[day].eaters
        return day in wish.days and wish.is_present in (None, is_present)

    def put(self, day: date, recipe: int | None) -> None:
        for slot in self.fed_by(day):
            self.slots[slot.day] = slot.holding(recipe)

    def remove(self, day: date) -> None:
        del self.slots[day]
        self.mend_leftovers()

    def mend_leftovers(self) -> None:
        """The first day with leftovers of a meal that is gone cooks that dish itself."""
        heirs: dict[date, date] = {}
        for day in self.days:
            source = self.slots[day].leftovers_of
            if source and source not in self.slots:
                self.change(day, leftovers_of=heirs.get(source))
                heirs.setdefault(source, day)


def arrange(week: Week, wishes: Sequence[PlanWish], owner: str) -> list[str]:
    """Apply wishes to the week's days, people and servings. Say which could not be applied."""
    notices = []
    order = (NoDinner, Attendance, Servings, Leftovers, DishWish)
    planned = week.days
    for wish in sorted(wishes, key=lambda w: (order.index(type(w)), _is_narrow(w))):
        days = [day for day in week.days if day in wish.days]
        if not any(day in wish.days for day in planned):
            notices.append(f'"{wish.label}" has no effect, because the plan has no such day.')
        elif isinstance(wish, DishWish):
            week.wishes.setdefault(wish, owner)
            if wish.person and not any(week.holds(wish, day) for day in days):
                notices.append(f'"{wish.label}" has no effect until the plan has such a day.')
        elif isinstance(wish, Leftovers):
            notices += _give_leftovers(week, wish, days)
        else:
            for day in days:
                _seat(week, day, wish)
    return notices


def _is_narrow(wish: PlanWish) -> tuple[bool, bool]:
    """ "For 6 on Sunday" comes after "for 4", and guests come on top of either."""
    return isinstance(wish, Servings) and wish.is_extra, bool(wish.days)


def _seat(week: Week, day: date, wish: NoDinner | Attendance | Servings) -> None:
    slot = week.slots[day]
    servings = slot.servings or len(slot.eaters)
    if isinstance(wish, Servings):
        week.change(day, servings=wish.count + servings * wish.is_extra)
        return
    eaters: tuple[str, ...] = ()
    if isinstance(wish, Attendance):
        others = tuple(each for each in slot.eaters if each != wish.person)
        eaters = tuple(dict.fromkeys((*slot.eaters, wish.person))) if wish.is_present else others
    if not eaters:
        week.remove(day)
    elif eaters != slot.eaters:
        week.change(day, eaters=eaters, servings=max(servings + len(eaters) - len(slot.eaters), 1))


def _give_leftovers(week: Week, wish: Leftovers, days: list[date]) -> Iterable[str]:
    if not wish.days and wish.source:
        days = [day for day in days if day - timedelta(days=1) in wish.source]
    elif not wish.days:
        days = [day for day in days[1::2] if not week.slots[day].kept][: wish.count]
    if not days:
        yield f'"{wish.label}" has no effect, because no day can take them.'
    for day in days:
        sources = [
            earlier
            for earlier in week.cooking_days()
            if earlier < day <= earlier + LEFTOVERS_KEEP and earlier in wish.source
        ]
        if not sources:
            yield (
                f"{day:%A} has no leftovers, because this plan cooks nothing for it "
                f"in the {LEFTOVERS_KEEP.days} days before."
            )
            continue
        for slot in week.fed_by(day)[1:]:
            week.change(slot.day, leftovers_of=None, recipe=None)
        week.change(day, leftovers_of=sources[-1], kept=False)
        week.put(sources[-1], week.slots[sources[-1]].recipe)
