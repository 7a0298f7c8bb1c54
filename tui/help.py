"""This module shows every key, and what the figures mean."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from tui.commands import HELP, labelled
from tui.dialogs import Dialog
from tui.drawing.layout import GAP, HEADING, KEY, Lines, beside, stacked, wrapped
from tui.widgets.text import Scroller, Text

_COLUMN = 46
_START = (
    "Find dishes that you know with /, and rate them with 1 to 5. For you (f) follows your "
    "ratings, w says why, and a lets you ask in your own words."
)
_LEGEND = {
    "Grade B": "Its Nutri-Score letter, from A (best) to E. With a ~, it is an estimate.",
    "● high": "UK traffic lights for fat, saturates, sugars and salt, where a weight is known.",
    "4.5★ (12)": "The average of 12 other people's stars. With *, they are simulated raters.",
    "!": "It conflicts with your diet, allergies or dislikes.",
    "balance": "Distance in kcal from 50% carbs, 20% protein and 30% fat. Less is better.",
    "FSA score": "The four lights added up, from 4 (all low) to 12 (all high).",
}


class Help(Dialog):
    BINDINGS: ClassVar = [Binding("question_mark,q", "dismiss", show=False)]

    def __init__(self, topic: str) -> None:
        """The section on `topic` comes first."""
        super().__init__("Help")
        self.box.border_subtitle = "↓ scrolls, Esc closes"
        self._topic = topic

    def compose(self) -> ComposeResult:
        text = Text()
        text.draw(self._lines)
        with self.box:
            yield Scroller(text)

    def _lines(self, width: int) -> Lines:
        count = max(1, (width + GAP) // (_COLUMN + GAP))
        room = (width - GAP * (count - 1)) // count
        columns: list[Lines] = [[] for _ in range(count)]
        for title in sorted(HELP, key=lambda title: title != self._topic):
            shortest = min(columns, key=len)
            section = [Content.styled(title, HEADING), *map(labelled, HELP[title])]
            shortest[:] = stacked(shortest, section)
        legend = [Content.styled("What the figures mean", HEADING)]
        for sign, meaning in _LEGEND.items():
            legend += wrapped(meaning, width, bullet=Content.styled(f"{sign:>9}  ", KEY))
        return stacked(wrapped(_START, width), beside(columns, [room] * count), legend)
