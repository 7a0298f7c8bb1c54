"""Turns files, folders and archives into records."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from store.readers.options import ReadOptions
from store.records import Rating, Recipe, Skipped

__all__ = ["ReadOptions", "read_paths"]


def read_paths(
    paths: Sequence[Path],
    options: ReadOptions = ReadOptions(),  # noqa: B008 (it is frozen)
) -> Iterator[Recipe | Rating | Skipped]:
    """Stream what the paths hold. A bad row is a `Skipped`; a bad file raises `DataError`."""
    from store.readers.formats import read_path  # keeps the parsers off the start-up path

    for path in paths:
        yield from read_path(path, options)
