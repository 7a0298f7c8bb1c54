"""Compares models over five folds: for all ratings, for newcomers, and for unrated recipes."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.catalog import Catalog, Dataset
from engine.evaluation.accuracy.jobs import Job, run_jobs
from engine.evaluation.accuracy.metrics import FoldResult, estimate, mean_who, measure
from engine.evaluation.accuracy.splits import Split, folds, newcomer_folds, unrated_folds
from engine.evaluation.accuracy.trials import (
    UNAVAILABLE,
    Row,
    Steps,
    fit,
    gaps,
    unwatched,
)
from engine.recommenders.base import Recommender, checked_scores

GIVEN = (1, 3, 5)


def compare_models(
    core: Dataset, models: Sequence[str], seed: int, progress: Steps = unwatched
) -> list[Row]:
    """Follow the paper's protocol, and give a row for each model."""
    splits = [[split] for split in folds(core.ratings, seed)]
    return _compare(models, splits, [{}], core, seed, progress)


def compare_on_newcomers(
    core: Dataset, models: Sequence[str], seed: int, progress: Steps = unwatched
) -> list[Row]:
    """Give a row for each model and number of ratings `given` by people whom training never saw."""
    splits = zip(*(newcomer_folds(core.ratings, seed, given) for given in GIVEN), strict=True)
    labels = [{"given": given} for given in GIVEN]
    return _compare(models, splits, labels, core, seed, progress)


def compare_on_unrated(
    core: Dataset, models: Sequence[str], seed: int, progress: Steps = unwatched
) -> list[Row]:
    """Give a row for each model, on ranking recipes that have no ratings in training."""
    splits = [[split] for split in unrated_folds(core.ratings, seed)]
    return _compare(models, splits, [{}], core, seed, progress)


def _compare(
    models: Sequence[str],
    all_folds: Iterable[Sequence[Split]],
    labels: Sequence[Row],
    core: Dataset,
    seed: int,
    progress: Steps,
) -> list[Row]:
    """A fold has a split for each label. They share their training ratings, and so one fit."""
    usable = [fold for fold in all_folds if any(len(split.people) for split in fold)]
    jobs = [
        Job(name, core, partial(_run_fold, name, fold, seed)) for name in models for fold in usable
    ]
    found = iter(run_jobs(jobs, progress))
    rows = []
    for name in models:
        runs = list(islice(found, len(usable)))
        if failed := [run for run in runs if not run.outcomes]:
            runs = failed[:1]
        note = runs[-1].note if runs else None
        for place, label in enumerate(labels):
            results = [run.outcomes[place] for run in runs if place in run.outcomes]
            reason = note if results or note else "Nobody has ratings left to find."
            figures = summarise(results, core.catalog)
            rows.append(
                {"model": name, **label, **figures, "available": bool(results), "note": reason}
            )
    return rows


class _Run(NamedTuple):
    outcomes: dict[
        int, FoldResult
    ]  # by the split's place in its fold; none without the model's data
    note: str | None


def _run_fold(name: str, fold: Sequence[Split], seed: int, catalog: Catalog) -> _Run:
    try:
        model = fit(name, fold[0], catalog, seed)
        outcomes = {at: _try_on(model, split) for at, split in enumerate(fold) if len(split.people)}
    except UNAVAILABLE as problem:
        return _Run({}, str(problem))
    return _Run(outcomes, gaps(model))


def _try_on(model: Recommender, split: Split) -> FoldResult:
    return measure(lambda rows: checked_scores(model, split.known[rows], split.candidates), split)


def summarise(outcomes: Sequence[FoldResult], catalog: Catalog) -> Row:
    """Give the folds' figures, each with `_low` and `_high`. All are None without any outcome."""
    people = [outcome.people for outcome in outcomes]
    coverage = estimate([np.array([outcome.coverage]) for outcome in outcomes])
    who = [mean_who(outcome.lists, catalog) for outcome in outcomes]
    return {
        **estimate([outcome.auc for outcome in outcomes], people).within(0, 1).columns("auc"),
        **estimate([o.ndcg for o in outcomes], people).within(0, 1).columns("ndcg_at_10"),
        **estimate([o.recall for o in outcomes], people).within(0, 1).columns("recall_at_10"),
        **coverage.within(0, 1).columns("coverage"),
        **estimate(who, people).within(0, 7).columns("mean_who"),
    }
