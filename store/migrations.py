"""These steps lead from an empty file to today's schema. A version is a count of steps."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from store.model_layouts import store_models_by_name

if TYPE_CHECKING:
    from sqlite_utils import Database

SCHEMA_FOLDER = Path(__file__).with_name("schema")


def create_tables(db: "Database") -> None:
    # Unlike sqlite3's executescript(), this one stays inside the open transaction.
    for name in ("entered.sql", "computed.sql", "studies.sql"):
        db.executescript((SCHEMA_FOLDER / name).read_text(encoding="utf-8"))


def keep_notes_and_links(db: "Database") -> None:
    db.executescript("""
        ALTER TABLE recipes ADD COLUMN notes TEXT NOT NULL DEFAULT '[]';
        ALTER TABLE recipes ADD COLUMN linked TEXT NOT NULL DEFAULT '[]';
        ALTER TABLE recipes ADD COLUMN aliases TEXT NOT NULL DEFAULT '[]';
        CREATE INDEX recipes_with_aliases ON recipes (aliases) WHERE aliases != '[]';
        ALTER TABLE recipe_facts ADD COLUMN links TEXT;
        CREATE INDEX facts_with_links ON recipe_facts (links) WHERE links IS NOT NULL;""")


def add_features(db: "Database") -> None:
    """The first opening fills the table and the search indexes, as it reads every recipe again."""
    db.executescript("""
        CREATE TABLE features (
            recipe INTEGER PRIMARY KEY REFERENCES recipes,
            figures BLOB NOT NULL,
            facets BLOB NOT NULL
        );
        DELETE FROM settings WHERE name = 'knowledge';""")


def keep_meals_and_tables(db: "Database") -> None:
    db.executescript("""
        CREATE TABLE meals (
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            date TEXT NOT NULL,
            recipe INTEGER NOT NULL REFERENCES recipes,
            entered INTEGER NOT NULL, -- It orders the meals of one day.
            PRIMARY KEY (person, date, recipe)
        ) WITHOUT ROWID;
        CREATE INDEX meals_by_day ON meals (date, recipe);
        CREATE TABLE usual_tables (
            host INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            PRIMARY KEY (host, person)
        ) WITHOUT ROWID;""")


def sort_by_grade(db: "Database") -> None:
    """The new column is filled when the facts are next worked out, which opening does."""
    for table in ("recipe_facts", "listing"):
        db.executescript(f"ALTER TABLE {table} RENAME COLUMN who_share TO grade_order")


def record_origins_and_times(db: "Database") -> None:
    """Recipes that had ids of their own came from files that nobody noted."""
    db.executescript("""
        CREATE TABLE origins (
            recipe INTEGER NOT NULL REFERENCES recipes,
            file TEXT NOT NULL,
            given_id TEXT NOT NULL,
            digest TEXT NOT NULL,
            source TEXT NOT NULL,
            PRIMARY KEY (recipe, file, given_id, digest)
        ) WITHOUT ROWID;
        INSERT OR IGNORE INTO origins
        SELECT substr(name, 8), files.value, json_extract(settings.value, '$[2]'), '',
            json_extract(settings.value, '$[0]')
        FROM settings, json_each(settings.value, '$[4]') AS files WHERE name GLOB 'origin.*';
        DELETE FROM settings WHERE name GLOB 'origin.*';
        INSERT INTO origins SELECT key, '(unknown)', source_id, '', source FROM recipes
        WHERE source NOT IN ('starter', 'foodcom', 'allrecipes')
        AND key NOT IN (SELECT recipe FROM origins);""")
    db.table("ratings").add_column("seconds", float)


def add_vectors(db: "Database") -> None:
    db.executescript("""
        CREATE TABLE vectors (
            serial INTEGER PRIMARY KEY AUTOINCREMENT,
            recipe INTEGER NOT NULL UNIQUE REFERENCES recipes,
            checksum TEXT NOT NULL,
            vector BLOB NOT NULL
        );""")


def keep_choices_and_turns(db: "Database") -> None:
    """A study's suggestions can be options to choose from, and can come from a conversation."""
    db.executescript("""
        ALTER TABLE trials ADD COLUMN task TEXT NOT NULL DEFAULT 'rate';
        ALTER TABLE trials ADD COLUMN round INTEGER;
        ALTER TABLE trials ADD COLUMN grade TEXT;
        ALTER TABLE trials ADD COLUMN fsa INTEGER;
        ALTER TABLE trials ADD COLUMN who INTEGER;
        ALTER TABLE trials ADD COLUMN kcal REAL;
        CREATE TABLE turns (
            participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE,
            block INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            intent TEXT NOT NULL,
            reply TEXT NOT NULL,
            profile TEXT NOT NULL,
            UNIQUE (participant, block, turn)
        );""")


def keep_plans_and_shopping(db: "Database") -> None:
    db.executescript((SCHEMA_FOLDER / "plans.sql").read_text(encoding="utf-8"))


def note_unread_recipes(db: "Database") -> None:
    db.execute("CREATE TABLE unread (recipe INTEGER PRIMARY KEY REFERENCES recipes)")


MIGRATIONS: "list[Callable[[Database], None]]" = [
    create_tables,
    store_models_by_name,
    keep_notes_and_links,
    add_features,
    keep_meals_and_tables,
    sort_by_grade,
    record_origins_and_times,
    add_vectors,
    keep_choices_and_turns,
    keep_plans_and_shopping,
    note_unread_recipes,
]
