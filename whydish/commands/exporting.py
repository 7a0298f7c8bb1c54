"""This is the export command."""

import gc
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from store.errors import UsageError
from whydish.context import StyleName, one_person, open_app
from whydish.output import note

commands = typer.Typer()

Kind = Literal[
    "recommendations",
    "explanations",
    "recipes",
    "ratings",
    "rules",
    "history",
    "plan",
    "wishes",
    "pantry",
]
Format = Literal["csv", "jsonl", "schema-org"]

_FORMATS_BY_SUFFIX: dict[str, Format] = {".jsonl": "jsonl", ".ndjson": "jsonl"}


@commands.command()
def export(
    context: typer.Context,
    kind: Annotated[Kind, typer.Argument(help="What to write.")],
    format_: Annotated[
        Format | None,
        typer.Option("--format", help="Default: csv, or jsonl for such a file name."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: standard output.")
    ] = None,
    users: Annotated[
        list[str] | None, typer.Option("--user", metavar="ID", help="Only this person's.")
    ] = None,
    style: StyleName = None,
    least_people: Annotated[
        int | None, typer.Option(min=2, help="Rules: only those that so many people share.")
    ] = None,
    lists: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Explain another system's lists instead.")
    ] = None,
) -> None:
    """Stream everyone's rows. Lists that are missing are worked out first.

    \b
    Examples:
      whydish export explanations --format jsonl -o explanations.jsonl
      whydish export ratings --user me
      whydish export recipes --format schema-org -o recipes.json
      whydish export recipes --format schema-org -o for-tandoor-or-mealie.zip
    """
    from engine.application.export_files import export_blocks, export_cookbook
    from whydish.row_files import destination, write_counted

    for option, given, only in (
        ("--style", style, "explanations"),
        ("--lists", lists, "explanations"),
        ("--least-people", least_people, "rules"),
        ("--format schema-org", format_ == "schema-org", "recipes"),
    ):
        if given and kind != only:
            raise UsageError(f"{option} is for `export {only}`.")
    is_zip = bool(output and output.suffix.lower() == ".zip") and kind == "recipes"
    is_zip = is_zip and format_ in (None, "schema-org")
    format_ = format_ or _FORMATS_BY_SUFFIX.get(output.suffix.lower() if output else "", "csv")
    app = open_app(context)
    user = one_person(users) if users else None
    if user is not None:
        app.people.profile(user)  # An unknown person is refused before any file is opened.
    if output and is_zip:
        note(f"Wrote {export_cookbook(app.exports, output, user):,} recipes to {output}.")
        return
    gc.set_threshold(100_000)  # A block's rows are then gone before the collector would walk them.
    blocks = export_blocks(
        app.exports, kind, format_, user, [style] if style else (), least_people, lists
    )
    # They are closed here, since rows left unread would otherwise outlive their database.
    with closing(blocks), destination(output) as file:
        write_counted(blocks, file)
