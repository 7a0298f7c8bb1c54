"""This module shows a recipe as a row of a list, and as a heading."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from engine.application.views import Card
from engine.application.wording import crowd_badge, duration, grade_light, grade_mark, listed
from tui.drawing.layout import ALERT, BLANK, LIGHT_STYLES, MUTED, Lines, fitted, flowed, wrapped

_STARS = "$text-warning"
_MARKS = {"saved": "♥ saved", "dismissed": "✗ not it"}
_WIDTHS = {"You": 10, "Time": 11, "Grade": 6, "Others": 13}
_LEAST_NAME = 30


class Row(NamedTuple):
    card: Card
    note: str = ""  # a second line
    rank: int | None = None

    @property
    def height(self) -> int:
        return 2 if self.note or self.card.conflicts else 1


def stars(given: float | None) -> Content:
    if given is None:
        return Content.styled("cooked", _STARS)
    drawn = "★" * int(given) + "☆" * (5 - int(given)) if given % 1 == 0 else f"{given:g}★"
    return Content.styled(drawn, _STARS)


def own(card: Card) -> Content:
    """Give what the person has said about it."""
    if card.rating and card.rating.ignored:
        return Content.styled(f"{stars(card.rating.stars).plain} off", MUTED)
    if card.rating:
        return stars(card.rating.stars) + (" ♥" if card.mark == "saved" else "")
    return Content.styled(_MARKS[card.mark], "$text-accent") if card.mark else BLANK


def grade(card: Card) -> Content:
    light = grade_light(card.facts)
    return Content.styled(grade_mark(card.facts), f"bold {LIGHT_STYLES[light]}") if light else BLANK


def conflict(card: Card) -> str:
    return f"It {listed(card.conflicts)}." if card.conflicts else ""


class RowLayout:
    """Lays out rows. It has only the columns that they fill, and that leave room for a name."""

    def __init__(self, rows: Sequence[Row], width: int) -> None:
        cards = [row.card for row in rows]
        self._simulated = any(card.crowd_simulated and card.crowd_count for card in cards)
        self._width = width
        # Ranked rows leave the list once they are rated, so they need no room kept for stars.
        ranked = bool(rows and rows[0].rank and rows[0].note)
        filled = {
            "You": not ranked or any(card.rating or card.mark for card in cards),
            "Others": any(card.crowd_count for card in cards),
        }
        self._columns = [name for name in _WIDTHS if filled.get(name, True)]
        for spare in ("Others", "Time"):
            if width - sum(_WIDTHS[name] for name in self._columns) < _LEAST_NAME:
                self._columns = [name for name in self._columns if name != spare]

    @property
    def shape(self) -> tuple[object, ...]:
        """Tables of one shape draw a row in the same way."""
        return self._width, *self._columns

    def header(self, title: str) -> Content:
        cells = {name: Content(name) for name in _WIDTHS}
        if self._simulated:
            cells["Others"] = Content("*simulated")
        return self._line(Content(title), cells).stylize(MUTED)

    def lines(self, row: Row) -> Lines:
        card = row.card
        crowd = crowd_badge(card.crowd_count, card.crowd_mean, simulated=False)
        cells = {
            "You": own(card),
            "Time": Content.styled(duration(card.minutes) if card.minutes else "", MUTED),
            "Grade": grade(card).pad_left(2 - bool(card.facts.scores.grade_estimated)),
            "Others": Content.styled(crowd + "*" * bool(crowd and card.crowd_simulated), MUTED),
        }
        rank = f"{row.rank:>2} " if row.rank else ""
        flag = "! " * bool(card.conflicts)
        name = Content.assemble((rank, MUTED), (flag, ALERT), (card.name, "bold" * bool(row.note)))
        note = Content.styled(conflict(card) or row.note, "$text-error" if flag else MUTED)
        return [self._line(name, cells), fitted(note.pad_left(len(rank + flag)), self._width)]

    def _line(self, first: Content, cells: dict[str, Content]) -> Content:
        parts = [" " + fitted(cells[name], _WIDTHS[name] - 1) for name in self._columns]
        room = self._width - sum(part.cell_length for part in parts)
        return Content.assemble(fitted(first, room), *parts)


def heading(card: Card, width: int, *details: str) -> Lines:
    """Give the name, its figures, and any conflict with the person's profile."""
    crowd = crowd_badge(card.crowd_count, card.crowd_mean, card.crowd_simulated)
    figures = [
        *map(Content, details),
        Content(duration(card.minutes) if card.minutes else ""),
        Content.assemble(("Grade ", MUTED), grade(card)) if grade(card) else BLANK,
        Content.assemble(("Others ", MUTED), crowd) if crowd else BLANK,
        Content.assemble(("You ", MUTED), own(card)) if own(card) else BLANK,
    ]
    return [
        *wrapped(card.name, width, "bold $text-accent"),
        *flowed(filter(None, figures), width, " · "),
        *wrapped(conflict(card), width, ALERT, Content.styled("! ", ALERT)),
    ]
