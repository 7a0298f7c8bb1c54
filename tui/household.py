"""These dialogs ask who is eating, and record what was cooked."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from engine.application.session import Session
from engine.application.views import Card, Change
from tui.dialogs import Chooser, Dialog, Prompt
from tui.visit import Visit
from tui.widgets.profile_form import TickList

_GUEST = "Guest"
_DAYS_OFFERED = 14


class Seating(Dialog):
    BINDINGS: ClassVar = [
        Binding("enter", "done", "Done", priority=True),
        Binding("plus,equals_sign,a", "add", "Add someone"),
    ]

    def __init__(self, visit: Visit, people: Sequence[str]) -> None:
        super().__init__("Who is eating?")
        self.box.border_subtitle = "Space ticks, + adds someone, Enter is done"
        self._visit = visit
        self._ticks = TickList("", people, visit.session.label_for)
        self._ticks.compact = True
        self._ticks.show(visit.session.eaters)

    def compose(self) -> ComposeResult:
        with self.box:
            yield Static(Content("Everyone's allergies, diets and dislikes will hold."))
            yield self._ticks

    def action_done(self) -> None:
        self.dismiss()
        _seat(self._visit, self._ticks.selected)

    def action_add(self) -> None:
        self.action_done()
        question = (
            f'What is their name? Someone called "{_GUEST}" is at the table for this visit only.'
        )
        self._visit.open_dialog(Prompt("Someone new", question, partial(_ask_diet, self._visit)))


def choose_eaters(visit: Visit) -> None:
    people = [*visit.application.people.names(), visit.user, *visit.session.eaters]
    visit.open_dialog(Seating(visit, list(dict.fromkeys(people))))


def _seat(visit: Visit, eaters: Sequence[str], *, asks_again: bool = False) -> None:
    def seat() -> str:
        session = visit.session
        session.seat(eaters)
        session.remember_table([who for who in session.eaters if not who.startswith(_GUEST)])
        return f"Eating: {', '.join(session.eaters)}."

    def seated(confirmation: str) -> None:
        visit.confirm(confirmation)
        if asks_again:
            choose_eaters(visit)

    visit.jobs.write(seat, seated)


def _ask_diet(visit: Visit, name: str) -> None:
    question = f'What does {name} not eat? Say "vegetarian, allergic to nuts", or "nothing".'
    visit.open_dialog(Prompt("Someone new", question, partial(_add, visit, name)))


def _add(visit: Visit, name: str, avoided: str) -> None:
    def add() -> tuple[str, list[str]]:
        from engine.conversation.avoidance import read_eater

        theirs = Session(visit.application, name, may_add=True)
        read = partial(read_eater, avoided, visit.application.foods)
        theirs.change_profile(lambda profile: read(profile).profile)
        return theirs.user, read().not_understood

    def added(found: tuple[str, list[str]]) -> None:
        person, unknown = found
        # A family is added in one go, and the next person's diet must not land in the chat.
        _seat(visit, [*visit.session.eaters, person], asks_again=True)
        if unknown:
            said = f'"{", ".join(unknown)}" was not understood, and is not in {person}\'s profile.'
            visit.screen.notify(said, severity="warning", timeout=20, markup=False)

    visit.jobs.write(add, added)


def cooked(
    visit: Visit,
    card: Card,
    offer_rating: Callable[[], None],
    day: date | None,
    eaters: Sequence[str] = (),
) -> None:
    """Record a meal for those who are eating, and then offer to rate it if it has no stars."""

    def recorded(change: Change) -> None:
        visit.confirm(change.text, undoable=change.changed)
        if not (card.rating and card.rating.stars):
            offer_rating()

    visit.jobs.write(lambda: visit.session.cooked(card.id, day, eaters=eaters), recorded)


def choose_day(visit: Visit, then: Callable[[date], None]) -> None:
    days = (date.today() - timedelta(ago) for ago in range(1, _DAYS_OFFERED + 1))
    choices = {day: f"{day:%A} {day.day} {day:%B}" for day in days}
    visit.open_dialog(Chooser("When did you cook it?", choices, then))
