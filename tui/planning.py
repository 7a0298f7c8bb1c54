"""These dialogs make and change the plan, and save it and the shopping list as files."""

from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from engine.application.session import Session
from engine.application.views import Card, Change, PlanChange, PlannedMeal
from tui.dialogs import Chooser, Dialog, Prompt
from tui.visit import Visit

_DAYS_OFFERED = 14
_EXAMPLES = '"weekdays under 45 minutes", "fish twice", "leftovers on Tuesday", "for 6 on Sunday"'


class PlanAnswer(Dialog):
    BINDINGS: ClassVar = [Binding("enter,q", "dismiss", show=False)]

    def __init__(self, title: str, text: str) -> None:
        super().__init__(title)
        self._text = text.replace("\n", "\n\n")

    def compose(self) -> ComposeResult:
        with self.box:
            yield Static(Content(self._text))


def change_plan(visit: Visit, make: Callable[[Session], PlanChange]) -> None:
    def change(session: Session) -> Change:
        made = make(session)
        return Change(" ".join([made.text, *made.notices]), made.changed)

    visit.change(change)


def ask_for_a_plan(visit: Visit) -> None:
    def make(text: str) -> None:
        from engine.conversation.planning import make_plan, read_new_plan

        change_plan(visit, lambda session: make_plan(session, read_new_plan(session, text)))

    def ask(start: date) -> None:
        since = "today" if start == date.today() else f"{start:%A} {start.day} {start:%B}"
        who = ", ".join(visit.session.eaters)
        question = f"For {who}. Which days, and any wishes? For example: 5 dinners, {_EXAMPLES}."
        visit.open_dialog(Prompt("Plan dinners", question, make, f"7 dinners from {since}"))

    visit.jobs.read(ask_for_a_plan, visit.session.plan.day_after, ask)


def ask_for_a_wish(visit: Visit, day: date | None) -> None:
    def wish(session: Session, text: str) -> PlanChange:
        from engine.conversation.planning import read_wishes

        return session.plan.wish(read_wishes(session, [text]), day)

    question = f'For example: {_EXAMPLES}, "Sam is away on Friday". Say "always" to keep it.'
    visit.open_dialog(
        Prompt("A wish", question, lambda text: change_plan(visit, lambda s: wish(s, text)))
    )


def drop_a_wish(visit: Visit) -> None:
    def choose(wishes: dict[str, bool]) -> None:
        if not wishes:
            visit.jobs.warn("There are no wishes.")
            return
        choices = {label: label + " (kept)" * kept for label, kept in wishes.items()}
        visit.open_dialog(Chooser("Drop which wish?", choices, drop))

    def drop(label: str) -> None:
        change_plan(visit, lambda session: session.plan.drop_wish(label))

    visit.jobs.read(drop_a_wish, visit.session.plan.wishes, choose)


def choose_day(visit: Visit, title: str, then: Callable[[date], object]) -> None:
    def choose(meals: list[PlannedMeal]) -> None:
        planned = {meal.day: meal.title for meal in meals}
        days = sorted({*planned, *(date.today() + timedelta(n) for n in range(_DAYS_OFFERED))})
        choices = {day: f"{day:%a} {day.day:2} {day:%b}  {planned.get(day, '')}" for day in days}
        visit.open_dialog(Chooser(title, choices, then))

    visit.jobs.read(choose_day, lambda: visit.session.plan.meals(date.today()), choose)


def put_on_a_day(visit: Visit, card: Card) -> None:
    def put(day: date) -> None:
        change_plan(visit, lambda session: session.plan.set(day, card.id))

    choose_day(visit, f"{card.name}, on which day?", put)


def save_as(visit: Visit, question: str, name: str, text_for: Callable[[Path], str]) -> None:
    """A file that is there already is left alone."""

    def save(typed: str) -> None:
        from engine.application.export_files import output_file

        path = Path(typed).expanduser().absolute()

        def write() -> None:
            with output_file(path, overwrite=False) as partial:
                partial.write_text(text_for(path), encoding="utf-8", newline="")

        visit.write(write, f"Saved {path}.")

    visit.open_dialog(Prompt("Save as", question, save, name))
