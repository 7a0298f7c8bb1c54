"""Runs an experiment's fits on all cores."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, NoReturn, TypeVar

from engine.catalog import Catalog, Dataset
from engine.evaluation.accuracy.trials import Steps
from engine.jobs import in_parallel
from engine.recommenders.content.similarity import per_catalog
from engine.recommenders.registry import MAIN_MODELS

Result = TypeVar("Result")

_FEWEST_RATINGS = 5000  # with fewer, starting a process takes longer than the work
_MOST_RECIPES = 20_000  # with more, a catalog is too much for every process to hold


@dataclass(frozen=True)
class Job(Generic[Result]):
    model: str
    dataset: Dataset
    work: Callable[[Catalog], Result]  # given the dataset's catalog

    @property
    def can_travel(self) -> bool:
        """Models of content, and perhaps a researcher's own, read recipes from the database.
        They also share what they learn about one catalog, so they stay in this process."""
        return (
            self.model in set(MAIN_MODELS) - {"content"}
            and self.dataset.ratings.nnz >= _FEWEST_RATINGS
            and len(self.dataset.catalog) <= _MOST_RECIPES
        )


def run_jobs(jobs: Sequence[Job[Result]], progress: Steps) -> list[Result]:
    """Give the results, in the order of the jobs."""
    results: dict[int, Result] = {}
    progress(0, len(jobs))
    with _in_other_processes([job for job in jobs if job.can_travel]) as finished:
        for place, job in sorted(enumerate(jobs), key=lambda each: each[1].can_travel):
            results[place] = next(finished) if job.can_travel else _work_here(job)
            progress(len(results), len(jobs))
    return [results[place] for place in range(len(jobs))]


@contextmanager
def _in_other_processes(jobs: Sequence[Job[Result]]) -> Iterator[Iterator[Result]]:
    """They start at once, and go on while this process does its own share."""
    if not jobs:
        yield iter(())
        return
    from joblib import delayed
    from threadpoolctl import threadpool_limits

    failed = False
    calls = (delayed(_work_on)(j.work, _packed(j.dataset.catalog)) for j in jobs if not failed)
    with in_parallel(calls) as finished, threadpool_limits(1):
        try:
            yield finished
        except Exception:
            # Those under way finish, since joblib prints a traceback if stopped just as it starts.
            failed = True
            list(finished)
            raise


def _work_here(job: Job[Result]) -> Result:
    """Work on a copy, since jobs share splits, which must not change while they are pickled."""
    return deepcopy(job.work)(job.dataset.catalog)


def _work_on(work: Callable[[Catalog], Any], packed: bytes) -> Any:
    return work(_unpacked(packed))


@per_catalog
def _packed(catalog: Catalog) -> bytes:
    """Pickle a catalog once, since that can take as long as a job."""
    return pickle.dumps(Catalog(catalog.names, catalog.tags, catalog.facts, _no_recipe))


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Catalog:
    catalog: Catalog = pickle.loads(packed)
    return catalog


def _no_recipe(row: int) -> NoReturn:
    raise LookupError("A model that reads whole recipes must run beside the database.")
