"""This module holds a list of recipes that draws only the rows in view."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.cache import LRUCache
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from engine.application.views import Card
from tui.drawing.cards import Row, RowLayout
from tui.drawing.layout import BLANK, KEY, MUTED, wrapped

_LOOK_AHEAD = 10  # rows


class RecipeList(ScrollView, can_focus=True):
    """Its first line is a header, which stays put."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar = {"recipe-list--cursor"}
    DEFAULT_CSS = """
    RecipeList {
        overflow-x: hidden;
        scrollbar-gutter: stable;
        & > .recipe-list--cursor { background: $foreground 7%; }
        &:focus > .recipe-list--cursor { background: $primary 22%; }
        &:ansi > .recipe-list--cursor { background: transparent; }
        &:ansi:focus > .recipe-list--cursor { background: transparent; text-style: bold; }
    }
    """
    BINDINGS: ClassVar = [
        Binding("enter", "choose", "Open"),
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown,ctrl+d", "page(1)", show=False),
        Binding("pageup,ctrl+u", "page(-1)", show=False),
        Binding("home,g", "go(0)", show=False),
        Binding("end,G", "go(-1)", show=False),
    ]

    class Highlighted(Message):
        pass

    class Chosen(Message):
        pass

    class NearEnd(Message):
        """The last rows are in view, or nearly."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.cursor = self._height = 0
        self._title = self._when_empty = ""
        self._tops = [0]  # the line that each row starts on, and then the end
        self._table: RowLayout | None = None
        # It outlives a list, since the next key of a search finds many of the same recipes.
        self._drawn: LRUCache[object, tuple[Row, list[Strip]]] = LRUCache(500)

    @property
    def card(self) -> Card | None:
        return self.rows[self.cursor].card if self.rows else None

    def show(
        self,
        rows: Sequence[Row],
        title: str,
        when_empty: str,
        *,
        from_top: bool = False,
        follow: bool = True,
    ) -> None:
        """The cursor follows its recipe, or else keeps its place."""
        keys = [row.card.key for row in rows]
        before = self.card.key if self.card and follow else None
        place = 0 if from_top else keys.index(before) if before in keys else self.cursor
        self.rows, self._title, self._when_empty = list(rows), title, when_empty
        self._lay_out()
        self._place(place, scroll=from_top or place != self.cursor)

    def point_at(self, recipe: str) -> None:
        self._place(
            next((n for n, row in enumerate(self.rows) if row.card.id == recipe), self.cursor)
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("scroll_left", "scroll_right")

    def action_choose(self) -> None:
        if self.rows:
            self.post_message(self.Chosen())

    def action_move(self, rows: int) -> None:
        self._place(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        self._place(self._row_at(self._tops[self.cursor] + pages * (self.size.height - 1)))

    def action_go(self, place: int) -> None:
        self._place(place % len(self.rows) if self.rows else 0)

    def on_click(self, event: events.Click) -> None:
        place = self._row_at(event.y - 1 + self.scroll_offset.y)
        if event.y > 0 and place < len(self.rows):
            self._place(place)
            if event.chain > 1:
                self.action_choose()

    def on_resize(self) -> None:
        self._lay_out()
        if self.size.height != self._height:  # and not when the wheel has only fetched more rows
            self._height = self.size.height
            self._scroll_to_cursor()
        self._ask_for_more()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn.clear()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._ask_for_more()

    def _lay_out(self) -> None:
        """Rows of two lines get a blank one between them, if all still fit."""
        rows = self.rows
        gap = 3 * len(rows) <= self.size.height and all(row.note for row in rows)
        self._tops = [0, *accumulate(row.height + gap for row in rows)]
        self._table = None
        self.virtual_size = Size(0, 1 + self._tops[-1] - gap)

    def _row_at(self, line: int) -> int:
        return bisect_right(self._tops, line) - 1

    def _ask_for_more(self) -> None:
        last_seen = self._row_at(self.scroll_offset.y + self.size.height)
        if self.rows and max(last_seen, self.cursor) + _LOOK_AHEAD >= len(self.rows):
            self.post_message(self.NearEnd())

    def _place(self, place: int, scroll: bool = True) -> None:
        self.cursor = max(0, min(place, len(self.rows) - 1))
        if scroll:
            self._scroll_to_cursor()
        self.refresh()
        self.post_message(self.Highlighted())

    def _scroll_to_cursor(self) -> None:
        if self.size and self.rows:
            # One line more, since the header covers the first.
            row = Region(0, self._tops[self.cursor], 1, self.rows[self.cursor].height + 1)
            self.scroll_to_region(row, animate=False, force=True, immediate=True)

    @property
    def _room(self) -> int:
        return self.size.width - 3  # less the cursor's mark, a margin and the scrollbar

    def render_lines(self, crop: Region) -> list[Strip]:
        """With no border or padding to add, a row keeps its strips, and they their filtering."""
        strips = [self.render_line(y) for y in crop.line_range]
        background = self.background_colors[1]
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, background) for strip in strips]
        return [strip.crop(*crop.column_span) for strip in strips]

    def render_line(self, y: int) -> Strip:
        if not self.rows:
            lines = [BLANK, *wrapped(self._when_empty, self._room, MUTED)]
            return self._strip(lines[y] if y < len(lines) else BLANK)
        table = self._table = self._table or RowLayout(self.rows, self._room)
        if y == 0:
            return self._strip(table.header(self._title))
        line = y - 1 + self.scroll_offset.y
        place = self._row_at(line)
        if place >= len(self.rows) or line - self._tops[place] >= self.rows[place].height:
            return self._strip(BLANK)
        chosen = place == self.cursor
        row = self.rows[place]
        key = row.card.key, chosen, table.shape
        drawn = self._drawn.get(key)
        if drawn is None or drawn[0] != row:
            lines = table.lines(row)[: row.height]
            drawn = self._drawn[key] = row, [self._strip(each, chosen) for each in lines]
        return drawn[1][line - self._tops[place]]

    def _strip(self, line: Content, chosen: bool = False) -> Strip:
        style = self.get_visual_style("recipe-list--cursor") if chosen else self.visual_style
        marked = Content.assemble(("▌", KEY) if chosen else " ", line)
        pieces = marked.render(style, end="", parse_style=self._get_style)
        strip = Strip([Segment(text, look.rich_style) for text, look in pieces])
        return strip.adjust_cell_length(self.size.width, style.rich_style)
