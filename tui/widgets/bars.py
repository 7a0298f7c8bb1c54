"""This module holds the line of tabs at the top,
and at the bottom those for confirmations and for keys."""

import time
from collections.abc import Mapping

from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from tui.drawing.layout import BLANK, KEY, MUTED, Lines, bar, clickable, fitted, hint, wrapped
from tui.jobs import Lanes
from tui.widgets.text import Text

_TICK_SECONDS = 0.15
_QUIET_TICKS = 3  # quick work shows nothing
_MESSAGE_SECONDS = 10
_ROOMY_FROM = 100  # columns
_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class TabBar(Text):
    def show(self, tabs: Mapping[str, tuple[str, str]], current: str, user: str) -> None:
        """`tabs` gives each one's key and title."""
        labels = []
        for name, (key, title) in tabs.items():
            if name == current:
                label = Content.styled(f" {title} ", "bold reverse $text-primary")
            else:
                at = title.lower().find(key.lower()) + 1
                label = Content(f" {title} ").stylize(f"underline {KEY}", at, at + bool(at))
            labels.append(clickable(label, f"tab('{name}')"))

        def line(width: int) -> Lines:
            gap = Content(" " * (width >= _ROOMY_FROM))
            left = Content.assemble((" whydish ", KEY), gap, gap.join(labels))
            person = hint("p", "", "choose_person", f"{user} ")
            person = person.truncate(max(width - left.cell_length - 1, 1), ellipsis=True)
            return [fitted(left, width - person.cell_length) + person]

        self.draw(line)


class KeyBar(Text):
    """These are the keys that work just now.

    Textual's Footer makes its widgets again at each change.
    """

    def __init__(self) -> None:
        super().__init__()
        self._shown: list[Binding] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow)

    def action_press(self, place: int) -> None:
        self.app.simulate_key(self._shown[place].key)

    def _follow(self, screen: Screen[object]) -> None:
        by_action: dict[str, Binding] = {}
        for active in screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active.binding)
        if self.app.app_focus and (shown := list(by_action.values())) != self._shown:
            self._shown = shown
            self.draw(self._lines)

    def _lines(self, width: int) -> Lines:
        margin = " " * (width >= _ROOMY_FROM)
        keys = (
            Content.assemble(
                (margin + self.app.get_key_display(binding), "bold $footer-key-foreground"),
                f" {binding.description} ",
            )
            for binding in self._shown
        )
        return [Content().join(clickable(key, f"press({at})") for at, key in enumerate(keys))]


class StatusLine(Text):
    def __init__(self, jobs: Lanes) -> None:
        super().__init__()
        self._jobs = jobs
        self._task_now: tuple[str, int, int | None] | None = None
        self._busy_ticks = 0
        self._said_at = 0.0
        self.message = BLANK

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)

    def report(self, task: str, done: int, total: int | None) -> None:
        """The engine's progress, from any thread."""
        self._task_now = task, done, total

    def say(self, message: str, undoable: bool = False) -> None:
        undo = Content.assemble("  ", hint("u", "Undo", "undo")) if undoable else ""
        self._show(Content.assemble((message, "$text-success"), undo))

    def warn(self, message: str) -> None:
        self._show(Content.styled(message, "bold $text-warning"))

    def _show(self, message: Content) -> None:
        self.message, self._said_at = message, time.monotonic()
        self.draw(self._lines)

    def _tick(self) -> None:
        was_busy = self._busy_ticks > _QUIET_TICKS
        busy = self._jobs.running or (self._jobs.preparing and self._task_now)
        self._busy_ticks = self._busy_ticks + 1 if busy else 0
        if not busy:
            self._task_now = None
        if self.message and time.monotonic() - self._said_at > _MESSAGE_SECONDS:
            self.say("")
        elif was_busy or self._busy_ticks > _QUIET_TICKS:
            self.draw(self._lines)

    def _lines(self, width: int) -> Lines:
        progress = [self._progress()] if self._busy_ticks > _QUIET_TICKS else []
        return [*progress, *wrapped(self.message, width)] or [BLANK]

    def _progress(self) -> Content:
        waiting = "Waiting to save or answer" if self._jobs.writing else "Working"
        task, done, total = self._task_now or (waiting, 0, None)
        spinner = _SPINNER[self._busy_ticks % len(_SPINNER)]
        waited = f" {self._busy_ticks * _TICK_SECONDS:.0f} s"
        amount = bar(done / total, 20, "$primary") if total else Content.styled(waited, MUTED)
        return Content.assemble((spinner, KEY), f" {task}… ", amount)
