"""Opens the TUI."""

import sys

import typer

from store.errors import UsageError
from whydish.context import open_app


def open_tui(context: typer.Context, user: str | None) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("The TUI needs a terminal. For commands, see `whydish --help`.")
    from tui.app import WhydishApp

    app = WhydishApp(open_app(context), user)
    app.run()
    raise typer.Exit(app.return_code or 0)
