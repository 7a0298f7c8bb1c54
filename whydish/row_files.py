"""Writes a stream of rows as CSV or JSON lines, to a file or to standard output."""

import csv
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from store.database import to_json
from store.errors import DataError
from store.text import to_cell
from whydish.output import progress

_CELLS: dict[type, Callable[[Any], str]] = {
    str: to_cell,
    bool: {True: "true", False: "false"}.__getitem__,
    list: to_json,
    tuple: to_json,
    dict: to_json,
}


@contextmanager
def destination(path: Path | None) -> Iterator[TextIO]:
    """A file appears whole or not at all, so a failed export leaves the last one as it was."""
    if path is None or str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="", write_through=False)
        yield sys.stdout
        return
    if path.exists() and not path.is_file():
        with path.open("w", encoding="utf-8", newline="") as device:
            yield device
        return
    path = path.resolve()
    if path.exists():
        with path.open("rb") as existing:
            if existing.read(15) == b"SQLite format 3":
                raise DataError(f"{path} is a database. Choose another name.")
    if not path.parent.is_dir():
        raise DataError(f"{path} cannot be written: its folder does not exist.")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def counted(rows: Iterable[Mapping[str, object]], file: TextIO) -> Iterator[Mapping[str, object]]:
    """The same rows, with progress unless they are going to the terminal themselves."""
    shown = sys.stderr.isatty() and not file.isatty()
    for done, row in enumerate(rows):
        if done % 5000 == 0:
            progress("Writing", done, None) if shown and done else progress.clear()
        yield row


def write_jsonl(rows: Iterable[Mapping[str, object]], file: TextIO) -> None:
    file.writelines(f"{to_json(row)}\n" for row in rows)


def write_csv(rows: Iterable[Mapping[str, object]], columns: Sequence[str], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(
        [
            convert(value) if (convert := _CELLS.get(type(value))) else value
            for value in map(row.__getitem__, columns)
        ]
        for row in rows
    )
