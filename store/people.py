"""This stores people, their profiles, and the recipes that they saved or dismissed."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from store.database import Database, to_json
from store.records import LOCAL_SOURCE, STARTER_SOURCE, Mark, Person, Profile

_profile = msgspec.json.Decoder(Profile).decode
_SELECT = "SELECT key, id, source, profile, revision FROM people"
_HAS_RATED = "EXISTS (SELECT 1 FROM ratings WHERE person = people.key)"


def _person(row: Sequence[Any]) -> Person:
    key, id_, source, profile, revision = row
    return Person(key, id_, source, _profile(profile), revision)


def get(db: Database, key: int) -> Person:
    [row] = db.rows(f"{_SELECT} WHERE key = ?", [key])
    return _person(row)


def add(db: Database, source: str, source_id: str) -> int:
    sql = "INSERT INTO people (source, source_id, id) VALUES (?1, ?2, ?2)"
    return db.insert(sql, [source, source_id])


def local(db: Database, limit: int) -> list[Person]:
    rows = db.rows(f"{_SELECT} WHERE source = ? ORDER BY key LIMIT ?", [LOCAL_SOURCE, limit])
    return [_person(row) for row in rows]


def raters(db: Database, *, with_simulated: bool) -> Iterator[Person]:
    rows = db.stream(
        f"{_SELECT} WHERE {_HAS_RATED} AND (? OR source != ?) ORDER BY key",
        [with_simulated, STARTER_SOURCE],
    )
    return map(_person, rows)


def real_rater_count(db: Database, up_to: int) -> int:
    sql = f"SELECT count(*) FROM (SELECT 1 FROM people WHERE source != ? AND {_HAS_RATED} LIMIT ?)"
    return int(db.value(sql, [STARTER_SOURCE, up_to]))


def outdate_list(db: Database, key: int) -> None:
    db.run("UPDATE people SET revision = revision + 1 WHERE key = ?", [key])


def save_profile(db: Database, key: int, profile: Profile) -> None:
    with db.transaction():
        db.run("UPDATE people SET profile = ? WHERE key = ?", [to_json(profile), key])
        outdate_list(db, key)


def table_of(db: Database, host: int | None) -> list[Person]:
    """List those who usually eat at this person's table, with the host first."""
    seated = "key IN (SELECT person FROM usual_tables WHERE host = ?1) ORDER BY key != ?1, key"
    return [_person(row) for row in db.rows(f"{_SELECT} WHERE {seated}", [host])]


def save_table(db: Database, host: int, eaters: Sequence[int]) -> None:
    with db.transaction():
        db.run("DELETE FROM usual_tables WHERE host = ?", [host])
        db.run_many("INSERT INTO usual_tables VALUES (?, ?)", ((host, each) for each in eaters))


def any_erased(db: Database, keys: Sequence[int]) -> bool:
    gone = "SELECT 1 FROM json_each(?) WHERE value NOT IN (SELECT key FROM people) LIMIT 1"
    return bool(db.value(gone, [to_json(keys)]))


def marks(db: Database, key: int | None) -> dict[int, Mark]:
    return dict(db.rows("SELECT recipe, mark FROM marks WHERE person = ?", [key]))


def set_mark(db: Database, key: int, recipe: int, mark: Mark | None) -> None:
    with db.transaction():
        db.run("DELETE FROM marks WHERE person = ? AND recipe = ?", [key, recipe])
        if mark:
            db.run("INSERT INTO marks VALUES (?, ?, ?)", [key, recipe, mark])
        outdate_list(db, key)


def erase(db: Database, key: int) -> None:
    """Their ratings, marks and lists go with them."""
    db.run("DELETE FROM people WHERE key = ?", [key])
