"""Fitted models, and the lists made with them. One build is current at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from store.database import Database, to_json
from store.errors import DataError
from store.records import BuildSettings

State = Literal["unfinished", "current", "pinned"]


class Build(Struct, frozen=True):
    key: int
    settings: BuildSettings
    revision: int
    simulated: bool


class StoredArray(NamedTuple):
    name: str
    dtype: str
    shape: Sequence[int]
    data: bytes | memoryview


class Listed(NamedTuple):
    rank: int
    recipe: int
    score: float
    evidence: str


class PersonList(NamedTuple):
    person: int
    revision: int
    rows: Sequence[Listed]


def _find(db: Database, where: str, values: Sequence[object] = ()) -> Build | None:
    rows = db.rows(f"SELECT key, settings, revision, simulated FROM builds WHERE {where}", values)
    for key, chosen, revision, simulated in rows:
        return Build(
            key, msgspec.json.decode(chosen, type=BuildSettings), revision, bool(simulated)
        )
    return None


def current(db: Database) -> Build | None:
    return _find(db, "state = 'current'")


def get(db: Database, key: int) -> Build:
    build = _find(db, "key = ?", [key])
    if build is None:
        raise DataError("Another build has replaced this one. Try again.")
    return build


def pinned(db: Database) -> list[Build]:
    with db.snapshot():
        return [get(db, key) for (key,) in db.rows("SELECT key FROM builds WHERE state = 'pinned'")]


def keys(db: Database) -> set[int]:
    return {key for (key,) in db.rows("SELECT key FROM builds")}


def add(
    db: Database,
    state: State,
    settings: BuildSettings,
    revision: int,
    simulated: bool,
    arrays: Iterable[StoredArray],
) -> Build:
    with db.transaction():
        if state != "pinned":
            # The last current build, or whatever a killed one left behind.
            db.run("DELETE FROM builds WHERE state = ?", [state])
        key = db.value(
            "INSERT INTO builds VALUES (NULL, ?, ?, ?, ?) RETURNING key",
            [state, to_json(settings), revision, simulated],
        )
        db.run_many(
            "INSERT INTO arrays VALUES (?, ?, ?, ?, ?)",
            ((key, name, dtype, to_json(shape), data) for name, dtype, shape, data in arrays),
        )
    return Build(key, settings, revision, simulated)


def make_current(db: Database, key: int) -> None:
    with db.transaction():
        get(db, key)
        db.run("DELETE FROM builds WHERE state = 'current' AND key != ?", [key])
        db.run("UPDATE builds SET state = 'current' WHERE key = ?", [key])


def delete(db: Database, key: int) -> None:
    db.run("DELETE FROM builds WHERE key = ?", [key])


def delete_unpinned(db: Database) -> None:
    db.run("DELETE FROM builds WHERE state != 'pinned'")


def arrays(db: Database, key: int) -> list[StoredArray]:
    with db.snapshot():
        get(db, key)
        rows = db.rows("SELECT rowid, name, dtype, shape FROM arrays WHERE build = ?", [key])
        return [
            StoredArray(name, dtype, msgspec.json.decode(shape), db.blob("arrays", "data", rowid))
            for rowid, name, dtype, shape in rows
        ]


def save_lists(db: Database, build: int, lists: Iterable[PersonList]) -> None:
    """A list is dropped if its person has changed anything since it was started."""
    with db.transaction():
        get(db, build)
        for person, revision, rows in lists:
            if db.value("SELECT revision FROM people WHERE key = ?", [person]) != revision:
                continue
            db.run("DELETE FROM lists WHERE build = ? AND person = ?", [build, person])
            db.run("INSERT INTO lists VALUES (?, ?, ?)", [build, person, revision])
            db.run_many(
                "INSERT INTO recommendations VALUES (?, ?, ?, ?, ?, ?)",
                [(build, person, *row) for row in rows],
            )


_FRESH = "lists JOIN people ON key = person AND people.revision = lists.revision WHERE build = ?"


def list_of(db: Database, build: int, person: int | None) -> list[Listed] | None:
    """A person's stored list, unless it is missing or outdated."""
    with db.snapshot():
        if not db.rows(f"SELECT 1 FROM {_FRESH} AND person = ?", [build, person]):
            return None
        rows = db.rows(
            """SELECT rank, recipe, score, evidence FROM recommendations
            WHERE build = ? AND person = ? ORDER BY rank""",
            [build, person],
        )
    return [Listed(*row) for row in rows]


def people_with_lists(db: Database, build: int) -> Iterator[int]:
    return (person for (person,) in db.stream(f"SELECT person FROM {_FRESH}", [build]))
