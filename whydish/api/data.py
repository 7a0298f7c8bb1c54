"""This half of the Python API takes data in, builds on it, and gives it out."""

import weakref
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self

import pandas as pd
from msgspec.structs import asdict, replace

from engine.application import Application
from engine.application.rows import COLUMNS
from engine.application.views import ReadOptions
from store.errors import DataError, UsageError
from whydish.api.frames import (
    File,
    Id,
    as_file,
    by_frame,
    each,
    id_of,
    ids,
    naming_frames,
    record,
    table,
)
from whydish.api.loading import Data, source_of
from whydish.api.options import checked
from whydish.progress import ProgressBar

if TYPE_CHECKING:
    from engine.application.views import ModelChoice, StyleChoice
    from whydish.api.evaluations import Evaluations
    from whydish.api.studies import StudyMethods
    from whydish.commands.exporting import Kind

Progress = bool | Callable[[str, int, int | None], None]


class Workspace:
    """A workspace is an open database. Close it, or use it in a `with` block."""

    def __init__(self, path: File | None = None, progress: Progress = False) -> None:
        scratch = TemporaryDirectory(prefix="whydish-", ignore_cleanup_errors=True)
        self._scratch = Path(scratch.name)
        self._remove_scratch = weakref.finalize(self, scratch.cleanup)
        self.path = self._scratch / "whydish.db" if path is None else Path(path).expanduser()
        self.path = self.path.resolve()  # A notebook may change its folder later.
        shown = ProgressBar(lines=True) if progress is True else progress or (lambda *_: None)
        self._opened = Application(self.path, shown, fill_empty=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"whydish.open({str(self.path)!r})"

    def close(self) -> None:
        """Close the database. A temporary one is deleted."""
        self._opened.close()
        self._remove_scratch()

    def _application(self, *, fill_empty: bool = True) -> Application:
        if not self._remove_scratch.alive:
            raise UsageError("This database was closed. Open it again with whydish.open().")
        if fill_empty:
            self._opened.cookbook.fill_if_empty()
        return self._opened

    def load(
        self,
        *paths: Data,
        recipes: Data | None = None,
        ratings: Data | None = None,
        user: Id = "me",
        **options: Any,
    ) -> "pd.Series[Any]":
        """Import recipes and ratings, all or nothing, and report what was read and skipped.

        Args:
            paths: Files, folders, archives or web addresses, as for `whydish import`, or
                DataFrames. Parquet and Feather files need pyarrow.
            recipes: A row for each recipe, with `name`, `ingredients` (a list of lines), and any
                other columns that the importers know, such as `id` and `steps`. Items without
                ingredients need a name, and an id if they have anything else.
            ratings: A row for each rating, with `user`, `recipe` and `rating`. Without
                `rating`, each row is an event, such as a click. A matrix of people by recipes will
                do too, where 0 or NaN is unrated, and so will columns without titles.
            user: The person who gets the ratings that name nobody.
            options: `scale`, `implicit`, `day_first` and `source`, as for `whydish import`.
        """
        cookbook = self._application(fill_empty=False).cookbook
        given = {f"table{n}": one for n, one in enumerate(chain(*map(each, paths)), start=1)}
        given |= {"recipes": recipes, "ratings": ratings}
        folder = self._scratch / "loading"
        folder.mkdir(exist_ok=True)
        try:
            files = [source_of(one, folder, name) for name, one in given.items() if one is not None]
            if not files:
                raise UsageError("Give files, recipes= or ratings= to load.")
            with naming_frames(folder):
                report = cookbook.import_files(
                    files, ReadOptions(**checked(options, ReadOptions)), id_of(user)
                )
        finally:
            rmtree(folder)
        skipped = [replace(s, where=by_frame(s.where, folder)) for s in report.skipped]
        if report.skipped_everything:
            raise DataError(f"Nothing could be loaded. {skipped[0].where}: {skipped[0].reason}.")
        return record(asdict(report) | {"skipped": skipped})

    def add(self, text: str, *, save: bool = True) -> "pd.Series[Any]":
        """Read one recipe from its text or web address, save it, and give it as `show` does."""
        from engine.application.rows import page_row

        app = self._application()
        page = app.additions.preview(text)
        return record(page_row(app.cookbook.page_of(app.additions.save(page)) if save else page))

    def build(
        self,
        model: "ModelChoice | None" = None,
        *,
        health: float | None = None,
        rerank: tuple[int, int] | str | None = None,
        top: int | None = None,
        seed: int = 0,
        denoise: bool = False,
    ) -> "pd.Series[Any]":
        """Train a model, and store everyone's list and explanations.

        Nothing requires this, since a missing model is fitted when it is first needed.

        Args:
            model: A name, a "module:Class" path or a `Recommender` class or object. The
                default is "hybrid".
            health: The weight of health, from 0 (taste alone) to 1 (health alone).
            rerank: The paper's n and p, as (10, 5) or "10:5", which replace the health weight.
            top: The length of each list. The default is 10.
            seed: The same seed gives the same result.
            denoise: Correct natural noise for training. No stored rating is changed.
        """
        from engine.application.models import build_settings

        given = {"health": health, "top": top, "seed": seed, "denoise": denoise}
        given_rerank = {"rerank": rerank.split(":") if isinstance(rerank, str) else rerank}
        options = checked(given | given_rerank, build_settings)
        return record(asdict(self._application().build(model, **options)))

    def export(
        self,
        kind: "Kind",
        *,
        user: Id | Sequence[Id] | None = None,
        styles: "Sequence[StyleChoice]" = (),
        lists: File | pd.DataFrame | None = None,
    ) -> pd.DataFrame:
        """Give the rows of `whydish export`.

        Args:
            kind: "recommendations", "explanations", "recipes", "ratings", "rules", "history",
                "plan", "wishes" or "pantry".
            user: Only the rows of this person, or of each of these. The default is everyone's.
            styles: For explanations, names or `Explainer` classes. The default is the six styles.
            lists: For explanations, another system's lists, with `user`, `recipe` and `rank`.
        """
        if kind not in COLUMNS:
            raise UsageError(f'There is no export "{kind}". Choose from {", ".join(COLUMNS)}.')
        if (styles or lists is not None) and kind != "explanations":
            raise UsageError('`styles` and `lists` are for the export "explanations".')
        rows = getattr(self._application().exports, kind)
        if lists is not None:
            file = as_file(lists, self._scratch / "lists.jsonl")
            rows = partial(self._application().exports.explained_lists, file)
        if styles:
            rows = partial(rows, styles=each(styles))
        people = [None] if user is None else ids(user)
        with naming_frames(self._scratch):
            return table((row for person in people for row in rows(person)), COLUMNS[kind])

    @property
    def evaluate(self) -> "Evaluations":
        """The evaluations are its methods, as in `app.evaluate.accuracy()`."""
        from whydish.api.evaluations import Evaluations

        return Evaluations(self._application(), self._scratch)

    def study(self, file: File, *, simulated: bool = False) -> "StudyMethods":
        """Open a study file, to plan the study or to analyse its answers.

        Args:
            file: The study file. `app.study(file).init()` writes one.
            simulated: Read the dry run, in place of the real participants.
        """
        from whydish.api.studies import StudyMethods

        return StudyMethods(self._application, Path(file).expanduser().resolve(), simulated)
