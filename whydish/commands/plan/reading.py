"""These commands show the plan, explain it and export it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whydish.commands.plan.shared import Day, DayCount, Start, day_of, open_table, print_plan
from whydish.context import AsJson, RecipeName
from whydish.output import print_json, say, say_wrapped

if TYPE_CHECKING:
    from engine.application.views import Answer

commands = typer.Typer()


def _answer(answer: "Answer", as_json: bool) -> None:
    if as_json:
        print_json({"text": answer.text, **answer.details})
    else:
        say_wrapped(answer.text)


@commands.command()
def show(
    context: typer.Context,
    start: Start = None,
    days: DayCount = None,
    users: Annotated[
        list[str] | None, typer.Option("--user", metavar="ID", help="Only this person's meals.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the plan, with why each dinner is there.

    \b
    Example:
      whydish plan show --days 3
    """
    session = open_table(context, users)
    first = day_of(session, start) if start else None
    print_plan(session.plan.show(first, days, session.eaters if users else ()), as_json)


@commands.command()
def why(context: typer.Context, day: Day, as_json: AsJson = False) -> None:
    """Say why a day has its dinner, and what it would have otherwise.

    \b
    Example:
      whydish plan why tuesday
    """
    session = open_table(context)
    _answer(session.plan.why(day_of(session, day)), as_json)


@commands.command("why-not")
def why_not(context: typer.Context, day: Day, recipe: RecipeName, as_json: AsJson = False) -> None:
    """Say why a day does not have another recipe.

    \b
    Example:
      whydish plan why-not tuesday ratatouille
    """
    session = open_table(context)
    _answer(session.plan.why_not(day_of(session, day), recipe), as_json)


@commands.command()
def nutrition(
    context: typer.Context,
    start: Start = None,
    days: DayCount = None,
    user: Annotated[str | None, typer.Option(metavar="ID", help="The person.")] = None,
    as_json: AsJson = False,
) -> None:
    """Chart the planned dinners' nutrition for one person.

    \b
    Example:
      whydish plan nutrition --user Leo
    """
    session = open_table(context, [user] if user else None)
    meals = session.plan.meals(day_of(session, start) if start else None, days)
    if as_json:
        print_json([row._asdict() for row in session.plan.nutrition(meals, session.eaters[0])])
    else:
        say("\n".join(session.plan.chart(meals, session.eaters[0])))


@commands.command()
def calendar(
    context: typer.Context,
    start: Start = None,
    days: DayCount = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
) -> None:
    """Write the plan as iCalendar, for a calendar app.

    \b
    Example:
      whydish plan calendar -o dinners.ics
    """
    from whydish.row_files import destination

    session = open_table(context)
    text = session.plan.icalendar(day_of(session, start) if start else None, days)
    with destination(output) as file:
        file.write(text)
