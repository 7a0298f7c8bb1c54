"""Works out the facts of recipes as they are imported, on other cores once there are many."""

from collections import deque
from concurrent.futures import Executor, Future
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from engine.application.foods import Foods
from store import recipes
from store.database import Database
from store.recipes import FactsRow
from store.records import Recipe

if TYPE_CHECKING:
    from engine.food.knowledge import FoodKnowledge

BATCH = 1000
_BATCHES_WORTH_PROCESSES = 3
_QUEUED_FOR_EACH = 3
_MOST_WAITING = 24

Batch = list[tuple[int, Recipe]]


def _rows(knowledge: "FoodKnowledge", batch: Batch) -> list[FactsRow]:
    return [recipes.facts_row(key, knowledge.analyse(recipe)) for key, recipe in batch]


@lru_cache(maxsize=1)
def _knowledge(taught: tuple[tuple[str, str], ...]) -> "FoodKnowledge":
    from engine.food.knowledge import FoodKnowledge

    return FoodKnowledge(dict(taught))


def _rows_in_worker(taught: tuple[tuple[str, str], ...], packed: bytes) -> list[FactsRow]:
    return _rows(_knowledge(taught), msgspec.msgpack.decode(packed, type=Batch))


class Analysis:
    def __init__(self, db: Database, foods: Foods) -> None:
        self._db, self._foods = db, foods
        self._batch: Batch = []
        self._batches = 0
        self._waiting: deque[Future[list[FactsRow]]] = deque()
        self._pool: Executor | None = None

    def add(self, key: int, recipe: Recipe) -> None:
        self._batch.append((key, replace(recipe, photo=None) if recipe.photo else recipe))
        if len(self._batch) == BATCH:
            self._start_batch()
            self._save_waiting(_MOST_WAITING)

    def finish(self) -> None:
        """Save the facts of every recipe so far, in the order that they came."""
        if self._batch:
            self._start_batch()
        self._save_waiting(0)
        if self._pool:
            self._pool.shutdown()
            self._pool = None

    def _start_batch(self) -> None:
        """Hand it to a worker or, while they have enough to do, work it out here."""
        self._batches += 1
        batch, self._batch = self._batch, []
        if self._batches > _BATCHES_WORTH_PROCESSES:
            from joblib import cpu_count
            from joblib.externals.loky import ProcessPoolExecutor

            workers = min(max(cpu_count() - 1, 1), 4)  # this process keeps one core busy
            if sum(not each.done() for each in self._waiting) < _QUEUED_FOR_EACH * workers:
                taught, packed = tuple(self._foods.taught().items()), msgspec.msgpack.encode(batch)
                # Not the shared pool, which joblib could no longer use for a build.
                self._pool = self._pool or ProcessPoolExecutor(workers)
                self._waiting.append(self._pool.submit(_rows_in_worker, taught, packed))
                return
        self._waiting.append(Future())
        self._waiting[-1].set_result(_rows(self._foods.knowledge, batch))

    def _save_waiting(self, leave: int) -> None:
        """Save those that are ready, and wait for more until only `leave` are left."""
        while self._waiting and (len(self._waiting) > leave or self._waiting[0].done()):
            recipes.save_facts(self._db, self._waiting.popleft().result())
