"""The steps from an empty file to today's schema. A database's version is how many it has had."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from sqlite_utils import Database

SCHEMA_FOLDER = Path(__file__).with_name("schema")


def _run_script(db: Database, name: str) -> None:
    # Statement by statement, because executescript() would commit the open transaction.
    statement = ""
    for line in (SCHEMA_FOLDER / name).read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""


def create_tables(db: Database) -> None:
    for name in ("entered.sql", "computed.sql", "studies.sql"):
        _run_script(db, name)


MIGRATIONS: list[Callable[[Database], None]] = [create_tables]
