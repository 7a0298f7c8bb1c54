"""The Plan tab lists the dinners, with why the highlighted one is there and the week's chart."""

from collections.abc import Callable
from datetime import date
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets.option_list import Option

from engine.application.session import Session
from engine.application.views import Answer, Card, Plan, PlanChange, PlannedMeal
from tui import household, planning
from tui.dialogs import Options, Prompt
from tui.drawing.layout import ALERT, HEADING, MUTED, Lines, beside, flowed, hint, stacked, wrapped
from tui.drawing.plan import plan_rows, plan_summary
from tui.panes.base import RecipePane
from tui.visit import Visit
from tui.widgets.text import Text

_HINTS = (
    ("n", "New plan", "new"),
    ("e", "Wish", "wish"),
    ("d", "Redraw", "redraw"),
    ("K", "Keep", "keep"),
    ("o", "Move", "move"),
    ("W", "Who eats", "choose_eaters"),
    ("B", "Shopping", "tab('shopping')"),
)
_EMPTY = "Nothing is planned. Press W to say who is eating, and n to plan dinners."
_CHART_WIDTH, _CHART_BESIDE_FROM, _CHART_BELOW_FROM = 58, 110, 28  # The last counts lines.

Charts = dict[int, list[list[str]]]  # Each week has a chart for each person.


class PlanPane(RecipePane):
    BINDINGS: ClassVar = [
        Binding("n", "new", show=False),
        Binding("w", "why", "Why?"),
        Binding("N", "why_not", "Why not?"),
        Binding("c", "chart", "Chart"),
        Binding("e", "wish", show=False),
        Binding("D", "drop_wish", show=False),
        Binding("d", "redraw", show=False),
        Binding("K", "keep", show=False),
        Binding("o", "move", show=False),
        Binding("plus,equals_sign", "servings(1)", show=False),
        Binding("minus", "servings(-1)", show=False),
        Binding("delete,backspace", "clear", show=False),
        Binding("X", "save", show=False),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._toolbar, self._days = Text(classes="toolbar"), Options()
        self._below = Text(classes="below")
        self._plan = Plan([], [], [])
        self._charts: Charts = {}
        self._charted = -1  # Until c is pressed, the first chart is drawn only where there is room.

    def compose(self) -> ComposeResult:
        yield from (self._toolbar, self._days, self._below)

    @property
    def meal(self) -> PlannedMeal | None:
        meals = self._plan.meals
        return meals[min(self._days.highlighted or 0, len(meals) - 1)] if meals else None

    @property
    def card(self) -> Card | None:
        return self.meal.card if self.meal else None

    @property
    def listed(self) -> list[Card]:
        return [meal.card for meal in self._plan.meals]

    def reload(self) -> None:
        def read() -> tuple[Plan, Charts]:
            plan = self.session.plan.show()
            charts = {}
            for week in {meal.week for meal in plan.meals}:
                meals = [meal for meal in plan.meals if meal.week == week]
                people = dict.fromkeys(each for meal in meals for each in meal.eaters)
                charts[week] = [self.session.plan.chart(meals, person) for person in people]
            return plan, charts

        self.visit.jobs.compute(self, read, lambda found: self._show(*found))

    def _show(self, plan: Plan, charts: Charts) -> None:
        known = {meal.day for meal in self._plan.meals}
        self._plan, self._charts = plan, charts
        # A planned dish is read and cooked at the servings that were shopped for.
        self.visit.sizes.update(
            {meal.card.id: meal.batch for meal in plan.meals[::-1] if meal.batch}
        )
        self._days.fill(
            [*map(Option, plan_rows(plan.meals))] or [Option(Content(_EMPTY), disabled=True)]
        )
        new = [n for n, m in enumerate(plan.meals) if m.day not in known and m.day >= date.today()]
        if new:
            self._days.highlighted, self._charted = new[0], -1
        wishes = plan_summary(plan)
        hints = [hint(*each) for each in _HINTS]
        self._toolbar.draw(
            lambda width: flowed(hints, width) + (wrapped(wishes, width, MUTED) if wishes else [])
        )
        self._below.draw(self._lines)

    def on_option_list_option_highlighted(self) -> None:
        self._below.draw(self._lines)

    def on_option_list_option_selected(self) -> None:
        self.action_open("recipe")

    def _lines(self, width: int) -> Lines:
        if not (meal := self.meal):
            return []
        charts = self._charts[meal.week]
        title, *rows = charts[max(self._charted, 0) % len(charts)]
        chart = [Content.styled(title, HEADING), *map(Content, rows)]
        room = width - _CHART_WIDTH - 3 if width >= _CHART_BESIDE_FROM else width
        why = [line for flag in meal.flags for line in wrapped(flag, room, ALERT)]
        why += wrapped(meal.text, room)
        if room < width:
            return beside([why, chart], [room, _CHART_WIDTH])
        if self.screen.size.height >= _CHART_BELOW_FROM + len(why):
            return stacked(why, chart)
        return chart if self._charted >= 0 else why

    def action_chart(self) -> None:
        """It goes through the people, and then back to the reasons."""
        count = len(self._charts[self.meal.week]) if self.meal else 0
        self._charted = self._charted + 1 if self._charted + 1 < count else -1
        self._below.draw(self._lines)

    def back(self) -> bool:
        was_open, self._charted = self._charted >= 0, -1
        self._below.draw(self._lines)
        return was_open

    def action_new(self) -> None:
        planning.ask_for_a_plan(self.visit)

    def action_wish(self) -> None:
        planning.ask_for_a_wish(self.visit, self.meal.day if self.meal else None)

    def action_drop_wish(self) -> None:
        planning.drop_a_wish(self.visit)

    def _change(self, make: Callable[[Session, PlannedMeal], PlanChange]) -> None:
        if meal := self.meal:
            # The meal is read again, since a key pressed twice is quicker than a reload.
            planning.change_plan(
                self.visit, lambda s: make(s, [*s.plan.meals(meal.day, 1), meal][0])
            )

    def action_redraw(self) -> None:
        self._change(lambda session, meal: session.plan.redraw(meal.day))

    def action_keep(self) -> None:
        self._change(
            lambda session, meal: session.plan.keep(meal.day, not meal.kept or meal.is_edited)
        )

    def action_clear(self) -> None:
        self._change(lambda session, meal: session.plan.clear([meal.day]))

    def action_servings(self, step: int) -> None:
        self._change(
            lambda session, meal: session.plan.serve(meal.day, max((meal.servings or 1) + step, 1))
        )

    def action_move(self) -> None:
        if meal := self.meal:

            def move(to: date) -> None:
                planning.change_plan(self.visit, lambda session: session.plan.move(meal.day, to))

            planning.choose_day(self.visit, f"Move {meal.card.name} to", move)

    def action_cooked(self, day: date | None = None) -> None:
        """The meal is recorded for those who eat on that day, and on that day if it has come."""
        if meal := self.meal:
            on = day or min(meal.day, date.today())
            household.cooked(
                self.visit, meal.card, lambda: self._choose_stars(meal.card), on, meal.eaters
            )

    def _answer(self, title: str, ask: Callable[[], Answer]) -> None:
        def show(answer: Answer) -> None:
            self.visit.open_dialog(planning.PlanAnswer(title, answer.text))

        self.visit.jobs.compute(planning.PlanAnswer, ask, show)

    def action_why(self) -> None:
        if meal := self.meal:
            self._answer(f"Why {meal.card.name}?", lambda: self.session.plan.why(meal.day))

    def action_why_not(self) -> None:
        if meal := self.meal:

            def ask(name: str) -> None:
                self._answer("Why not?", lambda: self.session.plan.why_not(meal.day, name))

            self.visit.open_dialog(Prompt("Why not?", f"Which dish, on {meal.day:%A}?", ask))

    def action_save(self) -> None:
        question = "A calendar app can import this file."
        planning.save_as(
            self.visit,
            question,
            f"dinners-{date.today()}.ics",
            lambda _: self.session.plan.icalendar(),
        )
