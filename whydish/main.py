"""This gathers the commands, and turns a problem into a message and an exit status."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from store.errors import WhydishError
from whydish.commands import Commands

cli = typer.Typer(
    name="whydish",
    cls=Commands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


@contextmanager
def _quiet_when_unread() -> Iterator[None]:
    """A reader such as `head` that has seen enough is no failure."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again on exit, and would complain about the same closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"whydish {version('whydish')}")
        raise typer.Exit


@cli.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    db: Annotated[
        Path | None,
        typer.Option(envvar="WHYDISH_DB", help="The database. Default: in your user data folder."),
    ] = None,
    users: Annotated[
        list[str] | None,
        typer.Option(
            "--user", metavar="ID", help="Who the TUI opens as, and any others who are eating."
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Recommends recipes and tells you why. Without a command, it opens the TUI.

    \b
    Examples:
      whydish
      whydish import my-recipes.paprikarecipes
      whydish --db study.db recommend --user 1533
    """
    context.obj = db
    context.with_resource(_quiet_when_unread())
    if context.invoked_subcommand is None:
        from whydish.launch import open_tui

        open_tui(context, users or [])
    elif users:
        raise typer.BadParameter("Put it after the command.", param_hint="--user")


def _prepare_streams() -> None:
    """A stream that was closed, as by `2>&-`, becomes the null device."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # It takes the lowest free descriptor, which no file of ours may then be given.
            null = Path(os.devnull).open(mode)  # noqa: SIM115 (It stays open to the end.)
            os.set_inheritable(null.fileno(), True)
            setattr(sys, name, null)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def run() -> None:
    gc.set_threshold(10_000, 10, 50)  # The default walks a large catalog again and again.
    sys.setswitchinterval(0.0002)  # A worker waits while a thread here takes its result.
    atexit.register(gc.freeze)  # Python would walk every object once more as it exits.
    _prepare_streams()
    try:
        cli()
    except WhydishError as error:
        _fail(str(error), error.exit_status)
    except OSError as error:
        _fail(": ".join(str(part) for part in (error.filename, error.strerror or error) if part), 1)


def _fail(message: str, status: int) -> None:
    from engine.application.wording import clean_lines

    print(f"whydish: {clean_lines(message)}", file=sys.stderr)
    sys.exit(status)
