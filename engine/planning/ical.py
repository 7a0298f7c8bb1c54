"""The plan is written as iCalendar, with an all-day event for each dinner."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event

from engine.planning.views import PlannedMeal


def as_icalendar(meals: Sequence[PlannedMeal]) -> str:
    """An event's id is its day, so importing a changed plan replaces the earlier dinners."""
    calendar, now = Calendar(), datetime.now(UTC)
    calendar.add("prodid", "-//whydish//plan//EN")
    calendar.add("version", "2.0")
    for meal in meals:
        event = Event()
        event.add("uid", f"dinner-{meal.day}@whydish")
        event.add("dtstamp", now)
        event.add("last-modified", now)
        event.add("dtstart", meal.day)
        event.add("dtend", meal.day + timedelta(days=1))
        event.add("transp", "TRANSPARENT")
        event.add("summary", meal.title)
        event.add("description", "\n".join([*meal.flags, meal.details, meal.text]))
        calendar.add_component(event)
    text: str = calendar.to_ical().decode()
    return text
