"""Rows are written as CSV or as JSON lines, a block at a time.

CSV is quoted here. The csv module goes character by character, which took a quarter of a large
export. The tests hold the two to the same text.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from operator import is_, itemgetter
from typing import Any, TextIO

import msgspec

from store.database import to_json
from store.text import to_cell

Rows = Iterable[Mapping[str, object]]

_AS_JSON = {bool, list, tuple, dict}
_json_lines = msgspec.json.Encoder().encode_lines


def write_csv(rows: Rows, columns: Sequence[str], file: TextIO) -> None:
    file.write(csv_header(columns) + as_csv(columns, rows))


def csv_header(columns: Sequence[str]) -> str:
    return _lines([[name] for name in columns])


def as_csv(columns: Sequence[str], rows: Rows) -> str:
    rows = list(rows)
    return _lines([_cells(list(map(itemgetter(name), rows))) for name in columns]) if rows else ""


def as_jsonl(rows: Rows) -> str:
    return _json_lines(rows).decode()


def _cells(column: list[Any]) -> list[str]:
    kinds = set(map(type, column))
    if kinds <= _AS_JSON or kinds == {int}:
        return _json_lines(column).decode().split("\n")[:-1]
    if all(map(is_, column, repeat(column[0]))):
        return [_cell(column[0])] * len(column)
    return list(map(to_cell if kinds == {str} else _cell, column))


def _cell(value: object) -> str:
    if isinstance(value, str):
        return to_cell(value)
    if value is None:
        return ""
    return to_json(value) if type(value) in _AS_JSON else str(value)


def _quoted(cells: list[str]) -> list[str]:
    return [
        '"' + cell.replace('"', '""') + '"'
        if '"' in cell or "," in cell or "\n" in cell or "\r" in cell
        else cell
        for cell in cells
    ]


def _lines(columns: list[list[str]]) -> str:
    lines = map(",".join, zip(*map(_quoted, columns), strict=True))
    return "\n".join([*(line or '""' for line in lines), ""])  # A reader would skip a blank line.
