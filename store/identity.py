"""People type a source's own id, or `source:id` where two sources use the same one."""

from typing import Literal

from store.database import Database
from store.records import LOCAL_SOURCE, ME

Table = Literal["recipes", "people"]


def qualify_shared_ids(db: Database, table: Table, *, after: int = 0) -> None:
    """Only rows whose keys come `after` this one can have brought a new clash."""
    # The default person stays "me", whoever else goes by that id.
    exempt = f"AND (source, source_id) != ('{LOCAL_SOURCE}', '{ME}')" if table == "people" else ""
    db.run(
        f"""UPDATE {table} SET id = source || ':' || source_id WHERE source_id IN (
            SELECT source_id FROM {table} AS new WHERE key > ? AND EXISTS (
                SELECT 1 FROM {table} WHERE source_id = new.source_id AND key != new.key)
        ) {exempt}""",
        [after],
    )


def last_key(db: Database, table: Table) -> int:
    return int(db.value(f"SELECT coalesce(max(key), 0) FROM {table}"))


def keys_for(db: Database, table: Table, wanted: str) -> list[int]:
    """List the rows that an id could mean. There are several when it needs its source."""
    source, _, source_id = wanted.partition(":")
    rows = db.rows(
        f"SELECT key, id FROM {table} WHERE source_id = ? OR (source_id = ? AND source = ?)",
        [wanted, source_id, source],
    )
    return [key for key, id_ in rows if id_ == wanted] or [key for key, _ in rows]


def key_of(db: Database, table: Table, source: str, source_id: str) -> int | None:
    sql = f"SELECT key FROM {table} WHERE source_id = ? AND source = ?"
    key: int | None = db.value(sql, [source_id, source])
    return key


def name_key(user: str) -> str:
    """Ann is ann, since phones and spreadsheets add capitals. A code with digits stays as it is."""
    return user if any(map(str.isdigit, user)) else user.casefold()


def local_names(db: Database) -> dict[int, str]:
    return dict(db.rows("SELECT key, source_id FROM people WHERE source = ?", [LOCAL_SOURCE]))


def local_namesakes(db: Database, user: str) -> list[int]:
    return [key for key, name in local_names(db).items() if name_key(name) == name_key(user)]
