"""Rows are written as CSV or as JSON lines, a block at a time."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter
from types import NoneType, SimpleNamespace
from typing import Any, TextIO

import msgspec

from store.database import to_json
from store.text import to_cell

Rows = Iterable[Mapping[str, object]]

_AS_JSON = {bool, list, tuple, dict}
_AS_THEY_ARE = {int, float, NoneType}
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


def _cells(column: list[Any]) -> list[Any]:
    kinds = set(map(type, column))
    if kinds <= _AS_JSON:
        return _json_lines(column).decode().split("\n")[:-1]
    if kinds <= _AS_THEY_ARE:
        return column
    return list(map(to_cell if kinds == {str} else _cell, column))


def _cell(value: object) -> object:
    if isinstance(value, str):
        return to_cell(value)
    return to_json(value) if type(value) in _AS_JSON else value


def _lines(columns: list[list[Any]]) -> str:
    """The module quotes a line break only if its own line ending has that character.

    Looking for those takes a third of its time, so that care starts at the first row with one.
    """
    echo, rows = SimpleNamespace(write=str), zip(*columns, strict=True)
    plain, careful = (csv.writer(echo, lineterminator=end).writerow for end in ("", "\r\n"))
    lines = []
    for row in rows:
        line = plain(row)
        if "\n" in line or "\r" in line:
            lines += [careful(each)[:-2] for each in (row, *rows)]
        else:
            lines.append(line)
    return "\n".join([*lines, ""])
