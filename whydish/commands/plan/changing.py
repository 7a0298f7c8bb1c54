"""These commands make and change the plan."""

from typing import TYPE_CHECKING, Annotated

import typer

from store.errors import UsageError
from whydish.commands.plan.shared import Day, Keep, Start, day_of, open_table, print_plan
from whydish.context import AsJson, RecipeName, Users
from whydish.output import note, print_json, say

if TYPE_CHECKING:
    from engine.application.session import Session
    from engine.application.views import PlanChange, WishReading

commands = typer.Typer()


def _read(session: "Session", texts: list[str], keep: bool) -> "WishReading":
    from engine.application.views import WishReading

    if not texts:  # The reader takes a moment to load.
        return WishReading()
    from engine.conversation.planning import read_wishes

    return read_wishes(session, texts).kept(keep)


def _report(session: "Session", change: "PlanChange", as_json: bool) -> None:
    """Print the week that changed, and then what happened."""
    if change.days:
        first, last = change.days[0], change.days[-1]
        print_plan(session.plan.show(first, (last - first).days + 1), as_json)
    elif as_json:
        print_json([meal.row() for meal in session.plan.show().meals])
    note("\n".join([change.text, *change.notices]))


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


@commands.command()
def undo(context: typer.Context) -> None:
    """Take back the last hour's last change to the plan, the shopping list or the pantry.

    \b
    Example:
      whydish plan undo
    """
    say(open_table(context).undo().text)
