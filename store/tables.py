"""The schema describes itself here, so that code for whole databases needs no list of tables."""

from graphlib import TopologicalSorter

from store.database import Database

# These can be worked out again. A table that is not named here counts as entered.
COMPUTED = ("recipe_facts", "features", "listing", "builds", "arrays", "lists", "recommendations")


def entered_tables(db: Database) -> list[str]:
    """List the tables of what people entered, each after those that it refers to."""
    rows = db.rows("SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'")
    names = sorted(name for (name,) in rows if not name.startswith("sqlite_"))
    order = TopologicalSorter({name: set(parents(db, name).values()) - {name} for name in names})
    return [name for name in order.static_order() if name not in COMPUTED]


def columns(db: Database, table: str) -> list[str]:
    return [name for (name,) in db.rows("SELECT name FROM pragma_table_info(?)", [table])]


def parents(db: Database, table: str) -> dict[str, str]:
    """Map each column that holds another table's key to that table."""
    return dict(db.rows('SELECT "from", "table" FROM pragma_foreign_key_list(?)', [table]))


def own_key(db: Database, table: str) -> str | None:
    """Name the column that only numbers the rows, and so means nothing in another database."""
    match db.rows("SELECT name, type FROM pragma_table_info(?) WHERE pk", [table]):
        case [(str(name), "INTEGER")] if name not in parents(db, table):
            return name
    return None


def unique_columns(db: Database, table: str) -> list[str]:
    """List the columns of the table's first UNIQUE constraint, if it has one."""
    first = 'SELECT name FROM pragma_index_list(?) WHERE "unique" AND NOT partial LIMIT 1'
    return [name for (name,) in db.rows(f"SELECT name FROM pragma_index_info(({first}))", [table])]
