"""The content style: liked recipes that share distinctive ingredients with the recipe."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices
from engine.explainers.arrays import gather, renumber, strongest
from engine.explainers.evidence import MOST_CITED, Cited, SharedFoods

MOST_FOODS = 4
_LEAST_SHARE_OF_STRONGEST = 0.6


@dataclass(frozen=True)
class FoodIndex:
    """Each recipe's foods, staples aside, as numbers that rise from rare to common."""

    starts: Indices
    foods: NDArray[np.int32]
    rarity: Floats
    spelling: NDArray[np.uint8]  # every name, end to end
    name_starts: Indices

    @classmethod
    def of(cls, catalog: Catalog) -> "FoodIndex":
        kept = [[food for food in f.foods if food not in f.staples] for f in catalog.facts]
        uses = Counter(food for foods in kept for food in foods)
        names = sorted(uses, key=lambda food: (uses[food], food))
        number = {food: place for place, food in enumerate(names)}
        counts = np.array([uses[food] for food in names], np.float32)
        encoded = [name.encode() for name in names]
        return cls(
            starts=np.cumsum([0, *map(len, kept)]),
            foods=np.array([number[food] for foods in kept for food in foods], np.int32),
            rarity=np.log1p(len(catalog) / counts),
            spelling=np.frombuffer(b"".join(encoded), np.uint8),
            name_starts=np.cumsum([0, *map(len, encoded)]),
        )

    def name(self, food: int) -> str:
        return self.spelling[self.name_starts[food] : self.name_starts[food + 1]].tobytes().decode()

    def totals(self, weights: Floats) -> Floats:
        """For every recipe, the sum of a weight for each of its foods."""
        shape = len(self.starts) - 1, len(self.rarity)
        has = csr_array((np.ones(len(self.foods), np.float32), self.foods, self.starts), shape)
        totals: Floats = has @ weights
        return totals

    def likeness_to(self, row: int) -> Floats:
        """Every recipe's weighted Jaccard similarity to one."""
        own = np.zeros_like(self.rarity)
        foods = self.foods[self.starts[row] : self.starts[row + 1]]
        own[foods] = self.rarity[foods]
        shared, mass = self.totals(np.stack([own, self.rarity], axis=1)).T
        likeness: Floats = shared / np.maximum(mass + mass[row] - shared, 1e-9)
        return likeness


class FoodOverlap:
    """How much some target recipes share with some others. Rare foods weigh more."""

    def __init__(self, index: FoodIndex, targets: Indices, others: Indices) -> None:
        self._index = index
        owners, entries = gather(index.starts, np.concatenate([targets, others]))
        foods = index.foods[entries]
        mass = np.bincount(owners, index.rarity[foods], len(targets) + len(others))
        # Only the targets' foods can be shared, so the rest go to one spare column.
        self._foods, _ = renumber(foods[owners < len(targets)], len(index.rarity))
        columns = np.full(len(index.rarity), len(self._foods))
        columns[self._foods] = np.arange(len(self._foods))
        has = np.zeros((len(mass), len(self._foods) + 1), bool)
        has[owners, columns[foods]] = True
        self._targets, self._others = has[: len(targets), :-1], has[len(targets) :, :-1]
        shared = (self._targets * index.rarity[self._foods]) @ self._others.T
        either = mass[: len(targets), None] + mass[len(targets) :] - shared
        self.similarity = shared / np.maximum(either, 1e-9)  # weighted Jaccard

    def shared(self, pairs: Sequence[tuple[int, int]]) -> list[list[str]]:
        """The rarest foods that each (target, other) pair has in common."""
        targets, others = np.array(pairs, np.intp).reshape(-1, 2).T
        places, columns = (self._targets[targets] & self._others[others]).nonzero()
        foods = self._foods[columns].tolist()
        names = {food: self._index.name(food) for food in set(foods)}
        shared: list[list[str]] = [[] for _ in pairs]
        for place, food in zip(places.tolist(), foods, strict=True):
            shared[place].append(names[food])
        return [foods[:MOST_FOODS] for foods in shared]


def explain_by_content(overlap: FoodOverlap, likes: Sequence[Cited]) -> list[list[SharedFoods]]:
    similarity = overlap.similarity
    floor = _LEAST_SHARE_OF_STRONGEST * similarity.max(axis=1, keepdims=True, initial=0)
    chosen = strongest(np.where(similarity >= floor, similarity, 0), MOST_CITED)
    pairs = [(target, like) for target, row in enumerate(chosen) for like in row]
    foods = iter(overlap.shared(pairs))
    return [[SharedFoods(likes[like], next(foods)) for like in row] for row in chosen]
