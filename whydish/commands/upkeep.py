"""These are the backup and erase commands."""

from pathlib import Path
from typing import Annotated

import typer

from store.errors import DataError
from whydish.context import database_path, open_app
from whydish.output import say

commands = typer.Typer()


@commands.command()
def backup(
    context: typer.Context,
    target: Annotated[
        Path | None, typer.Argument(help="A new file or a folder. Default: beside the database.")
    ] = None,
) -> None:
    """Make a safe copy of the database, even while it is in use.

    To move to another machine, give the copy to `whydish import` there.

    \b
    Example:
      whydish backup ~/Documents
    """
    from datetime import datetime

    path = database_path(context)
    if not path.exists():
        raise DataError(f"There is no database at {path} to copy.")
    target = target or path.parent
    if target.is_dir():
        target /= f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}.db"
    open_app(context, fill_empty=False).db.back_up(target)
    say(f"Copied to {target}")


@commands.command()
def erase(
    context: typer.Context,
    user: Annotated[str, typer.Argument(metavar="ID", help="The person.")],
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
) -> None:
    """Erase a person's ratings, profile and lists for good. Backups are not touched.

    \b
    Example:
      whydish erase 1533 --yes
    """
    from engine.application.wording import clean_text, counted

    people = open_app(context, fill_empty=False).people
    if not yes and people.is_known(user):
        typer.confirm(f'Erase all of the data of "{clean_text(user)}"?', abort=True, err=True)
    erased = people.erase(user)
    say(f'Erased "{clean_text(user)}" and {counted(erased.ratings, "rating")}.')
    for study in erased.studies:
        say(f'The models of the study "{study}" were trained again without them.')
    for copy in erased.copies:
        say(f"Deleted {copy}, a copy from before an upgrade, which could hold their data.")
