"""A recipe as a row of a list, and as a heading."""

from typing import NamedTuple

from textual.content import Content

from engine.application.views import Card
from engine.sentences.badges import crowd_badge, health_badge
from engine.sentences.labels import health_grade
from engine.sentences.phrases import duration, listed
from tui.drawing.layout import ALERT, BLANK, LIGHT_STYLES, MUTED, Lines, fitted, flowed, wrapped

_STARS = "$text-warning"
_MARKS = {"saved": "♥ saved", "dismissed": "✗ not it"}
_WIDTHS = {"You": 9, "Time": 11, "Health": 8, "Others": 14}
_LEAST_NAME = 30


class Row(NamedTuple):
    card: Card
    note: str = ""  # a second line
    rank: int | None = None


def stars(given: float | None) -> Content:
    if given is None:
        return Content.styled("cooked", _STARS)
    drawn = "★" * int(given) + "☆" * (5 - int(given)) if given % 1 == 0 else f"{given:g}★"
    return Content.styled(drawn, _STARS)


def own(card: Card) -> Content:
    """What the person has said about it."""
    if card.rating and card.rating.ignored:
        return Content.styled(f"{stars(card.rating.stars).plain} off", MUTED)
    if card.rating:
        return stars(card.rating.stars) + (" ♥" if card.mark == "saved" else "")
    return Content.styled(_MARKS[card.mark], "$text-accent") if card.mark else BLANK


def health(card: Card) -> Content:
    grade = health_grade(card.facts)
    return Content.styled(health_badge(card.facts), LIGHT_STYLES[grade]) if grade else BLANK


def conflict(card: Card) -> str:
    return f"It {listed(card.conflicts)}." if card.conflicts else ""


def _columns(width: int) -> list[str]:
    """As many as leave room for the name."""
    columns = list(_WIDTHS)
    for spare in ("Others", "Time", "Health"):
        if width - sum(_WIDTHS[name] for name in columns) < _LEAST_NAME:
            columns.remove(spare)
    return columns


def _tabulated(first: Content, cells: dict[str, Content], width: int) -> Content:
    parts = [" " + fitted(cells[name], _WIDTHS[name] - 1) for name in _columns(width)]
    return Content.assemble(fitted(first, width - sum(part.cell_length for part in parts)), *parts)


def header(title: str, simulated: bool, width: int) -> Content:
    cells = {name: Content(name) for name in _WIDTHS}
    if simulated:
        cells["Others"] = Content("*Simulated")
    return _tabulated(Content(title), cells, width).stylize(MUTED)


def row_lines(row: Row, width: int) -> tuple[Content, Content]:
    card = row.card
    crowd = crowd_badge(card.crowd_count, card.crowd_mean, simulated=False)
    cells = {
        "You": own(card),
        "Time": Content.styled(duration(card.minutes) if card.minutes else "", MUTED),
        "Health": health(card),
        "Others": Content.styled(crowd + "*" * bool(crowd and card.crowd_simulated), MUTED),
    }
    rank = f"{row.rank:>2} " if row.rank else ""
    flag = "! " * bool(card.conflicts)
    name = Content.assemble((rank, MUTED), (flag, ALERT), (card.name, "bold" if row.note else ""))
    note = Content.styled(conflict(card) or row.note, "$text-error" if flag else MUTED)
    return _tabulated(name, cells, width), fitted(note.pad_left(len(rank + flag)), width)


def heading(card: Card, width: int, *details: str) -> Lines:
    """The name, its figures, and any conflict with the person's profile."""
    crowd = crowd_badge(card.crowd_count, card.crowd_mean, card.crowd_simulated)
    figures = [
        *map(Content, details),
        Content(duration(card.minutes) if card.minutes else ""),
        health(card),
        Content.assemble(("Others ", MUTED), crowd) if crowd else BLANK,
        Content.assemble(("You ", MUTED), own(card)) if own(card) else BLANK,
    ]
    return [
        *wrapped(card.name, width, "bold $text-accent"),
        *flowed(filter(None, figures), width, " · "),
        *wrapped(conflict(card), width, ALERT, Content.styled("! ", ALERT)),
    ]
