"""Defines two orders for a list: variety, and the paper's re-ranking by balance.

Each can list the best candidates, and can say where one candidate stands.
A closed candidate has a score of minus infinity.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from engine.arrays import count_marked
from engine.catalog import Floats, Indices, Mask, top_k

PAGE = 10
MOST_OF_ONE_DISH = 2


def _best_open(scores: Floats, count: int) -> Indices:
    places = top_k(scores, count)
    return places[scores[places] > -np.inf]


def _ahead(scores: Floats, target: int) -> Indices:
    """Find the columns that beat one. Of equal scores, the earlier wins."""
    own = scores[target, ...]  # NumPy compares with an array sooner than with a number
    beats = scores > own
    np.greater_equal(scores[:target], own, beats[:target])
    return beats.nonzero()[0]


def keeps_score_order(level: Mask, dishes: NDArray[np.int32], person: Indices) -> Mask:
    """Find the rows in which variety surely leaves a column at the rank that its score gives.

    A row marks the column and all that beat it, and has the dishes of its person.
    """
    marked, firsts = level.ravel().nonzero()[0], np.arange(len(level) + 1) * level.shape[1]
    starts, places = marked.searchsorted(firsts), np.arange(2 * PAGE + 1, dtype=np.int32)
    counts = np.diff(starts).clip(max=len(places))
    cells = marked.take(starts[:-1, None] + places, mode="clip")
    cells += (person * dishes.shape[1] - firsts[:-1])[:, None]
    some = np.where(places < counts[:, None], dishes.take(cells, mode="clip"), -1 - places)
    some.sort()
    surplus = count_marked(some[:, MOST_OF_ONE_DISH:] == some[:, :-MOST_OF_ONE_DISH])
    return np.asarray((surplus == 0) | (counts - surplus > PAGE))


class ListOrder(ABC):
    @abstractmethod
    def top(self, scores: Floats, count: int) -> Indices:
        """Give the first candidates of the list."""

    @abstractmethod
    def rank(self, scores: Floats, target: int) -> int:
        """Give a candidate's place in the list, from 1."""


class Varied(ListOrder):
    """This orders by score, except that the first page holds few versions of one dish."""

    def __init__(self, dish: NDArray[np.int32], is_open: Mask) -> None:
        self._dish, self._is_open = dish, is_open

    def top(self, scores: Floats, count: int) -> Indices:
        depth = max(count, 3 * PAGE)
        while True:
            places = _best_open(scores, depth).tolist()
            page = self._first_page(places)
            if len(page) == PAGE or len(places) < depth:
                rest = [place for place in places[:count] if place not in page]
                return np.array((page + rest)[:count], np.intp)
            depth *= 8

    def rank(self, scores: Floats, target: int) -> int:
        ahead = _ahead(scores, target)
        if len(ahead) >= PAGE and len(set(self._dish[ahead[: 2 * PAGE]].tolist())) >= PAGE:
            return 1 + len(ahead)  # the usual case, in which those ahead fill the first page
        page = self._first_page(chain(ahead.data, [target]))
        if page[-1] == target:
            return len(page)
        # Whatever else fills the first page jumps ahead of it.
        return 1 + len(ahead) + (0 if len(page) == PAGE else self._page_size - len(page))

    @cached_property
    def _page_size(self) -> int:
        return len(self._first_page(self._is_open.nonzero()[0].data))

    def _first_page(self, columns: Iterable[int]) -> list[int]:
        seen: dict[int, int] = {}
        page: list[int] = []
        dish_of = self._dish.item
        for column in columns:
            dish = dish_of(column)
            seen[dish] = versions = seen.get(dish, 0) + 1
            if versions <= MOST_OF_ONE_DISH:
                page.append(column)
                if len(page) == PAGE:
                    break
        return page


class Rebalanced(ListOrder):
    """After Yera et al., this sorts the top n by taste by their balance score. The rest follow by
    taste."""

    def __init__(self, balance: NDArray[np.float64], n: int) -> None:
        self._balance = balance
        self._n = n

    def top(self, scores: Floats, count: int) -> Indices:
        places = _best_open(scores, max(count, self._n))
        head = places[: self._n]
        head[:] = head[self._balance[head].argsort(kind="stable")]
        return places[:count]

    def rank(self, scores: Floats, target: int) -> int:
        rank = 1 + len(_ahead(scores, target))
        return rank if rank > self._n else 1 + int((self.top(scores, self._n) == target).argmax())
