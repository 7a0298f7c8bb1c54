"""A build is a fitted model with the lists made from it. One build is current at a time."""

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


# The recipe, its score and its evidence. A plain tuple passes between processes most cheaply.
Listed = tuple[int, float, str]


class PersonList(NamedTuple):
    person: int
    revision: int
    rows: Sequence[Listed]  # best first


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


def amend(db: Database, build: Build, revision: int, array: StoredArray) -> Build:
    """Bring a build up to a later revision, with an array that says what changed."""
    with db.transaction():
        db.run("UPDATE builds SET revision = ? WHERE key = ?", [revision, build.key])
        db.run(
            "REPLACE INTO arrays VALUES (?, ?, ?, ?, ?)",
            [build.key, array.name, array.dtype, to_json(array.shape), array.data],
        )
        # Deleting everyone's outdated lists would take seconds.
        db.run("UPDATE lists SET revision = -1 WHERE build = ? AND revision >= 0", [build.key])
    return msgspec.structs.replace(build, revision=revision)


def make_current(db: Database, key: int) -> None:
    with db.transaction():
        get(db, key)
        db.run("DELETE FROM builds WHERE state = 'current' AND key != ?", [key])
        db.run("UPDATE builds SET state = 'current' WHERE key = ?", [key])


def delete(db: Database, key: int) -> None:
    db.run("DELETE FROM builds WHERE key = ?", [key])


def delete_unpinned(db: Database) -> None:
    db.run("DELETE FROM builds WHERE state != 'pinned'")


def arrays(db: Database, key: int, named: str = "*") -> list[StoredArray]:
    with db.scanning():
        get(db, key)
        sql = "SELECT rowid, name, dtype, shape FROM arrays WHERE build = ? AND name GLOB ?"
        rows = db.rows(sql, [key, named])
        return [
            StoredArray(name, dtype, msgspec.json.decode(shape), db.blob("arrays", "data", rowid))
            for rowid, name, dtype, shape in rows
        ]


def save_lists(db: Database, made_from: Build, lists: Iterable[PersonList]) -> None:
    """A list is dropped if its person or its build has changed since it was started."""
    with db.transaction():
        if get(db, build := made_from.key) != made_from:
            return
        sql = "SELECT revision FROM people WHERE key = ?"
        fresh = [each for each in lists if db.value(sql, [each.person]) == each.revision]
        db.run_many(
            "REPLACE INTO lists VALUES (?, ?, ?)",  # This takes the old recommendations away.
            [(build, person, revision) for person, revision, _ in fresh],
        )
        db.run_many(
            "INSERT INTO recommendations VALUES (?, ?, ?, ?, ?, ?)",
            [
                (build, person, rank, *row)
                for person, _, rows in fresh
                for rank, row in enumerate(rows, start=1)
            ],
        )


_FRESH = "lists JOIN people ON key = person AND people.revision = lists.revision WHERE build = ?"


def list_of(db: Database, build: int, person: int | None) -> list[Listed] | None:
    """Give a person's stored list, unless it is missing or outdated."""
    with db.snapshot():
        if not db.rows(f"SELECT 1 FROM {_FRESH} AND person = ?", [build, person]):
            return None
        return db.rows(
            """SELECT recipe, score, evidence FROM recommendations
            WHERE build = ? AND person = ? ORDER BY rank""",
            [build, person],
        )


def people_with_lists(db: Database, build: int) -> Iterator[int]:
    return (person for (person,) in db.stream(f"SELECT person FROM {_FRESH}", [build]))
