"""These commands make, show and change the plan."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from store.errors import UsageError
from whydish.context import AsJson, RecipeName, Users, open_session
from whydish.output import note, print_json, say, say_wrapped

if TYPE_CHECKING:
    from engine.application.session import Session
    from engine.application.views import Answer, Plan, PlanChange, WishReading

commands = typer.Typer(help="Plan dinners, and change or question the plan.")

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


def _read(session: "Session", texts: list[str], keep: bool) -> "WishReading":
    from engine.application.views import WishReading

    if not texts:  # The reader takes a moment to load.
        return WishReading()
    from engine.conversation.planning import read_wishes

    return read_wishes(session, texts).kept(keep)


def _print(plan: "Plan", as_json: bool) -> None:
    if as_json:
        print_json([meal.row() for meal in plan.meals])
    for meal in () if as_json else plan.meals:
        say(meal.heading)
        for text in (*(f"! {flag}" for flag in meal.flags), meal.text):
            say_wrapped(text, "    ")
    note(f"Wishes: {'; '.join(plan.wishes)}." * bool(plan.wishes))
    note("\n".join(plan.notices))


def _report(session: "Session", change: "PlanChange", as_json: bool) -> None:
    """Print the week that changed, and then what happened."""
    if change.days:
        first, last = change.days[0], change.days[-1]
        _print(session.plan.show(first, (last - first).days + 1), as_json)
    elif as_json:
        print_json([meal.row() for meal in session.plan.show().meals])
    note("\n".join([change.text, *change.notices]))


@commands.callback(invoke_without_command=True)
def by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        show(context)


@commands.command()
def new(
    context: typer.Context,
    start: Start = None,
    days: Annotated[int, typer.Option(min=1, metavar="N", help="The number of days.")] = 7,
    wants: Annotated[
        list[str] | None, typer.Option("--want", metavar="TEXT", help="A wish, in your words.")
    ] = None,
    keep: Keep = False,
    after: Annotated[bool, typer.Option("--next", help="Start after the current plan.")] = False,
    users: Users = None,
    as_json: AsJson = False,
) -> None:
    """Fill days with dinners, from today by default. Days that you keep stay as they are.

    Without --user it is for the usual table. Several --user become the usual table.

    \b
    Examples:
      whydish plan new --days 5 --user me --user Priya --user Leo
      whydish plan new --next --want "weekdays under 45 minutes" --want "fish twice"
    """
    if start and after:
        raise UsageError("Give --start or --next, and not both.")
    session = open_table(context, users)
    first = session.plan.day_after() if after else day_of(session, start) if start else None
    _report(session, session.plan.new(first, days, _read(session, wants or [], keep)), as_json)
    if len(session.eaters) > 1 and set(session.eaters) != set(session.usual_table()):
        session.remember_table()
        note(f"The usual table is now: {', '.join(session.eaters)}.")
    elif not users and len(session.eaters) == 1 and (others := session.app.people.names()[1:]):
        note(f"Others here are not in it ({', '.join(others[:5])}). Name everyone with --user.")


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
    _print(session.plan.show(first, days, session.eaters if users else ()), as_json)


@commands.command("set")
def set_day(
    context: typer.Context,
    day: Day,
    recipe: RecipeName,
    servings: Annotated[float | None, typer.Option(metavar="N", help="How many to make.")] = None,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Plan it, flagged, although someone can't eat it.")
    ] = False,
    users: Users = None,
    as_json: AsJson = False,
) -> None:
    """Put a recipe on a day, and keep it there. --user says who eats on that day.

    \b
    Example:
      whydish plan set sunday "roast chicken" --servings 6
    """
    session = open_table(context, users)
    eaters = session.eaters if users else ()
    change = session.plan.set(day_of(session, day), recipe, servings, eaters, anyway=anyway)
    _report(session, change, as_json)


@commands.command()
def keep(
    context: typer.Context,
    day: Day,
    off: Annotated[bool, typer.Option("--off", help="Let it change again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Keep a day's dinner, whatever else changes.

    \b
    Example:
      whydish plan keep friday
    """
    session = open_table(context)
    _report(session, session.plan.keep(day_of(session, day), not off), as_json)


@commands.command()
def redraw(context: typer.Context, day: Day, as_json: AsJson = False) -> None:
    """Put a day's dinner aside, and find another.

    \b
    Example:
      whydish plan redraw tuesday
    """
    session = open_table(context)
    _report(session, session.plan.redraw(day_of(session, day)), as_json)


@commands.command()
def move(
    context: typer.Context,
    day: Day,
    to: Annotated[str, typer.Argument(metavar="TO", help="The day to move it to.")],
    as_json: AsJson = False,
) -> None:
    """Move a dinner to another day. If that has one, the two change places.

    \b
    Example:
      whydish plan move monday thursday
    """
    session = open_table(context)
    _report(session, session.plan.move(day_of(session, day), day_of(session, to)), as_json)


@commands.command()
def clear(
    context: typer.Context,
    days: Annotated[
        list[str] | None, typer.Argument(metavar="[DATE]...", help="Default: the whole plan.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Take days out of the plan.

    \b
    Example:
      whydish plan clear saturday sunday
    """
    session = open_table(context)
    chosen = [day_of(session, day) for day in days] if days else session.plan.days()
    _report(session, session.plan.clear(chosen), as_json)


@commands.command()
def wish(
    context: typer.Context,
    texts: Annotated[list[str] | None, typer.Argument(metavar="[TEXT]...", help="Wishes.")] = None,
    keep: Keep = False,
    drop: Annotated[str | None, typer.Option(metavar="TEXT", help="Drop this wish.")] = None,
    as_json: AsJson = False,
) -> None:
    """Adjust the plan to more wishes. With none, list the wishes in force.

    \b
    Examples:
      whydish plan wish "Sam is away on Friday" "for 6 on Sunday"
      whydish plan wish --keep "no meat on Monday"
    """
    session = open_table(context)
    if drop:
        _report(session, session.plan.drop_wish(drop), as_json and not texts)
    if texts:
        _report(session, session.plan.wish(_read(session, texts, keep)), as_json)
    elif not drop and as_json:
        print_json([{"wish": label, "kept": kept} for label, kept in session.plan.wishes().items()])
    elif not drop:
        lines = [label + " (kept)" * kept for label, kept in session.plan.wishes().items()]
        say("\n".join(lines) or "There are no wishes.")


def _answer(answer: "Answer", as_json: bool) -> None:
    if as_json:
        print_json({"text": answer.text, **answer.details})
    else:
        say_wrapped(answer.text)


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


@commands.command()
def undo(context: typer.Context) -> None:
    """Take back the last hour's last change to the plan, the shopping list or the pantry.

    \b
    Example:
      whydish plan undo
    """
    say(open_table(context).undo().text)
