"""Runs the experiments by name: one call gives an experiment's rows, and another its figure."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from engine.evaluation.accuracy.protocol import AccuracyProtocol
from engine.recommenders.registry import DEFAULT_MODEL, MAIN_MODELS, MODEL_NAMES, create
from store.errors import UsageError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from engine.catalog import Dataset
    from engine.evaluation.accuracy.own_splits import RatingRows
    from engine.evaluation.accuracy.splits import Split
    from engine.evaluation.accuracy.trials import Row, Steps

Experiment = Literal[
    "models", "similarities", "newcomers", "first-dishes", "unrated", "bootstrap", "health"
]

CORE = 20
SAMPLES = 20  # the paper drew 100

_CONTENT_MODELS = ("content", *(name for name in MODEL_NAMES if name not in MAIN_MODELS))
USUAL_MODELS: dict[Experiment, Sequence[str]] = {
    "models": MAIN_MODELS,
    "similarities": _CONTENT_MODELS,
    "newcomers": (
        DEFAULT_MODEL,
        "popular",
        "gf-cf",
        "user-knn",
        "item-knn",
        "bpr",
        "wrmf",
        "content",
    ),
    "first-dishes": (DEFAULT_MODEL,),
    "unrated": (DEFAULT_MODEL, *_CONTENT_MODELS),
    "bootstrap": ("bpr", "content"),
    "health": (DEFAULT_MODEL,),
}


def chosen_models(experiment: Experiment, names: Sequence[str]) -> list[str]:
    """Give the usual ones unless any are named. A wrong name fails here, before any long work."""
    models = list(dict.fromkeys(names or USUAL_MODELS[experiment]))
    if experiment == "health" and len(models) > 1:
        raise UsageError("The health trade-off is drawn for one --model at a time.")
    for name in models:
        create(name)
    return models


def run_experiment(
    experiment: Experiment,
    dataset: "Dataset",
    *,
    core: int = CORE,
    models: Sequence[str] = (),
    seed: int = 0,
    samples: int = SAMPLES,
    progress: "Steps | None" = None,
    dense: "Dataset | None" = None,
    protocol: AccuracyProtocol = AccuracyProtocol(),  # noqa: B008 (it is frozen)
    ratings: "RatingRows" = tuple,
) -> list["Row"]:
    """Raises `DataError` if the core is empty, or the health trade-off has no nutrition.

    Experiments that are given one cut of the core, as `dense`, share what is learnt of its recipes.
    """
    from engine.evaluation.accuracy import bootstrap, comparison, own_splits, trade_off, trials

    models = chosen_models(experiment, models)
    steps = progress or trials.unwatched
    splits: Sequence[Split] = ()
    if not dense:
        dense, splits = own_splits.data_and_splits(dataset, core, protocol, seed, ratings)
    match experiment:
        case "models" | "similarities":
            rows = comparison.compare_models(dense, models, seed, steps, protocol, splits)
        case "newcomers":
            rows = comparison.compare_on_newcomers(dense, models, seed, steps, protocol)
        case "first-dishes":
            rows = comparison.compare_first_dishes(dense, models, seed, steps, protocol)
        case "unrated":
            rows = comparison.compare_on_unrated(dense, models, seed, steps, protocol)
        case "bootstrap":
            rows = bootstrap.bootstrap(dataset, dense, models, seed, samples, steps)
        case "health":
            rows = trade_off.health_trade_off(dense, models[0], seed, steps)
    people, recipes = dense.ratings.shape
    size = {"core_people": people, "core_recipes": recipes, "core_ratings": dense.ratings.nnz}
    return [row | {"seed": seed, "core": None if protocol.test else core} | size for row in rows]


def figure_of(experiment: Experiment, rows: Sequence["Row"]) -> "Figure":
    from engine.evaluation.accuracy import figures

    draw: dict[Experiment, Callable[[Sequence[Row]], Figure]] = {
        "models": figures.models_figure,
        "similarities": figures.models_figure,
        "newcomers": figures.newcomers_figure,
        "first-dishes": figures.first_dishes_figure,
        "unrated": figures.unrated_figure,
        "bootstrap": figures.bootstrap_figure,
        "health": figures.trade_off_figure,
    }
    return draw[experiment](rows)
