"""This module holds the box to search in, from which Enter leads to the results."""

from copy import copy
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
        self._after_enter: list[events.Key] | None = None  # keys typed before the cursor has left

    def on_key(self, event: events.Key) -> None:
        """Unlike a binding, this runs in the order of typing, however busy the machine is."""
        if self._after_enter is not None:
            self._after_enter.append(copy(event))
        elif self.screen.focused is self._results:  # Textual is idle with one message in hand
            self._results.post_message(copy(event))
        elif event.key == "enter" and self.value.rstrip().endswith("?"):
            self.post_message(Asked(self.value))
            self.clear()
        elif event.key in ("enter", "down"):
            self._after_enter = []
        else:
            return
        event.stop()
        event.prevent_default()

    def on_idle(self) -> None:
        """The cursor leaves once no key is waiting here, so that none can be overtaken."""
        if self._after_enter is not None and not self.message_queue_size:
            keys, self._after_enter = self._after_enter, None
            self.screen.set_focus(self._results)
            for key in keys:
                self._results.post_message(key)
