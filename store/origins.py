"""Where each recipe without an id of its own came from, and how its file last had it."""

import msgspec
from msgspec import Struct

from store import settings
from store.database import Database

_PREFIX = "origin."  # and then the recipe's key


class Origin(Struct, frozen=True, array_like=True, gc=False):
    source: str
    source_id: str  # the id that it was given first, and keeps
    made_id: str  # the id that its latest text would be given
    name: str  # folded
    files: tuple[str, ...]  # those on disk that had this text


def by_recipe(db: Database) -> dict[int, Origin]:
    decode = msgspec.json.Decoder(Origin).decode
    rows = db.rows("SELECT name, value FROM settings WHERE name GLOB ?", [f"{_PREFIX}*"])
    return {int(name.removeprefix(_PREFIX)): decode(value) for name, value in rows}


def put(db: Database, recipe: int, origin: Origin) -> None:
    settings.put(db, f"{_PREFIX}{recipe}", origin)
