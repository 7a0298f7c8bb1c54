"""Remembers what is slow to work out: recipes' similarities to a whole catalog, and their sums."""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Floats, Indices, row_runs

Compare = Callable[[Indices, Indices], Floats]
Signals = dict[int, float]  # by rated recipe

_CELLS_KEPT = 96_000_000  # all that a person with 500 ratings needs, up to 190,000 recipes
_PEOPLE_KEPT = 16


class Ledger:
    """Explainers ask about the same rated recipes again and again, and a person's next request
    differs from their last by a rating or two. Any thread may ask."""

    def __init__(self, recipes: int) -> None:
        self._recipes = np.arange(recipes)
        self._lock = threading.Lock()
        self._rows: OrderedDict[int, Floats] = OrderedDict()  # the latest used come last
        self._sums: deque[tuple[Signals, NDArray[np.float64]]] = deque(maxlen=_PEOPLE_KEPT)

    def totals(self, compare: Compare, signals: Floats, rated: Indices) -> Floats:
        """Give `signals @ compare(rated, every recipe)`."""
        with self._lock:
            if len(signals) == 1:
                pairs = zip(rated.tolist(), signals[0].tolist(), strict=True)
                own = {recipe: signal for recipe, signal in pairs if signal}
                return self._running_sum(compare, own).astype(np.float32)[None]
            parts = (
                csr_array(signals[:, block])
                @ np.array(self._rows_of(compare, rated[block].tolist()))
                for block in row_runs(len(rated), len(self._recipes))
            )
            totals: Floats = next(parts)
            return sum(parts, totals)

    def _running_sum(self, compare: Compare, signals: Signals) -> NDArray[np.float64]:
        """Start from the nearest sum so far. In doubles, so that its history leaves no trace in
        it."""
        nothing: tuple[Signals, NDArray[np.float64]] = {}, np.zeros(len(self._recipes))
        before, start = min(
            [nothing, *self._sums], key=lambda kept: len(kept[0].items() ^ signals.items())
        )
        changed = sorted({recipe for recipe, _ in before.items() ^ signals.items()})
        if not changed:
            return start
        total = start.copy()
        for block in row_runs(len(changed), len(total)):
            recipes = changed[block]
            for recipe, row in zip(recipes, self._rows_of(compare, recipes), strict=True):
                total += np.float64(signals.get(recipe, 0) - before.get(recipe, 0)) * row
        self._sums.append((signals, total))
        return total

    def _rows_of(self, compare: Compare, recipes: list[int]) -> list[Floats]:
        rows = self._rows
        if missing := [recipe for recipe in recipes if recipe not in rows]:
            # Copies, or one row that stays would keep its whole block alive.
            found = map(np.copy, compare(np.array(missing), self._recipes))
            rows.update(zip(missing, found, strict=True))
        for recipe in recipes:
            rows.move_to_end(recipe)
        wanted = [rows[recipe] for recipe in recipes]
        while len(rows) * len(self._recipes) > _CELLS_KEPT:
            rows.popitem(last=False)
        return wanted
