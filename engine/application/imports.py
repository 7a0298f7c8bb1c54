"""Puts recipes and ratings in the store, all or nothing."""

from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter

from engine.application.analysis import Analysis
from engine.application.foods import Foods
from engine.application.views import ImportReport
from engine.progress import Progress
from store import identity, listing, people, ratings, recipes, settings
from store.database import Database
from store.errors import DataError
from store.records import LOCAL_SOURCE, ME, STARTER_SOURCE, Rating, Recipe, Skipped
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

    def __init__(self, db: Database, foods: Foods, progress: Progress, owner: str) -> None:
        self._db, self._foods, self._progress, self._owner = db, foods, progress, owner
        self._skipped: list[Skipped] = []
        self._ratings: list[Rating] = []
        self._read: set[tuple[str, str]] = set()
        self._changed: set[int] = set()
        self._found: dict[tuple[str | None, str], tuple[int, str] | str] = {}

    def run(self, records: Iterable[Recipe | Rating | Skipped]) -> ImportReport:
        db = self._db
        with db.transaction():
            self._foods.reload()
            before = recipes.count(db), ratings.count(db)
            self._take(records)
            identity.qualify_shared_ids(db, "recipes")
            self._progress("Saving ratings", 0, None)
            rows = self._rating_rows()
            identity.qualify_shared_ids(db, "people")
            if ratings.merge(db, rows):
                self._changed.update(recipe for _, recipe, _, _ in rows)
            if self._changed:
                self._progress("Indexing", 0, None)
                listing.refresh(db, self._changed)
                settings.outdate_model(db)
            review_simulated_raters(db)
            new = recipes.count(db) - before[0], ratings.count(db) - before[1]
        accepted = len({(person, recipe) for person, recipe, _, _ in rows})
        return ImportReport(len(self._read), accepted, *new, self._skipped)

    def _take(self, records: Iterable[Recipe | Rating | Skipped]) -> None:
        analysis = Analysis(self._db, self._foods)
        for done, record in enumerate(records):
            if done % _PROGRESS_EVERY == 0:
                self._progress("Reading", done, None)
            if isinstance(record, Rating):
                self._ratings.append(record)
            elif isinstance(record, Skipped):
                self._skipped.append(record)
            else:
                self._refuse_to_overwrite_another(record)
                self._read.add((record.source, record.source_id))
                if (key := recipes.save(self._db, record)) is not None:
                    self._changed.add(key)
                    analysis.add(key, record)
        analysis.finish()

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

    def _rating_rows(self) -> list[tuple[int, int, float | None, str | None]]:
        rows = []
        for rating in self._ratings:
            wanted = rating.recipe_source, rating.recipe
            found = self._found.get(wanted) or self._found.setdefault(wanted, self._recipe(*wanted))
            if isinstance(found, str):
                self._skipped.append(Skipped(rating.where, found))
            else:
                rows.append((self._person(rating, found[1]), found[0], rating.stars, rating.date))
        return sorted(rows, key=itemgetter(0, 1))  # the order that the table keeps them in

    def _recipe(self, source: str | None, wanted: str) -> tuple[int, str] | str:
        """The key and source of a rated recipe, or why there is none."""
        if source is not None:
            key = self._recipe_keys.get((source, wanted))
            return (key, source) if key else f'no recipe has the id "{wanted}"'
        keys = identity.keys_for(self._db, "recipes", wanted) or recipes.keys_named(
            self._db, wanted
        )
        found = [(key, recipes.get(self._db, key).recipe) for key in keys]
        found = [
            pair for pair in found if (pair[1].source, pair[1].source_id) in self._read
        ] or found
        if len(found) != 1:
            return (
                f'{"several recipes have" if found else "no recipe has"} the id or name "{wanted}"'
            )
        return found[0][0], found[0][1].source

    def _person(self, rating: Rating, recipe_source: str) -> int:
        if rating.person is None:
            return self._owner_key
        source = rating.person_source
        if source is None:
            # A plain file names no source. Someone with that id at the recipe's is the same person.
            known = (recipe_source, rating.person) in self._person_keys
            source = recipe_source if known else LOCAL_SOURCE
        name = rating.person
        if source == LOCAL_SOURCE:
            name = self._local_names.setdefault(identity.name_key(name), name)
        key = self._person_keys.get((source, name))
        if key is None:
            key = self._person_keys[source, name] = people.add(self._db, source, name)
        return key

    @cached_property
    def _owner_key(self) -> int:
        keys = identity.keys_for(self._db, "people", self._owner)
        if len(keys) == 1 and self._owner != ME:
            return keys[0]
        return self._person(Rating(LOCAL_SOURCE, self._owner, None, "", None), LOCAL_SOURCE)

    @cached_property
    def _recipe_keys(self) -> dict[tuple[str, str], int]:
        return identity.keys_by_source(self._db, "recipes")

    @cached_property
    def _person_keys(self) -> dict[tuple[str, str], int]:
        return identity.keys_by_source(self._db, "people")

    @cached_property
    def _local_names(self) -> dict[str, str]:
        """The spelling that each local person's name was first given in."""
        names = [ME, *(name for source, name in self._person_keys if source == LOCAL_SOURCE)]
        return {identity.name_key(name): name for name in names}
