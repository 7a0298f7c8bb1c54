"""Works out everyone's lists, in shards of people that run on all cores or on a Dask cluster."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import accumulate
from typing import NamedTuple

from joblib import cpu_count, delayed, parallel_config
from threadpoolctl import threadpool_limits

from engine import plugins
from engine.jobs import in_parallel
from engine.precompute.folding import from_arrays
from engine.precompute.model import as_rows
from engine.ranking.features import CandidateMask
from engine.recommenders.state import Arrays, own_classes
from store.builds import PersonList
from store.errors import DataError, MissingExtraError
from store.records import BuildSettings

SHARD_SIZE = 100  # light raters at least, and at most fifteen times as many
_RATINGS_AS_A_PERSON = 40  # So many double the work for one list.
WORTH_PROCESSES = 600
_SHARDS_AHEAD = 2  # for each worker
_CLUSTER_WORKERS = 64  # as a guess, since a cluster may grow


class ListRequest(NamedTuple):
    """It holds plain values, since one process makes them for every core."""

    person: int
    revision: int
    settings: BuildSettings
    stars: dict[int, float | None]  # by recipe key
    passed_over: list[int]
    candidate_mask: CandidateMask


def in_shards(
    requests: Iterable[ListRequest], scheduler: str | None
) -> Iterator[list[ListRequest]]:
    """People with as many ratings share a shard, where they fill its batches.

    The heaviest raters and the largest shards come first, so that all workers finish together.
    """
    ordered = sorted(requests, key=lambda each: -len(each.stars))
    work = [0, *accumulate(1 + len(each.stars) / _RATINGS_AS_A_PERSON for each in ordered)]
    workers, start = _CLUSTER_WORKERS if scheduler else cpu_count(), 0
    while start < len(ordered):
        share = (work[-1] - work[start]) / (_SHARDS_AHEAD * workers)
        end = bisect_left(work, work[start] + min(max(share, SHARD_SIZE), 15 * SHARD_SIZE))
        yield ordered[start:end]
        start = end


def advise_shard(
    arrays: Arrays, classes: Sequence[type], requests: Sequence[ListRequest]
) -> list[PersonList]:
    """`classes` are the researcher's own. joblib sends by value those that no import finds."""
    for kind in classes:
        plugins.register(kind)
    model = from_arrays(arrays)
    people = [
        (r.settings, model.taste(r.stars, r.passed_over, r.person), r.candidate_mask)
        for r in requests
    ]
    with threadpool_limits(1):
        return [
            PersonList(requests[place].person, requests[place].revision, as_rows(advice))
            for place, advice in model.advise_many(people)
        ]


def advise_shards(
    arrays: Arrays, requests: Sequence[ListRequest], scheduler: str | None = None
) -> Iterator[list[PersonList]]:
    """Results come in order, so that a seed gives the same file each time."""
    with ExitStack() as stack:
        if scheduler:
            _join_cluster(stack, scheduler, arrays)
        classes = [plugins.find(path) for path in own_classes(arrays)]
        shards = in_shards(requests, scheduler)
        calls = (delayed(advise_shard)(arrays, classes, shard) for shard in shards)
        workers = -1 if scheduler or len(requests) >= WORTH_PROCESSES else 1
        yield from stack.enter_context(
            in_parallel(calls, workers, share_arrays=True, fresh=bool(classes))
        )


@contextmanager
def workers_starting(people: int) -> Iterator[None]:
    """Workers take a second to load their libraries, which they can do during training."""
    workers = cpu_count() if people >= WORTH_PROCESSES else 1
    # joblib keeps its workers only for a run with the same options.
    with in_parallel([delayed(_load)()] * workers, workers, share_arrays=True) as loading:
        try:
            yield
        finally:
            list(loading)  # joblib prints a traceback if it is stopped just as it starts


def _load() -> None:
    """To find this function, a worker imports all that a shard needs."""


def _join_cluster(stack: ExitStack, scheduler: str, arrays: Arrays) -> None:
    try:
        from distributed import Client
    except ImportError as error:
        raise MissingExtraError("Building on a cluster", "cluster") from error
    try:
        stack.enter_context(Client(scheduler, timeout=10))
    except (OSError, ValueError) as error:
        raise DataError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    stack.enter_context(parallel_config(backend="dask", scatter=[arrays]))
