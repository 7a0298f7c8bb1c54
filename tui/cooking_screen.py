"""The cooking view shows one step at a time, with its ingredients and its timers."""

import time
from dataclasses import dataclass
from math import ceil
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from engine.application.views import CookingGuide
from tui.dialogs import Chooser
from tui.drawing.cooking import Countdown, countdown_lines, step_lines, title_line
from tui.visit import Visit
from tui.widgets.bars import KeyBar
from tui.widgets.text import Scroller, Text

_TICK_SECONDS = 0.25
_RING_EVERY_SECONDS = 5


@dataclass
class _RunningTimer:
    label: str
    ends: float  # This is by the wall clock, which goes on while a laptop sleeps.
    rung: float = 0


def open_cooking(visit: Visit, recipe: str, servings: float | None = None) -> None:
    def show(guide: CookingGuide) -> None:
        if guide.steps:
            visit.open_dialog(CookingScreen(visit, guide))
        else:
            visit.jobs.warn("It has no steps. Add them with E.")

    visit.jobs.read("cooking", lambda: visit.session.cooking_guide(recipe, servings), show)


class CookingScreen(Screen[None]):
    """Its first page lists every ingredient, and the steps follow. Timers run on across pages."""

    DEFAULT_CSS = """
    CookingScreen {
        #title { background: $surface; padding: 0 1; }
        Scroller { height: 1fr; padding: 1 2 0 2; }
        #timers { padding: 0 2; background: $surface; }
    }"""
    BINDINGS: ClassVar = [
        Binding("right,l,space,enter", "turn(1)", "Next", key_display="→", priority=True),
        Binding("left,h,backspace", "turn(-1)", "Back", key_display="←", priority=True),
        Binding("t", "start_timer", "Timer"),
        *(
            Binding(str(number), f"start_timer({number - 1})", show=False)
            for number in range(1, 10)
        ),
        Binding("x", "stop_timer", "Stop timer"),
        Binding("plus,equals_sign", "serve(1)", "Serves", key_display="+/-"),
        Binding("minus", "serve(-1)", show=False),
        Binding("escape,q", "leave", "Leave"),
    ]

    def __init__(self, visit: Visit, guide: CookingGuide) -> None:
        super().__init__()
        self._visit, self._guide, self._servings = visit, guide, guide.page.recipe.servings
        self._page = 0
        self._running_timers: dict[tuple[int, int], _RunningTimer] = {}  # by page and place
        self._title, self._step, self._clocks = Text(id="title"), Text(), Text(id="timers")
        self._shown: list[Countdown] = []

    def compose(self) -> ComposeResult:
        yield self._title
        with Scroller():
            yield self._step
        yield from (self._clocks, KeyBar())

    def on_mount(self) -> None:
        self._draw()
        self.set_interval(_TICK_SECONDS, self._tick)

    def _draw(self) -> None:
        guide, page = self._guide, self._page
        running = {place for at, place in self._running_timers if at == page}
        self._title.draw(lambda width: [title_line(guide, page, width)])
        self._step.draw(lambda width: step_lines(guide, page, running, width))
        self._tick()

    def _tick(self) -> None:
        now = time.time()
        for timer in self._running_timers.values():
            if timer.ends <= now and now - timer.rung >= _RING_EVERY_SECONDS:
                timer.rung = now
                self.app.bell()
        shown = [
            Countdown(t.label, max(ceil(t.ends - now), 0)) for t in self._running_timers.values()
        ]
        if shown != self._shown:
            self._shown = shown
            self._clocks.draw(lambda width: countdown_lines(shown, width))

    def action_turn(self, pages: int) -> None:
        if self._page + pages > len(self._guide.steps):
            self._finish()
            return
        self._page = max(self._page + pages, 0)
        self.query_one(Scroller).scroll_home(animate=False)
        self._draw()

    def action_start_timer(self, place: int | None = None) -> None:
        """Without a place, start the step's first timer that is not running."""
        timers = self._guide.steps[self._page - 1].timers if self._page else ()
        waiting = [at for at in range(len(timers)) if (self._page, at) not in self._running_timers]
        if chosen := [at for at in waiting if place in (None, at)]:
            words, seconds = timers[chosen[0]]
            timer = _RunningTimer(f"Step {self._page}, {words}", time.time() + seconds)
            self._running_timers[self._page, chosen[0]] = timer
            self._draw()

    def action_stop_timer(self) -> None:
        """Silence those that have rung. If none has, stop the one that was started last."""
        ended = [key for key, timer in self._running_timers.items() if timer.ends <= time.time()]
        for key in ended or list(self._running_timers)[-1:]:
            del self._running_timers[key]
        self._draw()

    def action_serve(self, more: int) -> None:
        def show(guide: CookingGuide) -> None:
            self._guide = guide
            self._draw()

        if self._servings is None:
            self.notify("It does not say how many it serves, so it cannot be scaled.")
            return
        self._servings = servings = max(1, round(self._servings) + more)
        session, recipe = self._visit.session, self._guide.page.card.id
        self._visit.jobs.read("cooking", lambda: session.cooking_guide(recipe, servings), show)

    @property
    def _is_timing(self) -> bool:
        return any(timer.ends > time.time() for timer in self._running_timers.values())

    def action_leave(self) -> None:
        if not self._is_timing:
            self.dismiss()
            return
        choices = {False: "Stay", True: "Leave, and stop the timers"}
        self.app.push_screen(
            Chooser("A timer is running", choices, lambda leave: leave and self.dismiss())
        )

    def _finish(self) -> None:
        def chosen(choice: str) -> None:
            if choice == "cooked":
                self._visit.change(lambda session: session.cooked(self._guide.page.card.id))
            if choice != "stay":
                self.dismiss()

        choices = {"cooked": "Note that I cooked it today", "leave": "Just leave"}
        if self._is_timing:
            choices = {"stay": "Stay: a timer is running"} | choices
        self.app.push_screen(Chooser("That was the last step", choices, chosen))
