import os
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from store import migrations, settings
from store.database import Database
from store.errors import DataError


def foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE notes (text)")


def newer(path):
    db = Database(path)
    db.run("PRAGMA user_version = 99")
    db.close()


def damaged(path):
    Database(path).close()
    whole = path.read_bytes()
    path.write_bytes(whole[:100] + b"\xff" * (len(whole) - 100))


def read_only(path):
    Database(path).close()
    path.chmod(0o400)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (foreign, "not a whydish database"),
        (lambda path: path.write_text("name,stars\n" * 50), "not a whydish database"),
        (newer, "newer whydish"),
        (damaged, "damaged"),
        (read_only, "read-only"),
    ],
)
def test_an_unusable_file_is_named_and_left_untouched(tmp_path, make, message):
    path = tmp_path / "other.db"
    make(path)
    before = path.read_bytes()
    with pytest.raises(DataError, match=message) as refusal:
        Database(path)
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_the_file_its_log_and_its_copies_are_private(tmp_path):
    db = Database(tmp_path / "new" / "whydish.db")
    db.back_up(tmp_path / "new" / "copy.db")
    assert db.value("PRAGMA journal_mode") == "wal"
    assert {path.stat().st_mode & 0o777 for path in (tmp_path / "new").iterdir()} == {0o600}


def test_a_backup_never_overwrites(tmp_path):
    (tmp_path / "copy.db").write_text("precious")
    with pytest.raises(DataError, match="exists already"):
        Database(tmp_path / "whydish.db").back_up(tmp_path / "copy.db")
    assert (tmp_path / "copy.db").read_text() == "precious"


@pytest.fixture
def stored_then_upgraded(tmp_path):
    path = tmp_path / "whydish.db"
    db = Database(path)
    settings.put(db, "kept", 7)
    db.close()
    released = list(migrations.MIGRATIONS)
    yield path, migrations.MIGRATIONS
    migrations.MIGRATIONS[:] = released


def test_a_migration_backs_up_first(stored_then_upgraded):
    path, steps = stored_then_upgraded
    version = len(steps)
    steps.append(lambda db: db.execute("DELETE FROM settings"))
    assert settings.get(Database(path), "kept") is None
    steps.pop()
    assert (
        settings.get(Database(path.with_name(f"whydish.db.schema-{version}.backup")), "kept") == 7
    )


def test_a_slow_backup_still_holds_the_old_data(stored_then_upgraded, monkeypatch):
    path, steps = stored_then_upgraded
    version, migrated, back_up = len(steps), threading.Event(), Database.back_up
    steps.append(lambda db: (db.execute("DELETE FROM settings"), migrated.set()))
    monkeypatch.setattr(Database, "back_up", lambda *given: migrated.wait(30) and back_up(*given))
    Database(path)
    steps.pop()
    assert settings.get(Database(Path(f"{path}.schema-{version}.backup")), "kept") == 7


def test_nothing_is_migrated_without_a_backup(stored_then_upgraded, monkeypatch):
    path, steps = stored_then_upgraded

    def disk_full(*_):
        raise DataError("The disk is full.")

    steps.append(lambda db: db.execute("DELETE FROM settings"))
    monkeypatch.setattr(Database, "back_up", disk_full)
    with pytest.raises(DataError, match="full"):
        Database(path)
    steps.pop()
    assert settings.get(Database(path), "kept") == 7


def test_a_failed_migration_changes_nothing(stored_then_upgraded):
    path, steps = stored_then_upgraded

    def half_done(db):
        db.execute("DELETE FROM settings")
        raise RuntimeError

    steps.append(half_done)
    with pytest.raises(RuntimeError):
        Database(path)
    steps.pop()
    assert settings.get(Database(path), "kept") == 7


def test_a_full_disk_is_a_message_and_loses_nothing(kitchen):
    kitchen.people.rate("me", "100", 5)
    pages = kitchen.db.value("PRAGMA page_count")
    kitchen.db.rows(f"PRAGMA max_page_count = {pages}")
    with pytest.raises(DataError, match="disk is full"):
        kitchen.cookbook.switch_starter(True)
    assert not kitchen.cookbook.starter_on()
    assert kitchen.db.value("PRAGMA integrity_check") == "ok"
    assert [card.id for card in kitchen.people.rated("me")] == ["100"]


def test_a_table_without_rowids_starts_with_its_key(tmp_path):
    """Otherwise the integrity check of SQLite 3.40 finds NULL values that are not there."""
    misplaced = Database(tmp_path / "new.db").rows(
        """SELECT list.name FROM pragma_table_list AS list, pragma_table_info(list.name)
        WHERE wr AND pk AND pk != cid + 1"""
    )
    assert misplaced == []
