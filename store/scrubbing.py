"""Scrubbing takes what was deleted out of the database's files, where it could still be read."""

from contextlib import suppress
from pathlib import Path

from store import settings
from store.database import Database
from store.errors import BusyError

READER_WAIT_SECONDS = 10.0
_DUE = "scrub_due"


def wait_for_readers(db: Database) -> None:
    """Raise `BusyError` if a scrub could not finish now, so that an erasure need not start."""
    try:
        db.empty_log(READER_WAIT_SECONDS)
    except BusyError as error:
        raise BusyError(
            f"Nothing was erased, because another program is using {db.path} and would keep the "
            "data in it. Close that program, or let it finish, and try again."
        ) from error


def schedule(db: Database) -> None:
    """Call this in the transaction that deletes, so that a scrub that is cut short resumes."""
    settings.put(db, _DUE, settings.get(db, _DUE, 0) + 1)


def scrub(db: Database) -> list[Path]:
    """Rewrite the file, and delete the copies that upgrades left. Give the paths of those."""
    try:
        return _scrub(db, READER_WAIT_SECONDS)
    except BusyError as error:
        raise BusyError(
            "The data is deleted, but can still be recovered from the database file, because "
            "another program is using it. Once that has finished, the next start of whydish "
            "wipes it."
        ) from error


def is_due(db: Database) -> bool:
    return bool(settings.get(db, _DUE))


def resume(db: Database) -> None:
    """Finish a scrub that is due, unless somebody is still in the way."""
    if is_due(db):
        with suppress(BusyError):
            _scrub(db, 0)


def _scrub(db: Database, wait: float) -> list[Path]:
    due, copies = settings.get(db, _DUE), db.upgrade_copies()
    for copy in copies:
        for ending in ("-wal", "-shm", ""):
            Path(f"{copy}{ending}").unlink(missing_ok=True)
    db.empty_log(wait)  # Rewriting beside a reader would only make the log as large as the file.
    db.vacuum(wait)
    db.empty_log(wait)
    with db.transaction():
        if settings.get(db, _DUE) == due:  # Otherwise another erasure has come in between.
            settings.put(db, _DUE, 0)
    return copies
