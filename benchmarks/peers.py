"""The default recommender beside its tuned peers, on the same folds.

python -m benchmarks.peers [FOLDER] [--cores 20 5] [--seed 2027]
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from cornac.data import Dataset as CornacDataset
from cornac.models import BPR
from implicit.cpu.als import AlternatingLeastSquares
from rich import box
from rich.console import Console
from rich.table import Table
from scipy.linalg import inv
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from benchmarks.datasets import SHARED_DATA
from engine.application import Application
from engine.catalog import Catalog, Dataset
from engine.evaluation.accuracy.metrics import FoldResult, Scorer, estimate, measure
from engine.evaluation.accuracy.splits import Split, folds, p_core
from engine.recommenders.registry import create
from engine.recommenders.signals import for_implicit, positives
from store.readers import ReadOptions

Fit = Callable[[Split], Scorer]

OURS = "hybrid"


def als(split: Split, factors: int, regularisation: float, alpha: float) -> Scorer:
    model = AlternatingLeastSquares(factors, regularisation, alpha, num_threads=1, random_state=0)
    model.fit(for_implicit(positives(split.train)), show_progress=False)
    return lambda people: model.user_factors[people] @ model.item_factors.T


def ease(split: Split, ridge: float) -> Scorer:
    liked = positives(split.train)
    gram = (liked.T @ liked).toarray() + ridge * np.eye(liked.shape[1], dtype=np.float32)
    inverse = inv(gram)
    weights = -inverse / inverse.diagonal()
    np.fill_diagonal(weights, 0)
    return lambda people: liked[people] @ weights


def bpr(split: Split, factors: int, rate: float, regularisation: float) -> Scorer:
    people, recipes = split.train.shape
    data = CornacDataset(
        people,
        recipes,
        {row: row for row in range(people)},
        {row: row for row in range(recipes)},
        (*split.train.nonzero(), np.ones(split.train.nnz)),
    )
    model = BPR(k=factors, max_iter=200, learning_rate=rate, lambda_reg=regularisation, seed=0)
    model.fit(data)
    return lambda rows: model.u_factors[rows] @ model.i_factors.T + model.i_biases


def own(split: Split, name: str, catalog: Catalog) -> Scorer:
    model = create(name)
    # Funk SVD predicts stars, so it needs the real ones.
    ratings = split.stars if name == "funk-svd" else split.train
    model.fit(ratings, catalog, 0)
    return lambda people: model.score(ratings[people], split.candidates)


def grid(model: Callable[..., Scorer], **values: Sequence[float]) -> list[Fit]:
    settings = (dict(zip(values, each, strict=True)) for each in product(*values.values()))
    return [partial(model, **setting) for setting in settings]


PEERS = {
    "implicit ALS": [
        partial(als, factors=factors, regularisation=ridge * alpha, alpha=alpha)
        for factors, ridge, alpha in product((8, 16, 32), (7, 10, 13), (3, 8))
    ],
    "EASE": grid(ease, ridge=(100, 300, 1000, 3000, 10_000)),
    "Cornac BPR": grid(bpr, factors=(16, 64), rate=(0.003, 0.01), regularisation=(0.003, 0.03)),
}


def tuned(options: Sequence[Fit], train: csr_array, seed: int) -> Fit:
    """The best on a fifth of the training ratings, having learnt from the rest."""
    validation = next(folds(train, seed))
    return max(options, key=lambda fit: measure(fit(validation), validation).ndcg.mean())


def compare(core: Dataset, seed: int, fold_count: int) -> dict[str, list[FoldResult]]:
    outcomes: dict[str, list[FoldResult]] = {}
    for split in list(folds(core.ratings, seed))[:fold_count]:
        fits: dict[str, Fit] = {OURS: partial(own, name=OURS, catalog=core.catalog)}
        fits |= {name: tuned(options, split.train, seed) for name, options in PEERS.items()}
        for name in ("popular", "funk-svd", "random"):
            fits[name] = partial(own, name=name, catalog=core.catalog)
        for name, fit in fits.items():
            outcomes.setdefault(name, []).append(measure(fit(split), split))
    return outcomes


def tabulate(outcomes: dict[str, list[FoldResult]]) -> Table:
    columns = "Model", "AUC", "NDCG@10", "Recall@10", "Coverage", "Ours / this, NDCG", "coverage"
    table = Table(*columns, box=box.MARKDOWN)
    ours = outcomes[OURS]
    for name, results in outcomes.items():
        auc, ndcg, recall = (
            np.nanmean(np.concatenate([getattr(result, figure) for result in results]))
            for figure in ("auc", "ndcg", "recall")
        )
        coverage = np.mean([result.coverage for result in results])
        lead = estimate(
            [(a.ndcg - b.ndcg) / ndcg for a, b in zip(ours, results, strict=True)],
            [result.people for result in results],
        )
        ratios = (
            f"{1 + lead.mean:.2f} ({1 + lead.low:.2f} to {1 + lead.high:.2f})",
            f"{np.mean([result.coverage for result in ours]) / coverage:.1f}",
        )
        figures = f"{auc:.3f}", f"{ndcg:.4f}", f"{recall:.4f}", f"{coverage:.2f}"
        table.add_row(name, *figures, *(() if name == OURS else ratios))
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED_DATA / "foodcom")
    parser.add_argument("--cores", nargs="+", type=int, default=[20, 5])
    parser.add_argument("--folds", type=int, choices=range(1, 6), default=5)
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        application = Application(Path(scratch) / "peers.db", fill_empty=False)
        application.cookbook.import_files([options.folder], ReadOptions())
        dataset = application.dataset()
        application.db.close()
    console = Console(width=120)
    for size in options.cores:
        start, core = time.process_time(), p_core(dataset, size)
        with threadpool_limits(1):
            table = tabulate(compare(core, options.seed, options.folds))
        people, recipes = core.ratings.shape
        console.print(
            f"{size}-core: {people:,} people, {recipes:,} recipes, {core.ratings.nnz:,} ratings "
            f"({time.process_time() - start:.0f} s)",
            table,
        )


if __name__ == "__main__":
    main()
