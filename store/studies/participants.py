"""Participants, with their trials, answers and events."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.json import decode
from msgspec.structs import astuple

from store import scrubbing, settings
from store.database import Database, to_json
from store.records import Profile
from store.studies.records import (
    Cohort,
    ConversationTurn,
    Event,
    GivenAnswer,
    Participant,
    Status,
    Trial,
)

Entry = TypeVar("Entry", Trial, GivenAnswer, Event)

_TABLES = {Trial: "trials", GivenAnswer: "answers", Event: "events"}
_IN_COHORT = "study = ? AND simulated = ?"
_AWAITING_SCRUB = "withdrawals_awaiting_scrub"


def _select(db: Database, where: str, values: Sequence[object]) -> list[Participant]:
    columns = ", ".join(Participant.__struct_fields__)
    rows = db.rows(f"SELECT {columns} FROM participants WHERE {where} ORDER BY key", values)
    return [Participant(*(*row[:-1], decode(row[-1]))) for row in rows]


def everyone(db: Database, cohort: Cohort) -> list[Participant]:
    return _select(db, _IN_COHORT, astuple(cohort))


def find(db: Database, cohort: Cohort, id_: str) -> Participant | None:
    return next(iter(_select(db, f"{_IN_COHORT} AND id = ?", [*astuple(cohort), id_])), None)


def add(db: Database, cohort: Cohort, id_: str, claim: str, order_number: int, now: float) -> int:
    with db.transaction():
        key: int = db.value(
            """INSERT INTO participants
            VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 'in progress', '', 'null') RETURNING key""",
            [*astuple(cohort), id_, claim, order_number, now, now],
        )
    return key


def set_dishes(db: Database, key: int, dishes: Sequence[int]) -> None:
    db.run(
        "UPDATE participants SET dishes = ? WHERE key = ?",
        [to_json(dishes), key],
    )


def finish(db: Database, key: int, status: Status, excluded: str) -> None:
    db.run(
        "UPDATE participants SET status = ?, excluded = ? WHERE key = ?", [status, excluded, key]
    )


def record(db: Database, key: int, entry: Trial | GivenAnswer | Event) -> None:
    values = [key, *astuple(entry)]
    with db.transaction():
        db.run(f"INSERT INTO {_TABLES[type(entry)]} VALUES ({','.join('?' * len(values))})", values)
        if isinstance(entry, Event):
            db.run("UPDATE participants SET last_seen = ? WHERE key = ?", [entry.time, key])


def entries(db: Database, key: int, kind: type[Entry]) -> list[Entry]:
    """List them in the order in which they were recorded."""
    rows = db.rows(f"SELECT * FROM {_TABLES[kind]} WHERE participant = ? ORDER BY rowid", [key])
    return [kind(*row[1:]) for row in rows]


def record_turn(db: Database, key: int, turn: ConversationTurn) -> None:
    db.run(
        "INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?)",
        [key, *astuple(turn)[:-1], to_json(turn.profile)],
    )


def turns(db: Database, key: int) -> list[ConversationTurn]:
    rows = db.rows("SELECT * FROM turns WHERE participant = ? ORDER BY block, turn", [key])
    return [
        ConversationTurn(block, turn, intent, reply, decode(profile, type=Profile))
        for _, block, turn, intent, reply, profile in rows
    ]


def withdrawn(db: Database, cohort: Cohort) -> list[str]:
    rows = db.rows(f"SELECT id FROM withdrawals WHERE {_IN_COHORT} ORDER BY id", astuple(cohort))
    return [id_ for (id_,) in rows]


def withdraw(db: Database, cohort: Cohort, id_: str) -> None:
    """Erase all but their hashed id. `BusyError` says that the file may still hold traces."""
    values = [*astuple(cohort), id_]
    with db.transaction():
        if db.run(f"DELETE FROM participants WHERE {_IN_COHORT} AND id = ?", values):
            db.run("INSERT INTO withdrawals VALUES (?, ?, ?)", values)
            settings.put(db, _AWAITING_SCRUB, [*not_yet_erased(db), id_])
            scrubbing.schedule(db)
    if id_ in not_yet_erased(db):
        scrubbing.scrub(db)


def not_yet_erased(db: Database) -> list[str]:
    """List those who withdrew, and whose answers could still be read back from the file."""
    with db.snapshot():
        return list(settings.get(db, _AWAITING_SCRUB, [])) if scrubbing.is_due(db) else []


def clear_dry_run(db: Database, study: int) -> None:
    with db.transaction():
        for table in ("participants", "withdrawals"):
            db.run(f"DELETE FROM {table} WHERE study = ? AND simulated", [study])
