"""This module shows the pages of the cooking view."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from textual.content import Content

from engine.application.views import CookingGuide
from engine.application.wording import counted
from tui.drawing.cards import conflict
from tui.drawing.layout import (
    ALERT,
    HEADING,
    KEY,
    MUTED,
    Lines,
    fitted,
    flowed,
    hint,
    paragraphs,
    stacked,
    wrapped,
)

_LONGEST_LINE = 90


class Countdown(NamedTuple):
    label: str
    seconds: int


def clock(seconds: int) -> str:
    hours, rest = divmod(seconds, 3600)
    return f"{hours}:{rest // 60:02}:{rest % 60:02}" if hours else f"{rest // 60}:{rest % 60:02}"


def title_line(guide: CookingGuide, page: int, width: int) -> Content:
    servings = guide.page.recipe.servings
    parts = [counted(servings, "serving")] if servings else []
    parts.append(f"Step {page} of {len(guide.steps)}" if page else "Get ready")
    place = Content(f" {' · '.join(parts)}")
    return fitted(Content.styled(guide.page.card.name, KEY), width - place.cell_length) + place


def step_lines(guide: CookingGuide, page: int, running: Collection[int], width: int) -> Lines:
    """Page 0 has all the ingredients. `running` has the places of the page's running timers."""
    width = min(width, _LONGEST_LINE)
    if not page:
        warning = wrapped(conflict(guide.page.card), width, ALERT, Content.styled("! ", ALERT))
        return stacked(warning, _needed(guide.page.recipe.ingredients, width))
    step = guide.steps[page - 1]
    timers = [
        Content.styled(f"{timer.words} (running)", MUTED)
        if place in running
        else hint(str(place + 1), "Start", f"start_timer({place})", timer.words)
        for place, timer in enumerate(step.timers)
    ]
    following = guide.steps[page].text if page < len(guide.steps) else ""
    return stacked(
        wrapped(step.text, width, "bold"),
        flowed(timers, width, "   "),
        _needed(step.ingredients, width),
        [fitted(Content.styled(f"Next: {following}", MUTED), width)] if following else [],
    )


def _needed(lines: Sequence[str], width: int) -> Lines:
    listed = paragraphs(lines, width, bullet="• ")
    return [Content.styled("You need", HEADING), *listed] if lines else []


def countdown_lines(timers: Sequence[Countdown], width: int) -> Lines:
    items = (
        Content.assemble((clock(seconds), KEY), f" {label}")
        if seconds
        else Content.styled(f" Time is up: {label} ", f"reverse {ALERT}")
        for label, seconds in timers
    )
    return flowed(items, width, "   ")
