"""Runs the paper's second study: how many people does it take for ratings to beat content?"""

from collections.abc import Sequence
from functools import partial
from itertools import islice, product

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Dataset
from engine.evaluation.accuracy.jobs import Job, run_jobs
from engine.evaluation.accuracy.metrics import auc_of, estimate
from engine.evaluation.accuracy.splits import Split, folds
from engine.evaluation.accuracy.trials import (
    UNAVAILABLE,
    Row,
    Steps,
    fit,
    unwatched,
)
from engine.recommenders.base import Recommender, checked_scores

SHARES = (0.01, 0.05, 0.1, 0.25, 0.5, 1.0)

# A random few of each estimate a sample's AUC without bias, however large the catalog.
_MOST_SCORED = 50
_MOST_RIVALS = 200


def bootstrap(
    whole: Dataset,
    core: Dataset,
    models: Sequence[str],
    seed: int,
    samples: int,
    progress: Steps = unwatched,
) -> list[Row]:
    """Give mean AUC for each model and number of people, drawn from the core (dense) or all
    (sparse)."""
    sizes = sorted({max(round(share * core.ratings.shape[0]), 1) for share in SHARES})
    settings = list(product({"dense": core, "sparse": whole}.items(), sizes))
    jobs = [
        Job(name, data, partial(_run_sample, name, data.ratings, size, (seed, place, sample)))
        for place, ((_, data), size) in enumerate(settings)
        for name in models
        for sample in range(samples)
    ]
    found = iter(run_jobs(jobs, progress))
    rows = []
    for ((sampling, _), size), name in product(settings, models):
        values, problems = zip(*islice(found, samples), strict=True)
        auc = estimate([np.array(values)]).within(0, 1)
        available = auc.mean is not None
        note = next(filter(None, reversed(problems)), "No sample had ratings to find.")
        rows.append(
            {"model": name, "sampling": sampling, "people": size, **auc.columns("auc")}
            | {"samples": int(np.isfinite(values).sum()), "available": available}
            | {"note": None if available else note}
        )
    return rows


def _run_sample(
    name: str, ratings: csr_array, size: int, draw: tuple[int, int, int], catalog: Catalog
) -> tuple[float, str | None]:
    """Give the AUC, or NaN and the data that is missing. Every model gets the same `draw`."""
    seed, _, sample = draw
    split = _draw(ratings, size, np.random.default_rng(draw))
    try:
        model = fit(name, split, catalog, seed)
    except UNAVAILABLE as problem:
        return np.nan, str(problem)
    return _sampled_auc(model, split, sample), None


def _draw(ratings: csr_array, size: int, random: np.random.Generator) -> Split:
    # Without replacement, as a person's twin would give away their held-out ratings.
    people = random.choice(np.flatnonzero(np.diff(ratings.indptr)), size, replace=False)
    return next(folds(ratings[people], int(random.integers(2**31))))


def _sampled_auc(model: Recommender, split: Split, seed: int) -> float:
    people = split.people[:_MOST_SCORED]  # they were drawn in random order
    rivals = np.random.default_rng(seed).permutation(split.candidates)[:_MOST_RIVALS]
    known, test = split.known[people], split.test[people]
    candidates = np.union1d(rivals, test.indices)
    wanted = test[:, candidates].toarray() != 0
    ranked = wanted | (np.isin(candidates, rivals) & (known[:, candidates].toarray() == 0))
    scores = np.where(ranked, checked_scores(model, known, candidates), -np.inf)
    values = auc_of(scores, wanted)
    return float(np.nanmean(values)) if np.isfinite(values).any() else np.nan
