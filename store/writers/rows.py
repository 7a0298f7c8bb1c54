"""Rows are written as CSV or as JSON lines, a block at a time."""

import csv
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, TextIO

import msgspec

from store.database import to_json
from store.text import to_cell

Rows = Iterable[Mapping[str, object]]

# The csv module writes numbers and None as they should be.
_CELLS: dict[type, Callable[[Any], str]] = {
    str: to_cell,
    **dict.fromkeys((bool, list, tuple, dict), to_json),
}


def write_csv(rows: Rows, columns: Sequence[str], file: TextIO) -> None:
    file.write(csv_header(columns) + as_csv(columns, rows))


def csv_header(columns: Sequence[str]) -> str:
    return _lines([columns])


def as_csv(columns: Sequence[str], rows: Rows) -> str:
    rows = list(rows)
    return _lines(zip(*(_cells([row[name] for row in rows]) for name in columns), strict=True))


def as_jsonl(rows: Rows) -> str:
    return msgspec.json.Encoder().encode_lines(rows).decode()


def _cells(values: list[Any]) -> list[Any]:
    return [write(value) if (write := _CELLS.get(type(value))) else value for value in values]


def _lines(rows: Iterable[Iterable[object]]) -> str:
    # The module quotes only the characters of its line ending, so it must be left to write "\r\n".
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append)).writerows(rows)
    return "".join([f"{line[:-2]}\n" for line in lines])
