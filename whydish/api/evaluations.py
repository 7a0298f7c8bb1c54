"""The evaluations give their rows as DataFrames."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from engine import evaluation
from engine.application import Application
from whydish.api.frames import File, as_file, each, naming_frames, table
from whydish.api.options import checked
from whydish.row_files import destination, write_csv

if TYPE_CHECKING:
    from engine.application.views import ModelChoice, StyleChoice

_PROTOCOLS: dict[object, list[type]] = {
    evaluation.measure_accuracy: [evaluation.AccuracyProtocol],
    evaluation.measure_fidelity: [evaluation.FidelityProtocol],
}


class Evaluations:
    """Each method trains models of its own, and leaves the stored lists as they are.

    A result's `attrs["summary"]` says in words what it was measured on. With `plot`, a method also
    draws its figures in that .png, .svg or .pdf file. With `latex` or `csv` it writes its tables.
    Where a command takes a file of ratings, lists or explanations, a DataFrame will do too.
    """

    def __init__(self, app: Application, scratch: Path) -> None:
        self._app, self._scratch = app, scratch

    def accuracy(
        self,
        models: "Sequence[ModelChoice]" = (),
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
            options: `experiment`, `k`, `split`, `train`, `test`, `lists`, `seed` and the other
                options of `whydish evaluate accuracy`.
        """
        return self._run(
            evaluation.measure_accuracy, plot, models=each(models), core=core, **options
        )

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
        return self._run(evaluation.measure_fidelity, plot, styles=each(styles), **options)

    def faithfulness(
        self,
        styles: "Sequence[StyleChoice]" = (),
        *,
        cases: bool | File = False,
        plot: File | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """Measure whether the ratings that a style cites are why a recipe is listed.

        Args:
            styles: Names, "best", or `Explainer` classes. Chance is always measured too.
            cases: Give a row for each recommendation and style, for paired tests. A file's
                name saves them as CSV too.
            plot: A file for the figure.
            options: `model`, `health`, `top`, `core`, `people`, `likes`, `by`, `explanations`,
                `retrain`, `rounds`, `denoise` and `seed`, as for `whydish evaluate faithfulness`.
        """
        measure = evaluation.measure_faithfulness
        return self._run(measure, plot, cases, styles=each(styles), **options)

    def groups(self, model: "ModelChoice | None" = None, **options: Any) -> pd.DataFrame:
        """Compare ways of making one list for several people, and test the group's reasons.

        Args:
            model: A name or a `Recommender` class. The default is that of the last build.
            options: `core`, `groups`, `explained` and `seed`, as for `whydish evaluate groups`.
        """
        return self._run(evaluation.measure_groups, None, model=model, **options)

    def report(self, parts: Sequence[str] = (), **options: Any) -> str:
        """Run the evaluations, and give one HTML page with their tables and figures.

        Args:
            parts: Any of "accuracy", "fidelity" and "faithfulness". The default is all three.
            options: `core`, `paper_filter`, `samples` and `seed`.
        """
        return evaluation.report_page(
            self._app, parts=each(parts), **checked(options, evaluation.report_page)
        )

    def _run(
        self,
        measure: Callable[..., evaluation.Results],
        plot: File | None,
        cases: bool | File = False,
        latex: File | None = None,
        csv: File | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        for name in ("train", "test", "lists", "explanations"):
            if options.get(name) is not None:
                options[name] = as_file(options[name], self._scratch / f"{name}.jsonl")
        for one, several in (("model", "models"), ("style", "styles")):  # as commands call them
            if one in options and several in options:
                options[several] += each(options.pop(one))
        with naming_frames(self._scratch):
            results = measure(self._app, **checked(options, measure, *_PROTOCOLS.get(measure, ())))
        if plot:
            results.plot(Path(plot).expanduser())
        if latex:
            with destination(Path(latex).expanduser()) as opened:
                opened.write(results.latex())
        for file, rows in ((csv, results), (cases, results.cases)):
            if isinstance(file, str | PathLike):
                with destination(Path(file).expanduser()) as opened:
                    write_csv(rows, list(rows[0]) if rows else [], opened)
        frame = table(results.cases if cases else results)
        frame.attrs |= {"summary": results.summary, "notes": list(results.notes)}
        return frame
