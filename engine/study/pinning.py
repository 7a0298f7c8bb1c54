"""Takes a study's snapshot of its file, its models and its dishes."""

from engine.application import Application
from engine.application.models import build_settings
from engine.study.checks import wording_problems
from engine.study.protocol import Protocol
from engine.study.study_file import StudyFile, differences, parse, refuse
from store import builds, settings
from store.errors import DataError, UsageError
from store.records import Profile
from store.studies import participants, snapshots
from store.studies.records import Snapshot

_DISHES_KEPT = 1000  # This leaves some for the strictest diet.


def is_fixed(app: Application, file: StudyFile) -> bool:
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


def take_snapshot(app: Application, file: StudyFile) -> None:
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
            if not is_fixed(app, file):
                before = snapshots.find(db, protocol.name)
                if before and parse(before.source) != protocol:
                    participants.clear_dry_run(db, before.key)
                for key in models.values():
                    builds.get(db, key)  # An erasure may have taken it meanwhile.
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
