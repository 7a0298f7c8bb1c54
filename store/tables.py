"""The schema describes itself here, so that code for whole databases needs no list of tables."""

from graphlib import TopologicalSorter

from store.database import Database

# These can be worked out again. A table that is not named here counts as entered.
COMPUTED = (
    "recipe_facts", "unread", "features", "vectors", "listing",
    "builds", "arrays", "lists", "recommendations",
)  # fmt: skip


def entered_tables(db: Database) -> list[str]:
    """List the tables of what people entered, each after those that it refers to."""
    # Only this pragma tells a search index's own tables from ours.
    rows = db.rows("SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'")
    names = sorted(name for (name,) in rows if not name.startswith("sqlite_"))
    order = TopologicalSorter({name: set(parents(db, name).values()) - {name} for name in names})
    return [name for name in order.static_order() if name not in COMPUTED]


def columns(db: Database, table: str) -> list[str]:
    return list(db.tables.table(table).columns_dict)


def parents(db: Database, table: str) -> dict[str, str]:
    """Map each column that holds another table's key to that table."""
    return {link.columns[0]: link.other_table for link in db.tables.table(table).foreign_keys}


def own_key(db: Database, table: str) -> str | None:
    """Name the column that only numbers the rows, and so means nothing in another database."""
    match [column for column in db.tables.table(table).columns if column.is_pk]:
        case [key] if key.type == "INTEGER" and key.name not in parents(db, table):
            return str(key.name)
    return None


def unique_columns(db: Database, table: str) -> list[str]:
    """List the columns of one of the table's UNIQUE constraints, if it has any."""
    indexes = db.tables.table(table).indexes
    return next((index.columns for index in indexes if index.unique and not index.partial), [])
