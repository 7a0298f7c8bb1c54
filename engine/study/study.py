"""This module holds a study in the database: its snapshot of the file and the models,
fixed once it has started."""

import time
from contextlib import suppress
from functools import cached_property, lru_cache

from msgspec.structs import replace

from engine.application import Application
from engine.application.views import RecipePage
from engine.study.pinning import is_fixed, take_snapshot
from engine.study.study_file import StudyFile, parse
from engine.study.tickets import Ticket, Tickets
from store import builds, recipes, scrubbing
from store.errors import DataError, NotFoundError
from store.records import Person
from store.studies import participants, snapshots
from store.studies.records import Cohort, Participant, Snapshot

_RECIPES_KEPT = 500
_RECIPE_SECONDS = 10


class Study:
    """With `simulated`, it is the study's dry run: simulated people, and previews."""

    def __init__(self, app: Application, snapshot: Snapshot, *, simulated: bool) -> None:
        self.app, self.db, self.snapshot = app, app.db, snapshot
        self.protocol = parse(snapshot.source)
        self.cohort = Cohort(snapshot.key, simulated)
        self.tickets = Tickets(snapshot.secret)
        self.photo = lru_cache(_RECIPES_KEPT)(self._small_photo)
        self._recent_recipe = lru_cache(_RECIPES_KEPT)(self._read_recipe)
        self._is_fixed = False

    @classmethod
    def named(cls, app: Application, name: str, *, simulated: bool = False) -> "Study":
        snapshot = snapshots.find(app.db, name)
        if snapshot is None:
            raise NotFoundError(f'The study "{name}" has not been run on {app.db.path}.')
        return cls(app, snapshot, simulated=simulated)

    @classmethod
    def as_it_was_run(
        cls, app: Application, file: StudyFile, *, simulated: bool = False
    ) -> "Study":
        """Open a study to read its results. One that was never run has no participants."""
        stored = snapshots.find(app.db, file.protocol.name)
        return cls(app, stored or _unrun(file), simulated=simulated)

    @classmethod
    def as_planned(cls, app: Application, file: StudyFile) -> "Study":
        """Open a study as its file describes it, and train nothing."""
        if is_fixed(app, file):
            return cls.named(app, file.protocol.name)
        return cls(app, _unrun(file), simulated=False)

    @classmethod
    def ready_to_run(cls, app: Application, file: StudyFile, *, simulated: bool = False) -> "Study":
        """Until a real participant starts, it follows the file and the database's ratings."""
        if not is_fixed(app, file):
            take_snapshot(app, file)
        return cls.named(app, file.protocol.name, simulated=simulated)

    def refreshed(self) -> "Study":
        """Until the study starts, another command may replace its snapshot."""
        if self._is_fixed:
            return self
        started = self.has_started()
        stored = snapshots.find(self.db, self.snapshot.name) or self.snapshot
        if stored != self.snapshot:
            return Study(self.app, stored, simulated=self.cohort.simulated)
        self._is_fixed = started
        return self

    @cached_property
    def guest_app(self) -> Application:
        """Conversations run in an application of their own, whose model the study fixes."""
        return Application(self.db.path, fill_empty=False)

    def has_started(self) -> bool:
        return snapshots.has_started(self.db, self.snapshot.key)

    def models(self) -> dict[str, builds.Build]:
        """Read them afresh, since erasing a rater replaces them while the study runs."""
        with self.db.snapshot():
            keys = self.as_stored().models if self.snapshot.key else {}
            return {name: builds.get(self.db, key) for name, key in keys.items()}

    def as_stored(self) -> Snapshot:
        """Until the study starts, another command may replace the one that this was opened with."""
        stored = snapshots.find(self.db, self.snapshot.name)
        if stored is None or replace(stored, models=self.snapshot.models) != self.snapshot:
            raise DataError("The study was changed a moment ago. Please start it again.")
        return stored

    def raters_are_simulated(self) -> bool:
        return any(build.simulated for build in self.models().values())

    def warm_up(self) -> None:
        """Load all that preparing a participant's trials needs, so that nobody waits for it."""
        from engine.study.trials import warm_up

        warm_up(self)

    def recipe(self, key: int) -> RecipePage:
        """A crowd sees the same few recipes, so each is read at most once in a few seconds."""
        return self._recent_recipe(key, time.monotonic() // _RECIPE_SECONDS)

    def _read_recipe(self, key: int, _: float) -> RecipePage:
        [card] = self.app.directory.cards([key], Person(None, "guest"))
        page = self.app.cookbook.page_of(card)
        photo = page.recipe.photo and b"left out"  # A page only needs to know that there is one.
        return replace(page, recipe=replace(page.recipe, photo=photo))

    def _small_photo(self, key: int) -> bytes | None:
        from engine.study.photos import small_jpeg

        return small_jpeg(recipes.get(self.db, key).recipe.photo or b"")

    def participant(self, pseudonym: str) -> Participant | None:
        return participants.find(self.db, self.cohort, pseudonym)

    def withdrawn(self) -> list[str]:
        return participants.withdrawn(self.db, self.cohort)

    def pseudonym_for(self, id_: str) -> str:
        """The researcher may give the id that someone came with, or their pseudonym."""
        known = self.participant(id_) or id_ in self.withdrawn()
        return id_ if known else self.tickets.pseudonym(id_)

    def admits(self, ticket: Ticket) -> bool:
        person = self.participant(ticket.participant)
        return person is None or ticket.opens(person.claim)

    def withdraw(self, id_: str) -> str:
        pseudonym = self.pseudonym_for(id_)
        if not self.participant(pseudonym) and pseudonym not in self.withdrawn():
            raise NotFoundError(f'Nobody with the id "{id_}" has taken part.')
        participants.withdraw(self.db, self.cohort, pseudonym)
        return pseudonym

    def not_yet_erased(self) -> list[str]:
        return participants.not_yet_erased(self.db)

    def finish_erasing(self) -> None:
        """Rewrite the file now, if a reader held up an erasure and has gone."""
        with suppress(DataError):
            scrubbing.resume(self.db)


def _unrun(file: StudyFile) -> Snapshot:
    return Snapshot(0, file.protocol.name, "", file.source, {}, [])
