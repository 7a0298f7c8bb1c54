"""Finds the recipes that links name, and the recipes that have links."""

from collections import defaultdict
from collections.abc import Collection

import msgspec

from store.database import Database, to_json
from store.text import fold

_texts = msgspec.json.Decoder(tuple[str, ...]).decode


def linking_recipes(db: Database) -> dict[int, tuple[str, ...]]:
    """Give each recipe that has links, with the folded names that they were looked up under."""
    rows = db.rows("SELECT recipe, links FROM recipe_facts WHERE links IS NOT NULL")
    return {key: _texts(links) for key, links in rows}


def keys_by_alias(db: Database) -> dict[str, list[int]]:
    keys = defaultdict(list)
    for key, aliases in db.rows("SELECT key, aliases FROM recipes WHERE aliases != '[]'"):
        for alias in _texts(aliases):
            keys[fold(alias)].append(key)
    return keys


def keys_by_name(db: Database, folded_names: Collection[str]) -> list[tuple[str, int]]:
    return db.rows(
        """SELECT folded_name, key FROM recipes
        WHERE folded_name IN (SELECT value FROM json_each(?)) ORDER BY key""",
        [to_json(list(folded_names))],
    )


def state(db: Database, key: int) -> tuple[str, bool, bool]:
    """Give a recipe's source, whether it is removed, and whether it was edited in whydish."""
    [(source, removed, edited)] = db.rows(
        "SELECT source, removed, edited FROM recipes WHERE key = ?", [key]
    )
    return source, bool(removed), bool(edited)
