"""SQLite's errors become messages that name the file, and say what a person can do."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from store.errors import BusyError, DataError

_TROUBLES = {
    sqlite3.SQLITE_NOTADB: "is not a whydish database",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore a backup, or choose another file with --db",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. The last change was not saved",
    sqlite3.SQLITE_IOERR: "could not be read or written. The disk may be full",
    sqlite3.SQLITE_BUSY: "is busy with another whydish. Try again when that has finished",
}


def is_busy(error: sqlite3.Error) -> bool:
    return _primary_code(error) == sqlite3.SQLITE_BUSY


def _primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Any other error is a bug of ours, and passes through."""
    try:
        yield
    except sqlite3.Error as error:
        trouble = _TROUBLES.get(_primary_code(error))
        if trouble is None:
            raise
        raise (BusyError if is_busy(error) else DataError)(f"{path} {trouble}.") from error
