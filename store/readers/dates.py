"""Dates in a column, which shows whether the day or the month comes first."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta
from functools import cached_property

from dateutil import parser

from store.errors import DataError
from store.readers.cells import cell_text, is_missing
from store.readers.tables import BadRowError

_ISO = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_LONGEST_DAY = len("25. 03. 2024 ")
_MOST_REMEMBERED = 50_000  # days repeat, but times of day do not
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class DateColumn:
    def __init__(self, cells: Callable[[], Iterable[str]], day_first: bool | None) -> None:
        self._cells = cells
        self._day_first = day_first
        self._known: dict[str, str] = {}

    def read(self, cell: str, place: str) -> str | None:
        if known := self._known.get(cell):
            return known
        if not cell or is_missing(cell):
            return None
        text = cell_text(cell)
        try:
            day = self._date(text, place).isoformat()
        except (ValueError, OverflowError, OSError):
            raise BadRowError(f'"{text[:40]}" is not a date') from None
        if len(self._known) < _MOST_REMEMBERED:
            self._known[cell] = day
        return day

    def _date(self, text: str, place: str) -> date:
        if match := _ISO.match(text):
            return date(*map(int, match.groups()))
        if match := _YEAR_LAST.match(text):
            day, month, year = int(match[1]), int(match[3]), int(match[4])
            if not self._is_day_first(match, place):
                day, month = month, day
            return date(parser.parserinfo().convertyear(year), month, day)
        if re.fullmatch(r"\d{5}([.,]\d+)?", text):
            return _SPREADSHEET_EPOCH + timedelta(int(text[:5]))
        if re.fullmatch(r"(\d{9,10}|\d{12,13})(\.\d+)?", text):
            seconds = float(text) / (1000 if float(text) > 1e11 else 1)
            return datetime.fromtimestamp(seconds, UTC).date()
        # With two defaults, a part that dateutil had to make up shows as a difference.
        first, second = (
            parser.parse(text, default=datetime(2000 + n, n, n), ignoretz=True) for n in (1, 3)
        )
        if first != second:
            raise ValueError(text)
        return first.date()

    def _is_day_first(self, match: re.Match[str], place: str) -> bool:
        if self._day_first is not None:
            return self._day_first
        first, second = int(match[1]), int(match[3])
        if first == second or max(first, second) > 12:
            return first > 12
        if len(self._orders) == 1:
            return True in self._orders
        if match[2] == "." and not self._orders:  # nobody writes month.day.year
            return True
        raise DataError(
            f'{place}: the date "{match[0]}" could have the day or the month first. '
            "Say which with --day-first or --month-first."
        )

    @cached_property
    def _orders(self) -> set[bool]:
        """Tell whether the day is first, in each date that can be read only one way."""
        starts = {cell.strip()[:_LONGEST_DAY] for cell in self._cells()}
        matches = map(_YEAR_LAST.match, starts)
        pairs = {(int(match[1]), int(match[3])) for match in matches if match}
        return {a > b for a, b in pairs if min(a, b) <= 12 < max(a, b) <= 31}
