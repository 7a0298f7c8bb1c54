"""Measures accuracy, fidelity and faithfulness. Callers need nothing but this module.

Each function trains models of its own, and leaves the stored lists as they are. A model or a style
is given by its name, by its `module:Class` path, as a class or as an object.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from engine.evaluation.accuracy.experiments import CORE, SAMPLES, Experiment
from engine.evaluation.accuracy.protocol import AccuracyProtocol, SplitKind
from engine.evaluation.faithfulness.sources import LEAST_LIKES, PEOPLE, Breakdown
from engine.evaluation.fidelity.protocol import (
    PAPER_STYLES,
    Baskets,
    Features,
    FidelityProtocol,
    Nearness,
    SetSize,
    Similarity,
)
from engine.evaluation.results import Results
from engine.explainers.styles import StyleChoice
from engine.recommenders.registry import DEFAULT_MODEL, ModelChoice, name_of, names_of
from engine.sentences.phrases import counted
from store.errors import UsageError

if TYPE_CHECKING:
    from engine.application import Application
    from engine.catalog import Dataset

__all__ = [
    "CORE", "GROUPS", "GROUPS_EXPLAINED", "GROUP_CORE", "LEAST_LIKES", "PEOPLE", "REPORT_PARTS",
    "SAMPLES", "AccuracyProtocol", "Baskets", "Breakdown", "Experiment", "Features",
    "FidelityProtocol", "Nearness", "Results", "SetSize", "Similarity", "SplitKind",
    "measure_accuracy", "measure_faithfulness", "measure_fidelity", "measure_groups", "report_page",
]  # fmt: skip

REPORT_PARTS = ("faithfulness", "fidelity", "accuracy")
GROUP_CORE, GROUPS, GROUPS_EXPLAINED = 10, 1500, 150

Name = TypeVar("Name", bound=str)


def measure_accuracy(
    app: "Application",
    *,
    models: Sequence[ModelChoice] = (),
    core: int = CORE,
    experiment: Experiment = "models",
    samples: int = SAMPLES,
    seed: int = 0,
    **departures: Any,
) -> Results:
    """Measure how well models find held-out ratings, by Trattner and Elsweiler's protocol.

    `departures` are the fields of `AccuracyProtocol`, such as `k`, `split` and `test`.
    """
    from engine.evaluation.accuracy import experiments, table
    from engine.reporting import ReportTable

    _chosen([experiment], list(experiments.USUAL_MODELS))
    protocol, dataset = AccuracyProtocol(**departures), app.dataset()
    protocol.check(experiment)
    named = names_of(models) or [DEFAULT_MODEL] * bool(protocol.lists)
    names = experiments.chosen_models(experiment, named)
    settings: dict[str, Any] = {"models": names, "core": core, "seed": seed, "samples": samples}
    steps = partial(app.progress, "Evaluating")
    rows = experiments.run_experiment(
        experiment,
        dataset,
        progress=steps,
        protocol=protocol,
        ratings=app.exports.ratings,
        **settings,
    )
    people, recipes, ratings = (rows[0][f"core_{n}"] for n in ("people", "recipes", "ratings"))
    data = f"Tested on {protocol.test.name}, trained on" if protocol.test else f"The {core}-core"
    summary = (
        f"{data}: {counted(people, 'person', 'people')}, {counted(recipes, 'recipe')}, "
        f"{counted(ratings, 'rating')}."
    ) + f" The split is {protocol.split}." * (protocol.split != "folds")
    figures = {"": partial(experiments.figure_of, experiment, rows)}
    notes = ["± is a 95% confidence interval.", *table.notes_of(rows)]
    marks = _marks(app, dataset, experiment=experiment, **settings, **vars(protocol))
    tables = [ReportTable(*table.table_of(rows))]
    return Results([row | marks for row in rows], summary, tables, figures, notes)


def measure_fidelity(
    app: "Application",
    *,
    model: ModelChoice = FidelityProtocol.model,
    styles: Sequence[str] = (),
    paper_filter: bool = False,
    case_studies: bool = False,
    denoise: bool = False,
    seed: int = 0,
    seeds: int = 1,
    **readings: Any,
) -> Results:
    """Measure how often each style has an explanation, by the protocol of Yera et al.

    `readings` are the other fields of `FidelityProtocol`, such as `people` and `lists`.
    """
    from engine.evaluation.fidelity import examples, figures, lists, tables
    from engine.recommenders.noise import corrected

    protocol = FidelityProtocol(name_of(model), _chosen(styles, PAPER_STYLES), **readings)
    if protocol.lists:
        if "lire" in styles or protocol.transactions == "predictions":
            raise UsageError("LIRE and predictions need a black box, which a file of lists lacks.")
        free = tuple(style for style in protocol.styles if style != "lire")
        protocol = replace(protocol, model=f"file:{protocol.lists.stem}", styles=free)
    whole = app.dataset()
    dataset = lists.paper_filter(whole) if paper_filter else whole
    if denoise:
        dataset = replace(dataset, ratings=corrected(dataset.ratings))
    steps = partial(app.progress, "Explaining")
    rows, trial = tables.run_protocol(dataset, protocol, range(seed, seed + seeds), steps)
    more = [examples.overlap_table(trial), *examples.case_studies(trial)] if case_studies else []
    plots = {
        "": partial(figures.curves_figure, rows),
        "-ingredients": partial(figures.ingredients_figure, trial),
        "-citations": partial(figures.citations_figure, trial),
    }
    summary = tables.summary_of(rows, trial)
    settings = {"paper_filter": paper_filter, "denoise": denoise, "seed": seed, "seeds": seeds}
    marks = _marks(app, whole, **vars(protocol), **settings)
    return Results([row | marks for row in rows], summary, tables.tables_of(rows) + more, plots)


def measure_faithfulness(
    app: "Application",
    *,
    styles: Sequence[StyleChoice] = (),
    model: ModelChoice | None = None,
    health: float | None = None,
    top: int | None = None,
    core: int | None = None,
    people: int = PEOPLE,
    likes: int | None = None,
    by: Breakdown | None = None,
    explanations: Path | None = None,
    retrain: bool = False,
    rounds: int = 1,
    denoise: bool = False,
    seed: int = 0,
) -> Results:
    """Measure whether the ratings that a style cites are why a recipe is listed, beside chance.

    The lists have the settings of the last build, but for `model`, `health`, `top` and `denoise`.
    """
    from engine.application.models import build_settings
    from engine.evaluation.accuracy.splits import p_core
    from engine.evaluation.faithfulness import results
    from engine.evaluation.faithfulness.run import FaithfulnessRun
    from engine.evaluation.own_files import own_citations

    if rounds > 1 and not retrain:
        raise UsageError("--rounds is for --retrain.")
    _chosen([by] if by else [], get_args(Breakdown))
    built = app.models.settings()
    rerank = built.rerank if health is None else None
    if health is None and not rerank:
        health = built.health
    model, top, denoise = model or built.model, top or built.top, denoise or built.denoise
    lists = build_settings(model, health, rerank, top, seed, denoise)

    whole = app.dataset()
    dataset = p_core(whole, core) if core else whole
    given = own_citations(dataset, explanations) if explanations else None
    run = FaithfulnessRun(dataset, styles, rounds * retrain, app.progress, given)
    run.measure(lists, people, likes, by)
    settings: dict[str, Any] = {
        "styles": [*dict.fromkeys(row["style"] for row in run.rows)],
        "core": core,
    }
    settings |= {"people": people, "likes": run.rows[0]["likes"], "explanations": explanations}
    marks = _marks(app, whole, lists=lists, by=by, retrain=retrain, rounds=rounds, **settings)
    rows = [row | {"core": core} | marks for row in run.rows]
    return Results(
        rows,
        results.summary_of(rows),
        results.tables_of(rows),
        {"": partial(results.figure_of, rows)},
        [*run.notes, *results.notes_of(rows)],
        [case | marks for case in run.cases],
    )


def measure_groups(
    app: "Application",
    model: ModelChoice | None = None,
    *,
    core: int = GROUP_CORE,
    groups: int = GROUPS,
    explained: int = GROUPS_EXPLAINED,
    seed: int = 0,
) -> Results:
    """Measure lists for similar and mixed groups, beside the usual rivals, and their reasons."""
    from engine.application.models import build_settings
    from engine.evaluation.accuracy.splits import p_core
    from engine.evaluation.groups import KINDS, SIZES, GroupTrial, tables_of

    built = app.models.settings()
    settings = build_settings(
        model or built.model, None if built.rerank else built.health, seed=seed
    )
    app.progress(f"Training {settings.model}", 0, None)
    dataset = app.dataset()
    trial, done = GroupTrial(p_core(dataset, core), settings), count(1)

    def step() -> None:
        app.progress("Ranking for groups", next(done), len(KINDS) * groups)

    about = {"model": settings.model, "health": settings.health, "core": core, "seed": seed}
    rows = [row | about for kind in KINDS for row in trial.rows(kind, groups, explained, step)]
    summary = (
        f"{counted(groups, 'group')} of each kind, of {min(SIZES)} to {max(SIZES)} people from the "
        f"{core}-core, with {settings.model} and a health weight of {settings.health:g}."
    )
    marks = _marks(app, dataset, groups=groups, explained=explained, **about)
    return Results([row | marks for row in rows], summary, tables_of(rows), {})


def report_page(
    app: "Application",
    *,
    parts: Sequence[str] = (),
    core: int | None = None,
    paper_filter: bool = False,
    samples: int | None = None,
    seed: int = 0,
) -> str:
    """Run the evaluations that `parts` names, or all three, and give them as one HTML page."""
    from msgspec import structs

    from engine.evaluation.report import Report

    chosen = _chosen(parts, REPORT_PARTS)
    settings, simulated = (
        structs.replace(app.models.settings(), seed=seed),
        app.uses_simulated_raters(),
    )
    report = Report(app.dataset(), settings, samples, core, paper_filter, simulated, app.progress)
    return report.page(chosen)


def _chosen(names: Sequence[str], known: Sequence[Name]) -> tuple[Name, ...]:
    """Keep the known names that were given, or all of them if none was."""
    for name in names:
        if name not in known:
            raise UsageError(f'There is no "{name}" here. Choose from {", ".join(known)}.')
    return tuple(name for name in known if name in names or not names)


def _marks(app: "Application", dataset: "Dataset", **settings: object) -> dict[str, Any]:
    from engine.evaluation.provenance import provenance

    return {"simulated": app.uses_simulated_raters(), **provenance(dataset, settings)}
