"""Rows are written as CSV or as JSON lines, a block at a time.

The csv module takes twice as long, since it looks at every character of a cell twice.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, TextIO

import msgspec

from store.database import to_json
from store.text import to_cell

Rows = Iterable[Mapping[str, object]]

_PLAIN = ({str}, {int}, {bool}, {type(None)})


def write_csv(rows: Rows, columns: Sequence[str], file: TextIO) -> None:
    file.write(csv_header(columns) + as_csv(columns, rows))


def csv_header(columns: Sequence[str]) -> str:
    return _lines([map(_quoted, columns)])


def as_csv(columns: Sequence[str], rows: Rows) -> str:
    rows = list(rows)
    return _lines(zip(*(_cells([*map(itemgetter(name), rows)]) for name in columns), strict=True))


def as_jsonl(rows: Rows) -> str:
    return msgspec.json.Encoder().encode_lines(rows).decode()


def _quoted(text: str) -> str:
    if '"' in text or "," in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


_CELLS: dict[type, Callable[[Any], str]] = {
    str: lambda text: _quoted(to_cell(text)),
    type(None): lambda _: "",
    **dict.fromkeys((int, float), str),
    **dict.fromkeys((bool, list, tuple, dict), lambda value: _quoted(to_json(value))),
}


def _cells(values: list[Any]) -> Iterable[str]:
    if (kinds := set(map(type, values))) in _PLAIN:  # Such a column often repeats its values.
        distinct = set(values)
        written = dict(zip(distinct, map(_CELLS[kinds.pop()], distinct), strict=True))
        return map(written.__getitem__, values)
    return [_CELLS.get(type(value), _other)(value) for value in values]


def _other(value: object) -> str:
    return _quoted(str(value))


def _lines(rows: Iterable[Iterable[str]]) -> str:
    # A blank line would be no row at all.
    return "".join([(line or '""') + "\n" for line in map(",".join, rows)])
