"""This opens the SQLite file safely, and provides its connections, transactions and copies."""

import os
import sqlite3
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from store.errors import BusyError, DataError
from store.migrations import MIGRATIONS
from store.outputs import output_file
from store.troubles import explained, is_busy

if TYPE_CHECKING:
    import sqlite_utils

APPLICATION_ID = int.from_bytes(b"whyd")
LOCK_WAIT_SECONDS = 300  # The largest import holds the lock for less time.
_BUSY_POLL_SECONDS = 0.25  # SQLite's own waiting is deaf to Ctrl-C, so it waits in short turns
_READ_WAIT_SECONDS = 30
_MOST_MAPPED_BYTES = 1 << 31
_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",  # A confirmed rating survives a power cut too.
    "fullfsync = ON",  # On macOS, only this makes the disk write its cache.
    "cache_size = -131072",
    "journal_size_limit = 16777216",
)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _create_private(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    path.touch(mode=0o600, exist_ok=False)


@contextmanager
def _without_pandas() -> Iterator[None]:
    """sqlite-utils would spend 0.3 s of a first start on pandas, only to learn its types' names."""
    modules: dict[str, Any] = sys.modules
    if is_barred := modules.keys().isdisjoint(("pandas", "sqlite_utils")):
        modules["pandas"] = None
    try:
        yield
    finally:
        if is_barred:
            del modules["pandas"]


class Database:
    """Any thread may use this object, and each gets a connection of its own."""

    def __init__(self, path: Path, *, keep_old_copy: bool = True) -> None:
        self.path = path
        self._local = threading.local()
        try:
            _create_private(path)
        except FileExistsError:
            pass
        except OSError as error:
            raise DataError(f"{path} cannot be created: {error.strerror}.") from error
        self._refuse_unusable()
        if self._version() < len(MIGRATIONS):
            self._migrate(keep_old_copy)

    @property
    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = sqlite3.connect(
                self.path, timeout=_READ_WAIT_SECONDS, isolation_level=None
            )
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            self._local.connection = connection
        return connection

    @property
    def tables(self) -> "sqlite_utils.Database":
        """Give sqlite-utils on this thread's connection. Quick paths do without it."""
        with _without_pandas():
            import sqlite_utils

        return sqlite_utils.Database(self._connection, execute_plugins=False)

    def close(self) -> None:
        vars(self._local).pop("functions", None)
        if connection := vars(self._local).pop("connection", None):
            connection.close()

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        return self._execute(sql, parameters)[0]

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """Give the first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def stream(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Any]:
        with explained(self.path):
            # `yield from` would close the cursor in whichever thread collects an abandoned stream.
            for row in self._connection.execute(sql, parameters):  # noqa: UP028
                yield row

    def run(self, sql: str, parameters: Sequence[object] = ()) -> int:
        """Make a change, and count the rows that it touched."""
        return self._change(sql, parameters).rowcount

    def insert(self, sql: str, parameters: Sequence[object]) -> int:
        """Add one row, and give its key. RETURNING would copy each page that it touches."""
        return int(self._change(sql, parameters).lastrowid or 0)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> int:
        with self.transaction():
            return self._connection.executemany(sql, rows).rowcount

    def define(self, name: str, function: Callable[[str], str]) -> None:
        """Let this thread's statements call a function of one text."""
        if name not in (defined := vars(self._local).setdefault("functions", set())):
            self._connection.create_function(name, 1, function, deterministic=True)
            defined.add(name)

    def blob(self, table: str, column: str, rowid: int) -> bytes:
        """Read a large value, with one copy less than a query makes."""
        with (
            explained(self.path),
            self._connection.blobopen(table, column, rowid, readonly=True) as b,
        ):
            return b.read()

    @contextmanager
    def transaction(self, wait: float = LOCK_WAIT_SECONDS) -> Iterator[None]:
        """Save all of the block's changes or none. Inside a transaction, it joins that one."""
        with self._begun("BEGIN IMMEDIATE", wait):
            yield

    @contextmanager
    def bulk_transaction(self) -> Iterator[None]:
        """Skip the foreign key checks, for a writer that uses only keys that it has looked up.

        Checking each key again would read a page of its table, at random, for every row.
        """
        self.rows("PRAGMA foreign_keys = OFF")  # Inside another transaction, this does nothing.
        try:
            with self.transaction():
                yield
        finally:
            self.rows("PRAGMA foreign_keys = ON")

    @contextmanager
    def without_index(self, name: str) -> Iterator[None]:
        """Build an index afresh at the end, which sorts once instead of inserting at random."""
        with self.transaction():
            definition = self.value("SELECT sql FROM sqlite_master WHERE name = ?", [name])
            self.run(f"DROP INDEX {name}")
            yield
            self.run(definition)

    def empty_table(self, name: str) -> None:
        """Make a virtual table afresh, which is far quicker than deleting its rows."""
        with self.transaction():
            definition = self.value("SELECT sql FROM sqlite_master WHERE name = ?", [name])
            self.run(f"DROP TABLE {name}")
            self.run(definition)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Let all of the block's reads see the same moment."""
        with self._begun("BEGIN", LOCK_WAIT_SECONDS):
            yield

    @contextmanager
    def scanning(self) -> Iterator[None]:
        """Read much from a mapping of the file, which is twice as quick as filling the cache.

        The mapping then ends, since Windows could not shrink the file after an erasure.
        """
        self.rows(f"PRAGMA mmap_size = {_MOST_MAPPED_BYTES}")
        try:
            with self.snapshot():
                yield
        finally:
            self.rows("PRAGMA mmap_size = 0")

    @contextmanager
    def attached(self, other: "Database", name: str) -> Iterator[None]:
        """Let this thread's statements reach another database's tables, as `name.table`."""
        self.tables.attach(name, other.path)
        try:
            yield
        finally:
            self.rows(f"DETACH {name}")

    def back_up(self, target: Path) -> None:
        """Write a private, consistent copy, even while others write. It never overwrites a file."""
        target.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with output_file(target, overwrite=False) as partial, explained(target):
            _create_private(partial)
            with (
                closing(sqlite3.connect(self.path)) as source,
                closing(sqlite3.connect(partial)) as copy,
            ):
                source.backup(copy)

    def replace_with(self, other: "Database", when_locked: Callable[[], None]) -> None:
        """Take all of another database's content in one transaction, unless the call raises."""
        pending = [when_locked]

        def after_a_page(status: int, _remaining: int, _total: int) -> None:
            if status == sqlite3.SQLITE_OK and pending:
                pending.pop()()

        with explained(self.path):
            other._connection.backup(self._connection, pages=1, progress=after_a_page)

    def upgrade_copies(self) -> list[Path]:
        """List the copies that were made before the schema was upgraded."""
        return [copy for copy in map(self._upgrade_copy, range(len(MIGRATIONS))) if copy.exists()]

    def _upgrade_copy(self, version: int) -> Path:
        return Path(f"{self.path.resolve()}.schema-{version}.backup")

    def vacuum(self, wait: float) -> None:
        with explained(self.path):
            self._when_free("VACUUM", wait)

    def empty_log(self, wait: float) -> None:
        """Move the write-ahead log into the file, or raise `BusyError` if a reader prevents it."""
        with self.transaction(wait):
            # This changes nothing, but without a write a reader of the file alone goes unnoticed.
            self.run(f"PRAGMA user_version = {self._version()}")
        with explained(self.path):
            [(was_busy, _, _)] = self._when_free("PRAGMA wal_checkpoint(TRUNCATE)", wait)
        if was_busy:
            raise BusyError(f"{self.path} is being read by another program.")

    def _change(self, sql: str, parameters: Sequence[object]) -> sqlite3.Cursor:
        if self._connection.in_transaction:
            return self._execute(sql, parameters)[1]
        with self.transaction():
            return self._execute(sql, parameters)[1]

    def _execute(self, sql: str, parameters: Sequence[object]) -> tuple[list[Any], sqlite3.Cursor]:
        try:
            cursor = self._connection.execute(sql, parameters)
            return cursor.fetchall(), cursor
        except sqlite3.Error:
            # It is entered only now, since an import comes here a million times.
            with explained(self.path):
                raise

    @contextmanager
    def _begun(self, begin: str, wait: float) -> Iterator[None]:
        with explained(self.path):
            connection = self._connection
            if connection.in_transaction:
                yield
                return
            try:
                self._when_free(begin, wait)
                yield
                connection.commit()
            finally:
                connection.rollback()

    def _when_free(self, statement: str, wait: float) -> list[Any]:
        connection = self._connection
        deadline = time.monotonic() + wait
        connection.execute(f"PRAGMA busy_timeout = {int(1000 * min(wait, _BUSY_POLL_SECONDS))}")
        try:
            while True:
                try:
                    rows = connection.execute(statement).fetchall()
                    # A checkpoint raises nothing when it is busy: its first column is 1.
                    if not (rows and rows[0][0] == 1) or time.monotonic() >= deadline:
                        return rows
                    time.sleep(0.01)
                except sqlite3.OperationalError as error:
                    if not is_busy(error) or time.monotonic() >= deadline:
                        raise
        finally:
            connection.execute(f"PRAGMA busy_timeout = {1000 * _READ_WAIT_SECONDS}")

    def _version(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def _refuse_unusable(self) -> None:
        if not self.path.is_file():
            raise DataError(f"{self.path} is not a file.")
        if not (self.path.stat().st_mode & stat.S_IWUSR and os.access(self.path, os.W_OK)):
            raise DataError(f"{self.path} is read-only. Make it writable, or work on a copy.")
        with self.snapshot():
            owner, version = self.value("PRAGMA application_id"), self._version()
            blank = not (owner or version or self.value("SELECT count(*) FROM sqlite_master"))
        if owner != APPLICATION_ID and not blank:
            raise DataError(f"{self.path} is not a whydish database.")
        if version > len(MIGRATIONS):
            raise DataError(
                f"{self.path} was made by a newer whydish (schema {version}; this one knows "
                f"{len(MIGRATIONS)}). Upgrade whydish to open it."
            )

    def _migrate(self, keep_old_copy: bool) -> None:
        with explained(self.path):
            self.rows("PRAGMA page_size = 16384")  # This takes effect only in a new file.
            self._when_free("PRAGMA journal_mode = WAL", LOCK_WAIT_SECONDS)
        with self.transaction():
            version = self._version()  # Another first start may have won the race.
            is_copied = keep_old_copy and 0 < version < len(MIGRATIONS)
            with self._copying(self._upgrade_copy(version)) if is_copied else nullcontext():
                for migration in MIGRATIONS[version:]:
                    migration(self.tables)
            self.run(f"PRAGMA application_id = {APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")
        self.path.chmod(0o600)

    @contextmanager
    def _copying(self, target: Path) -> Iterator[None]:
        """Back up beside a block of an open transaction, whose changes the copy cannot yet see."""
        from concurrent.futures import ThreadPoolExecutor

        target.unlink(missing_ok=True)
        with ThreadPoolExecutor(1) as thread:
            copied = thread.submit(self.back_up, target)
            yield
            copied.result()
