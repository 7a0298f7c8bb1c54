"""This stores the pantry, the items added to the shopping list, and its ticks."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from store.database import Database

EntryKind = Literal["pantry", "added", "ticked"]


class ShoppingEntry(Struct, frozen=True):
    kind: EntryKind
    product: str
    person: int  # They entered it, and it is erased with them.
    text: str
    until: str | None = None


def entries(db: Database) -> list[ShoppingEntry]:
    sql = "SELECT kind, product, person, text, until FROM shopping_entries ORDER BY kind, product"
    return [ShoppingEntry(*row) for row in db.rows(sql)]


def put(db: Database, new: Iterable[ShoppingEntry]) -> None:
    db.run_many(
        "REPLACE INTO shopping_entries SELECT ?1, ?2, key, ?4, ?5 FROM people WHERE key = ?3",
        map(astuple, new),
    )


def remove(db: Database, old: Iterable[ShoppingEntry]) -> None:
    sql = "DELETE FROM shopping_entries WHERE kind = ? AND product = ?"
    db.run_many(sql, ((entry.kind, entry.product) for entry in old))
