"""The box to search in, from which Enter leads to the results."""

from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Input

from tui.widgets.chat import Asked


class SearchBox(Input):
    BINDINGS: ClassVar = [
        Binding("enter", "submit", "To the results, where 1-5 rates"),
        Binding("escape", "screen.back", "Back"),
        Binding("f1", "screen.help", "Help"),
    ]
    # Its size never depends on its text, so a key need not lay the whole screen out again.
    virtual_size = Reactive(Size(0, 0))

    def __init__(self, results: Widget) -> None:
        hint = "Press / to search names and ingredients. -word leaves one out."
        super().__init__(placeholder=hint, compact=True, max_length=200)
        self._results = results

    def on_key(self, event: events.Key) -> None:
        """Unlike a binding, this runs in the order of typing, however busy the machine is."""
        if self.screen.focused is not self:
            self.app.simulate_key(event.key)  # typed after Enter, before the cursor had left
        elif event.key == "enter" and self.value.rstrip().endswith("?"):
            self.post_message(Asked(self.value))
            self.clear()
        elif event.key in ("enter", "down"):
            self.screen.set_focus(self._results)
        else:
            return
        event.stop()
        event.prevent_default()
