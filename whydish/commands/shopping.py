"""These commands show the shopping list, and keep its ticks, its extras and the pantry."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from whydish.commands.plan.shared import DayCount, Start, day_of, open_table
from whydish.context import AsJson
from whydish.output import note, print_json, say

commands = typer.Typer()

Foods = Annotated[list[str], typer.Argument(metavar="FOOD...", help="One argument for each.")]
Format = Literal["text", "markdown", "csv"]


@commands.callback(invoke_without_command=True)
def shopping(
    context: typer.Context,
    start: Start = None,
    days: DayCount = None,
    format_: Annotated[
        Format | None, typer.Option("--format", help="Default: text, or by the file's name.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
    users: Annotated[
        list[str] | None, typer.Option("--user", metavar="ID", help="Only this person's meals.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List what to buy for the planned meals, from today by default.

    \b
    Examples:
      whydish shopping
      whydish shopping --days 3 -o list.md
      whydish shopping tick leeks courgettes
    """
    if context.invoked_subcommand:
        return
    from engine.application.views import format_for, item_row, list_as
    from whydish.row_files import destination

    session = open_table(context, users)
    first = day_of(session, start) if start else None
    found = session.shopping.make_list(first, days, session.eaters if users else ())
    if as_json:
        print_json([*map(item_row, found.items)])
    else:
        format_ = format_ or format_for(output)
        with destination(output) as file:
            file.write(list_as(found, format_))
    if as_json or format_ == "csv":
        note("\n".join(found.notices))
    if not found.first:
        note("No meal is planned for those days. See `whydish plan new --help`.")


@commands.command()
def tick(
    context: typer.Context,
    foods: Foods,
    off: Annotated[bool, typer.Option("--off", help="Take the ticks off instead.")] = False,
) -> None:
    """Tick items as bought. Ticks stay when the plan changes.

    \b
    Example:
      whydish shopping tick leeks "red lentils"
    """
    say(open_table(context).shopping.tick(foods, not off).text)


@commands.command()
def add(context: typer.Context, foods: Foods) -> None:
    """Add anything to the list, with or without an amount.

    \b
    Example:
      whydish shopping add "2 l milk" "bin bags"
    """
    say(open_table(context).shopping.add(foods).text)


@commands.command()
def remove(context: typer.Context, foods: Foods) -> None:
    """Take off items that you added.

    \b
    Example:
      whydish shopping remove milk
    """
    say(open_table(context).shopping.remove(foods).text)


@commands.command()
def clear(context: typer.Context) -> None:
    """Take off every tick, and the added items that were ticked.

    \b
    Example:
      whydish shopping clear
    """
    say(open_table(context).shopping.clear().text)


@commands.command()
def pantry(
    context: typer.Context,
    foods: Annotated[
        list[str] | None, typer.Argument(metavar="[FOOD]...", help="Each may have an amount.")
    ] = None,
    out: Annotated[bool, typer.Option("--out", help="These have run out.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the pantry, or put foods in it. The list sets apart what the pantry has.

    \b
    Examples:
      whydish shopping pantry cumin "500 g basmati rice"
      whydish shopping pantry --out cumin
    """
    shopper = open_table(context).shopping
    text = (shopper.use_up if out else shopper.stock)(foods).text if foods else ""
    if as_json:
        print_json(shopper.pantry())
    else:
        say(text or "\n".join(shopper.pantry()) or "The pantry is empty.")
