"""Measures how many distinctive ingredients two recipes share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.arrays import by_row, strongest, where
from engine.catalog import Catalog, Floats, Indices, Mask, gather
from engine.recommenders.state import stored_as

MOST_FOODS = 4
_LEAST_SHARE_OF_STRONGEST = 0.6


@stored_as("food-index")
@dataclass(frozen=True)
class FoodIndex:
    """The index holds each recipe's foods, staples aside, as numbers from rare to common."""

    starts: Indices
    foods: NDArray[np.int32]
    rarity: Floats
    spelling: NDArray[np.uint8]  # every name, end to end
    name_starts: Indices

    @classmethod
    def of(cls, catalog: Catalog) -> "FoodIndex":
        kept = catalog.distinctive_foods
        uses = Counter(chain.from_iterable(kept))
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

    def with_foods(self, rows: Sequence[int], foods: Sequence[Sequence[str]]) -> "FoodIndex":
        """Give other foods to some rising rows, which may follow the last one."""
        numbers, size = self._numbers({*chain(*foods)}), len(self.starts) - 1
        fresh = [food for food in dict.fromkeys(chain(*foods)) if food not in numbers]
        numbers |= {food: len(self.rarity) + place for place, food in enumerate(fresh)}
        counts = np.pad(np.diff(self.starts), (0, max(rows[-1] + 1 - size, 0)))
        parts, done = [], 0
        for row, named in zip(rows, foods, strict=True):
            start, end = self.starts.take([row, row + 1], mode="clip")
            parts += [self.foods[done:start], np.array([numbers[f] for f in named], np.int32)]
            counts[row], done = len(named), end
        encoded = [food.encode() for food in fresh]
        ends = self.name_starts[-1] + np.cumsum([*map(len, encoded)], dtype=np.intp)
        return FoodIndex(
            starts=np.append(0, counts.cumsum()),
            foods=np.concatenate([*parts, self.foods[done:]]),
            rarity=np.append(self.rarity, np.full(len(fresh), np.log1p(size), np.float32)),
            spelling=np.append(self.spelling, np.frombuffer(b"".join(encoded), np.uint8)),
            name_starts=np.append(self.name_starts, ends),
        )

    def _numbers(self, names: Iterable[str]) -> dict[str, int]:
        """Look up those of these foods that the index has."""
        spelling, lengths = self.spelling.tobytes(), np.diff(self.name_starts)
        numbers = {}
        for name in names:
            spelled = name.encode()
            as_long = np.flatnonzero(lengths == len(spelled))
            for food, start in zip(
                as_long.tolist(), self.name_starts[as_long].tolist(), strict=True
            ):
                if spelling.startswith(spelled, start):
                    numbers[name] = food
        return numbers

    def name(self, food: int) -> str:
        return self.spelling[self.name_starts[food] : self.name_starts[food + 1]].tobytes().decode()

    def totals(self, weights: Floats) -> Floats:
        """Sum, for every recipe, a weight for each of its foods."""
        shape = len(self.starts) - 1, len(self.rarity)
        has = csr_array((np.ones(len(self.foods), np.float32), self.foods, self.starts), shape)
        totals: Floats = has @ weights
        return totals

    def likeness_to(self, row: int) -> Floats:
        """Give every recipe's weighted Jaccard similarity to one."""
        return self._likeness(self.foods[self.starts[row] : self.starts[row + 1]])

    def likeness_to_foods(self, foods: Sequence[str]) -> Floats:
        """Give the same for a recipe that the index lacks."""
        return self._likeness(np.array([*self._numbers(foods).values()], np.int32))

    def _likeness(self, foods: NDArray[np.int32]) -> Floats:
        own = np.zeros_like(self.rarity)
        own[foods] = self.rarity[foods]
        shared, mass = self.totals(np.stack([own, self.rarity], axis=1)).T
        likeness: Floats = shared / np.maximum(mass + sum(own[foods]) - shared, 1e-9)
        return likeness


class FoodOverlap:
    """This measures how much each case's recipe shares with each like. Rare foods weigh more."""

    def __init__(self, index: FoodIndex, targets: Indices, rated: Indices, liked: Mask) -> None:
        self._index = index
        self._size = size = targets.shape[1]
        recipes = np.hstack([targets, rated])
        slots = np.hstack([np.ones(targets.shape, bool), liked]).ravel().nonzero()[0]
        owners, entries = gather(index.starts, recipes.ravel()[slots])
        foods, slots = index.foods[entries], slots[owners]
        person, recipe = np.divmod(slots, recipes.shape[1])
        mass = np.bincount(slots, index.rarity[foods], recipes.size).reshape(recipes.shape)

        # Only the foods of a person's targets can be shared, so only those get a column.
        known = len(index.rarity)
        codes = person * known + foods
        wanted = np.append(np.unique(codes[recipe < size]), len(recipes) * known)
        places = wanted.searchsorted(codes)
        kept = wanted[places] == codes
        columns = (places - wanted.searchsorted(np.arange(len(recipes)) * known)[person])[kept]
        has = np.zeros((*recipes.shape, columns.max(initial=0) + 1), bool)
        has[person[kept], recipe[kept], columns] = True
        self._targets, self._likes = has[:, :size], has[:, size:]
        self._foods = np.zeros(has.shape[::2], np.intp)
        self._foods[person[kept], columns] = foods[kept]

        # Sums of these are exact in double precision, so padding cannot change them.
        rarity = np.zeros(self._foods.shape)
        rarity[person[kept], columns] = index.rarity[foods[kept]]
        shared = (self._targets * rarity[:, None]) @ self._likes.astype(float).mT
        either = mass[:, :size, None] + mass[:, None, size:] - shared
        self.similarity = by_row(shared / np.maximum(either, 1e-9))  # weighted Jaccard

    def shared(self, pairs: Sequence[tuple[int, int]]) -> list[list[str]]:
        """Give the rarest foods that each (case, like) pair has in common."""
        cases, likes = np.array(pairs, np.intp).reshape(-1, 2).T
        person, target = np.divmod(cases, self._size)
        places, columns = where(self._targets[person, target] & self._likes[person, likes])
        foods = self._foods[person[places], columns].tolist()
        names = {food: self._index.name(food) for food in set(foods)}
        named = [names[food] for food in foods]
        bounds = places.searchsorted(np.arange(len(pairs) + 1)).tolist()
        return [named[start:end][:MOST_FOODS] for start, end in pairwise(bounds)]

    def most_similar(self, count: int) -> list[list[int]]:
        """Find, for each case, the likes that come close to its most similar one."""
        floor = _LEAST_SHARE_OF_STRONGEST * self.similarity.max(axis=1, keepdims=True)
        return strongest(self.similarity * (self.similarity >= floor), count)
