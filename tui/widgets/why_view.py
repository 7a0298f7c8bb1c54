"""Every style's reason for one recipe, side by side."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message

from engine.application.views import Citation, Explanation, Why
from engine.explainers.styles import STYLES
from engine.sentences.phrases import ordinal
from tui.drawing.cards import heading
from tui.drawing.nutrition import nutrition_lines
from tui.drawing.reasons import explanation_lines, lead_lines
from tui.widgets.boxes import Box
from tui.widgets.text import Scroller, Text

_LEAST_PANEL_WIDTH = 38
_THREE_PANELS_FROM = 130


class Panel(Text):
    def __init__(self, view: "WhyView") -> None:
        super().__init__()
        self._view = view
        self.citations: list[Citation] = []

    def action_jump(self, place: int) -> None:
        self._view.post_message(WhyView.Jumped(self.citations[place].id))


class WhyView(Scroller):
    """The cursor stops at each cited rating, and at each style that cites none."""

    BLANK = True
    DEFAULT_CSS = """
    WhyView {
        padding: 0 1;
        scrollbar-gutter: stable;
        #heading { dock: top; }
        #nutrition { margin-top: 1; }
        #panels { layout: grid; grid-size: 2; grid-rows: auto; height: auto; }
        Panel {
            height: 100%;
            padding: 0 1;
            border: round $foreground 30%;
            border-title-color: $text-primary;
            border-title-style: bold;
            border-subtitle-color: $text-muted;
            &.chosen { border: heavy $primary; }
        }
    }
    """
    BINDINGS: ClassVar = [
        Binding("enter", "jump", "Open cited"),
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("right,l", "move_style(1)", show=False),
        Binding("left,h", "move_style(-1)", show=False),
    ]

    class Jumped(Message):
        def __init__(self, recipe: str) -> None:
            super().__init__()
            self.recipe = recipe

    def __init__(self) -> None:
        super().__init__()
        self.why: Why | None = None
        self._heading, self.lead = Text(id="heading"), Text(id="lead")
        self._nutrition = Text(id="nutrition")
        self._panels = [Panel(self) for _ in STYLES]
        self._grid = Box(*self._panels, id="panels")
        self._order: list[Explanation] = []
        self._stops: list[tuple[int, int | None]] = []  # a panel, and one of its citations
        self._at = -1

    def compose(self) -> ComposeResult:
        yield from (self._heading, self.lead, self._grid, self._nutrition)

    @property
    def cited(self) -> Citation | None:
        panel, place = self._stop
        return None if place is None else self._panels[panel].citations[place]

    @property
    def _stop(self) -> tuple[int, int | None]:
        return self._stops[self._at] if self._at >= 0 else (-1, None)

    def show(self, why: Why) -> None:
        if not self.why or (why.card.key, why.citations) != (self.why.card.key, self.why.citations):
            self._at = -1
            self.scroll_home(animate=False, immediate=True)
        self.why = why
        rank = f"{ordinal(why.rank)} for you" if why.rank else ""
        self._heading.draw(lambda width: heading(why.card, width, rank))
        self.lead.draw(lambda width: lead_lines(why, width))
        self._nutrition.draw(partial(nutrition_lines, why.card))
        # The real reason first, and the styles with nothing to say last.
        self._order = sorted(why.explanations, key=lambda each: (not each.best, not each.explained))
        self._stops = [
            (number, place)
            for number, explanation in enumerate(self._order)
            for place in range(len(why.citations[explanation.style])) or [None]
        ]
        for number, (panel, explanation) in enumerate(zip(self._panels, self._order, strict=True)):
            panel.citations = why.citations[explanation.style]
            panel.border_title = "★ " * explanation.best + explanation.label
            panel.border_subtitle = explanation.style + ", the main reason" * explanation.best
            self._draw(number)

    def on_resize(self) -> None:
        width = self.size.width
        columns = 3 if width >= _THREE_PANELS_FROM else 2 if width >= 2 * _LEAST_PANEL_WIDTH else 1
        self._grid.styles.grid_size_columns = columns

    def action_jump(self) -> None:
        if self.why:
            self.post_message(self.Jumped((self.cited or self.why.card).id))

    def action_move(self, stops: int) -> None:
        self._go(self._at + stops)

    def action_move_style(self, panels: int) -> None:
        wanted = self._stop[0] + panels
        later = (at for at, (panel, _) in enumerate(self._stops) if panel >= wanted)
        self._go(-1 if wanted < 0 else next(later, len(self._stops)))

    def _go(self, at: int) -> None:
        left = self._stop[0]
        self._at = max(-1, min(at, len(self._stops) - 1))
        for number in {left, self._stop[0]} - {-1}:
            self._draw(number)
        if self._at < 0:
            self.scroll_home(animate=False)
        elif at > self._at:
            self.scroll_end(animate=False)
        else:
            self.scroll_to_widget(self._panels[self._stop[0]], animate=False)

    def _draw(self, number: int) -> None:
        panel, (chosen, place) = self._panels[number], self._stop
        here = place if chosen == number else None
        panel.set_class(chosen == number, "chosen")
        panel.draw(partial(explanation_lines, self._order[number], panel.citations, here))
