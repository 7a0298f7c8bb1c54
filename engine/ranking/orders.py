"""The two ways from scores to a list: variety, and the paper's re-ranking by balance.

Each can list the best candidates, and can say where one candidate stands under many scorings.
A closed candidate has a score of minus infinity.
"""

from abc import ABC, abstractmethod
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Floats, Indices, Mask
from engine.ranking.menu import best

PAGE = 10
MOST_OF_ONE_DISH = 2


def _best_open(scores: Floats, count: int) -> Indices:
    places = best(scores, count)
    return places[scores[places] > -np.inf]


def _ahead(scores: Floats, targets: Indices) -> tuple[Indices, Indices]:
    """The rows and columns of all that beats each row's target."""
    own = scores[np.arange(len(scores)), targets]
    flat = (scores >= own[:, None]).ravel().nonzero()[0]
    rows, columns = np.divmod(flat, scores.shape[1])
    beats = (scores.ravel()[flat] > own[rows]) | (columns < targets[rows])
    return rows[beats], columns[beats]


class Order(ABC):
    @abstractmethod
    def top(self, scores: Floats, count: int) -> Indices:
        """The first candidates of the list."""

    @abstractmethod
    def ranks(self, scores: Floats, targets: Indices) -> Indices:
        """Where each row of scores puts its target in the list, from 1."""


class Varied(Order):
    """By score, except that the first page holds few versions of one dish."""

    def __init__(self, dish: NDArray[np.int32], is_open: Mask) -> None:
        self._dish = dish
        self._dishes = int(dish.max(initial=0)) + 1
        versions = np.bincount(dish[is_open][: 50 * PAGE])
        if np.minimum(versions, MOST_OF_ONE_DISH).sum() < PAGE:
            versions = np.bincount(dish[is_open])
        self._page = min(PAGE, int(np.minimum(versions, MOST_OF_ONE_DISH).sum()))

    def top(self, scores: Floats, count: int) -> Indices:
        depth = max(count, 3 * PAGE)
        while True:
            places = _best_open(scores, depth)
            page = self._first_page(places)
            if len(page) == self._page or len(places) < depth:
                rest = np.ones(len(places), bool)
                rest[page] = False
                return np.concatenate([places[page], places[rest]])[:count]
            depth *= 8

    def _first_page(self, places: Indices) -> list[int]:
        seen: Counter[int] = Counter()
        page: list[int] = []
        for position, dish in enumerate(self._dish[places].tolist()):
            if len(page) == self._page:
                break
            if seen[dish] < MOST_OF_ONE_DISH:
                seen[dish] += 1
                page.append(position)
        return page

    def ranks(self, scores: Floats, targets: Indices) -> Indices:
        count = len(scores)
        rows, columns = _ahead(scores, targets)
        dishes = self._dish[columns]
        ahead = np.bincount(rows, minlength=count)
        versions_ahead = np.bincount(rows[dishes == self._dish[targets][rows]], minlength=count)
        codes = np.sort(rows * self._dishes + dishes)
        later = codes[MOST_OF_ONE_DISH:]
        surplus = later[later == codes[:-MOST_OF_ONE_DISH]] // self._dishes
        places_taken = np.minimum(ahead - np.bincount(surplus, minlength=count), self._page)
        on_page = (places_taken < self._page) & (versions_ahead < MOST_OF_ONE_DISH)
        ranks: Indices = 1 + np.where(on_page, places_taken, ahead + self._page - places_taken)
        return ranks


class Rebalanced(Order):
    """Yera et al.: the top n by taste, sorted by their balance score. The rest follow by taste."""

    def __init__(self, balance: NDArray[np.float64], n: int) -> None:
        self._balance = balance
        self._n = n

    def top(self, scores: Floats, count: int) -> Indices:
        places = _best_open(scores, max(count, self._n))
        head = places[: self._n]
        head[:] = head[self._balance[head].argsort(kind="stable")]
        return places[:count]

    def ranks(self, scores: Floats, targets: Indices) -> Indices:
        ranks = 1 + np.bincount(_ahead(scores, targets)[0], minlength=len(scores))
        for row in (ranks <= self._n).nonzero()[0]:
            ranks[row] = 1 + (self.top(scores[row], self._n) == targets[row]).argmax()
        return ranks
