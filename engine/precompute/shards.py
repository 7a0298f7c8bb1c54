"""Everyone's lists, in shards of people that run on all cores or on a Dask cluster."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from engine.explainers.evidence import Advice
from engine.precompute.model import Model
from engine.ranking.menu import Offer
from engine.recommenders.state import Arrays, attributes
from engine.taste import Taste
from store.builds import Listed, PersonList
from store.database import to_json
from store.errors import DataError, MissingExtraError
from store.records import BuildSettings

SHARD_SIZE = 200
_WORTH_PROCESSES = 3 * SHARD_SIZE


@dataclass(frozen=True)
class Request:
    person: int
    revision: int
    settings: BuildSettings
    taste: Taste
    offer: Offer


def as_rows(advice: Sequence[Advice]) -> list[Listed]:
    return [
        Listed(rank, each.recipe, each.score, to_json(each.reasons))
        for rank, each in enumerate(advice, start=1)
    ]


def advise_shard(arrays: Arrays, requests: Sequence[Request]) -> list[PersonList]:
    from threadpoolctl import threadpool_limits

    model = Model(**attributes(arrays))
    with threadpool_limits(1):
        found = model.advise_many([(r.settings, r.taste, r.offer) for r in requests])
    return [
        PersonList(request.person, request.revision, as_rows(advice))
        for request, advice in zip(requests, found, strict=True)
    ]


def advise_shards(
    arrays: Arrays, shards: Iterable[Sequence[Request]], people: int, scheduler: str | None = None
) -> Iterator[list[PersonList]]:
    """Results come in order, so that a seed gives the same file however it was spread."""
    from joblib import Parallel, delayed

    with ExitStack() as stack:
        if scheduler:
            _join_cluster(stack, scheduler, arrays)
        workers = -1 if scheduler or people >= _WORTH_PROCESSES else 1
        run = Parallel(workers, return_as="generator", batch_size=1, max_nbytes="64K")
        yield from run(delayed(advise_shard)(arrays, shard) for shard in shards)


def _join_cluster(stack: ExitStack, scheduler: str, arrays: Arrays) -> None:
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError as error:
        raise MissingExtraError("Building on a cluster", "cluster") from error
    try:
        stack.enter_context(Client(scheduler, timeout=10))
    except (OSError, ValueError) as error:
        raise DataError(f"No Dask scheduler answers at {scheduler}: {error}") from error
    stack.enter_context(parallel_config(backend="dask", scatter=[arrays]))
