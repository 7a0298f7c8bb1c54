"""This module holds what commands share: their common options,
and the application that they call."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from engine.application.wording import STYLES
from store.errors import UsageError

if TYPE_CHECKING:
    from engine.application import Application
    from engine.application.session import Session
    from engine.application.views import UnitSystem

User = Annotated[list[str] | None, typer.Option("--user", metavar="ID", help="The person.")]
Users = Annotated[
    list[str] | None,
    typer.Option("--user", metavar="ID", help="The person. Repeat it for people who eat together."),
]
StyleName = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help=f"Only this style of explanation: {', '.join(STYLES)}, or module:Class.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
RecipeName = Annotated[str, typer.Argument(metavar="RECIPE", help="An id or a name.")]
Denoise = Annotated[
    bool,
    typer.Option("--denoise", help="Correct natural noise for training. No rating is changed."),
]
Seed = Annotated[
    int, typer.Option(min=0, max=2**31 - 1, help="The same seed gives the same result.")
]


def database_path(context: typer.Context) -> Path:
    if chosen := context.find_root().obj:
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("whydish", appauthor=False) / "whydish.db"


def open_app(
    context: typer.Context, *, fill_empty: bool = True, read_later: bool = False
) -> "Application":
    """Its long work shows progress on standard error."""
    from engine.application import Application
    from whydish.output import progress

    context.call_on_close(progress.clear)
    app = Application(
        database_path(context), progress, fill_empty=fill_empty, read_later=read_later
    )
    context.call_on_close(app.close)
    progress.clear()
    return app


def eaters(users: str | list[str] | None) -> tuple[str, ...]:
    return (users,) if isinstance(users, str) else tuple(users or ["me"])


def one_person(users: list[str] | None) -> str:
    """A second --user is refused where it would otherwise replace the first in silence."""
    first, *others = eaters(users)
    if others:
        raise UsageError("This command is for one person at a time. Give --user once.")
    return first


def open_session(
    context: typer.Context,
    users: str | list[str] | None,
    *,
    may_add: bool = False,
    resume: bool = False,
) -> "Session":
    """A person whom the command adds is announced on standard error."""
    from engine.application.session import Session
    from whydish.output import note

    session = Session(open_app(context), eaters(users), may_add=may_add, resume=resume)
    context.call_on_close(lambda: note(session.new_person_notice))
    return session


def unit_system(name: str) -> "UnitSystem | None":
    """Read the value of `--units`. None means as the recipe is written."""
    systems: dict[str, UnitSystem | None] = {"metric": "metric", "us": "us", "written": None}
    if name.lower() not in systems:
        raise UsageError('--units takes "metric", "us" or "written".')
    return systems[name.lower()]
