"""Shows why a recipe is listed: the answer, a picture of the ratings, and then each style."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message

from engine.application.views import Citation, Explanation, Why
from engine.application.wording import STYLES, ordinal
from tui.drawing.cards import heading
from tui.drawing.nutrition import nutrition_lines
from tui.drawing.reasons import lead_lines, pull_lines, style_lines
from tui.widgets.text import Scroller, Text

_PICTURE = 0  # the panel that comes before those of the styles


class Panel(Text):
    def __init__(self, view: "WhyView", number: int) -> None:
        super().__init__(id="picture" if number == _PICTURE else None)
        self._view, self._number = view, number
        self.citations: list[Citation] = []

    def action_open(self) -> None:
        self._view.open_panel(self._number)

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
        #picture { margin: 1 0; }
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
        self._panels = [Panel(self, number) for number in range(1 + len(STYLES))]
        self._order: list[Explanation] = []
        self._stops: list[tuple[int, int | None]] = []  # a panel, and one of its citations
        self._at = -1

    def compose(self) -> ComposeResult:
        yield from (self._heading, self.lead, *self._panels, self._nutrition)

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
        self._order = sorted(why.explanations, key=lambda each: (each.weak, not each.explained))
        cited = [why.citations[style] for style in ("lire", *(e.style for e in self._order))]
        self._stops = [
            (number, place)
            for number, citations in enumerate(cited)
            for place in range(len(citations)) or [None] * (number != _PICTURE)
        ]
        for number, (panel, citations) in enumerate(zip(self._panels, cited, strict=True)):
            panel.citations = citations
            self._draw(number)

    def open_panel(self, number: int) -> None:
        later = (at for at, (panel, _) in enumerate(self._stops) if panel >= number)
        self._go(next(later, len(self._stops)))

    def action_jump(self) -> None:
        if self.why:
            self.post_message(self.Jumped((self.cited or self.why.card).id))

    def action_move(self, stops: int) -> None:
        self._go(self._at + stops)

    def action_move_style(self, panels: int) -> None:
        wanted = max(self._stop[0], _PICTURE) + panels
        self.open_panel(wanted) if wanted > _PICTURE else self._go(-1)

    def _go(self, at: int) -> None:
        left = self._stop[0]
        self._at = max(-1, min(at, len(self._stops) - 1))
        for number in {left, self._stop[0]} - {-1}:
            self._draw(number)
        if self._stop[0] <= _PICTURE:
            self.scroll_home(animate=False)
        elif at > self._at:
            self.scroll_end(animate=False)
        else:
            # The panel has only just grown, so its size is known after the next refresh.
            self.call_after_refresh(
                self.scroll_to_widget, self._panels[self._stop[0]], animate=False
            )

    def _draw(self, number: int) -> None:
        panel, (chosen, place) = self._panels[number], self._stop
        here = place if chosen == number else None
        if number == _PICTURE:
            panel.draw(partial(pull_lines, panel.citations, here))
        else:
            style = self._order[number - 1]
            panel.draw(partial(style_lines, style, panel.citations, here, is_open=chosen == number))
