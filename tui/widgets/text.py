"""Text that is never read as markup."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.dom import DOMNode
from textual.widgets import Static

from tui.drawing.layout import Drawing, Lines


class Text(Static):
    """It takes no room until something is drawn."""

    DEFAULT_CSS = "Text { height: auto; }"
    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(Drawing(lambda _: []), id=id, classes=classes, markup=False)
        self.auto_links = False

    def draw(self, lines: Callable[[int], Lines]) -> None:
        """`lines` is given the width."""
        drawing, width = Drawing(lines), self.size.width
        same_height = width and drawing.get_height({}, width) == self.size.height
        self.update(drawing, layout=not same_height)

    def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            event.stop()
            run_nearest(self, action)


def run_nearest(start: DOMNode, action: str) -> None:
    """Run an action on the closest node that has it, as a key would."""
    method = f"action_{action.partition('(')[0]}"
    owner = next(node for node in start.ancestors_with_self if hasattr(node, method))
    start.app.call_later(start.app.run_action, action, owner)


class Scroller(VerticalScroll):
    BINDINGS: ClassVar = [
        Binding("j", "scroll_down", show=False),
        Binding("k", "scroll_up", show=False),
        Binding("g", "scroll_home", show=False),
        Binding("G", "scroll_end", show=False),
        Binding("ctrl+d,space", "page_down", show=False),
        Binding("ctrl+u", "page_up", show=False),
    ]

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Nothing in it looks different with the focus, so nothing needs restyling."""
