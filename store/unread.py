"""An unread recipe waits to be read again, and until then its stored facts are not to be used."""

from collections.abc import Iterable

import msgspec

from store.database import Database, to_json

_GIVEN = "recipe IN (SELECT value FROM json_each(?))"


def add(db: Database, keys: Iterable[int]) -> None:
    db.run("INSERT OR IGNORE INTO unread SELECT value FROM json_each(?)", [to_json(sorted(keys))])


def add_all(db: Database) -> None:
    db.run("INSERT OR IGNORE INTO unread SELECT recipe FROM listing ORDER BY recipe")


def remove(db: Database, keys: Iterable[int]) -> None:
    db.run(f"DELETE FROM unread WHERE {_GIVEN}", [to_json(list(keys))])


def count(db: Database) -> int:
    return int(db.value("SELECT count(*) FROM unread"))


def among(db: Database, keys: Iterable[int]) -> set[int]:
    rows = db.rows(f"SELECT recipe FROM unread WHERE {_GIVEN}", [to_json(list(keys))])
    return {key for (key,) in rows}


def all_keys(db: Database) -> list[int]:
    listed = db.value("SELECT json_group_array(recipe) FROM unread")
    return msgspec.json.decode(listed, type=list[int])


def most_rated_first(db: Database) -> list[int]:
    sql = "SELECT recipe FROM unread CROSS JOIN listing USING (recipe) ORDER BY position"
    return [key for (key,) in db.rows(sql)]
