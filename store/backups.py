"""A backup is read through a private copy, which is upgraded so that the backup itself is not."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from store import settings
from store.database import Database
from store.errors import BusyError, DataError
from store.outputs import scratch_folder
from store.records import STARTER_SOURCE
from store.tables import entered_tables
from store.troubles import explained

# These say nothing about what anyone entered, unless `is_unused` finds otherwise.
_FILLED_BY_THE_STARTER = ("recipes", "people", "ratings", "settings")


@contextmanager
def opened(path: Path, beside: Database) -> Iterator[Database]:
    if path.samefile(beside.path):
        raise DataError(f"{path} is the database that is in use. Give a backup of another one.")
    with scratch_folder(beside.path.resolve().parent) as folder:
        _copy(path, scratch := folder / "backup.db")
        try:
            backup = Database(scratch, keep_old_copy=False)
        except DataError as error:
            raise DataError(str(error).replace(str(scratch), str(path))) from error
        with closing(backup):
            if backup.value("PRAGMA quick_check(1)") != "ok":
                raise DataError(f"{path} is damaged, so nothing was imported.")
            yield backup


def _copy(path: Path, scratch: Path) -> None:
    real = path.resolve()
    # Without a log, the file is whole. SQLite then needs to write nothing in its folder.
    how = "mode=ro" if Path(f"{real}-wal").exists() else "immutable=1"
    with (
        explained(path),
        closing(sqlite3.connect(f"{real.as_uri()}?{how}", uri=True)) as source,
        closing(sqlite3.connect(scratch)) as copy,
    ):
        source.backup(copy)


def is_unused(db: Database) -> bool:
    """Tell whether the database holds nothing but the starter cookbook, as it came."""
    others = [name for name in entered_tables(db) if name not in _FILLED_BY_THE_STARTER]
    entered = [
        "SELECT 1 FROM recipes WHERE source != ?1 OR edited OR removed",
        "SELECT 1 FROM people WHERE source != ?1 AND (source_id, profile) != ('me', '{}')",
        "SELECT 1 FROM people CROSS JOIN ratings ON person = key WHERE source != ?1",
        *(f"SELECT 1 FROM {name}" for name in others),
    ]
    return not db.value(f"{' UNION ALL '.join(entered)} LIMIT 1", [STARTER_SOURCE])


def restore(db: Database, backup: Database) -> None:
    """Make an unused database an exact copy of the backup, with its studies and its models."""
    if revision := settings.revision(db):
        # A whydish that is open on this database must not take its cached answers for current.
        settings.put(backup, "revision", max(revision, settings.revision(backup)) + 1)
        last_build = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'builds'"
        last = max(db.value(last_build), backup.value(last_build))
        backup.run("DELETE FROM sqlite_sequence WHERE name = 'builds'")
        backup.run("INSERT INTO sqlite_sequence VALUES ('builds', ?)", [last])

    def refuse_if_used() -> None:
        with closing(Database(db.path)) as now:
            if not is_unused(now):
                raise BusyError(f"{db.path} was changed meanwhile. Import the backup again.")

    db.replace_with(backup, when_locked=refuse_if_used)


def study_names(db: Database) -> list[str]:
    return [name for (name,) in db.rows("SELECT name FROM studies ORDER BY name")]
