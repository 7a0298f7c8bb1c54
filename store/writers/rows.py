"""Rows are written as CSV or as JSON lines in UTF-8, a block at a time.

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
    file.write((csv_header(columns) + as_csv(columns, rows)).decode())


def csv_header(columns: Sequence[str]) -> bytes:
    return _lines([_quoted([name]) for name in columns])


def as_csv(columns: Sequence[str], rows: Rows) -> bytes:
    rows = list(rows)
    return _lines([_cells(list(map(itemgetter(name), rows))) for name in columns]) if rows else b""


def as_jsonl(rows: Rows) -> bytes:
    return _json_lines(rows)


def _cells(column: list[Any]) -> list[str]:
    if all(map(is_, column, repeat(column[0]))):
        return _quoted([_cell(column[0])]) * len(column)
    kinds = set(map(type, column))
    if kinds <= {int, bool}:
        return _as_json(column)
    if kinds <= _AS_JSON:
        return _quoted(_as_json(column))
    return _quoted(map(to_cell if kinds == {str} else _cell, column))


def _as_json(column: list[Any]) -> list[str]:
    return _json_lines(column).decode().split("\n")[:-1]


def _cell(value: object) -> str:
    if isinstance(value, str):
        return to_cell(value)
    if value is None:
        return ""
    return to_json(value) if type(value) in _AS_JSON else str(value)


def _quoted(cells: Iterable[str]) -> list[str]:
    return [
        '"' + cell.replace('"', '""') + '"'
        if '"' in cell or "," in cell or "\n" in cell or "\r" in cell
        else cell
        for cell in cells
    ]


def _lines(columns: list[list[str]]) -> bytes:
    lines: Iterable[str] = map(",".join, zip(*columns, strict=True))
    if len(columns) == 1:
        lines = (line or '""' for line in lines)  # A reader would skip a blank line.
    return "\n".join([*lines, ""]).encode(errors="replace")
