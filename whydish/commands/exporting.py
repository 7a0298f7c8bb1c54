"""export."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TextIO

import typer

from engine.explainers.styles import STYLES, Style
from store.errors import NotFoundError, UsageError
from whydish.context import open_app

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
    style: Annotated[Style | None, typer.Option(help="Explanations: only this style.")] = None,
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
    from whydish.row_files import counted, destination, write_csv, write_jsonl

    for option, given, only in (
        ("--style", style, "explanations"),
        ("--least-people", least_people, "rules"),
        ("--format schema-org", format_ == "schema-org", "recipes"),
    ):
        if given and kind != only:
            raise UsageError(f"{option} is for `export {only}`.")
    format_ = format_ or _FORMATS_BY_SUFFIX.get(output.suffix.lower() if output else "", "csv")
    app = open_app(context)
    if user not in (None, "me") and not app.people.is_known(str(user)):
        raise NotFoundError(f'Nobody has the id "{user}".')
    rows = {
        "recommendations": app.exports.recommendations(user),
        "explanations": app.exports.explanations(user, [style] if style else STYLES),
        "recipes": app.exports.recipes(user),
        "ratings": app.exports.ratings(user),
        "rules": app.exports.rules(user, least_people),
    }[kind]
    # Closed here, since rows left unread would otherwise outlive their database.
    with closing(rows), destination(output) as file:
        if format_ == "schema-org":
            _write_schema_org(app, user, file)
        elif format_ == "jsonl":
            write_jsonl(counted(rows, file), file)
        elif kind == "recipes":
            write_csv(_for_spreadsheets(counted(rows, file)), _recipe_columns(), file)
        else:
            write_csv(counted(rows, file), COLUMNS[kind], file)


def _recipe_columns() -> list[str]:
    from engine.application.exports import COLUMNS
    from store.records import Nutrition, Scores

    parts = {"nutrition": Nutrition.__struct_fields__, "scores": Scores.__struct_fields__}
    return [name for column in COLUMNS["recipes"] for name in parts.get(column, [column])]


def _for_spreadsheets(rows: Iterable[Mapping[str, Any]]) -> Iterator[Mapping[str, object]]:
    """A column for each nutrient and score, and a line in its cell for each item of a list."""
    for row in rows:
        lists = {name: "\n".join(value) for name, value in row.items() if isinstance(value, tuple)}
        yield {**row, **row["nutrition"], **row["scores"], **lists}


def _write_schema_org(app: "Application", user: str | None, file: TextIO) -> None:
    from store.database import to_json
    from store.writers.schema_org import to_schema_org

    file.write("[")
    for place, recipe in enumerate(app.exports.whole_recipes(user)):
        file.write(f"{',' * bool(place)}\n{to_json(to_schema_org(recipe))}")
    file.write("\n]\n")
