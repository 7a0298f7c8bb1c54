"""Settings are named values that belong to a whole database."""

from typing import Any

import msgspec

from store.database import Database, to_json


def get(db: Database, name: str, default: Any = None) -> Any:
    value = db.value("SELECT value FROM settings WHERE name = ?", [name])
    return default if value is None else msgspec.json.decode(value)


def put(db: Database, name: str, value: object) -> None:
    sql = "INSERT INTO settings VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2"
    db.run(sql, [name, to_json(value)])


def forget_person(db: Database, person: int) -> None:
    """What an interface remembers about one person has a name that ends with their key."""
    db.run("DELETE FROM settings WHERE name LIKE ?", [f"preference.%.{person}"])


def revision(db: Database) -> int:
    """The revision grows whenever the model is outdated."""
    return int(get(db, "revision", 0))


def outdate_model(db: Database) -> None:
    with db.transaction():
        put(db, "revision", revision(db) + 1)


def starter_on(db: Database) -> bool:
    return bool(get(db, "starter", False))


def has_events(db: Database) -> bool:
    """Some ratings without stars were imported as events, so nobody knows that they were meals."""
    return bool(get(db, "events", False))


def uses_simulated_raters(db: Database) -> bool:
    return bool(get(db, "simulated_count", False))
