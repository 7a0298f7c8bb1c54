"""The week is an integer program: which dishes go to which days, at the least cost.

Days that are alike form one group, so that the solver does not try every order of the same dishes.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

import numpy as np

Picks = Mapping[date, int | None]  # A day has a catalog row, or None if nothing can fill it.

EMPTY_DAY = 2000.0
_GAP = 1e-4
_MOST_NODES = 300  # Unlike a limit on time, this gives the same plan on every machine.


class Aim(NamedTuple):
    """An aim is one of the things that a plan is judged by, such as ("cuisine", "thai")."""

    kind: str
    subject: str = ""


@dataclass(frozen=True)
class Allowance:
    """Each unit by which the picked dishes' amounts exceed `most` costs `price`.

    A floor is an allowance of negative amounts. With `days`, each pick counts that many times.
    """

    aim: Aim
    amounts: Mapping[int, float]
    most: float
    price: float
    days: Mapping[date, int] | None = None

    def excess(self, picks: Picks) -> float:
        used = (self.amount(day, row) for day, row in picks.items() if row is not None)
        return max(sum(used) - self.most, 0)

    def amount(self, day: date, row: int) -> float:
        return self.amounts.get(row, 0) * (1 if self.days is None else self.days.get(day, 0))


@dataclass(frozen=True)
class Sharing:
    """Each of these dishes after the first earns `reward`, since it uses up the same food."""

    aim: Aim
    rows: frozenset[int]
    reward: float


@dataclass
class Program:
    options: dict[date, dict[int, float]]  # Each day has its possible dishes, with their costs.
    allowances: list[Allowance] = field(default_factory=list)
    sharings: list[Sharing] = field(default_factory=list)

    def week_costs(self, picks: Picks) -> dict[Aim, float]:
        """Give the costs that belong to the week as a whole, and to no one day."""
        costs: defaultdict[Aim, float] = defaultdict(float)
        for allowance in self.allowances:
            costs[allowance.aim] += allowance.price * allowance.excess(picks)
        for sharing in self.sharings:
            users = sum(row in sharing.rows for row in picks.values())
            costs[sharing.aim] -= sharing.reward * max(users - 1, 0)
        return dict(costs)

    def cost(self, picks: Picks) -> float:
        own = (EMPTY_DAY if row is None else self.options[day][row] for day, row in picks.items())
        return sum(own) + sum(self.week_costs(picks).values())

    def solve(self) -> list[tuple[list[date], list[int]]]:
        """Give each group of days with its dishes. A group with no options gets none."""
        groups = self._groups()
        choices = [(at, row) for at, days in enumerate(groups) for row in self.options[days[0]]]
        counts = self._counts(groups, choices) if choices else []
        dishes: list[list[int]] = [[] for _ in groups]
        for (at, row), count in zip(choices, counts, strict=True):
            dishes[at] += [row] * count
        return list(zip(groups, dishes, strict=True))

    def _groups(self) -> list[list[date]]:
        alike = defaultdict(list)
        for day, options in sorted(self.options.items()):
            counted = tuple(a.days.get(day, 0) for a in self.allowances if a.days is not None)
            alike[tuple(options.items()), counted].append(day)
        return list(alike.values())

    def _counts(self, groups: list[list[date]], choices: Sequence[tuple[int, int]]) -> list[int]:
        from scipy.optimize import Bounds, LinearConstraint, milp
        from scipy.sparse import coo_array

        costs = [self.options[groups[at][0]][row] for at, row in choices]
        highest = [float(len(groups[at])) for at, _ in choices]
        columns_of = defaultdict(list)
        for column, (_, row) in enumerate(choices):
            columns_of[row].append(column)
        constraints: list[tuple[dict[int, float], float, float]] = []

        def variable(cost: float, most: float = np.inf) -> int:
            costs.append(cost)
            highest.append(most)
            return len(costs) - 1

        for at in Counter(at for at, _ in choices):
            own = {column: 1.0 for column, (group, _) in enumerate(choices) if group == at}
            constraints.append((own, len(groups[at]), len(groups[at])))
        for allowance in self.allowances:
            terms = {
                column: allowance.amount(groups[choices[column][0]][0], row)
                for row in allowance.amounts
                for column in columns_of.get(row, ())
            }
            constraints.append((terms | {variable(allowance.price): -1}, -np.inf, allowance.most))
        for sharing in self.sharings:
            # Every user earns the reward, and opening the food at all pays it back once.
            opened = variable(sharing.reward, 1)
            for row in sharing.rows & columns_of.keys():
                for column in columns_of[row]:
                    costs[column] -= sharing.reward
                uses = dict.fromkeys(columns_of[row], 1.0)
                constraints.append((uses | {opened: -self._most_uses(row)}, -np.inf, 0))

        cells = [(n, c, x) for n, (terms, _, _) in enumerate(constraints) for c, x in terms.items()]
        rows, columns, values = zip(*cells, strict=True)
        matrix = coo_array((values, (rows, columns)), shape=(len(constraints), len(costs)))
        _, lows, highs = zip(*constraints, strict=True)
        is_whole = (np.arange(len(costs)) < len(choices)) | (np.array(highest) == 1)
        found = milp(
            costs,
            integrality=is_whole,
            bounds=Bounds(0, highest),
            constraints=LinearConstraint(matrix.tocsr(), lows, highs),
            options={"mip_rel_gap": _GAP, "node_limit": _MOST_NODES},
        )
        counts: list[int] = np.rint(found.x[: len(choices)]).astype(int).tolist()
        return counts

    def _most_uses(self, row: int) -> int:
        """A dish is repeated only where some day has too few others to choose from."""
        offering = [options for options in self.options.values() if row in options]
        return max(1, sum(len(options) < len(self.options) for options in offering))
