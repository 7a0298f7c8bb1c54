"""This module holds the encoder's vector for each recipe.

An edit deletes it, and it is then worked out again.
"""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from store.database import Database
from store.recipes import decode_facts
from store.records import RecipeFacts

_CHECKSUM = "checksum(name || description || ingredients)"
_WAITING = "NOT hidden AND recipe NOT IN (SELECT recipe FROM vectors)"


class Unencoded(NamedTuple):
    position: int
    key: int
    checksum: str
    name: str
    description: str
    facts: RecipeFacts


def _define_checksum(db: Database) -> None:
    db.define("checksum", lambda text: f"{zlib.crc32(text.encode()):x}")


def waiting(db: Database, after: int, limit: int) -> list[Unencoded]:
    """Give the next recipes that have no vector, most rated first,
    from a position in that order."""
    _define_checksum(db)
    rows = db.rows(
        f"""SELECT position, key, {_CHECKSUM}, name, description, facts FROM (
            SELECT position, recipe FROM listing WHERE position > ? AND {_WAITING}
            ORDER BY position LIMIT ?
        ) JOIN recipes ON key = recipe JOIN recipe_facts USING (recipe) ORDER BY position""",
        [after, limit],
    )
    return [Unencoded._make((*row[:-1], decode_facts(row[-1]))) for row in rows]


def waiting_count(db: Database) -> int:
    return int(db.value(f"SELECT count(*) FROM listing WHERE {_WAITING}"))


def save(db: Database, encoded: Iterable[tuple[Unencoded, bytes]]) -> None:
    """A recipe that was edited while it was being encoded is passed over."""
    _define_checksum(db)
    db.run_many(
        f"""INSERT OR IGNORE INTO vectors (recipe, checksum, vector)
        SELECT key, ?2, ?3 FROM recipes WHERE key = ?1 AND {_CHECKSUM} = ?2""",
        [(recipe.key, recipe.checksum, vector) for recipe, vector in encoded],
    )


def latest(db: Database) -> int:
    return int(db.value("SELECT coalesce(max(serial), 0) FROM vectors"))


def since(db: Database, serial: int, limit: int) -> list[tuple[int, int, bytes]]:
    """Give the serial number, recipe key and bytes of the vectors
    that were saved after this one."""
    sql = "SELECT serial, recipe, vector FROM vectors WHERE serial > ? ORDER BY serial LIMIT ?"
    return db.rows(sql, [serial, limit])


def drop_outdated(db: Database, keys_json: str) -> None:
    _define_checksum(db)
    db.run(
        f"""DELETE FROM vectors WHERE recipe IN (SELECT value FROM json_each(?))
        AND checksum != (SELECT {_CHECKSUM} FROM recipes WHERE key = recipe)""",
        [keys_json],
    )
