"""Ratings in a column, brought to 1 to 5 stars."""

import re
from collections import Counter
from collections.abc import Iterable

from store.readers.cells import cell_text, is_missing
from store.readers.files import File
from store.readers.numbers import plain_digits, to_number
from store.readers.tables import BadRowError

_RATING = re.compile(
    r"(\d 1/2|\d+(?:\.\d+)?)(?: ?(?:/|out of|of) ?([1-9]\d{0,2}))? ?(?:stars?|[★⭐*])?"
)
_FEW_RATINGS = 3  # too few to tell a slip from another scale
_NOT_RATED = ("-", "–", "?", "n/a", "#n/a")
_SCALES = {
    "": None, "15": 5, "05": 5, "5": 5, "outof5": 5, "110": 10, "010": 10, "10": 10, "outof10": 10,
}  # fmt: skip


def with_scales(titles: Iterable[str]) -> dict[str, int | None]:
    """A title such as "Rating (1-10)" gives the scale."""
    return {title + end: scale for title in titles for end, scale in _SCALES.items()}


class StarColumn:
    def __init__(self, scale: int | None) -> None:
        self._scale = scale
        self._known: dict[str, float | None] = {}
        self._read = 0
        self._above_five: Counter[float] = Counter()

    def read(self, cell: str) -> float | None:
        """None for an empty cell or 0: cooked, without stars."""
        if cell not in self._known:
            if cell.strip().casefold() in _NOT_RATED:
                raise BadRowError("it has no rating")
            self._known[cell] = None if is_missing(cell) else self._stars(cell_text(cell))
        self._read += 1
        return self._known[cell]

    def _stars(self, text: str) -> float | None:
        plain = plain_digits(text).replace(",", ".")
        if re.fullmatch(r"(?:[★⭐*]\ufe0f?){1,5}☆*", plain):
            return float(len(re.findall("[★⭐*]", plain)))
        if not (match := _RATING.fullmatch(plain)):
            raise BadRowError(f'"{text[:40]}" is not a rating')
        value, top = to_number(match[1]), int(match[2] or self._scale or 5)
        if value == 0:
            return None
        if value > top:
            if not match[2] and not self._scale:
                self._above_five[value] += 1
            hint = "" if match[2] else " (--scale sets another)"
            raise BadRowError(f"the rating {text} is above the top of the scale, {top}{hint}")
        return max(1.0, round(value * 5 / top, 2))

    def check_scale(self, file: File, usually_five: bool) -> None:
        """A stray 7 is a slip, but many mean that every other rating was misread too."""
        above = self._above_five.total()
        up_to_ten = sum(count for value, count in self._above_five.items() if value <= 10)
        slips = 1 if self._read >= _FEW_RATINGS else 0
        could_be_ten = up_to_ten > slips and up_to_ten >= self._read / 10
        if above > self._read or (could_be_ten and not usually_five):
            top = max(self._above_five)
            likely = 10 if up_to_ten * 2 >= above else 20 if top <= 20 else 100
            raise file.error(
                f"its ratings go up to {top:g}, so they are not 1 to 5 stars. "
                f"Give the top of their scale, as in --scale {likely}."
            )
