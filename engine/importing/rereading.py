"""Reads stored recipes again, after an upgrade or a taught word has changed what they mean.

Each batch is saved by itself, so that others can write meanwhile and an interruption loses little.
"""

from collections.abc import Sequence
from contextlib import closing
from functools import partial

from engine.importing.analysis import BATCH, Analysis, TaughtFoods
from engine.importing.links import StoredLibrary
from engine.progress import Progress, silent
from store import changes, listing, recipes, unread
from store.database import Database
from store.recipes import FactsRow


def reread(
    db: Database, foods: TaughtFoods, keys: Sequence[int], progress: Progress = silent
) -> None:
    """Read some unread recipes, in this order."""
    with closing(Analysis(foods, partial(_save, db, foods))) as analysis:
        for start in range(0, len(keys), BATCH):
            progress("Reading ingredients", start, len(keys))
            for stored in recipes.several(db, keys[start : start + BATCH]):
                analysis.add(stored.key, stored.recipe)
        analysis.finish()


def _save(db: Database, foods: TaughtFoods, rows: list[FactsRow]) -> None:
    with db.bulk_transaction():
        # A recipe that is no longer unread was edited or read meanwhile, and has newer facts.
        waiting, library = unread.among(db, [row.key for row in rows]), StoredLibrary(db)

        def with_links_followed(key: int) -> FactsRow:
            facts = foods.knowledge.analyse(recipes.get(db, key).recipe, library)
            return recipes.facts_row(key, facts)

        rows = [with_links_followed(r.key) if r.links else r for r in rows if r.key in waiting]
        unread.remove(db, waiting)
        if differing := recipes.differing_facts(db, rows):
            recipes.save_facts(db, differing)
            listing.refresh(db, changed := [row.key for row in differing])
            changes.outdate_recipes(db, changed)
