"""Each study's own copy of its file, its models and the dishes that it asks about."""

import secrets
from collections.abc import Mapping, Sequence

from msgspec import convert
from msgspec.json import decode

from store import settings
from store.database import Database, to_json
from store.studies.records import Retraining, Snapshot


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


def _models(db: Database) -> list[tuple[int, str, dict[str, int]]]:
    rows = db.rows("SELECT key, name, models FROM studies ORDER BY name")
    return [(key, name, decode(models)) for key, name, models in rows]


def models_in_use(db: Database) -> set[int]:
    return {build for _, _, models in _models(db) for build in models.values()}


def replace_models(db: Database, successors: Mapping[int, int], now: float) -> list[str]:
    """Give studies these builds in place of those, and name the studies that this changed."""
    changed = []
    with db.transaction():
        for key, name, models in _models(db):
            if successors.keys().isdisjoint(models.values()):
                continue
            changed.append(name)
            models = {model: successors.get(build, build) for model, build in models.items()}
            db.run("UPDATE studies SET models = ? WHERE key = ?", [to_json(models), key])
            if has_started(db, key):
                served = db.rows(
                    """SELECT key FROM participants
                    WHERE study = ? AND key IN (SELECT participant FROM trials)""",
                    [key],
                )
                latest = Retraining(now, [participant for (participant,) in served])
                settings.put(db, f"retrainings.{key}", [*retrainings(db, key), latest])
    return changed


def retrainings(db: Database, study: int) -> list[Retraining]:
    return convert(settings.get(db, f"retrainings.{study}", []), list[Retraining])


def has_started(db: Database, study: int) -> bool:
    """Say whether a real participant has ever consented."""
    real = "WHERE study = ?1 AND NOT simulated"
    found = f"SELECT 1 FROM participants {real} UNION ALL SELECT 1 FROM withdrawals {real} LIMIT 1"
    return bool(db.value(found, [study]))
