"""Importing a backup moves everything from one machine to another."""

from contextlib import closing
from functools import partial
from pathlib import Path

from engine.importing.analysis import Analysis, TaughtFoods
from engine.importing.imports import review_simulated_raters
from engine.importing.links import relink
from engine.importing.report import ImportReport, named
from engine.progress import Progress
from engine.sentences.phrases import counted
from store import backups, identity, listing, merging, ratings, recipes, settings
from store.database import Database
from store.readers.assembly import content_digest
from store.records import Skipped


def import_backup(db: Database, foods: TaughtFoods, progress: Progress, path: Path) -> ImportReport:
    """An unused database becomes an exact copy, and any other gains what it lacks."""
    progress("Reading the backup", 0, None)
    with backups.opened(path, db) as backup:
        counts = recipes.count(backup), ratings.count(backup)
        if backups.is_unused(db):
            if settings.get(backup, "engine") != settings.get(db, "engine"):
                settings.outdate_model(backup)  # Other code fitted it.
            backups.restore(db, backup)
            return ImportReport(*counts, *counts, skipped=[], from_backup=True)
        left_behind = [
            Skipped(
                f'{path}, study "{name}"',
                "a study moves only into a new database. Import the backup with --db NEW.db",
            )
            for name in backups.study_names(backup)
        ]
        with db.attached(backup, merging.SCHEMA), db.bulk_transaction():
            progress("Merging", 0, None)
            renamed = _keep_apart(db, backup)
            merged = merging.merge(db)
            _bring_up_to_date(db, foods, merged)
    differing = [
        Skipped(
            f"{path}, {table.replace('_', ' ')}",
            f"this database has its own version of {counted(count, 'row')}, and keeps it",
        )
        for table, count in merged.passed_over.items()
        if count
    ]
    keys = {identity.key_of(db, "recipes", *each) for each in renamed}
    return ImportReport(
        *counts,
        new_recipes=len(merged.new_recipes),
        new_ratings=merged.added["ratings"],
        skipped=left_behind + differing,
        updated_recipes=len(merged.changed_recipes),
        kept_apart=named(db, [key for key in merged.new_recipes if key in keys]),
        from_backup=True,
    )


def _keep_apart(db: Database, backup: Database) -> list[tuple[str, str]]:
    """Give new ids to the backup's recipes that clash, and list their sources and those ids."""
    renamed = []
    for key in merging.clashing_recipes(db):
        recipe = recipes.get(backup, key).recipe
        source_id = f"{recipe.source_id}-{content_digest(recipe, 6)}"
        while identity.key_of(backup, "recipes", recipe.source, source_id):
            source_id += "-2"
        merging.give_id(db, key, source_id)
        renamed.append((recipe.source, source_id))
    return renamed


def _bring_up_to_date(db: Database, foods: TaughtFoods, merged: merging.Merged) -> None:
    changed = merged.new_recipes + merged.changed_recipes
    if not changed and not any(merged.added.values()):
        return
    identity.qualify_shared_ids(db, "recipes")
    identity.qualify_shared_ids(db, "people")
    with closing(Analysis(foods, partial(recipes.save_facts, db))) as analysis:
        for key in changed:
            analysis.add(key, recipes.get(db, key).recipe)
        analysis.finish()
    relink(db, foods, changed)
    listing.refresh(db, recipes.all_keys(db))
    if merged.added["taught_words"]:
        settings.put(db, "knowledge", None)  # Every recipe is then read again.
    settings.outdate_model(db)
    review_simulated_raters(db)
