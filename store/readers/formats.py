"""The formats that we read, and which of them a file is in."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from store.errors import DataError
from store.readers import foodcom, ratings_table
from store.readers.files import files_in
from store.readers.options import ReadOptions
from store.readers.tables import text_table
from store.records import Rating, Recipe, Skipped


def _is_header(columns: Sequence[str]) -> bool:
    return foodcom.recognises(columns) or ratings_table.recognises(columns)


def read_path(path: Path, options: ReadOptions) -> Iterator[Recipe | Rating | Skipped]:
    found = False
    for file in files_in(path):
        if file.encoding and (table := text_table(file, _is_header)):
            found = True
            format_ = foodcom if foodcom.recognises(table.columns) else ratings_table
            yield from format_.read(table, options)
    if not found:
        raise DataError(f"{path}: it holds no recipes or ratings of a kind that whydish reads.")
