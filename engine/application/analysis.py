"""Works out the facts of recipes as they are imported, on other cores once there are many."""

from collections import deque
from concurrent.futures import Future
from functools import lru_cache
from typing import TYPE_CHECKING

from engine.application.foods import Foods
from store import recipes
from store.database import Database
from store.recipes import FactsRow
from store.records import Recipe

if TYPE_CHECKING:
    from engine.food.knowledge import FoodKnowledge

BATCH = 2000
_BATCHES_WORTH_PROCESSES = 3
_MOST_WAITING = 8

Batch = list[tuple[int, Recipe]]


def _rows(knowledge: "FoodKnowledge", batch: Batch) -> list[FactsRow]:
    return [recipes.facts_row(key, knowledge.analyse(recipe)) for key, recipe in batch]


@lru_cache(maxsize=1)
def _knowledge(taught: tuple[tuple[str, str], ...]) -> "FoodKnowledge":
    from engine.food.knowledge import FoodKnowledge

    return FoodKnowledge(dict(taught))


def _rows_in_worker(taught: tuple[tuple[str, str], ...], batch: Batch) -> list[FactsRow]:
    return _rows(_knowledge(taught), batch)


class Analysis:
    def __init__(self, db: Database, foods: Foods) -> None:
        self._db, self._foods = db, foods
        self._batch: Batch = []
        self._batches = 0
        self._waiting: deque[Future[list[FactsRow]]] = deque()

    def add(self, key: int, recipe: Recipe) -> None:
        self._batch.append((key, recipe))
        if len(self._batch) == BATCH:
            self._batches += 1
            if self._batches > _BATCHES_WORTH_PROCESSES:
                self._hand_over()
            else:
                self.finish()

    def finish(self) -> None:
        """Save the facts of every recipe so far, in the order that they came."""
        self._save_waiting(0)
        if self._batch:
            recipes.save_facts(self._db, _rows(self._foods.knowledge, self._batch))
        self._batch = []

    def _hand_over(self) -> None:
        from joblib import cpu_count
        from joblib.externals.loky import get_reusable_executor

        # This process keeps one core busy with reading and saving.
        workers = get_reusable_executor(min(max(cpu_count() - 1, 1), 4))
        taught = tuple(self._foods.taught().items())
        self._waiting.append(workers.submit(_rows_in_worker, taught, self._batch))
        self._batch = []
        self._save_waiting(_MOST_WAITING)

    def _save_waiting(self, leave: int) -> None:
        while len(self._waiting) > leave:
            recipes.save_facts(self._db, self._waiting.popleft().result())
