"""A command's rows go to a file, or to standard output."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from engine.application.export_files import output_file
from engine.application.export_files import write_csv as write_csv
from whydish.output import progress


@contextmanager
def destination(path: Path | None) -> Iterator[TextIO]:
    """A file appears whole or not at all, so a failed export leaves the last one as it was."""
    if path is None or str(path) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")
        yield sys.stdout
        return
    # A device or a pipe, such as /dev/stdout, is written as it is.
    is_stream = path.exists() and not (path.is_file() or path.is_dir())
    with (
        nullcontext(path) if is_stream else output_file(path) as target,
        target.open("w", encoding="utf-8", newline="") as file,
    ):
        yield file


def write_counted(texts: Iterable[tuple[int, bytes]], file: TextIO) -> None:
    """Each text comes with its number of rows, shown unless they go to the terminal themselves."""
    shown, done = sys.stderr.isatty() and not file.isatty(), 0
    for rows, text in texts:
        if shown and done:
            progress("Writing", done, None)
        else:
            progress.clear()
        file.buffer.write(text)
        done += rows
