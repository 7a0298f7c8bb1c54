"""The plan's commands share these options, and ways to read a day and to print a plan."""

from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from whydish.context import open_session
from whydish.output import note, print_json, say, say_wrapped

if TYPE_CHECKING:
    from engine.application.session import Session
    from engine.application.views import Plan

_A_DAY = 'YYYY-MM-DD, a weekday, "today" or "tomorrow".'
Day = Annotated[str, typer.Argument(metavar="DATE", help=_A_DAY)]
Start = Annotated[str | None, typer.Option(metavar="DATE", help=f"The first day: {_A_DAY}")]
DayCount = Annotated[int | None, typer.Option(min=1, metavar="N", help="The number of days.")]
Keep = Annotated[bool, typer.Option("--keep", help="Keep the wishes for every later plan.")]


def open_table(context: typer.Context, users: list[str] | None = None) -> "Session":
    """The session seats those people, or the usual table. `plan undo` reaches its changes."""
    session = open_session(context, None, resume=True)
    session.seat(users or session.usual_table())
    return session


def day_of(session: "Session", text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        from engine.conversation.planning import read_day

        return read_day(text, session.plan.days())


def print_plan(plan: "Plan", as_json: bool) -> None:
    if as_json:
        print_json([meal.row() for meal in plan.meals])
    for meal in () if as_json else plan.meals:
        say(meal.heading)
        for text in (*(f"! {flag}" for flag in meal.flags), meal.text):
            say_wrapped(text, "    ")
    note(f"Wishes: {'; '.join(plan.wishes)}." * bool(plan.wishes))
    note("\n".join(plan.notices))
