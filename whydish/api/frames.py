"""These functions turn DataFrames into what the importers read, and rows into DataFrames."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import pandas as pd

from store.errors import DataError, UsageError

File = str | PathLike[str]
Id = str | int  # Ids are text, and a number stands for its digits.
Who = Id | Sequence[Id]


def id_of(given: object) -> str:
    """pandas makes floats of the ids in a row that also holds stars, so 7.0 is "7"."""
    if isinstance(given, Collection) and not isinstance(given, str):
        raise UsageError(f"One id or name is needed here, and this is a {type(given).__name__}.")
    return str(given).removesuffix(".0") if pd.api.types.is_float(given) else str(given)


def ids(who: Who) -> tuple[str, ...]:
    if not (named := tuple(map(id_of, each(who)))):
        raise UsageError("Name at least one person.")
    return named


def each(given: Any) -> list[Any]:
    """Take one item or several. A lone string is one item, and not a list of its letters."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str | pd.DataFrame)
    return list(given) if is_several else [given]


def table(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] = ()) -> pd.DataFrame:
    """Cells are plain Python, as in the JSON output. `columns` keep an empty table's shape."""
    plain = msgspec.json.decode(msgspec.json.encode(list(rows)))
    frame = pd.DataFrame(plain, columns=None if plain else list(columns))
    for name in frame.columns[frame.isna().any()]:
        if not pd.api.types.is_numeric_dtype(frame[name]):  # pandas turns a missing text into NaN
            frame[name] = pd.Series([row.get(name) for row in plain], dtype=object)
    return frame


def record(row: Mapping[str, Any]) -> "pd.Series[Any]":
    plain = msgspec.json.decode(msgspec.json.encode(row))
    # A Series has a name of its own, which would hide a recipe's.
    return pd.Series(plain, dtype=object, name=plain.get("name"))


def written(frame: pd.DataFrame, path: Path) -> Path:
    """Save a frame for the importers, so that it is read by the same rules as any file."""
    if any(name and name not in frame for name in frame.index.names):
        frame = frame.reset_index()
    if not frame.columns.is_unique:
        raise UsageError(f"The {path.stem} have two columns of the same name.")
    if path.suffix == ".csv":
        # With a line for each row, a message can name the row.
        frame.replace(r"[\r\n]+", " ", regex=True).to_csv(path, index=False)
    else:
        frame.to_json(path, orient="records", lines=True, date_format="iso", double_precision=15)
    return path


def by_frame(message: str, folder: Path) -> str:
    """Name the frame and row, where a message names the file and line that `written` made."""

    def place(found: re.Match[str]) -> str:
        first_line = 2 if found[2] == "csv" else 1
        return f"{found[1]}.iloc[{int(found[3]) - first_line}]" if found[3] else found[1]

    return re.sub(re.escape(str(folder)) + r".(\w+)\.(csv|jsonl)(?:, line (\d+))?", place, message)


@contextmanager
def naming_frames(folder: Path) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        error.args = (by_frame(str(error), folder),)
        raise


def as_file(given: pd.DataFrame | File, path: Path) -> Path:
    return written(given, path) if isinstance(given, pd.DataFrame) else Path(given).expanduser()
