"""The default recommender beside its tuned peers, on the same folds.

    python -m benchmarks.peers [FOLDER] [--cores 20 10] [--newcomers] [--tuning]

A checksum of their id parts people into two fixed halves. Every setting, ours or a peer's, is
chosen by the held-out ratings of the tuning half. The figures are those of the other half. While
you change a model, run this with --tuning, which leaves the reported half unseen.
"""

import argparse
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from rich import box
from rich.console import Console
from rich.table import Table
from threadpoolctl import threadpool_limits

from benchmarks.datasets import SHARED_DATA
from engine.application import Application
from engine.catalog import Catalog, Dataset, Indices, Mask
from engine.evaluation.accuracy.metrics import estimate, ndcg
from engine.evaluation.accuracy.splits import Split, folds, newcomer_folds, p_core
from engine.evaluation.accuracy.trade_off import shown_lists
from engine.ranking.health import DEFAULT_HEALTH_WEIGHT
from engine.recommenders.base import Recommender
from engine.recommenders.registry import create
from engine.recommenders.signals import with_values
from store.readers import ReadOptions
from store.records import BuildSettings

TUNING_SEED, REPORTED_SEED = 1, 2027
TOP = 10
GIVEN = (1, 3, 5)
OURS, OUR_LIST = "hybrid", "hybrid, the default list"

Make = Callable[[], Recommender]
Fold = Sequence[Split]  # These share their training ratings, and so one fit.


def grid(name: str, **values: Sequence[float]) -> list[Make]:
    def make(settings: dict[str, float]) -> Recommender:
        model = create(name)
        vars(model).update(settings)
        return model

    return [
        partial(make, dict(zip(values, each, strict=True))) for each in product(*values.values())
    ]


PEERS = {
    "gf-cf": grid("gf-cf", FACTORS=(2, 4, 8, 12, 16), LOW_PASS=(0.25, 0.5, 1, 3)),
    "wrmf": grid("wrmf", FACTORS=(8, 16), CONFIDENCE=(2, 3, 5)),
    "ease": grid("ease", RIDGE=(300, 1000, 3000)),
    "rp3beta": grid("rp3beta", ALPHA=(0.3, 0.6, 1), BETA=(0, 0.2)),
    "bpr": grid("bpr", REGULARISATION=(0.04, 0.08)),
    "popular": grid("popular"),
}


def is_tuning(person_ids: Sequence[str]) -> Mask:
    return np.array([zlib.crc32(person.encode()) % 2 == 0 for person in person_ids])


def folds_for(core: Dataset, half: Mask, seed: int, newcomers: bool) -> list[Fold]:
    """Make the folds, in which only this half of the people have ratings to find."""

    def of_half(split: Split) -> Split:
        kept = np.repeat(half, np.diff(split.test.indptr))
        return replace(split, test=with_values(split.test, split.test.data * kept))

    kinds = [newcomer_folds(core.ratings, seed, given) for given in GIVEN]
    found = zip(*(kinds if newcomers else [folds(core.ratings, seed)]), strict=True)
    return [[of_half(split) for split in fold] for fold in found]


def by_taste(model: Recommender, split: Split) -> Indices:
    known = split.known[split.people]
    costs = -model.score(known, split.candidates)
    costs[known.nonzero()] = np.inf
    best = costs.argpartition(TOP)[:, :TOP]
    return np.take_along_axis(best, np.take_along_axis(costs, best, 1).argsort(), 1)


def lists_of(make: Make, fold: Fold, catalog: Catalog) -> list[Indices]:
    model = make()
    model.fit(fold[0].train, catalog, 0)
    return [by_taste(model, split) for split in fold]


def gains(lists: Indices, split: Split) -> np.ndarray:
    return ndcg(lists, split.test[split.people])


def tuned(options: Sequence[Make], tuning: Sequence[Fold], catalog: Catalog) -> list[Make]:
    """Choose the best setting for each kind of split, such as newcomers with three ratings."""
    means = [
        [[g.mean() for g in map(gains, lists_of(make, fold, catalog), fold)] for fold in tuning]
        for make in options
    ]
    return [options[best] for best in np.mean(means, axis=1).argmax(axis=0)]


def compare(tuning: Sequence[Fold], reported: Sequence[Fold], catalog: Catalog) -> list[Table]:
    found: list[dict[str, list[Indices]]] = [{} for _ in reported[0]]
    settings = [BuildSettings(OURS, DEFAULT_HEALTH_WEIGHT, top=TOP)]
    for fold in reported:
        ours = create(OURS)
        ours.fit(fold[0].train, catalog, 0)
        for lists, split in zip(found, fold, strict=True):
            lists.setdefault(OURS, []).append(by_taste(ours, split))
            [shown] = shown_lists(ours, settings, split, split.people, catalog, TOP)
            lists.setdefault(OUR_LIST, []).append(shown)
    for name, options in PEERS.items():
        chosen = tuned(options, tuning, catalog)
        print(name, *(make.args[0] for make in chosen), file=sys.stderr)
        made = {make: [lists_of(make, fold, catalog) for fold in reported] for make in set(chosen)}
        for kind, make in enumerate(chosen):
            found[kind][name] = [lists[kind] for lists in made[make]]
    return [
        tabulate(*each, catalog) for each in zip(found, zip(*reported, strict=True), strict=True)
    ]


def tabulate(found: dict[str, list[Indices]], splits: Sequence[Split], catalog: Catalog) -> Table:
    columns = "Model", "NDCG@10", "Over the best peer", "Coverage", "D and E", "Favourites"
    table = Table(*columns, box=box.MARKDOWN)
    poor = np.array([facts.scores.grade in ("D", "E") for facts in catalog.facts])
    values = {name: list(map(gains, lists, splits)) for name, lists in found.items()}
    means = {name: np.concatenate(each).mean() for name, each in values.items()}
    best = max(PEERS, key=means.__getitem__)
    favourites = np.argsort(-splits[0].train.sum(axis=0))[:TOP]
    for name, lists in found.items():
        ratios = [
            1 + (a - b) / means[best] for a, b in zip(values[name], values[best], strict=True)
        ]
        table.add_row(
            name,
            f"{means[name]:.4f}",
            "{:.2f} ({:.2f} to {:.2f})".format(*estimate(ratios, [s.people for s in splits])),
            f"{np.mean([len(np.unique(each)) for each in lists]) / len(catalog):.2f}",
            f"{poor[np.concatenate(lists)].mean():.0%}",
            f"{np.isin(np.concatenate(lists), favourites).mean():.0%}",
        )
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SHARED_DATA / "foodcom")
    parser.add_argument("--cores", nargs="+", type=int, default=[20, 10])
    parser.add_argument("--newcomers", action="store_true", help=f"with {GIVEN} ratings")
    parser.add_argument("--tuning", action="store_true", help="show the tuning half's figures")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        application = Application(Path(scratch) / "peers.db", fill_empty=False)
        application.cookbook.import_files([options.folder], ReadOptions())
        dataset = application.dataset()
        application.db.close()
    console = Console(width=120)
    for size in options.cores:
        start, core = time.process_time(), p_core(dataset, size)
        half = is_tuning(core.person_ids)
        tuning = folds_for(core, half, TUNING_SEED, options.newcomers)
        reported = folds_for(core, ~half, REPORTED_SEED, options.newcomers)
        with threadpool_limits(1):
            tables = compare(tuning, tuning if options.tuning else reported, core.catalog)
        people, recipes = core.ratings.shape
        console.print(
            f"{size}-core: {people:,} people, {recipes:,} recipes, {core.ratings.nnz:,} ratings "
            f"({time.process_time() - start:.0f} s)",
            *tables,
        )


if __name__ == "__main__":
    main()
