"""A column of ratings is brought to 1 to 5 stars."""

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
_FEW_RATINGS = 3  # Fewer cannot tell a slip from another scale.
_SHARE_OF_LIKES = 0.9  # This leaves room for a few slips among them.
_NOT_RATED = ("-", "–", "?", "n/a", "#n/a")
_SCALES = {
    "": None, "15": 5, "05": 5, "5": 5, "outof5": 5, "110": 10, "010": 10, "10": 10, "outof10": 10,
    "01": 1,
}  # fmt: skip
_VERDICTS = {
    **dict.fromkeys(("true", "yes", "y", "like", "liked", "👍", "+1"), "1"),
    **dict.fromkeys(("false", "no", "n", "dislike", "disliked", "👎", "-1", "-1.0"), "0"),
}


def with_scales(titles: Iterable[str]) -> dict[str, int | None]:
    """A title such as "Rating (1-10)" gives the scale."""
    return {title + end: scale for title in titles for end, scale in _SCALES.items()}


class StarColumn:
    """On a scale whose top is 1, a 1 is a like. A 0 is a dislike there if `zero_dislikes`."""

    def __init__(self, scale: int | None, *, zero_dislikes: bool = False) -> None:
        self._scale, self._zero_dislikes = scale, zero_dislikes
        self._known: dict[str, float | None] = {}
        self._cells: Counter[str] = Counter()
        self._bare: dict[str, float] = {}  # These cells give a number, and no scale.

    def read(self, cell: str) -> float | None:
        """Give None for an empty cell or a 0, which mean cooked without stars."""
        self._cells[cell] += 1
        if cell not in self._known:
            if cell.strip().casefold() in _NOT_RATED:
                raise BadRowError("it has no rating")
            self._known[cell] = None if is_missing(cell) else self._stars(cell)
        return self._known[cell]

    def _stars(self, cell: str) -> float | None:
        text = cell_text(cell)
        plain = plain_digits(text).replace(",", ".")
        if re.fullmatch(r"(?:[★⭐*]\ufe0f?){1,5}☆*", plain):
            return float(len(re.findall("[★⭐*]", plain)))
        if self._scale == 1:
            plain = _VERDICTS.get(plain.casefold(), plain)
        if not (match := _RATING.fullmatch(plain)):
            hint = " (--scale 1 reads likes)" * (plain.casefold() in _VERDICTS and plain != "-1")
            raise BadRowError(f'"{text[:40]}" is not a rating{hint}')
        value, top = to_number(match[1]), int(match[2] or self._scale or 5)
        if value == 0 and not (top == 1 and self._zero_dislikes):
            return None
        if not self._scale and not match[2] and (plain == match[1] or value > top):
            self._bare[cell] = value
        if value > top:
            hint = "" if match[2] else " (--scale sets another)"
            raise BadRowError(f"the rating {text} is above the top of the scale, {top}{hint}")
        return round(1 + 4 * value, 2) if top == 1 else max(1.0, round(value * 5 / top, 2))

    def check_scale(self, file: File, usually_five: bool) -> None:
        """Stop the import if the column as a whole is plainly not in stars."""
        values: Counter[float] = Counter()
        for cell, value in self._bare.items():
            values[value] += self._cells[cell]
        self._refuse_likes(file, values)
        self._refuse_longer_scale(file, values, usually_five)
        self._refuse_centred_scale(file, values)

    def _refuse_centred_scale(self, file: File, values: Counter[float]) -> None:
        """On a scale from -2 to 2, a 2 is the strongest like, and not two stars."""
        has_negatives = any(re.match(r"\s*-[1-3]\b", cell) for cell in self._cells)
        if has_negatives and 1 < max(values, default=0) <= 3:
            raise file.error(
                "its ratings run from below zero, so they are not stars. Change them to 1 to 5."
            )

    def _refuse_likes(self, file: File, values: Counter[float]) -> None:
        """Likes that were taken for stars would all become the strongest dislikes."""
        rated = sum(self._cells[cell] for cell, stars in self._known.items() if stars)
        low = sum(count for value, count in values.items() if value <= 1)
        is_one_star = self._cells.total() == values[1] == 1
        if low > _SHARE_OF_LIKES * rated and not is_one_star:
            raise file.error(
                "its ratings hardly go above 1, so they look like likes and not stars. If 1 means "
                "liked, give --scale 1, or --implicit if it only marks an event. "
                "If it means one star out of five, give --scale 5."
            )

    def _refuse_longer_scale(self, file: File, values: Counter[float], usually_five: bool) -> None:
        """A stray 7 is a slip, but many mean that every other rating was misread too."""
        read = sum(self._cells[cell] for cell in self._known)
        above = sum(count for value, count in values.items() if value > 5)
        up_to_ten = sum(count for value, count in values.items() if 5 < value <= 10)
        slips = 1 if read >= _FEW_RATINGS else 0
        could_be_ten = up_to_ten > slips and up_to_ten >= read / 10
        if above > read or (could_be_ten and not usually_five):
            top = max(values)
            likely = 10 if up_to_ten * 2 >= above else 20 if top <= 20 else 100
            raise file.error(
                f"its ratings go up to {top:g}, so they are not 1 to 5 stars. "
                f"Give the top of their scale, as in --scale {likely}."
            )
