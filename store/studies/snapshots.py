"""Each study's own copy of its file, its models and the dishes that it asks about."""

import secrets
from collections.abc import Mapping, Sequence

from msgspec.json import decode

from store.database import Database, to_json
from store.studies.records import Snapshot


def find(db: Database, name: str) -> Snapshot | None:
    for *plain, models, dishes in db.rows("SELECT * FROM studies WHERE name = ?", [name]):
        key, name, secret, source = plain
        return Snapshot(key, name, secret, source, decode(models), decode(dishes))
    return None


def save(
    db: Database, name: str, source: str, models: Mapping[str, int], dishes: Sequence[int]
) -> None:
    """A study keeps its first secret, so that links already sent out stay good."""
    db.run(
        """INSERT INTO studies VALUES (NULL, ?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE
        SET source = excluded.source, models = excluded.models, dishes = excluded.dishes""",
        [name, secrets.token_hex(32), source, to_json(models), to_json(dishes)],
    )


def has_started(db: Database, study: int) -> bool:
    """Whether a real participant has ever consented."""
    real = "WHERE study = ?1 AND NOT simulated"
    found = f"SELECT 1 FROM participants {real} UNION ALL SELECT 1 FROM withdrawals {real} LIMIT 1"
    return bool(db.value(found, [study]))
