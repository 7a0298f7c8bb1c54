"""This is the add command."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from store.errors import DataError, UsageError
from whydish.context import AsJson, open_app
from whydish.output import note, print_json, say

if TYPE_CHECKING:
    from engine.application.additions import Additions
    from engine.application.views import RecipePage

commands = typer.Typer()

_HINT = "Type or paste a recipe, or its web address. Lines like these are ignored. For example:"


@commands.command()
def add(
    context: typer.Context,
    editor: Annotated[
        bool, typer.Option("--editor", help="Open $EDITOR, whatever standard input is.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Save without asking.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how it is read, and save nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Add a recipe that you type or paste, and see how it was read.

    In a terminal it opens $EDITOR, and asks before it saves. Text that is piped in is saved at
    once. Give the name first, then the ingredients, one to a line, and then the steps.

    \b
    Examples:
      whydish add
      pbpaste | whydish add --dry-run
    """
    from engine.application.rows import page_row

    app = open_app(context)

    def finish(page: "RecipePage") -> None:
        if dry_run:
            note("Nothing was saved.")
        else:
            page = app.cookbook.page_of(card := app.additions.save(page))
            (note if as_json else say)(f"\nSaved {card.name}. To change it: whydish edit {card.id}")
        if as_json:
            print_json(page_row(page))

    is_terminal = bool(sys.stdin) and sys.stdin.isatty()
    text = "" if editor or is_terminal else _piped()
    if text.strip():
        _show(page := app.additions.preview(text), as_json)
        finish(page)
    elif editor or is_terminal or os.environ.get("VISUAL") or os.environ.get("EDITOR"):
        from engine.application.additions import EXAMPLE
        from engine.application.editing import draft_file

        hint = "".join(f"// {line}\n" for line in [_HINT, "", *EXAMPLE.splitlines()])
        with draft_file(f"\n\n{hint}", ".md") as draft:
            asks = is_terminal and not (yes or dry_run)
            if written := _written(draft, app.additions, asks, as_json):
                finish(written)
            else:
                note("Nothing was saved.")
    else:
        raise UsageError("Standard input is empty. Pipe a recipe in, or set EDITOR.")


def _piped() -> str:
    from bs4 import UnicodeDammit

    content = sys.stdin.buffer.read() if sys.stdin else b""
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _show(page: "RecipePage", as_json: bool) -> None:
    from whydish.recipe_text import print_recipe

    if not as_json:
        print_recipe(page)


def _written(draft: Path, additions: "Additions", asks: bool, as_json: bool) -> "RecipePage | None":
    """Go back to the editor until the person is content. None means that they gave up."""
    from engine.application.editing import run_editor

    while True:
        lines = (line for line in run_editor(draft).splitlines() if not line.startswith("//"))
        if not (text := "\n".join(lines).strip()):
            return None
        try:
            _show(page := additions.preview(text), as_json)
        except DataError as error:
            if asks and typer.confirm(f"{error}\nEdit it again?", default=True, err=True):
                continue
            raise
        if not asks or typer.confirm("\nSave it?", default=True, err=True):
            return page
        if not typer.confirm("Edit it again?", default=True, err=True):
            return None
