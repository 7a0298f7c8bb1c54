"""The paper's second study: how many people does it take for ratings to beat content?"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from engine.catalog import Dataset
from engine.evaluation.accuracy.metrics import estimate, person_auc
from engine.evaluation.accuracy.splits import Split, folds
from engine.evaluation.accuracy.trials import (
    UNAVAILABLE,
    Row,
    Steps,
    checked_scores,
    fit,
    unwatched,
)
from engine.recommenders.base import Recommender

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
    """Mean AUC for each model and number of people, drawn from the core (dense) or all (sparse)."""
    sizes = sorted({max(round(share * core.ratings.shape[0]), 1) for share in SHARES})
    settings = list(product({"dense": core, "sparse": whole}.items(), sizes))
    rows = []
    for place, ((sampling, dataset), size) in enumerate(settings):
        found: dict[str, list[float]] = {name: [] for name in models}
        notes = dict.fromkeys(models, "No sample had ratings to find.")
        for sample in range(samples):
            progress(place * samples + sample, len(settings) * samples)
            split = _draw(dataset, size, np.random.default_rng([seed, place, sample]))
            for name in models:
                try:
                    model = fit(name, split, dataset.catalog, seed)
                except UNAVAILABLE as problem:
                    notes[name] = str(problem)
                else:
                    found[name].append(_sampled_auc(model, split, sample))
        for name, values in found.items():
            auc = estimate([np.array(values)]).within(0, 1)
            available = auc.mean is not None
            rows.append(
                {"model": name, "sampling": sampling, "people": size, **auc.columns("auc")}
                | {"samples": int(np.isfinite(values).sum()), "available": available}
                | {"note": None if available else notes[name]}
            )
    return rows


def _draw(dataset: Dataset, size: int, random: np.random.Generator) -> Split:
    # Without replacement, as a person's twin would give away their held-out ratings.
    people = random.choice(np.flatnonzero(np.diff(dataset.ratings.indptr)), size, replace=False)
    return next(folds(dataset.ratings[people], int(random.integers(2**31))))


def _sampled_auc(model: Recommender, split: Split, seed: int) -> float:
    people = split.people[:_MOST_SCORED]  # they were drawn in random order
    rivals = np.random.default_rng(seed).permutation(split.candidates)[:_MOST_RIVALS]
    known, test = split.known[people], split.test[people]
    candidates = np.union1d(rivals, test.indices)
    wanted = test[:, candidates].toarray() != 0
    ranked = wanted | (np.isin(candidates, rivals) & (known[:, candidates].toarray() == 0))
    scores = np.where(ranked, checked_scores(model, known, candidates), -np.inf)
    values = np.array([person_auc(*person) for person in zip(scores, wanted, strict=True)])
    return float(np.nanmean(values)) if np.isfinite(values).any() else np.nan
