"""This package holds the one object that the TUI, the commands and the studies call."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.progress import Progress, silent
from store import scrubbing, settings
from store.database import Database
from store.records import Filters, Person

if TYPE_CHECKING:
    from engine.application.adapting import Adapting
    from engine.application.additions import Additions
    from engine.application.exports import Exports
    from engine.application.finder import Finder
    from engine.application.meaning import Meaning
    from engine.application.questions import Questions
    from engine.application.table_reasons import TableReasons
    from engine.application.tables import Tables
    from engine.application.views import BuildReport, ModelChoice
    from engine.catalog import Dataset


class Application:
    """Any thread may call it. Long work reports to `progress`, which can be replaced.

    After an upgrade it first reads every recipe again. With `read_later`, it reads those that it
    shows, and the rest when the model is needed. Until then no filter passes an unread recipe.
    """

    def __init__(
        self,
        path: Path,
        progress: Progress = silent,
        *,
        fill_empty: bool = True,
        read_later: bool = False,
    ) -> None:
        # `--help` imports this package too, and needs none of its parts.
        from engine.application.advisor import Advisor
        from engine.application.cookbook import Cookbook
        from engine.application.foods import Foods
        from engine.application.history import History
        from engine.application.lists import Lists
        from engine.application.models import Models
        from engine.application.people import People
        from engine.directory import Directory

        self.progress = progress
        self.db = db = Database(path)
        self.foods = Foods(db, self._report)
        self.directory = Directory(db, self.foods)
        self.cookbook = Cookbook(db, self.foods, self.directory, self._report)
        self.models = Models(db, self.foods, self._report)
        self.people = People(db, self.directory, self.models)
        self.lists = Lists(db, self.models, self.cookbook, self.directory, self.foods, self._report)
        self.history = History(db, self.directory)
        self.advisor = Advisor(
            db, self.directory, self.models, self.lists, lambda: self.tables, self._table_reasons
        )
        scrubbing.resume(db)
        self.foods.note_upgrade()
        self.models.bring_up_to_date()
        self.cookbook.update_starter()
        if not read_later:
            self.foods.read_all()
        if fill_empty:
            self.cookbook.fill_if_empty()

    @cached_property
    def additions(self) -> "Additions":
        from engine.application.additions import Additions

        return Additions(self.db, self.foods, self.directory, self.cookbook)

    @cached_property
    def questions(self) -> "Questions":
        from engine.application.questions import Questions

        return Questions(
            self.directory,
            self.lists,
            self.people,
            self.foods,
            self._table_reasons,
            lambda: self.adapting,
        )

    @cached_property
    def finder(self) -> "Finder":
        from engine.application.finder import Finder

        parts = self.foods, self.directory, self.cookbook, self.models, self.lists, self.meaning
        return Finder(self.db, *parts, self.tables)

    @cached_property
    def tables(self) -> "Tables":
        from engine.application.tables import Tables

        return Tables(self.db, self.directory, self.models, self.lists)

    def _table_reasons(self, table: Person, filters: Filters) -> "TableReasons":
        from engine.application.table_reasons import TableReasons

        return TableReasons(self.db, self.directory, self.lists, self.tables, table, filters)

    @cached_property
    def meaning(self) -> "Meaning":
        from engine.application.meaning import Meaning

        return Meaning(self.db, self._report)

    @cached_property
    def adapting(self) -> "Adapting":
        from engine.application.adapting import Adapting

        return Adapting(self.db, self.foods, self.directory, self.cookbook)

    @cached_property
    def exports(self) -> "Exports":
        from engine.application.exports import Exports

        return Exports(self.db, self.directory, self.models, self.lists)

    def close(self) -> None:
        """Close the calling thread's connection to the database."""
        self.db.close()

    def build(
        self,
        model: "ModelChoice | None" = None,
        health: float | None = None,
        rerank: tuple[int, int] | None = None,
        top: int | None = None,
        seed: int = 0,
        scheduler: str | None = None,
        denoise: bool = False,
    ) -> "BuildReport":
        """Train, and store everyone's list. Whatever is None takes its default."""
        from engine.application.models import build_settings

        chosen = build_settings(model, health, rerank, top, seed, denoise)
        return self.lists.build(chosen, scheduler)

    def dataset(self) -> "Dataset":
        """Give the data to evaluate on.

        The starter cookbook stays out once there are real raters.
        """
        from engine.importing.imports import enough_real_raters
        from engine.precompute.training import load_dataset

        with_starter = settings.starter_on(self.db) and not enough_real_raters(self.db)
        return load_dataset(self.db, with_starter=with_starter)[0]

    def uses_simulated_raters(self) -> bool:
        return settings.uses_simulated_raters(self.db)

    def preference(self, name: str, default: Any = None) -> Any:
        """Something that an interface remembers, such as its theme."""
        return settings.get(self.db, f"preference.{name}", default)

    def remember(self, name: str, value: object) -> None:
        settings.put(self.db, f"preference.{name}", value)

    def _report(self, task: str, done: int, total: int | None) -> None:
        self.progress(task, done, total)
