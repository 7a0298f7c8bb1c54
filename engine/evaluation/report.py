"""Writes every evaluation as one page. A part that the data cannot support says so."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from engine.catalog import Dataset
from engine.evaluation.accuracy import experiments, table
from engine.evaluation.accuracy.experiments import Experiment
from engine.evaluation.accuracy.splits import p_core
from engine.evaluation.faithfulness import rescoring, results, retraining
from engine.evaluation.faithfulness.cases import Bench, keen_people
from engine.evaluation.faithfulness.sources import PEOPLE
from engine.evaluation.fidelity import examples, figures, lists, tables
from engine.evaluation.fidelity.protocol import FidelityProtocol
from engine.evaluation.provenance import provenance, provenance_line
from engine.progress import Progress, silent
from engine.reporting import Glossary, Note, Plot, ReportPart, ReportTable, Section, html_page
from engine.sentences.phrases import counted
from store.errors import DataError, MissingExtraError
from store.records import BuildSettings

_CORES = (experiments.CORE, 10, 5, 2)
_FEWEST_IN_CORE = 100
_SAMPLES = 3
# The bootstrap's sparse samples need a model of content for the whole catalog.
_MOST_BOOTSTRAPPED = 20_000
_EXPERIMENTS: dict[Experiment, tuple[str, str]] = {
    "models": ("Models", "Each model ranks all that a person has not rated, over five folds."),
    "health": ("What health costs", "The accuracy and the health of the lists that people see."),
    "newcomers": ("Newcomers", "People whom training never saw give 1, 3 or 5 ratings."),
    "first-dishes": ("A first visit", "Newcomers are asked about 12 dishes, chosen in each way."),
    "unrated": ("Unrated recipes", "Recipes with no ratings are ranked among themselves."),
    "similarities": ("Content similarities", "Each similarity alone, and their combinations."),
    "bootstrap": ("Ratings against content", "AUC on samples of the core, and of everyone."),
}


@dataclass(frozen=True)
class Report:
    dataset: Dataset
    settings: BuildSettings  # Faithfulness is measured on these lists, and all use the seed.
    samples: int | None = None  # The bootstrap draws this many.
    core: int | None = None
    paper_filter: bool = False
    simulated: bool = False
    progress: Progress = silent

    def page(self, parts: Sequence[str]) -> str:
        """`parts` are any of accuracy, fidelity and faithfulness."""
        writers = {
            "faithfulness": self._faithfulness,
            "fidelity": self._fidelity,
            "accuracy": self._accuracy,
        }
        sections = [_section("Data", self._data)]
        sections += [_section(name.title(), writers[name]) for name in writers if name in parts]
        subtitle = "Are the recommendations good, and are their explanations true?"
        return html_page("whydish evaluation", sections, subtitle, Glossary("evaluation"))

    @cached_property
    def _core(self) -> int:
        """Unless a core is given, find the densest that still has enough people to measure."""
        if self.core:
            return self.core
        for core in _CORES:
            try:
                if len(p_core(self.dataset, core).person_ids) >= _FEWEST_IN_CORE:
                    return core
            except DataError:
                continue
        return 1

    @cached_property
    def _dense(self) -> Dataset:
        return p_core(self.dataset, self._core)

    def _data(self) -> Iterator[ReportPart]:
        if self.simulated:
            yield Note("These figures include simulated raters, and say little about real people.")
        cuts = {"All": self.dataset, f"The {self._core}-core": self._dense}
        sizes = [[name, *cut.ratings.shape, cut.ratings.nnz] for name, cut in cuts.items()]
        caption = (
            "Accuracy and faithfulness are measured on the core, where each person and recipe has "
            f"at least {counted(self._core, 'rating')}."
        )
        yield ReportTable(["Data", "People", "Recipes", "Ratings"], sizes, caption)
        settings = {"lists": self.settings, "core": self._core, "samples": self.samples}
        yield f"Made by {provenance_line(provenance(self.dataset, settings))}."

    def _faithfulness(self) -> Iterator[ReportPart]:
        yield "Are the ratings that an explanation cites the reason why the recipe is listed?"
        core = self._dense
        people = keen_people(core, self.settings, PEOPLE)
        steps = partial(self.progress, "Faithfulness")
        steps(0, None)
        bench = Bench(core, self.settings)
        for heading, option, rows in (
            ("Trained again", " --retrain", retraining.retrain(bench, people, progress=steps)),
            ("Scored again", "", rescoring.rescore(bench, people, progress=steps)),
        ):
            plot = Plot(results.figure_of(rows), "Each style beside likes cited at random.")
            command = self._command(f"faithfulness --core {self._core}{option}")
            parts: list[ReportPart] = [
                plot,
                *results.tables_of(rows),
                *results.notes_of(rows),
                command,
            ]
            yield Section(heading, [results.summary_of(rows), *parts])

    def _fidelity(self) -> Iterator[ReportPart]:
        yield (
            "How often does some explanation exist? This is the protocol of Yera, Alzahrani and "
            "Martínez (2022), with their numbers for tables and figures."
        )
        dataset = lists.paper_filter(self.dataset) if self.paper_filter else self.dataset
        steps = partial(self.progress, "Fidelity")
        rows, trial = tables.run_protocol(dataset, FidelityProtocol(), [self.settings.seed], steps)
        yield tables.summary_of(rows, trial)
        yield Plot(figures.curves_figure(rows), "Fidelity at each style's thresholds.")
        yield Section("Tables", tables.tables_of(rows))
        ingredients = Plot(figures.ingredients_figure(trial), "Content explanations, with m = 1.")
        cited = Plot(figures.citations_figure(trial), "The likes that three explainers cite most.")
        yield Section("What is cited", [ingredients, cited, examples.overlap_table(trial)])
        yield Section("Case studies", examples.case_studies(trial))
        yield self._command("fidelity --cases" + " --paper-filter" * self.paper_filter)

    def _accuracy(self) -> Iterator[ReportPart]:
        yield (
            "How well do models find held-out ratings? This is the protocol of Trattner and "
            "Elsweiler, and ± is a 95% confidence interval."
        )
        dense = self._dense  # An empty one is reported once.
        for experiment, (heading, _) in _EXPERIMENTS.items():
            yield _section(heading, partial(self._experiment, experiment, dense))

    def _experiment(self, experiment: Experiment, dense: Dataset) -> Iterator[ReportPart]:
        heading, description = _EXPERIMENTS[experiment]
        sampled, samples = experiment == "bootstrap", self.samples or _SAMPLES
        if sampled and not self.samples and len(self.dataset.catalog) > _MOST_BOOTSTRAPPED:
            yield Note("Left out, as it is slow with so many recipes. --samples N includes it.")
            return
        rows = experiments.run_experiment(
            experiment,
            self.dataset,
            core=self._core,
            seed=self.settings.seed,
            samples=samples,
            progress=partial(self.progress, f"Accuracy: {heading.lower()}"),
            dense=dense,
        )
        if any(row.get("available", True) for row in rows):
            yield Plot(experiments.figure_of(experiment, rows), description)
            yield ReportTable(*table.table_of(rows))
        yield from table.notes_of(rows)
        option = f" --samples {samples}" * sampled
        yield self._command(f"accuracy --experiment {experiment} --core {self._core}{option}")

    def _command(self, words: str) -> str:
        return f"To repeat this: whydish evaluate {words} --seed {self.settings.seed}"


def _section(heading: str, write: Callable[[], Iterator[ReportPart]]) -> Section:
    parts: list[ReportPart] = []
    try:
        parts.extend(write())
    except (DataError, MissingExtraError) as problem:
        parts.append(Note(f"Not available. {problem}"))
    return Section(heading, parts)
