"""Opens the TUI."""

import sys

import typer

from store.errors import DataError, UsageError
from whydish.context import open_app


def open_tui(context: typer.Context, users: list[str]) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("The TUI needs a terminal. For commands, see `whydish --help`.")
    from tui.app import WhydishApp

    app = WhydishApp(open_app(context, read_later=True), *users)
    try:
        app.run()
    finally:
        if app.jobs.writing:
            print("Saving your last changes...", file=sys.stderr)
        failures = app.jobs.finish()
    if failures:
        raise DataError("\n".join(["These last changes were not made:", *failures]))
    raise typer.Exit(app.return_code or 0)
