"""These functions put data, in the shapes that researchers keep it in, before the importers."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from engine.application.additions import roles_of, web_address
from store.errors import DataError, UsageError
from whydish.api.frames import id_of, written

Data = str | PathLike[str] | pd.DataFrame | Iterable[Any]

_UNTITLED = ["user", "recipe", "rating", "timestamp"]  # the order of MovieLens, Surprise and Cornac
_READERS = {".parquet": "read_parquet", ".feather": "read_feather"}
_NUMBERS = re.compile(rb"\d+(::|[\t,; ])\d+(?:\1[\d.]+){0,2}\r?\n?")
# Taking places for ids would give every rating to the wrong recipe, wherever ids start at 1.
_UNLABELLED = (
    "a bare matrix does not say which recipe each column is. Give a DataFrame with "
    'columns=pd.Index(ids, name="recipe"), or rows of user, recipe and rating.'
)


def source_of(given: Data, folder: Path, name: str) -> Path | str:
    """Give a file or an address to import. A table is saved in the folder, under that name."""
    if isinstance(given, str) and web_address(given):
        return given
    if isinstance(given, str | PathLike):
        path = Path(given).expanduser()
        separator = _separator_of_untitled(path) if name == "ratings" else None
        if not separator and path.suffix.lower() not in _READERS:
            return path
        given = _read(path, separator)
    if hasattr(given, "tocoo"):
        raise UsageError(f"{name}: {_UNLABELLED}")
    try:
        by_user = (
            name == "ratings" and isinstance(given, Mapping) and not roles_of([*map(str, given)])
        )
        frame = _by_user(given) if by_user else pd.DataFrame(given)
    except (ValueError, TypeError) as error:
        raise UsageError(f"Give {name} as a DataFrame or a file. {error}") from error
    if name == "ratings":
        return written(_row_for_each_rating(frame), folder / "ratings.csv")
    return written(_identified(frame) if name == "recipes" else frame, folder / f"{name}.jsonl")


def _by_user(given: Any) -> pd.DataFrame:
    """Unfold `{user: {recipe: stars}}`, or `{user: [recipe, ...]}` for events."""
    if all(isinstance(own, Mapping) for own in given.values()):
        return pd.DataFrame((user, *pair) for user, own in given.items() for pair in own.items())
    return pd.DataFrame({"user": list(given), "recipe": list(given.values())})


def _separator_of_untitled(path: Path) -> str | None:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as opened:
                found = _NUMBERS.fullmatch(opened.readline(200))
            return found[1].decode() if found else None
    return None


def _read(path: Path, separator: str | None) -> pd.DataFrame:
    try:
        if separator:
            engine: Literal["c", "python"] = "python" if separator == "::" else "c"
            return pd.read_csv(path, sep=separator, header=None, dtype=str, engine=engine)
        frame: pd.DataFrame = getattr(pd, _READERS[path.suffix.lower()])(path)
    except ImportError as error:
        raise DataError(f"{path}: reading it needs `pip install pyarrow`.") from error
    except (OSError, ValueError) as error:
        raise DataError(f"{path}: it cannot be read. {error}") from error
    return frame


def _identified(recipes: pd.DataFrame) -> pd.DataFrame:
    """Items that have nothing but a name are known by it."""
    if recipes.shape[1] == 1 and not any(recipes.index.names):
        return recipes.set_axis(["name"], axis=1).assign(id=recipes.iloc[:, 0])
    return recipes


def _row_for_each_rating(frame: pd.DataFrame) -> pd.DataFrame:
    """Give titles to a table without any, and unfold one that has a column for each recipe."""
    titles = [str(title) for title in [*filter(None, frame.index.names), *frame.columns]]
    roles = roles_of(titles)
    if titles in (["0", "1"], ["0", "1", "2"], ["0", "1", "2", "3"]) and not frame.columns.name:
        return frame.set_axis(_UNTITLED[: len(titles)], axis=1)
    if "user" in roles_of([str(frame.columns.name)]) and "user" not in roles:
        return _row_for_each_rating(frame.T)
    if (recipe := roles.get("recipe")) is not None:
        is_listed = (
            recipe in frame and len(frame) and pd.api.types.is_list_like(frame[recipe].iloc[0])
        )
        return frame.explode(recipe) if is_listed and "rating" not in roles else frame
    if (
        frame.shape[1] > 1
        and not frame.columns.name
        and frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    ):
        raise UsageError(f"ratings: {_UNLABELLED}")
    by_recipe = frame.set_index(roles["user"]) if roles.get("user") in frame else frame
    by_recipe = by_recipe.drop(columns=[roles.get("date")], errors="ignore")
    is_matrix = "user" in roles or all(map(pd.api.types.is_integer, frame.columns))
    if is_matrix and "rating" not in roles and by_recipe.shape[1] > 1:
        stars = by_recipe.apply(pd.to_numeric, errors="coerce")
        if stars.count().sum() == by_recipe.count().sum():
            rated = stars.rename(columns=id_of).rename_axis(index="user", columns="recipe").stack()
            return pd.DataFrame({"rating": rated[rated.fillna(0) != 0]}).reset_index()
    raise DataError(
        f"ratings: none of its columns ({', '.join(titles[:8])}) is known to name the recipe. "
        'Call them "user", "recipe" and "rating", or give a row for each user and a column of '
        "numbers for each recipe."
    )
