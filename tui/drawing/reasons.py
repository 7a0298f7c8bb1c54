"""Draws the leading reason, the ratings that push a recipe up and down, and each style."""

from collections.abc import Sequence

from textual.content import Content

from engine.application.views import Citation, Explanation, Why
from tui.drawing.cards import stars
from tui.drawing.layout import HEADING, KEY, MUTED, Lines, clickable, fitted, wrapped

_LONGEST_LINE = 110
_INDENT = Content("  ")


def lead_lines(why: Why, width: int) -> Lines:
    room = min(width, _LONGEST_LINE)
    return wrapped(why.lead, room, "bold") + wrapped(why.nutrition_line, room)


def pull_lines(pulls: Sequence[Citation], chosen: int | None, width: int) -> Lines:
    """Each rating's bar runs right from the axis if it lifts the recipe, and left if not."""
    if not pulls:
        return []
    shares = [cited.share or 0 for cited in pulls]
    room = min(width, _LONGEST_LINE)
    bars = room // 3
    down, up = max(-min(shares), 0), max(*shares, 0)
    scale = bars / (down + up or 1)
    left = round(down * scale) + bool(down)
    lines = [Content.styled("How your ratings push it up and down", HEADING)]
    for place, (cited, share) in enumerate(zip(pulls, shares, strict=True)):
        length = max(round(abs(share) * scale), 1)
        colour = "$text-success" if share >= 0 else "$text-error"
        line = Content.assemble(
            fitted(_citation(cited, place == chosen), room - bars - 10),
            (f" {share:>+5.0%} ", colour),
            (("□" * length * (share < 0)).rjust(left), colour),
            ("│", MUTED),
            ("■" * length * (share >= 0), colour),
        )
        lines.append(clickable(line, f"jump({place})"))
    return lines


def style_lines(
    explanation: Explanation,
    citations: Sequence[Citation],
    chosen: int | None,
    width: int,
    *,
    is_open: bool,
) -> Lines:
    """A style with little or nothing to say takes one line until it is opened."""
    room = min(width, _LONGEST_LINE)
    is_brief = explanation.weak and not is_open
    title = Content.assemble(
        (explanation.label, "bold reverse" if is_open else "" if is_brief else HEADING),
        (f" {explanation.style}", MUTED),
    )
    if is_brief:
        gist = "Only weak evidence." if explanation.explained else explanation.reason
        return [clickable(fitted(Content.assemble(title, (f" · {gist}", MUTED)), room), "open")]
    lines = [clickable(title, "open"), *wrapped(explanation.reason, room, bullet=_INDENT)]
    for place, cited in enumerate(citations if is_open else ()):
        line = fitted(_INDENT + _citation(cited, place == chosen), room)
        lines.append(clickable(line, f"jump({place})"))
    return lines


def _citation(cited: Citation, is_chosen: bool) -> Content:
    name = Content.styled(cited.name, "bold reverse" if is_chosen else "underline")
    return Content.assemble(("▶ " if is_chosen else "› ", KEY), stars(cited.stars), " ", name)
