"""Notes which recipes the latest revisions changed, so that a model can catch up without a fit."""

from collections.abc import Collection

from store import settings
from store.database import Database

MOST_CHANGED = 200
_NOTED = "changed recipes"  # pairs of a revision and the keys that it changed


def outdate_recipes(db: Database, keys: Collection[int]) -> None:
    """Outdate the model for a change to these recipes and to nothing else."""
    with db.transaction():
        settings.outdate_model(db)
        if len(keys) <= MOST_CHANGED:
            noted = [*settings.get(db, _NOTED, []), (settings.revision(db), sorted(keys))]
            settings.put(db, _NOTED, noted[-MOST_CHANGED:])


def recipes_since(db: Database, revision: int) -> set[int] | None:
    """Give the recipes that changed after a revision, or None if anything else changed too."""
    noted = [keys for at, keys in settings.get(db, _NOTED, []) if at > revision]
    is_complete = noted and len(noted) == settings.revision(db) - revision
    return {key for keys in noted for key in keys} if is_complete else None
