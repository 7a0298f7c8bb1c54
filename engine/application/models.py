"""Keeps a fitted model at hand, which it fits or folds recipes into whenever it is outdated."""

import threading
from collections.abc import Iterator
from contextlib import nullcontext
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from engine.application.fingerprint import fingerprint
from engine.application.foods import Foods
from engine.progress import Progress
from engine.recommenders.registry import DEFAULT_MODEL, ModelChoice, create, name_of
from engine.recommenders.versions import CodeVersion
from store import builds, changes, people, settings
from store.builds import Build, State, StoredArray
from store.database import Database
from store.errors import DataError, UsageError
from store.records import BuildSettings

if TYPE_CHECKING:
    from engine.catalog import Dataset
    from engine.precompute.folding import FoldedRecipe
    from engine.precompute.model import Model, StoreKeys
    from engine.recommenders.state import Arrays

_MOST_KEPT = 6
_PEOPLE = "/person_keys"  # the name under which a model's raters are stored
_CODE, _SAMPLE = "code_version", "sample_scores"


def build_settings(
    model: ModelChoice | None = None,
    health: float | None = None,
    rerank: tuple[int, int] | None = None,
    top: int | None = None,
    seed: int = 0,
    denoise: bool = False,
) -> BuildSettings:
    """Check settings, and take the default for whatever is None. `model` may be a class."""
    from engine.ranking.health import DEFAULT_HEALTH_WEIGHT

    if health is not None and not 0 <= health <= 1:
        raise UsageError("The health weight runs from 0 (taste alone) to 1 (health alone).")
    if top is not None and top < 1:
        raise UsageError("A list needs at least one recipe.")
    if not 0 <= seed < 2**31:
        raise UsageError("The seed is a whole number from 0 to 2,147,483,647.")
    if rerank:
        if health is not None:
            raise UsageError("Re-ranking replaces the health weight. Give only one of them.")
        if not 1 <= rerank[1] <= rerank[0]:
            raise UsageError("Re-ranking keeps P of the top N, so P runs from 1 to N.")
        health, top = 0.0, min(top or rerank[1], rerank[1])
    weight = DEFAULT_HEALTH_WEIGHT if health is None else health
    return BuildSettings(name_of(model or DEFAULT_MODEL), weight, rerank, top or 10, seed, denoise)


def _create_as_built(model: str, *, pinned: bool = False) -> None:
    """Finds a researcher's module again. It is not this call's fault if that fails."""
    try:
        create(model)
    except UsageError as error:
        remedy = "run whydish where that class can be loaded"
        if pinned:
            raise DataError(f"{error} A study uses it: {remedy}.") from error
        raise DataError(
            f"{error} The last build used it: {remedy}, "
            "or go back to the default with `whydish build`."
        ) from error


def _to_arrays(model: "Model") -> "Arrays":
    """A researcher's model is stored with what will show that its code has changed."""
    import numpy as np

    from engine.recommenders.base import sample_scores
    from engine.recommenders.state import own_classes, to_arrays

    arrays = to_arrays(model)
    if paths := own_classes(arrays):
        score = partial(sample_scores, model.recommender, len(model.features))
        arrays[_SAMPLE] = score()
        arrays[_CODE] = np.frombuffer(msgspec.json.encode(CodeVersion.of(paths, score)), np.uint8)
    return arrays


def _check_pinned(model: "Model", arrays: "Arrays") -> None:
    """A study's model is never fitted again, so its class may change only if its scores don't."""
    import numpy as np

    from engine.recommenders.base import sample_scores

    remedy = "A study pinned it: restore the class as it was, or give the study a new name."
    try:
        scores = sample_scores(model.recommender, len(model.features))
    except DataError as error:
        raise DataError(f"{error}. {remedy}") from error
    pinned = arrays.get(_SAMPLE, scores)
    if not np.allclose(scores, pinned, atol=1e-4 * np.abs(pinned).max()):
        raise DataError(f"{type(model.recommender).__name__} scores otherwise now. {remedy}")


def _stored(arrays: "Arrays") -> Iterator[StoredArray]:
    for name, array in arrays.items():
        yield StoredArray(name, array.dtype.str, array.shape, array.tobytes())


class Models:
    def __init__(self, db: Database, foods: Foods, progress: Progress) -> None:
        self._db, self._foods, self._progress = db, foods, progress
        self._lock = threading.RLock()
        self._fitted: dict[int, Model] = {}  # by build key, as they were fitted
        self._folded = lru_cache(_MOST_KEPT)(self._fold)
        self.fixed: Build | None = None  # A study's conversation uses this as the current model.

    def settings(self) -> BuildSettings:
        """Give the settings of the last build."""
        if self.fixed:
            return self.fixed.settings
        chosen = settings.get(self._db, "build")
        return msgspec.convert(chosen, BuildSettings) if chosen else build_settings()

    def bring_up_to_date(self) -> None:
        """Arrays and evidence that other code stored are made again rather than trusted."""
        version = fingerprint("recommenders", "ranking", "matching", "explainers", "precompute")
        if settings.get(self._db, "engine") != version:
            with self._db.transaction():
                if settings.get(self._db, "engine") != version:
                    settings.put(self._db, "engine", version)
                    settings.outdate_model(self._db)

    def current(self) -> Build:
        if build := self.fixed or self._up_to_date():
            return build
        with self._lock:
            self._foods.read_all()
            if build := self._up_to_date() or self._fold_in():
                return build
            _create_as_built(self.settings().model)
            return self.fit(self.settings(), "current", only_if_needed=True)[0]

    def switch(self, model: str) -> None:
        """Use another black box from now on, without waiting for everyone's lists."""
        with self._lock:
            self.fit(replace(self.settings(), model=model), "current")

    def pin(self, chosen: BuildSettings) -> int:
        """Fit a model that later imports and builds leave alone, and give its key."""
        return self.fit(chosen, "pinned")[0].key

    def pin_again(self, build: Build, data: "Dataset", keys: "StoreKeys") -> int:
        """Fit a pinned model's like on other data, and give its key."""
        from engine.precompute.model import Model

        chosen = build.settings
        self._progress(f"Training a study's {chosen.model} again", 0, None)
        stored = _stored(
            _to_arrays(Model.fit(create(chosen.model), data, chosen.seed, keys, chosen.denoise))
        )
        return builds.add(self._db, "pinned", chosen, build.revision, build.simulated, stored).key

    def load(self, build: Build) -> "Model":
        with self._lock:
            return self._folded(build)

    def _fold(self, build: Build) -> "Model":
        from engine.precompute.folding import fold

        return fold(self._as_fitted(build), self._folded_recipes(build))

    def _folded_recipes(self, build: Build) -> "list[FoldedRecipe]":
        from engine.precompute.folding import FOLDED, folded_in

        return folded_in(self.arrays(build, FOLDED))

    def _fold_in(self) -> Build | None:
        """Catch up with a few changed recipes, or give None if that takes a fit."""
        db = self._db
        if not (build := builds.current(db)) or changes.recipes_since(db, build.revision) is None:
            return None
        from engine.precompute.anchoring import refolded
        from engine.precompute.folding import FOLDED

        with db.transaction():
            if newer := self._up_to_date():
                return newer
            build = builds.current(db)
            if not build or self._code_has_changed(build):
                return None
            if (changed := changes.recipes_since(db, build.revision)) is None:
                return None
            folded = refolded(db, self._as_fitted(build), self._folded_recipes(build), changed)
            if folded is None:
                return None
            text = msgspec.json.encode(folded)
            array = StoredArray(FOLDED, "|u1", [len(text)], text)
            return builds.amend(db, build, settings.revision(db), array)

    def _as_fitted(self, build: Build) -> "Model":
        with self._lock:
            if build.key not in self._fitted:
                from engine.precompute.model import Model
                from engine.recommenders.state import attributes

                own = ":" in build.settings.model
                pinned = own and build in builds.pinned(self._db)
                if own:
                    _create_as_built(build.settings.model, pinned=pinned)
                arrays = self.arrays(build)
                model = Model(**attributes(arrays))
                if pinned:
                    _check_pinned(model, arrays)
                self._keep(build, model)
            return self._fitted[build.key]

    def pinned_with(self, person: int) -> list[Build]:
        """Find the pinned models that learned from someone. None of them is loaded for this."""
        with self._db.snapshot():
            pinned = builds.pinned(self._db)
            return [each for each in pinned if person in self.arrays(each, _PEOPLE)[_PEOPLE]]

    def arrays(self, build: Build, named: str = "*") -> "Arrays":
        import numpy as np

        return {
            name: np.frombuffer(data, dtype).reshape(shape)
            for name, dtype, shape, data in builds.arrays(self._db, build.key, named)
        }

    def fit(
        self, chosen: BuildSettings, state: State, *, only_if_needed: bool = False
    ) -> "tuple[Build, Arrays]":
        from engine.jobs import without_collecting
        from engine.precompute.model import Model
        from engine.precompute.training import load_dataset

        db = self._db
        create(chosen.model)  # a wrong name fails before any work
        self._foods.read_all()
        self._progress(f"Training {chosen.model}", 0, None)
        while True:
            # A researcher's own training may well make garbage.
            with nullcontext() if ":" in chosen.model else without_collecting():
                with db.snapshot():
                    revision, simulated = settings.revision(db), settings.uses_simulated_raters(db)
                    data, keys = load_dataset(db)
                model = Model.fit(create(chosen.model), data, chosen.seed, keys, chosen.denoise)
                del data
            arrays = _to_arrays(model)
            with db.transaction():
                if only_if_needed and (newer := self._up_to_date()):
                    return newer, self.arrays(newer)  # a build finished meanwhile, with its lists
                if people.any_erased(db, keys.people.tolist()):
                    continue  # since training began, and this model holds their ratings
                build = builds.add(db, state, chosen, revision, simulated, _stored(arrays))
                if state == "current":
                    self.publish(build)
            self._keep(build, model)
            return build, arrays

    def publish(self, build: Build) -> None:
        with self._db.transaction():
            builds.make_current(self._db, build.key)
            settings.put(self._db, "build", build.settings)

    def _keep(self, build: Build, model: "Model") -> None:
        alive, before = builds.keys(self._db), len(self._fitted)
        kept = [(key, other) for key, other in self._fitted.items() if key in alive]
        self._fitted = dict([*kept[-_MOST_KEPT:], (build.key, model)])
        if len(kept) < before:
            self._folded.cache_clear()  # It would keep a replaced model in memory.

    def _up_to_date(self) -> Build | None:
        build = builds.current(self._db)
        if not build or build.revision != settings.revision(self._db) or self._foods.unread_count():
            return None
        return None if self._code_has_changed(build) else build

    def _code_has_changed(self, build: Build) -> bool:
        stored = builds.arrays(self._db, build.key, _CODE) if ":" in build.settings.model else []
        return any(msgspec.json.decode(s.data, type=CodeVersion).has_changed() for s in stored)
