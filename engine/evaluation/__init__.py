"""Measures accuracy, fidelity and faithfulness. Callers need nothing but this module.

Each function trains models of its own, and leaves the stored lists as they are. A model or a style
is given by its name, by its `module:Class` path, or as a class.
"""

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

from engine.evaluation.accuracy.experiments import CORE, SAMPLES, Experiment
from engine.evaluation.faithfulness.sources import LEAST_LIKES, PEOPLE, RETRAINED, SOURCES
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
from engine.explainers.styles import StyleChoice, find_style
from engine.recommenders.registry import name_of
from engine.sentences.phrases import counted
from store.errors import UsageError

if TYPE_CHECKING:
    from engine.application import Application

__all__ = [
    "CORE",
    "GROUPS",
    "GROUPS_EXPLAINED",
    "GROUP_CORE",
    "LEAST_LIKES",
    "PEOPLE",
    "REPORT_PARTS",
    "SAMPLES",
    "Baskets",
    "Experiment",
    "Features",
    "FidelityProtocol",
    "Nearness",
    "Results",
    "SetSize",
    "Similarity",
    "measure_accuracy",
    "measure_faithfulness",
    "measure_fidelity",
    "measure_groups",
    "report_page",
]  # fmt: skip

REPORT_PARTS = ("faithfulness", "fidelity", "accuracy")
GROUP_CORE, GROUPS, GROUPS_EXPLAINED = 10, 1500, 150

Name = TypeVar("Name", bound=str)


def measure_accuracy(
    app: "Application",
    *,
    models: Sequence[str | type] = (),
    core: int = CORE,
    experiment: Experiment = "models",
    samples: int = SAMPLES,
    seed: int = 0,
) -> Results:
    """Measure how well models find held-out ratings, by Trattner and Elsweiler's protocol."""
    from engine.evaluation.accuracy import experiments, table
    from engine.reporting import ReportTable

    _chosen([experiment], list(experiments.USUAL_MODELS))
    names = experiments.chosen_models(experiment, [name_of(model) for model in models])
    steps = partial(app.progress, "Evaluating")
    rows = experiments.run_experiment(
        experiment,
        app.dataset(),
        core=core,
        models=names,
        seed=seed,
        samples=samples,
        progress=steps,
    )
    people, recipes, ratings = (rows[0][f"core_{n}"] for n in ("people", "recipes", "ratings"))
    summary = (
        f"The {core}-core: {counted(people, 'person', 'people')}, {counted(recipes, 'recipe')}, "
        f"{counted(ratings, 'rating')}."
    )
    figures = {"": partial(experiments.figure_of, experiment, rows)}
    notes = ["± is a 95% confidence interval.", *table.notes_of(rows)]
    return Results(
        _marked(app, rows), summary, [ReportTable(*table.table_of(rows))], figures, notes
    )


def measure_fidelity(
    app: "Application",
    *,
    model: str | type = FidelityProtocol.model,
    styles: Sequence[str] = (),
    paper_filter: bool = False,
    case_studies: bool = False,
    seed: int = 0,
    seeds: int = 1,
    **readings: Any,
) -> Results:
    """Measure how often each style has an explanation, by the protocol of Yera et al.

    `readings` are the other fields of `FidelityProtocol`, such as `people` and `similarity`.
    """
    from engine.evaluation.fidelity import examples, figures, lists, tables

    protocol = FidelityProtocol(name_of(model), _chosen(styles, PAPER_STYLES), **readings)
    dataset = lists.paper_filter(app.dataset()) if paper_filter else app.dataset()
    steps = partial(app.progress, "Explaining")
    rows, trial = tables.run_protocol(dataset, protocol, range(seed, seed + seeds), steps)
    more = [examples.overlap_table(trial), *examples.case_studies(trial)] if case_studies else []
    plots = {
        "": partial(figures.curves_figure, rows),
        "-ingredients": partial(figures.ingredients_figure, trial),
        "-citations": partial(figures.citations_figure, trial),
    }
    summary = tables.summary_of(rows, trial)
    return Results(_marked(app, rows), summary, tables.tables_of(rows) + more, plots)


def measure_faithfulness(
    app: "Application",
    *,
    styles: Sequence[StyleChoice] = (),
    model: str | type | None = None,
    health: float | None = None,
    top: int | None = None,
    core: int | None = None,
    people: int = PEOPLE,
    likes: int | None = None,
    retrain: bool = False,
    rounds: int = 1,
    seed: int = 0,
) -> Results:
    """Measure whether the ratings that a style cites are why a recipe is listed, beside chance.

    The lists have the settings of the last build, but for `model`, `health` and `top`.
    """
    from engine.application.models import build_settings
    from engine.evaluation.accuracy.splits import p_core
    from engine.evaluation.faithfulness import cases, rescoring, results, retraining

    if rounds > 1 and not retrain:
        raise UsageError("--rounds is for --retrain.")
    chosen = [find_style(style) for style in styles if style not in ("best", "chance")]
    names = dict.fromkeys(["best"] * ("best" in styles) + [style.name for style in chosen])
    sources = [*names, "chance"] if styles else RETRAINED if retrain else SOURCES
    built = app.models.settings()
    rerank = built.rerank if health is None else None
    if health is None and not rerank:
        health = built.health
    settings = build_settings(model or built.model, health, rerank, top or built.top, seed)

    dataset = p_core(app.dataset(), core) if core else app.dataset()
    sample = cases.keen_people(dataset, settings, people, likes)
    app.progress(f"Training {settings.model}", 0, None)
    bench, steps = (
        cases.Bench(dataset, settings, chosen),
        partial(app.progress, "Testing explanations"),
    )
    each_case: list[dict[str, Any]] = []
    if retrain:
        rows = retraining.retrain(bench, sample, sources, rounds, steps, each_case)
    else:
        rows = rescoring.rescore(bench, sample, sources, steps, each_case)
    rows = _marked(app, [row | {"core": core} for row in rows])
    figures = {"": partial(results.figure_of, rows)}
    return Results(rows, results.summary_of(rows), results.tables_of(rows), figures, (), each_case)


def measure_groups(
    app: "Application",
    model: str | type | None = None,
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
    trial, done = GroupTrial(p_core(app.dataset(), core), settings), count(1)

    def step() -> None:
        app.progress("Ranking for groups", next(done), len(KINDS) * groups)

    about = {"model": settings.model, "health": settings.health, "core": core, "seed": seed}
    rows = [row | about for kind in KINDS for row in trial.rows(kind, groups, explained, step)]
    summary = (
        f"{counted(groups, 'group')} of each kind, of {min(SIZES)} to {max(SIZES)} people from the "
        f"{core}-core, with {settings.model} and a health weight of {settings.health:g}."
    )
    return Results(_marked(app, rows), summary, tables_of(rows), {})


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
    from msgspec.structs import replace

    from engine.evaluation.report import Report

    chosen = _chosen(parts, REPORT_PARTS)
    settings, simulated = replace(app.models.settings(), seed=seed), app.uses_simulated_raters()
    report = Report(app.dataset(), settings, samples, core, paper_filter, simulated, app.progress)
    return report.page(chosen)


def _chosen(names: Sequence[str], known: Sequence[Name]) -> tuple[Name, ...]:
    """Keep the known names that were given, or all of them if none was."""
    for name in names:
        if name not in known:
            raise UsageError(f'There is no "{name}" here. Choose from {", ".join(known)}.')
    return tuple(name for name in known if name in names or not names)


def _marked(app: "Application", rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    simulated = app.uses_simulated_raters()
    return [row | {"simulated": simulated} for row in rows]
