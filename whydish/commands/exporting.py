"""export."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TextIO

import typer

from store.errors import UsageError
from whydish.context import StyleName, open_app

if TYPE_CHECKING:
    from engine.application import Application

commands = typer.Typer()

Kind = Literal["recommendations", "explanations", "recipes", "ratings", "rules"]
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
    user: Annotated[str | None, typer.Option(metavar="ID", help="Only this person's.")] = None,
    style: StyleName = None,
    least_people: Annotated[
        int | None, typer.Option(min=2, help="Rules: only those that so many people share.")
    ] = None,
) -> None:
    """Stream everyone's rows. Lists that are missing are worked out first.

    \b
    Examples:
      whydish export explanations --format jsonl -o explanations.jsonl
      whydish export ratings --user me
      whydish export recipes --format schema-org -o recipes.json
    """
    from engine.application.exports import COLUMNS
    from whydish.row_files import as_csv, as_jsonl, blocks, csv_header, destination, write_counted

    for option, given, only in (
        ("--style", style, "explanations"),
        ("--least-people", least_people, "rules"),
        ("--format schema-org", format_ == "schema-org", "recipes"),
    ):
        if given and kind != only:
            raise UsageError(f"{option} is for `export {only}`.")
    format_ = format_ or _FORMATS_BY_SUFFIX.get(output.suffix.lower() if output else "", "csv")
    app = open_app(context)
    if user is not None:
        app.people.profile(user)  # An unknown person is refused before any file is opened.
    exports = app.exports
    columns = _recipe_columns() if kind == "recipes" else COLUMNS[kind]
    written = as_jsonl if format_ == "jsonl" else partial(as_csv, columns)
    sources: dict[str, Callable[[str | None], Iterator[Mapping[str, object]]]] = {
        "recommendations": exports.recommendations,
        "recipes": exports.recipes if format_ == "jsonl" else partial(_for_spreadsheets, app),
        "ratings": exports.ratings,
        "rules": partial(exports.rules, least_people=least_people),
    }
    if kind == "explanations":
        texts = exports.written_explanations(written, user, [style] if style else ())
    else:
        texts = ((len(block), written(block)) for block in blocks(sources[kind](user)))
    # Closed here, since rows left unread would otherwise outlive their database.
    with closing(texts), destination(output) as file:
        if format_ == "schema-org":
            _write_schema_org(app, user, file)
            return
        if format_ == "csv":
            file.write(csv_header(columns))
        write_counted(texts, file)


def _recipe_columns() -> list[str]:
    from engine.application.exports import COLUMNS
    from store.records import Nutrition, Scores

    parts = {"nutrition": Nutrition.__struct_fields__, "scores": Scores.__struct_fields__}
    return [name for column in COLUMNS["recipes"] for name in parts.get(column, [column])]


def _for_spreadsheets(app: "Application", user: str | None) -> Iterator[Mapping[str, object]]:
    """A column for each nutrient and score, and a line in its cell for each item of a list."""
    for row in app.exports.recipes(user):
        lists = {name: "\n".join(value) for name, value in row.items() if isinstance(value, tuple)}
        yield {**row, **row["nutrition"], **row["scores"], **lists}


def _write_schema_org(app: "Application", user: str | None, file: TextIO) -> None:
    from store.database import to_json
    from store.writers.schema_org import to_schema_org

    file.write("[")
    for place, recipe in enumerate(app.exports.whole_recipes(user)):
        file.write(f"{',' * bool(place)}\n{to_json(to_schema_org(recipe))}")
    file.write("\n]\n")
