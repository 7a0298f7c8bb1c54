"""A study in the database: its snapshot of the file and the models, fixed once it has started."""

from contextlib import suppress
from functools import cached_property, lru_cache

from msgspec.structs import replace

from engine.application import Application
from engine.application.models import build_settings
from engine.application.views import RecipePage
from engine.study.checks import wording_problems
from engine.study.protocol import Protocol
from engine.study.study_file import StudyFile, differences, parse, refuse
from engine.study.tickets import Ticket, Tickets
from store import builds, scrubbing, settings
from store.errors import DataError, NotFoundError, UsageError
from store.records import Person, Profile
from store.studies import participants, snapshots
from store.studies.records import Cohort, Participant, Snapshot

_DISHES_KEPT = 1000  # This leaves some for the strictest diet.
_PHOTOS_KEPT = 500


class Study:
    """With `simulated`, it is the study's dry run: simulated people, and previews."""

    def __init__(self, app: Application, snapshot: Snapshot, *, simulated: bool) -> None:
        self.app, self.db, self.snapshot = app, app.db, snapshot
        self.protocol = parse(snapshot.source)
        self.cohort = Cohort(snapshot.key, simulated)
        self.tickets = Tickets(snapshot.secret)
        self.photo = lru_cache(_PHOTOS_KEPT)(self._small_photo)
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
        if _is_fixed(app, file):
            return cls.named(app, file.protocol.name)
        return cls(app, _unrun(file), simulated=False)

    @classmethod
    def ready_to_run(cls, app: Application, file: StudyFile, *, simulated: bool = False) -> "Study":
        """Until a real participant starts, it follows the file and the database's ratings."""
        if not _is_fixed(app, file):
            _take_snapshot(app, file)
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
        [card] = self.app.directory.cards([key], Person(None, "guest"))
        return self.app.cookbook.page_of(card)

    def _small_photo(self, key: int) -> bytes | None:
        from engine.study.photos import small_jpeg

        return small_jpeg(self.recipe(key).recipe.photo or b"")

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


def _is_fixed(app: Application, file: StudyFile) -> bool:
    snapshot = snapshots.find(app.db, file.protocol.name)
    if snapshot is None or not snapshots.has_started(app.db, snapshot.key):
        return False
    if changed := differences(parse(snapshot.source), file.protocol):
        raise DataError(
            f"{file.path} has changed ({', '.join(changed)}), but people have already started "
            f'"{snapshot.name}", and answers given under different settings cannot be compared. '
            "Undo the change (`whydish study export` writes the original beside the data), or "
            "give the study a new `name` to start a new one."
        )
    return True


def _take_snapshot(app: Application, file: StudyFile) -> None:
    db, protocol = app.db, file.protocol
    refuse(wording_problems(protocol))
    before = snapshots.find(db, protocol.name)
    models: dict[str, int] = {}
    try:
        # Training can be slow, so it is done before the transaction, which would block others.
        for name in dict.fromkeys(condition.model for condition in protocol.conditions):
            models[name] = _pinned(app, protocol, name, before)
        dishes = [card.key for card in app.cookbook.first_dishes(Profile(), _DISHES_KEPT)]
        if len(dishes) < (needed := protocol.recipes_to_rate + protocol.recipes_shown):
            raise DataError(f"This study needs {needed} recipes. The database has {len(dishes)}.")
        with db.transaction():
            if not _is_fixed(app, file):
                before = snapshots.find(db, protocol.name)
                if before and parse(before.source) != protocol:
                    participants.clear_dry_run(db, before.key)
                for key in models.values():
                    builds.get(db, key)  # an erasure may have taken it meanwhile
                snapshots.save(db, protocol.name, file.source, models, dishes)
    finally:
        after = snapshots.find(db, protocol.name)
        pinned = {*models.values(), *(before.models.values() if before else ())}
        for unused in pinned.difference(after.models.values() if after else ()):
            builds.delete(db, unused)


def _pinned(app: Application, protocol: Protocol, model: str, before: Snapshot | None) -> int:
    wanted = build_settings(model, seed=protocol.seed)
    if before and model in before.models:
        build = builds.get(app.db, before.models[model])
        if (build.settings, build.revision) == (wanted, settings.revision(app.db)):
            return build.key
    try:
        return app.models.pin(wanted)
    except UsageError as error:
        raise DataError(f"conditions.model: {error}") from error
