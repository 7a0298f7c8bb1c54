"""An export becomes the text of a file here, in blocks that can be written as they come."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Literal

from engine.application.export_parts import Block
from engine.application.exports import Exports
from engine.application.rows import COLUMNS, Row
from engine.explainers.styles import StyleChoice
from engine.runs import in_runs
from store.database import to_json
from store.outputs import output_file as output_file
from store.records import Nutrition, Scores
from store.writers.rows import as_csv, as_jsonl, csv_header
from store.writers.rows import write_csv as write_csv

Blocks = Generator[Block, None, None]

_ROWS_IN_A_BLOCK = 2000
_PARTS = {"nutrition": Nutrition.__struct_fields__, "scores": Scores.__struct_fields__}


def export_blocks(
    exports: Exports,
    kind: str,
    format_: Literal["csv", "jsonl", "schema-org"],
    user: str | None = None,
    styles: Sequence[StyleChoice] = (),
    least_people: int | None = None,
    lists: Path | None = None,
) -> Blocks:
    if format_ == "schema-org":
        yield from _schema_org(exports, user)
        return
    columns = [name for column in COLUMNS[kind] for name in _PARTS.get(column, [column])]
    write = as_jsonl if format_ == "jsonl" else partial(as_csv, columns)
    if format_ == "csv":
        yield 0, csv_header(columns)
    if kind == "explanations" and not lists:
        yield from exports.written_explanations(write, user, styles)
        return
    if kind == "rules":
        yield from exports.written_rules(write, user, least_people)
        return
    sources: dict[str, Callable[[str | None], Iterator[Row]]] = {
        "recommendations": exports.recommendations,
        "recipes": exports.recipes,
        "ratings": exports.ratings,
        "history": exports.history,
        "plan": exports.plan,
        "wishes": exports.wishes,
        "pantry": exports.pantry,
    }
    rows = exports.explained_lists(lists, user, styles) if lists else sources[kind](user)
    if (kind, format_) == ("recipes", "csv"):
        rows = map(_for_spreadsheets, rows)
    for block in in_runs(rows, _ROWS_IN_A_BLOCK):
        yield len(block), write(block)


def _for_spreadsheets(row: Row) -> Row:
    """Each nutrient and score gets a column, and each item of a list a line in its cell."""
    lists = {name: "\n".join(value) for name, value in row.items() if isinstance(value, tuple)}
    return {**row, **row["nutrition"], **row["scores"], **lists}


def export_cookbook(exports: Exports, path: Path, user: str | None = None) -> int:
    """Write the zip that Tandoor and Mealie import, and give its number of recipes."""
    from store.writers.cookbook_zip import write_cookbook_zip

    with output_file(path) as partial_zip:
        return write_cookbook_zip(exports.whole_recipes(user), partial_zip)


def _schema_org(exports: Exports, user: str | None) -> Blocks:
    from store.writers.schema_org import to_schema_org

    yield 0, b"["
    for place, recipe in enumerate(exports.whole_recipes(user)):
        yield 1, f"{',' * bool(place)}\n{to_json(to_schema_org(recipe))}".encode()
    yield 0, b"\n]\n"
