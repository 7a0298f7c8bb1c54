"""A list of recipes that draws only the rows in view."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual

from engine.application.views import Card
from tui.drawing.cards import Row, Table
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
        self.cursor = 0
        self._title = self._when_empty = ""
        self._row_height = 1
        self._table: Table | None = None
        self._strips: dict[tuple[int, bool], list[Strip]] = {}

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
        self._row_height = 2 if any(row.note or row.card.conflicts for row in rows) else 1
        self._forget_drawing()
        self.virtual_size = Size(0, 1 + len(rows) * self._row_height)
        self._place(place, scroll=from_top or place != self.cursor)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("scroll_left", "scroll_right")

    def action_choose(self) -> None:
        if self.rows:
            self.post_message(self.Chosen())

    def action_move(self, rows: int) -> None:
        self._place(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * ((self.size.height - 1) // self._row_height))

    def action_go(self, place: int) -> None:
        self._place(place % len(self.rows) if self.rows else 0)

    def on_click(self, event: events.Click) -> None:
        place = (event.y - 1 + self.scroll_offset.y) // self._row_height
        if event.y > 0 and place < len(self.rows):
            self._place(place)
            if event.chain > 1:
                self.action_choose()

    def on_resize(self) -> None:
        self._forget_drawing()
        self._ask_for_more()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._forget_drawing()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._ask_for_more()

    def _forget_drawing(self) -> None:
        self._table = None
        self._strips.clear()

    def _ask_for_more(self) -> None:
        last_seen = (self.scroll_offset.y + self.size.height) // self._row_height
        if self.rows and max(last_seen, self.cursor) + _LOOK_AHEAD >= len(self.rows):
            self.post_message(self.NearEnd())

    def _place(self, place: int, scroll: bool = True) -> None:
        self.cursor = max(0, min(place, len(self.rows) - 1))
        if scroll and self.size:
            # One line more, since the header covers the first.
            row = Region(0, self.cursor * self._row_height, 1, self._row_height + 1)
            self.scroll_to_region(row, animate=False, force=True, immediate=True)
        self.refresh()
        self.post_message(self.Highlighted())

    def render_line(self, y: int) -> Strip:
        width = self.scrollable_content_region.width - 2
        if not self.rows:
            lines = [BLANK, *wrapped(self._when_empty, width, MUTED)]
            return self._strip(lines[y] if y < len(lines) else BLANK)
        table = self._table = self._table or Table(self.rows, width)
        if y == 0:
            return self._strip(table.header(self._title))
        place, line = divmod(y - 1 + self.scroll_offset.y, self._row_height)
        if place >= len(self.rows):
            return self._strip(BLANK)
        chosen = place == self.cursor
        if (place, chosen) not in self._strips:
            lines = table.lines(self.rows[place])[: self._row_height]
            self._strips[place, chosen] = [self._strip(each, chosen) for each in lines]
        return self._strips[place, chosen][line]

    def _strip(self, line: Content, chosen: bool = False) -> Strip:
        style: Style = self.get_visual_style("recipe-list--cursor") if chosen else self.visual_style
        width = self.scrollable_content_region.width
        marked = Content.assemble(("▌", KEY) if chosen else " ", line)
        return Visual.to_strips(self, marked, width, 1, style, pad=True)[0]
