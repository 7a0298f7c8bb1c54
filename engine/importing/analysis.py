"""The facts of recipes are worked out as they are imported, on other cores once there are many."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Protocol

import msgspec
from msgspec.structs import replace

from engine.jobs import Jobs
from store import recipes
from store.recipes import FactsRow
from store.records import Recipe

if TYPE_CHECKING:
    from engine.food.knowledge import FoodKnowledge

BATCH = 1000

Batch = list[tuple[int, Recipe]]

_unpack_rows = msgspec.msgpack.Decoder(list[FactsRow]).decode


class TaughtFoods(Protocol):
    """The application's food knowledge includes the words that people have taught."""

    @property
    def knowledge(self) -> "FoodKnowledge": ...

    def taught(self) -> dict[str, str]: ...


def _rows(knowledge: "FoodKnowledge", packed: bytes) -> bytes:
    batch = msgspec.msgpack.decode(packed, type=Batch)  # A pickle is several times slower.
    facts = knowledge.analyse_all([recipe for _, recipe in batch])
    return msgspec.msgpack.encode(list(map(recipes.facts_row, [key for key, _ in batch], facts)))


@lru_cache(maxsize=1)
def _knowledge(taught: tuple[tuple[str, str], ...]) -> "FoodKnowledge":
    from engine.food.knowledge import FoodKnowledge

    return FoodKnowledge(dict(taught))


def _rows_in_worker(taught: tuple[tuple[str, str], ...], packed: bytes) -> bytes:
    return _rows(_knowledge(taught), packed)


class Analysis:
    def __init__(
        self, foods: TaughtFoods, save: Callable[[list[FactsRow]], None], backlog: int = 0
    ) -> None:
        self._save = save
        self._batch: Batch = []
        self._jobs: Jobs[bytes, bytes] = Jobs(
            lambda packed: _rows(foods.knowledge, packed),
            partial(_rows_in_worker, tuple(foods.taught().items())),
            backlog,
        )

    def add(self, key: int, recipe: Recipe) -> None:
        self._batch.append((key, replace(recipe, photo=None) if recipe.photo else recipe))
        if len(self._batch) == BATCH:
            self._start_batch()

    def finish(self) -> None:
        """Save the facts of every recipe so far, in the order that they came."""
        if self._batch:
            self._start_batch()
        for rows in self._jobs.rest():
            self._save(_unpack_rows(rows))
        self.close()

    def close(self) -> None:
        self._jobs.close()

    def _start_batch(self) -> None:
        batch, self._batch = self._batch, []
        for rows in self._jobs.add(msgspec.msgpack.encode(batch)):
            self._save(_unpack_rows(rows))
