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
    # These bring in the parsers, which must stay off the start-up path.
    from store.readers.formats import read_path
    from store.readers.keys import under_source

    records = (record for path in paths for record in read_path(path, options))
    return under_source(records, options.source) if options.source else records
