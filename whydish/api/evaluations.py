"""The evaluations give their rows as DataFrames."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from engine import evaluation
from engine.application import Application
from whydish.api.frames import each, table

if TYPE_CHECKING:
    from engine.application.views import StyleChoice

File = str | PathLike[str]


class Evaluations:
    """Each method trains models of its own, and leaves the stored lists as they are.

    A result's `attrs["summary"]` says in words what it was measured on. With `plot`, a method also
    draws its figures into that .png, .svg or .pdf file.
    """

    def __init__(self, app: Application) -> None:
        self._app = app

    def accuracy(
        self,
        models: Sequence[str | type] = (),
        *,
        core: int = evaluation.CORE,
        plot: File | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """Measure how well each model finds held-out ratings.

        Args:
            models: Names, "module:Class" paths or `Recommender` classes. The default is the
                main models.
            core: Only people and recipes with this many ratings are kept.
            plot: A file for the figure.
            options: `experiment`, `samples` and `seed`, as for `whydish evaluate accuracy`.
        """
        found = evaluation.measure_accuracy(self._app, models=each(models), core=core, **options)
        return _delivered(found, plot)

    def fidelity(
        self, styles: Sequence[str] = (), *, plot: File | None = None, **options: Any
    ) -> pd.DataFrame:
        """Measure how often each style has an explanation, by the protocol of Yera et al.

        Args:
            styles: Names of the paper's styles. The default is all of them.
            plot: A file for the figure.
            options: `model`, `paper_filter`, `people`, `seed` and the other options of
                `whydish evaluate fidelity`.
        """
        found = evaluation.measure_fidelity(self._app, styles=each(styles), **options)
        return _delivered(found, plot)

    def faithfulness(
        self,
        styles: "Sequence[StyleChoice]" = (),
        *,
        cases: bool = False,
        plot: File | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """Measure whether the ratings that a style cites are why a recipe is listed.

        Args:
            styles: Names, "best", or `Explainer` classes. Chance is always measured too.
            cases: Give a row for each recommendation and style, for paired tests.
            plot: A file for the figure.
            options: `model`, `health`, `top`, `core`, `people`, `likes`, `retrain`, `rounds` and
                `seed`, as for `whydish evaluate faithfulness`.
        """
        found = evaluation.measure_faithfulness(self._app, styles=each(styles), **options)
        summary = _delivered(found, plot)
        return table(found.cases) if cases else summary

    def groups(self, model: str | type | None = None, **options: Any) -> pd.DataFrame:
        """Compare ways of making one list for several people, and test the group's reasons.

        Args:
            model: A name or a `Recommender` class. The default is that of the last build.
            options: `core`, `groups`, `explained` and `seed`, as for `whydish evaluate groups`.
        """
        return _delivered(evaluation.measure_groups(self._app, model, **options), None)

    def report(self, parts: Sequence[str] = (), **options: Any) -> str:
        """Run the evaluations, and give one HTML page with their tables and figures.

        Args:
            parts: Any of "accuracy", "fidelity" and "faithfulness". The default is all three.
            options: `core`, `paper_filter`, `samples` and `seed`.
        """
        return evaluation.report_page(self._app, parts=each(parts), **options)


def _delivered(results: evaluation.Results, plot: File | None) -> pd.DataFrame:
    if plot:
        results.plot(Path(plot))
    frame = table(results)
    frame.attrs["summary"] = results.summary
    return frame
