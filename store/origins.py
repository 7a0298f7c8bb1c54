"""Origins record the files that a recipe came from, so an import can tell an edit from a clash."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from store.database import Database, to_json


class Origin(NamedTuple):
    """This is one file's recipe, as it was when that file was last imported."""

    recipe: int
    source: str
    file: str
    given_id: str  # The recipe is stored under another id if this one was taken, or has changed.
    digest: str  # This covers its name, ingredients and steps.


_COLUMNS = ", ".join(Origin._fields)


def everything(db: Database) -> list[Origin]:
    return list(map(Origin._make, db.rows(f"SELECT {_COLUMNS} FROM origins")))


def add(db: Database, origins: Iterable[Origin]) -> None:
    db.run_many(f"INSERT OR IGNORE INTO origins ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", origins)


def forget(db: Database, recipes: Collection[int]) -> None:
    sql = "DELETE FROM origins WHERE recipe IN (SELECT value FROM json_each(?))"
    db.run(sql, [to_json(sorted(recipes))])


def under_other_ids(db: Database) -> list[tuple[str, str, int]]:
    """Give the given id, source and key of each recipe that is stored under a different id."""
    return db.rows(
        """SELECT DISTINCT given_id, origins.source, key
        FROM origins JOIN recipes ON key = recipe WHERE given_id != source_id"""
    )
