"""One style's explanation, with the ratings that it cites."""

from collections.abc import Sequence

from textual.content import Content

from engine.application.views import Citation, Explanation, Why
from tui.drawing.cards import stars
from tui.drawing.layout import KEY, MUTED, Lines, bar, clickable, fitted, wrapped

_LONGEST_LINE = 130


def lead_lines(why: Why, width: int) -> Lines:
    """The answer to a bare "why?", unless room is short and the first panel says the same."""
    room = min(width, _LONGEST_LINE)
    repeated = width < _LONGEST_LINE and any(
        each.best and each.reason == why.lead for each in why.explanations
    )
    return wrapped("" if repeated else why.lead, room) + wrapped(why.nutrition_line, room)


def explanation_lines(
    explanation: Explanation, citations: Sequence[Citation], chosen: int | None, width: int
) -> Lines:
    lines = wrapped(explanation.reason, width, "" if explanation.explained else MUTED)
    for place, cited in enumerate(citations):
        name = Content.styled(cited.name, "bold reverse" if place == chosen else "underline")
        marker = "▶ " if place == chosen else "› "
        line = Content.assemble((marker, KEY), stars(cited.stars), " ", name)
        lines.append(clickable(fitted(line, width), f"jump({place})"))
        if cited.share is not None:
            lines.append(_pull(cited.share, width))
    return lines


def _pull(share: float, width: int) -> Content:
    style, fill = ("$text-success", "■") if share >= 0 else ("$text-error", "□")
    return Content.assemble((f"  {share:>+5.0%} ", style), bar(abs(share), width - 8, style, fill))
