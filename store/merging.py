"""Merging adds what people entered in a backup to a database that is already in use.

It follows the schema's keys, so a new table needs no code here. Where both have a row and they
differ, the database's own stays, but for the three rules at the end.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from store import tables
from store.database import Database, to_json
from store.records import PUBLISHED_SOURCES

SCHEMA = "backup"  # The backup is attached under this name.
_SETTLED_BY_RULES = ("recipes", "people", "ratings")
_SHARED_SETTINGS = "name IN ('starter', 'build') OR name GLOB 'preference.*[^0-9]'"
_CLASHES = f"""
    SELECT theirs.key FROM {SCHEMA}.recipes AS theirs
    JOIN main.recipes AS ours USING (source_id, source)
    WHERE (ours.name, ours.ingredients, ours.steps)
        != (theirs.name, theirs.ingredients, theirs.steps)
    AND (ours.edited AND theirs.edited OR NOT (
        source IN (SELECT value FROM json_each(?)) AND (ours.edited OR theirs.edited
            OR ours.folded_name = theirs.folded_name)
        OR ours.edited != theirs.edited AND EXISTS (
            SELECT 1 FROM main.origins AS a JOIN {SCHEMA}.origins AS b USING (given_id, digest)
            WHERE a.recipe = ours.key AND b.recipe = theirs.key AND digest != '')))"""


class Merged(NamedTuple):
    added: dict[str, int]  # Each table has a count of rows, here and below.
    passed_over: dict[str, int]
    new_recipes: list[int]
    changed_recipes: list[int]  # These took over an edit or a removal.


def clashing_recipes(db: Database) -> list[int]:
    """Give the backup's keys of recipes that share an id with one here, and may be another."""
    return [key for (key,) in db.rows(_CLASHES, [to_json(PUBLISHED_SOURCES)])]


def give_id(db: Database, key: int, source_id: str) -> None:
    """Change a recipe's id in the backup's copy, so that it is merged as a recipe of its own."""
    sql = f"UPDATE {SCHEMA}.recipes SET source_id = ?1, id = ?1 WHERE key = ?2"
    db.run(sql, [source_id, key])


def merge(db: Database) -> Merged:
    """Call this in a transaction. A study stays behind, since its models hold the old keys."""
    last_recipe = db.value("SELECT coalesce(max(key), 0) FROM main.recipes")
    added, passed_over, left_out = {}, {}, {"settings", "studies", *tables.COMPUTED}
    for table in tables.entered_tables(db):
        if table in left_out or left_out & set(tables.parents(db, table).values()):
            left_out.add(table)
            continue
        added[table] = _add_rows(db, table)
        if table not in _SETTLED_BY_RULES:
            passed_over[table] = db.value(f"SELECT count(*) FROM ({_missing_rows(db, table)})")
    db.run(
        f"INSERT OR IGNORE INTO settings SELECT * FROM {SCHEMA}.settings WHERE {_SHARED_SETTINGS}"
    )
    added["profiles"] = _join_profiles(db)
    added["later ratings"] = _take_later_ratings(db)
    new = [key for (key,) in db.rows("SELECT key FROM main.recipes WHERE key > ?", [last_recipe])]
    return Merged(added, passed_over, new, list(_take_edits_and_removals(db)))


def _their_rows(db: Database, table: str) -> str:
    """Select the backup's rows, with this database's keys in the columns that refer to others."""
    parents = tables.parents(db, table)
    values = (
        f'(SELECT ours FROM temp."keys of {parents[name]}" WHERE theirs = row."{name}") AS "{name}"'
        if name in parents and tables.own_key(db, parents[name])
        else f'"{name}"'
        for name in tables.columns(db, table)
    )
    return f"SELECT {', '.join(values)} FROM {SCHEMA}.{table} AS row"


def _same_row(db: Database, table: str) -> str:
    """Rows with keys of their own are the same by their UNIQUE columns, and others by all."""
    key = tables.own_key(db, table)
    names = (key and tables.unique_columns(db, table)) or tables.columns(db, table)
    return " AND ".join(f'ours."{name}" IS theirs."{name}"' for name in names if name != key)


def _missing_rows(db: Database, table: str) -> str:
    return f"""SELECT * FROM ({_their_rows(db, table)}) AS theirs
        WHERE NOT EXISTS (SELECT 1 FROM main.{table} AS ours WHERE {_same_row(db, table)})"""


def _add_rows(db: Database, table: str) -> int:
    key = tables.own_key(db, table)
    names = ", ".join(f'"{name}"' for name in tables.columns(db, table) if name != key)
    added = db.run(
        f"""INSERT OR IGNORE INTO main.{table} ({names})
        SELECT {names} FROM ({_missing_rows(db, table)}) {f"ORDER BY {key}" if key else ""}"""
    )
    if key:
        db.run(f'DROP TABLE IF EXISTS temp."keys of {table}"')
        db.run(f'CREATE TEMP TABLE "keys of {table}" (theirs INTEGER PRIMARY KEY, ours)')
        db.run(
            f"""INSERT OR IGNORE INTO temp."keys of {table}" SELECT theirs.{key}, ours.{key}
            FROM ({_their_rows(db, table)}) AS theirs
            JOIN main.{table} AS ours ON {_same_row(db, table)}"""
        )
    return added


def _join_profiles(db: Database) -> int:
    """A person keeps the allergies, diets, likes and dislikes of both."""
    changed = 0
    for key, *texts in db.rows(
        f"""SELECT ours.key, ours.profile, theirs.profile FROM {SCHEMA}.people AS theirs
        JOIN main.people AS ours USING (source_id, source) WHERE ours.profile != theirs.profile"""
    ):
        ours, theirs = (msgspec.json.decode(text, type=dict[str, Any]) for text in texts)
        joined = theirs | ours
        for name in ours.keys() & theirs.keys():
            if isinstance(ours[name], list):
                joined[name] = ours[name] + [x for x in theirs[name] if x not in ours[name]]
        if joined != ours:
            changed += db.run("UPDATE people SET profile = ? WHERE key = ?", [to_json(joined), key])
    return changed


def _take_later_ratings(db: Database) -> int:
    """The later rating counts, and so does "don't use this rating" where both have the same."""
    when = "(coalesce({0}.date, ''), {0}.entered, coalesce({0}.seconds, 0), {0}.ignored)".format
    names = [name for name in tables.columns(db, "ratings") if name not in ("person", "recipe")]
    return db.run(
        f"""UPDATE main.ratings AS ours SET {", ".join(f"{name} = theirs.{name}" for name in names)}
        FROM ({_their_rows(db, "ratings")}) AS theirs
        WHERE (ours.person, ours.recipe) = (theirs.person, theirs.recipe)
        AND iif((ours.stars IS NULL) = (theirs.stars IS NULL),
            {when("theirs")} > {when("ours")}, ours.stars IS NULL)"""
    )


def _take_edits_and_removals(db: Database) -> Iterator[int]:
    names = ", ".join(set(tables.columns(db, "recipes")) - {"key", "id", "removed"})
    for ours, theirs, take_edit, take_removal in db.rows(
        f"""SELECT ours.key, theirs.key, theirs.edited > ours.edited, theirs.removed > ours.removed
        FROM {SCHEMA}.recipes AS theirs JOIN main.recipes AS ours USING (source_id, source)
        WHERE theirs.edited > ours.edited OR theirs.removed > ours.removed"""
    ):
        if take_edit:
            edited = f"SELECT {names} FROM {SCHEMA}.recipes WHERE key = ?"
            db.run(f"UPDATE main.recipes SET ({names}) = ({edited}) WHERE key = ?", [theirs, ours])
        if take_removal:
            db.run("UPDATE main.recipes SET removed = 1 WHERE key = ?", [ours])
        yield ours
