"""Puts recipes and ratings in the store, all or nothing."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from functools import cached_property

from msgspec.structs import replace

from engine.importing.analysis import Analysis, FoodSource
from engine.importing.incoming import IncomingRatings, Keys, keys_in
from engine.importing.report import ImportReport
from engine.importing.revisions import Revisions
from engine.progress import Progress
from store import identity, listing, people, ratings, recipes, settings
from store.database import Database
from store.errors import DataError
from store.records import STARTER_SOURCE, Rating, Recipe, Skipped
from store.text import fold

ENOUGH_REAL_RATERS = 50
SOURCES_WITHOUT_OWN_IDS = ("own", "schema-org")
_PROGRESS_EVERY = 2000


def review_simulated_raters(db: Database) -> None:
    """They count only while the starter cookbook is on and real raters are few."""
    with db.transaction():
        wanted = settings.starter_on(db) and not enough_real_raters(db)
        if wanted != settings.simulated_count(db):
            settings.put(db, "simulated_count", wanted)
            listing.refresh(db, recipes.keys_of_source(db, STARTER_SOURCE))
            settings.outdate_model(db)


def enough_real_raters(db: Database) -> bool:
    return people.real_rater_count(db, ENOUGH_REAL_RATERS) == ENOUGH_REAL_RATERS


class Import:
    """One import. `owner` is the id of whoever gave the ratings that name nobody."""

    def __init__(self, db: Database, foods: FoodSource, progress: Progress, owner: str) -> None:
        self._db, self._foods, self._progress = db, foods, progress
        self._skipped: list[Skipped] = []
        self._read: Keys = defaultdict(dict)
        self._ratings = IncomingRatings(db, owner, self._read)
        self._changed: set[int] = set()

    def run(self, records: Iterable[Recipe | Rating | Skipped]) -> ImportReport:
        db = self._db
        with db.bulk_transaction(), closing(self._analysis):
            before = recipes.count(db), ratings.count(db)
            self._take(records)
            identity.qualify_shared_ids(db, "recipes")
            self._progress("Saving ratings", 0, None)
            accepted, rated = ratings.merge(db, self._ratings.rows())
            identity.qualify_shared_ids(db, "people")
            self._changed.update(rated)
            self._analysis.finish()
            if self._changed:
                self._progress("Indexing", 0, None)
                listing.refresh(db, self._changed)
                settings.outdate_model(db)
            review_simulated_raters(db)
            new = recipes.count(db) - before[0], ratings.count(db) - before[1]
        read = sum(map(len, self._read.values()))
        return ImportReport(read, accepted, *new, self._skipped + self._ratings.skipped)

    @cached_property
    def _analysis(self) -> Analysis:
        """Made inside the transaction, so that it has the words taught until then."""
        return Analysis(self._db, self._foods)

    def _take(self, records: Iterable[Recipe | Rating | Skipped]) -> None:
        revisions = None
        for done, record in enumerate(records):
            if done % _PROGRESS_EVERY == 0:
                self._progress("Reading", done, None)
            if isinstance(record, Rating):
                self._ratings.add(record)
            elif isinstance(record, Skipped):
                self._skipped.append(record)
            elif record.file:
                revisions = revisions or Revisions(self._db, self._save)
                revisions.take(record)
            else:
                self._refuse_to_overwrite_another(record)
                self._save(record, record.source_id)
        if revisions:
            revisions.finish(keys_in(self._read))

    def _save(self, recipe: Recipe, source_id: str) -> int:
        """Ratings in the same import know the recipe by the id that it came with."""
        key, changed = recipes.save(self._db, replace(recipe, source_id=source_id))
        self._read[recipe.source][recipe.source_id] = key
        if changed:
            self._changed.add(key)
            self._analysis.add(key, recipe)
        return key

    def _refuse_to_overwrite_another(self, recipe: Recipe) -> None:
        """Unrelated files of one format may both number their recipes 1, 2, 3."""
        if recipe.source not in SOURCES_WITHOUT_OWN_IDS:
            return
        stored = recipes.as_imported(self._db, recipe.source, recipe.source_id)
        if stored is None or fold(stored.name) == fold(recipe.name):
            return
        if 2 * len(set(stored.ingredients) & set(recipe.ingredients)) <= len(stored.ingredients):
            raise DataError(
                f'"{recipe.name}" has the id {recipe.source_id}, as "{stored.name}" has. '
                "To keep both, give this file a name with --source NAME."
            )
