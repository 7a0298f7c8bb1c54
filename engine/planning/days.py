"""A wish names its days by weekday or by date."""

import calendar
from datetime import date

from msgspec import Struct

from engine.sentences.phrases import listed

WORKDAYS, WEEKEND = (0, 1, 2, 3, 4), (5, 6)


class Days(Struct, frozen=True, omit_defaults=True):
    """With neither weekdays nor dates, it is every day."""

    weekdays: tuple[int, ...] = ()  # Monday is 0.
    dates: tuple[date, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.weekdays or self.dates)

    def __contains__(self, day: date) -> bool:
        return not self or day.weekday() in self.weekdays or day in self.dates

    @property
    def label(self) -> str:
        """It follows a wish's other words, so it starts with a space."""
        if not self.dates and self.weekdays in (WORKDAYS, WEEKEND):
            return " on weekdays" if self.weekdays == WORKDAYS else " at the weekend"
        if not self.dates and len(left_out := set(range(7)) - set(self.weekdays)) == 1:
            return f" except on {calendar.day_name[left_out.pop()]}"
        names = [*(calendar.day_name[day] for day in self.weekdays), *map(day_name, self.dates)]
        return f" on {listed(names)}" * bool(names)


EVERY_DAY = Days()


def day_name(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"
