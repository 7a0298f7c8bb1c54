"""Compares models over five folds: for all ratings, for newcomers, and for unrated recipes."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.catalog import Catalog, Dataset
from engine.evaluation.accuracy.first_visits import WAYS, first_visits
from engine.evaluation.accuracy.jobs import Job, run_jobs
from engine.evaluation.accuracy.metrics import (
    NO_RECIPE,
    FoldResult,
    estimate,
    judged,
    mean_who,
    measure,
)
from engine.evaluation.accuracy.own_splits import under
from engine.evaluation.accuracy.protocol import AccuracyProtocol
from engine.evaluation.accuracy.splits import Split, folds, newcomer_folds, unrated_folds
from engine.evaluation.accuracy.trials import (
    UNAVAILABLE,
    Row,
    Steps,
    fit,
    gaps,
    unwatched,
)
from engine.evaluation.own_files import own_lists
from engine.recommenders.adapters.base import Adapter
from engine.recommenders.base import Recommender, checked_scores

GIVEN = (1, 3, 5)

_PAPERS = AccuracyProtocol()


def compare_models(
    core: Dataset,
    models: Sequence[str],
    seed: int,
    progress: Steps = unwatched,
    protocol: AccuracyProtocol = _PAPERS,
    splits: Sequence[Split] = (),
) -> list[Row]:
    """Give a row for each model, and for a file of lists. Without splits, use the paper's folds."""
    each = [[under(protocol, split)] for split in splits or folds(core.ratings, seed)]
    rows = _compare(models, each, [{}], core, seed, progress, protocol)
    return [*rows, _of_file(protocol.lists, core, each[0][0])] if protocol.lists else rows


def compare_on_newcomers(
    core: Dataset,
    models: Sequence[str],
    seed: int,
    progress: Steps = unwatched,
    protocol: AccuracyProtocol = _PAPERS,
) -> list[Row]:
    """Give a row for each model and number of ratings `given` by people whom training never saw."""
    kinds = zip(*(newcomer_folds(core.ratings, seed, given) for given in GIVEN), strict=True)
    splits = [[under(protocol, split) for split in fold] for fold in kinds]
    labels = [{"given": given} for given in GIVEN]
    return _compare(models, splits, labels, core, seed, progress, protocol)


def compare_first_dishes(
    core: Dataset,
    models: Sequence[str],
    seed: int,
    progress: Steps = unwatched,
    protocol: AccuracyProtocol = _PAPERS,
) -> list[Row]:
    """Give a row for each model and way of choosing the dishes that a newcomer is `asked` about."""
    splits = [[under(protocol, split) for split in fold] for fold in first_visits(core, seed)]
    labels = [{"asked": way} for way in WAYS]
    return _compare(models, splits, labels, core, seed, progress, protocol)


def compare_on_unrated(
    core: Dataset,
    models: Sequence[str],
    seed: int,
    progress: Steps = unwatched,
    protocol: AccuracyProtocol = _PAPERS,
) -> list[Row]:
    """Give a row for each model, on ranking recipes that have no ratings in training."""
    splits = [[under(protocol, split)] for split in unrated_folds(core.ratings, seed)]
    return _compare(models, splits, [{}], core, seed, progress, protocol)


def _of_file(path: Path, core: Dataset, split: Split) -> Row:
    """Judge lists as models' are: without what the person rated, and as empty where missing."""
    given = own_lists(core, path, (core.person_ids[person] for person in split.people))
    lists = np.full((len(split.people), min(split.top, len(core.catalog))), NO_RECIPE)
    for row, person in zip(lists, split.people.tolist(), strict=True):
        listed = given.get(person, row[:0])
        listed = listed[~np.isin(listed, split.known[[person]].indices)][: len(row)]
        row[: len(listed)] = listed
    outcome = judged(lists, split, np.full(len(lists), np.nan))
    missing = len(lists) - len(given)
    note = "Lists give no AUC." + f" {missing:,} tested people have none, and score 0." * bool(
        missing
    )
    figures = summarise([outcome], core.catalog, split.top)
    return {"model": f"file:{path.stem}", **figures, "available": True, "note": note}


def _compare(
    models: Sequence[str],
    all_folds: Iterable[Sequence[Split]],
    labels: Sequence[Row],
    core: Dataset,
    seed: int,
    progress: Steps,
    protocol: AccuracyProtocol,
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
            figures = summarise(results, core.catalog, protocol.k)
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
    if isinstance(model, Adapter) and split.newcomers is None:
        return measure(partial(model.trained_scores, candidates=split.candidates), split)
    return measure(lambda rows: checked_scores(model, split.known[rows], split.candidates), split)


def summarise(outcomes: Sequence[FoldResult], catalog: Catalog, k: int = 10) -> Row:
    """Give the folds' figures, each with `_low` and `_high`. All are None without any outcome."""
    people = [outcome.people for outcome in outcomes]
    coverage = estimate([np.array([outcome.coverage]) for outcome in outcomes])
    who = [mean_who(outcome.lists, catalog) for outcome in outcomes]
    return {
        **estimate([outcome.auc for outcome in outcomes], people).within(0, 1).columns("auc"),
        **estimate([o.ndcg for o in outcomes], people).within(0, 1).columns(f"ndcg_at_{k}"),
        **estimate([o.recall for o in outcomes], people).within(0, 1).columns(f"recall_at_{k}"),
        **coverage.within(0, 1).columns("coverage"),
        **estimate(who, people).within(0, 7).columns("mean_who"),
    }
