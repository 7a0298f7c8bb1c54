"""An erasure succeeds only when the data is gone from every file that whydish keeps."""

import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest

from engine.application import Application
from store import migrations, scrubbing
from store.errors import BusyError
from store.studies import participants, snapshots
from store.studies.records import Cohort, Event

SECRET = "zyxwquince"


@pytest.fixture(autouse=True)
def short_wait(monkeypatch):
    monkeypatch.setattr(scrubbing, "READER_WAIT_SECONDS", 0.05)


@pytest.fixture
def path(kitchen, whydish):
    whydish("profile", "--user", "ann", "--dislike", SECRET)
    whydish("ask", "--user", "ann", "I am vegan")  # This stores her profile for undoing.
    assert holding(kitchen.db.path)
    return kitchen.db.path


def holding(path):
    return [file.name for file in path.parent.iterdir() if SECRET.encode() in file.read_bytes()]


@contextmanager
def reading(path):
    with closing(sqlite3.connect(path, check_same_thread=False)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM people").fetchall()
        yield reader


@pytest.mark.parametrize("log_is_empty", [False, True])
def test_beside_a_reader_nothing_is_erased_and_it_says_so(kitchen, path, whydish, log_is_empty):
    if log_is_empty:
        kitchen.db.empty_log(0)
    with reading(path):
        assert "Nothing was erased" in whydish("erase", "ann", "--yes", status=1).err
    whydish("erase", "ann", "--yes")
    assert holding(path) == []


def test_a_brief_reader_is_waited_for(kitchen, path, monkeypatch):
    monkeypatch.setattr(scrubbing, "READER_WAIT_SECONDS", 60)
    with reading(path) as reader:
        threading.Timer(0.4, reader.rollback).start()
        kitchen.people.erase("ann")
    assert holding(path) == []


def test_a_withdrawal_holds_at_once_and_the_next_start_wipes_it(kitchen):
    db = kitchen.db
    snapshots.save(db, "trust", "", {}, [])
    cohort = Cohort(snapshots.find(db, "trust").key, False)
    participants.record(db, participants.add(db, cohort, "P1", "", 0, 0), Event(0, "", "", SECRET))
    with reading(db.path):
        with pytest.raises(BusyError, match="can still be recovered"):
            participants.withdraw(db, cohort, "P1")
        Application(db.path)
        assert participants.withdrawn(db, cohort) == ["P1"] and holding(db.path)
    Application(db.path)
    assert holding(db.path) == []


def test_the_copy_from_before_an_upgrade_goes_too(kitchen, path, whydish, monkeypatch):
    monkeypatch.setattr("store.database.MIGRATIONS", [*migrations.MIGRATIONS, lambda db: None])
    whydish("search", "soup")
    [copy] = kitchen.db.upgrade_copies()
    assert copy.name in holding(path)
    assert f"Deleted {copy}" in whydish("erase", "ann", "--yes").out
    assert holding(path) == []


def test_every_table_about_a_person_is_erased_with_them(kitchen):
    links = kitchen.db.rows(
        """SELECT name, on_delete FROM sqlite_master, pragma_foreign_key_list(name)
        WHERE "table" IN ('people', 'participants')"""
    )
    assert links and [table for table, action in links if action == "NO ACTION"] == []
