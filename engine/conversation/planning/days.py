"""Finds the days that a text names: "weekdays", "Monday to Wednesday", "tomorrow", "5 March"."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from rapidfuzz import process

from engine.planning.days import WEEKEND, WORKDAYS, Days
from store.errors import UsageError

_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAY = (
    rf"(?:{'|'.join(_NAMES)})(?:'?s)?|mon|tues?|weds?|thur?s?|fri|sat|sun(?![- ]?(?:dried|blush))"
)
_MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_NTH = r"[0-3]?\d(?:st|nd|rd|th)"
_DATE = (
    rf"\d{{4}}-\d\d-\d\d|(?:(?:{_WEEKDAY}) )?(?:the )?(?:(?:{_NTH}|[0-3]?\d) (?:of )?(?:{_MONTH})"
    rf"|(?:{_MONTH}) (?:{_NTH}|[0-3]?\d)|(?<=the ){_NTH}(?! one))"
)
_GROUPS = {
    r"week[- ]?(?:day|night)s?|(?:work|working|school)[- ]?(?:day|night)s?|work ?week"
    r"|(?:during|in|through) the week": WORKDAYS,
    r"week[- ]?ends?": WEEKEND,
    r"mid[- ]?week": (1, 2, 3),
    r"(?:early in|start of|beginning of) the week": (0, 1, 2),
    r"(?:later? in|end of) the week": (3, 4, 5),
}
_RELATIVE = {"day after tomorrow": 2, "today": 0, "tonight": 0, "this evening": 0, "tomorrow": 1}
_ONE = rf"(?:{'|'.join([_DATE, *_GROUPS, _WEEKDAY, *_RELATIVE])})(?:'s)?(?![\w'])"
_LEAD = r"(?:(?:on|at|for|over|during|from|every|each|this|next|the) )*"
_THROUGH = r" ?[-–] ?| (?:to|through|thru|till|until) "
_JOINT = rf"(?:{_THROUGH}|,? (?:and|or|&|\+) |, ?|/| )"
_EXCEPT = (
    r"(?:(?:but |just )?not|never|except(?: for)?|apart from|other than|unless it'?s"
    r"|(?<=day )but|(?<=night )but)"
)
_ONE_DAY = re.compile(rf"\b{_ONE}")
_DAYS = re.compile(
    rf"\b(?P<except>{_EXCEPT} )?(?P<deadline>by |before |until |till )?"
    rf"{_LEAD}{_ONE}(?: (?:night|evening)s?)?"
    rf"(?:{_JOINT}(?:on |the )?{_ONE}(?: (?:night|evening)s?)?)*"
)
_ENDS_LIKE_A_DAY = re.compile(r"\b[a-z]{2,7}(?:day|dya|dy)s?\b")


class NamedDays(NamedTuple):
    start: int
    end: int
    days: Days
    is_excepted: bool  # "except Friday"
    is_choice: bool  # Any one will do: "Friday or Saturday", "at the weekend".


def tidy(text: str) -> str:
    """Give the text in lower case, with slips in the names of days mended."""

    def mended(word: re.Match[str]) -> str:
        near = process.extractOne(word[0].removesuffix("s"), _NAMES, score_cutoff=83)
        return near[0] if near and not word[0].startswith(_NAMES) else word[0]

    return _ENDS_LIKE_A_DAY.sub(mended, " ".join(text.lower().replace("’", "'").split()))


def days_in(text: str, today: date, *, lists: bool = True) -> list[NamedDays]:
    """The text must be `tidy`. Without `lists`, "Monday to Friday" is two mentions."""
    found = []
    for match in (_DAYS if lists else _ONE_DAY).finditer(text):
        weekdays: list[int] = []
        dates: list[date] = []
        at = 0
        for one in _ONE_DAY.finditer(match[0]):
            is_range = bool(at and re.match(_THROUGH, match[0][at : one.start()]))
            named, at = _meaning(one[0], today), one.end()
            if isinstance(named, date):
                first = dates[-1] if is_range and dates else named
                dates += [first + timedelta(days=n) for n in range((named - first).days)] + [named]
            else:
                since = weekdays[-1] if is_range and weekdays else named[0]
                weekdays += [(since + n) % 7 for n in range((named[0] - since) % 7)] + [*named]
        days = Days(tuple(sorted(set(weekdays))), tuple(sorted(set(dates))))
        is_choice = bool(
            re.search(r" or |week.?end\b|mid.?week|(?:early|later?|of)(?: in)? the week", match[0])
        )
        if lists and (deadline := match["deadline"]):
            count = (one_day(days, (), today) - today).days + (deadline == "by ")
            days = Days(dates=tuple(today + timedelta(n) for n in range(min(max(count, 1), 62))))
            is_choice = deadline in ("by ", "before ")
        is_excepted = lists and bool(match["except"])
        found.append(NamedDays(*match.span(), days, is_excepted, is_choice))
    return found


def _meaning(words: str, today: date) -> date | tuple[int, ...]:
    words = words.removesuffix("'s")
    if words in _RELATIVE:
        return today + timedelta(days=_RELATIVE[words])
    if group := next((days for named, days in _GROUPS.items() if re.fullmatch(named, words)), None):
        return group
    if not (number := re.search(r"\d+", words)):
        return ([name[:3] for name in _NAMES].index(words[:3]),)
    if len(number[0]) == len("yyyy"):
        try:
            return date.fromisoformat(words)
        except ValueError:
            raise UsageError(f"{words} is not a date.") from None
    month = re.search(rf"\b(?:{_MONTH})\b", words)
    for day in (today + timedelta(days=n) for n in range(-7, 366)):
        if day.day == int(number[0]) and (not month or _MONTHS[day.month - 1] == month[0][:3]):
            return day
    raise UsageError(f'"{words}" is not a date.')


def one_day(days: Days, planned: Sequence[date], today: date) -> date:
    """A weekday is the next such day in the plan, or else the next one to come."""
    coming = (today + timedelta(days=n) for n in range(7))
    candidates = (*days.dates, *(day for day in planned if day >= today))
    if not any(day >= today for day in planned):
        candidates += tuple(planned)
    return next(day for day in (*candidates, *coming) if day in days)


def read_day(text: str, planned: Sequence[date] = ()) -> date:
    """Read a text that is one day and nothing else."""
    said, today = tidy(text), date.today()
    if said in ("next week", "next monday"):
        return today + timedelta(days=7 - today.weekday())
    match days_in(said, today):
        case [NamedDays(0, end, days, False, _)] if end == len(said):
            if len(days.weekdays) + len(days.dates) == 1:
                return one_day(days, planned, today)
    raise UsageError(f'"{text}" is not a day. Give YYYY-MM-DD, a weekday, "today" or "tomorrow".')
