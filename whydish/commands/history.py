"""These commands say who eats together, and keep the history of meals."""

from datetime import date, datetime
from typing import Annotated

import typer

from whydish.context import AsJson, RecipeName, User, Users, one_person, open_session
from whydish.output import note, print_json, say

commands = typer.Typer()


def _day_option(name: str, help_: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        name, formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help=help_
    )
    return option


@commands.command()
def cooked(
    context: typer.Context,
    recipe: RecipeName,
    day: Annotated[datetime | None, _day_option("--date", "The day. Default: today.")] = None,
    users: Users = None,
    forget: Annotated[bool, typer.Option("--forget", help="Take the meal out instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """Record a meal, and who ate it.

    \b
    Example:
      whydish cooked minestrone --date 2025-03-14 --user me --user Sam
    """
    session = open_session(context, users, may_add=not forget)
    on = day.date() if day else date.today()
    change = session.cooked(recipe, on, eaten=not forget)
    card = session.card(change.recipe or recipe)
    if as_json:
        print_json({"date": on, "recipe": card.id, "name": card.name, "eaters": session.eaters})
        return
    say(change.text)
    if not forget and not (card.rating and card.rating.stars):
        note(f"To rate it: whydish rate {card.id} STARS")


@commands.command()
def history(
    context: typer.Context,
    users: Users = None,
    since: Annotated[datetime | None, _day_option("--since", "Start on this day.")] = None,
    due: Annotated[
        bool, typer.Option("--again", help="List the favourites that are due again instead.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """List what was cooked, the latest first.

    \b
    Examples:
      whydish history
      whydish history --again
    """
    from engine.application.rows import meal_row

    session = open_session(context, users)
    if due:
        favourites = session.app.history.favourites(session.eaters)
        rows: list[dict[str, object]] = [
            {"recipe": f.card.id, "name": f.card.name, "text": f.text} for f in favourites
        ]
        lines = [f"{each.card.name}  ({each.card.id}): {each.text}" for each in favourites]
    else:
        meals = session.app.history.meals(session.eaters, since.date() if since else date.min)
        rows = [*map(meal_row, meals)]
        lines = [f"{m.day}  {m.card.name}  ({m.card.id}): {', '.join(m.eaters)}" for m in meals]
    if as_json:
        print_json(rows)
    elif lines:
        say("\n".join(lines))
    else:
        note("No favourite is due." if due else "No meal is recorded. See `whydish cooked --help`.")


@commands.command()
def table(
    context: typer.Context,
    people: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Everyone at it, you too.")
    ] = None,
    users: User = None,
    as_json: AsJson = False,
) -> None:
    """Show or set who usually eats together. The TUI and plans start with these people.

    \b
    Example:
      whydish table me Sam
    """
    session = open_session(context, one_person(users))
    if people:
        session.seat(people)
        session.remember_table()
    if as_json:
        print_json(session.usual_table())
    else:
        say(f"The usual table: {', '.join(session.usual_table())}.")
