"""An import puts recipes and ratings in the store, all or nothing."""

from collections.abc import Iterable
from contextlib import closing
from functools import cached_property, partial
from itertools import chain

from msgspec.structs import replace

from engine.importing.analysis import Analysis, TaughtFoods
from engine.importing.incoming import IncomingRatings, RecipesRead
from engine.importing.links import relink
from engine.importing.report import ImportReport, named
from engine.progress import Progress
from engine.runs import in_runs
from store import changes, identity, listing, people, ratings, recipes, settings
from store.database import Database
from store.records import STARTER_SOURCE, Rating, Recipe, Skipped

ENOUGH_REAL_RATERS = 50
_PROGRESS_EVERY = 2000
_READ_AHEAD = 64  # records, each of which may have a photo
_BACKLOG = 40  # batches of recipes, for other cores to read while the ratings are saved


def review_simulated_raters(db: Database) -> None:
    """Simulated raters count only while the starter cookbook is on and real raters are few."""
    with db.transaction():
        wanted = settings.starter_on(db) and not enough_real_raters(db)
        if wanted != settings.uses_simulated_raters(db):
            settings.put(db, "simulated_count", wanted)
            listing.refresh(db, recipes.keys_of_source(db, STARTER_SOURCE))
            settings.outdate_model(db)


def enough_real_raters(db: Database) -> bool:
    return people.real_rater_count(db, ENOUGH_REAL_RATERS) == ENOUGH_REAL_RATERS


class Import:
    """One import is one transaction. `owner` gave the ratings that name nobody."""

    def __init__(self, db: Database, foods: TaughtFoods, progress: Progress, owner: str) -> None:
        self._db, self._foods, self._progress = db, foods, progress
        self._skipped: list[Skipped] = []
        self._read = RecipesRead()
        self._ratings = IncomingRatings(db, owner, self._read)
        self._changed: set[int] = set()
        self._stored_before: set[int] = set()

    def run(
        self, records: Iterable[Recipe | Rating | Skipped], *, restore_removed: bool = True
    ) -> ImportReport:
        db = self._db
        with db.bulk_transaction(), closing(self._analysis):
            before = recipes.count(db), ratings.count(db)
            last_recipe = identity.last_key(db, "recipes")
            kept_apart = self._take(records)
            saved = len(self._changed)
            restored = recipes.removed_among(db, self._stored_before) if restore_removed else []
            for key in restored:
                recipes.set_removed(db, key, False)
            identity.qualify_shared_ids(db, "recipes", after=last_recipe)
            self._progress("Saving ratings", 0, None)
            accepted, rated = ratings.merge(db, self._ratings.rows())
            if accepted:
                identity.qualify_shared_ids(db, "people")
                if self._ratings.has_events:
                    settings.put(db, "events", True)
            # A recipe that comes with a rating of its own is no news about the crowd.
            only_recipes = not rated or (self._changed.issuperset(rated) and accepted <= saved)
            self._changed.update(rated, restored)
            self._analysis.finish()
            if self._changed:
                self._progress("Indexing", 0, None)
                self._changed.update(relink(db, self._foods, self._changed))
                listing.refresh(db, self._changed)
                if only_recipes:
                    changes.outdate_recipes(db, self._changed)
                else:
                    settings.outdate_model(db)
            review_simulated_raters(db)
            new_recipes = recipes.count(db) - before[0]
            return ImportReport(
                recipes=len(self._read.keys),
                ratings=accepted,
                new_recipes=new_recipes,
                new_ratings=ratings.count(db) - before[1],
                skipped=self._skipped + self._ratings.skipped,
                updated_recipes=saved - new_recipes,
                kept_edits=named(db, recipes.edited_among(db, self._stored_before)),
                kept_apart=named(db, kept_apart),
                restored=named(db, restored),
            )

    @cached_property
    def _analysis(self) -> Analysis:
        """It is made inside the transaction, so that it has the words taught until then."""
        return Analysis(self._foods, partial(recipes.save_facts, self._db), _BACKLOG)

    def _take(self, records: Iterable[Recipe | Rating | Skipped]) -> list[int]:
        """Save the recipes, and give the keys of those that needed new ids."""
        from engine.importing.revisions import Revisions

        revisions = Revisions(self._db, self._save)
        latest: Recipe | None = None
        latest_place = 0
        # Reading and saving are each quicker in runs, which keep their code in the caches.
        for place, record in enumerate(chain.from_iterable(in_runs(records, _READ_AHEAD))):
            if place % _PROGRESS_EVERY == 0:
                self._progress("Reading", place, None)
            if isinstance(record, Rating):
                if latest and _came_with(record, latest):
                    self._ratings.add_of_recipe_at(latest_place, record)
                else:
                    latest = None
                    self._ratings.add(record)
            elif isinstance(record, Skipped):
                self._skipped.append(record)
            else:
                latest, latest_place = record, place
                revisions.take(place, record)
        revisions.finish()
        return revisions.kept_apart

    def _save(self, place: int, recipe: Recipe, source_id: str, is_new: bool) -> int:
        stored = recipe if source_id == recipe.source_id else replace(recipe, source_id=source_id)
        if is_new:
            key, changed = recipes.add(self._db, stored), True
        else:
            key, changed = recipes.save(self._db, stored)
            self._stored_before.add(key)
        self._read.add(place, recipe, key)
        if changed:
            self._changed.add(key)
            self._analysis.add(key, recipe)
        return key


def _came_with(rating: Rating, recipe: Recipe) -> bool:
    """A recipe app, or a row of a table, gives a rating straight after its recipe."""
    return rating.recipe == recipe.source_id and rating.recipe_source == recipe.source
