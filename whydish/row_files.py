"""Writes a stream of rows as CSV or JSON lines, to a file or to standard output."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

import msgspec

from store.database import to_json
from store.outputs import output_file
from store.text import to_cell
from whydish.output import progress

Rows = Iterable[Mapping[str, object]]

_ROWS_IN_A_BLOCK = 2000


@contextmanager
def destination(path: Path | None) -> Iterator[TextIO]:
    """A file appears whole or not at all, so a failed export leaves the last one as it was."""
    if path is None or str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="", write_through=False)
        yield sys.stdout
        return
    # A device or a pipe, such as /dev/stdout, is written as it is.
    is_stream = path.exists() and not (path.is_file() or path.is_dir())
    with (
        nullcontext(path) if is_stream else output_file(path) as target,
        target.open("w", encoding="utf-8", newline="") as file,
    ):
        yield file


def blocks(rows: Rows) -> Iterator[list[Mapping[str, object]]]:
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, _ROWS_IN_A_BLOCK)), [])


def write_counted(texts: Iterable[tuple[int, str]], file: TextIO) -> None:
    """Each text comes with its number of rows, shown unless they go to the terminal themselves."""
    shown, done = sys.stderr.isatty() and not file.isatty(), 0
    for rows, text in texts:
        progress("Writing", done, None) if shown and done else progress.clear()
        file.write(text)
        done += rows


def write_csv(rows: Rows, columns: Sequence[str], file: TextIO) -> None:
    file.write(csv_header(columns))
    file.writelines(as_csv(columns, block) for block in blocks(rows))


def as_jsonl(rows: Rows) -> str:
    return msgspec.json.Encoder().encode_lines(rows).decode()


def csv_header(columns: Sequence[str]) -> str:
    return ",".join(map(_quoted, columns)) + "\n"


def as_csv(columns: Sequence[str], rows: Rows) -> str:
    """As the csv module writes them, which takes several times as long over long text."""
    rows = list(rows)
    cells = [_cells([row[column] for row in rows]) for column in columns]
    return "\n".join([*map(",".join, zip(*cells, strict=True)), ""])


def _cells(values: list[Any]) -> Iterable[str]:
    kinds = set(map(type, values))
    if kinds <= {int, float}:
        return map(str, values)
    if kinds == {str}:  # ids and names repeat
        return map({text: _text_cell(text) for text in set(values)}.__getitem__, values)
    return [_CELLS.get(type(value), _other_cell)(value) for value in values]


def _quoted(text: str) -> str:
    if '"' in text or "," in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def _text_cell(text: str) -> str:
    return _quoted(to_cell(text))


def _json_cell(value: object) -> str:
    return _quoted(to_json(value))


def _other_cell(value: object) -> str:
    return _quoted(str(value))


_CELLS: dict[type, Callable[[Any], str]] = {
    str: _text_cell,
    int: str,
    float: str,
    bool: {True: "true", False: "false"}.__getitem__,
    type(None): {None: ""}.__getitem__,
    **dict.fromkeys((list, tuple, dict), _json_cell),
}
