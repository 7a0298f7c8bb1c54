"""These phrases name a day in the way that a person would."""

from datetime import date

_NAMED = {0: "today", 1: "yesterday", -1: "tomorrow"}
_DAYS_IN_A_WEEK = 7
_DAYS_BY_DATE = 45
_DAYS_BY_MONTH = 330


def on_day(day: date, today: date) -> str:
    """Give "yesterday", "on Tuesday" or "on 3 March"."""
    ago = (today - day).days
    if ago in _NAMED:
        return _NAMED[ago]
    if 0 < ago < _DAYS_IN_A_WEEK:
        return f"on {day:%A}"
    return f"on {day.day} {day:%B}" + (f" {day.year}" if abs(ago) > _DAYS_BY_MONTH else "")


def since(day: date, today: date) -> str:
    """Give "since 3 March", "since March" or "since March 2024"."""
    ago = (today - day).days
    if ago <= _DAYS_BY_DATE:
        return f"since {day.day} {day:%B}"
    return f"since {day:%B}" + (f" {day.year}" if ago > _DAYS_BY_MONTH else "")
