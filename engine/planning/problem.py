"""A week's problem prices every recipe for every day, and hands the best few to the solver."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Protocol

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from engine.catalog import Floats, Mask, top_k
from engine.planning import aims, counts
from engine.planning.appetite import Appetite
from engine.planning.dishes import DishTraits
from engine.planning.fit import WishFit, for_leftovers
from engine.planning.program import Aim, Allowance, Picks, Program
from engine.planning.week import Week
from engine.planning.wishes import DishWish

_NEW, _FAMILIAR, _FOR_EACH_PERSON, _FOR_EACH_WISH = 36, 8, 5, 4


class Larder(Protocol):
    """A larder is all that a problem needs to know of the cookbook and of the people."""

    is_main: Mask
    is_dinner: Mask  # Soups, salads and dishes of no known course can stand in for a main dish.
    dish: NDArray[np.int32]

    def appetite(self, eaters: tuple[str, ...], on: date) -> Appetite: ...
    def fit(self, wish: DishWish, week: Week) -> WishFit: ...
    def waiting(self, week: Week, eaters: tuple[str, ...]) -> tuple[Mask, Mask]: ...
    def traits(self, rows: Sequence[int]) -> dict[int, DishTraits]: ...
    def row(self, recipe: int | None) -> int | None: ...


@dataclass(frozen=True)
class DayMenu:
    """A menu is what one cooking day may have, and the parts of each recipe's cost."""

    appetite: Appetite
    allowed: Mask
    costs: dict[Aim, Floats]

    @cached_property
    def total(self) -> Floats:
        return np.asarray(sum(self.costs.values()), np.float32)


@dataclass
class WeekProblem:
    larder: Larder
    week: Week
    wishes: Sequence[DishWish]
    fixed: Collection[date] = ()  # These cooking days keep their dishes, whatever the wishes say.
    banned: Mapping[date, Collection[int]] = field(default_factory=dict)
    _menus: dict[object, DayMenu] = field(default_factory=dict)

    @cached_property
    def planned(self) -> dict[date, int | None]:
        """Give the dishes as they stand. A fixed one that left the catalog takes no part."""
        week = self.week
        rows = {day: self.larder.row(week.slots[day].recipe) for day in week.cooking_days()}
        return {day: row for day, row in rows.items() if row is not None or day not in self.fixed}

    def day_wishes(self, day: date) -> dict[DishWish, DishWish]:
        """Map each wish that holds for what is cooked on a day to the form in which it holds."""
        later = [slot.day for slot in self.week.fed_by(day)[1:]]
        found = {}
        for wish in self.wishes:
            if not wish.is_counted and self.week.holds(wish, day):
                found[wish] = wish
            elif not wish.is_counted and any(self.week.holds(wish, each) for each in later):
                found[wish] = replace(wish, request=for_leftovers(wish.request))
        return found

    def menu(self, day: date) -> DayMenu:
        eaters, own = self.week.eaters_of(day), tuple(self.day_wishes(day).values())
        counted = tuple(w for w in self.wishes if w.least and self._dinners(w, day))
        key = frozenset(eaters), own, counted
        if key not in self._menus:
            self._menus[key] = self._menu(eaters, own, counted)
        return self._menus[key]

    def _menu(
        self, eaters: tuple[str, ...], own: Sequence[DishWish], counted: Sequence[DishWish]
    ) -> DayMenu:
        larder = self.larder
        appetite = larder.appetite(eaters, self.week.days[0])
        allowed, is_dinner = appetite.safe & ~appetite.unwanted, larder.is_dinner.copy()
        costs = {Aim("taste"): -aims.ENJOYMENT * appetite.together}
        for wish in (*own, *counted):
            fit = larder.fit(wish, self.week)
            is_dinner |= fit.asked_for
            allowed &= fit.meets | wish.is_counted
            if fit.liking.any():
                liking = fit.liking * (fit.meets if wish.is_counted else 1)
                costs[Aim("liking", wish.label)] = -aims.LIKING * liking
        had, twins = larder.waiting(self.week, eaters)
        redrawn = np.zeros(len(allowed), bool)
        redrawn[[row for row in map(larder.row, self.week.redrawn) if row is not None]] = True
        is_like_redrawn = np.isin(larder.dish, larder.dish[redrawn]) & ~redrawn
        for kind, price, mask in (
            ("not a main", aims.NOT_A_MAIN, ~larder.is_main),
            ("had lately", aims.HAD_LATELY, had),
            ("twin lately", aims.TWIN_LATELY, twins & ~had),
            ("redrawn", aims.REDRAWN, redrawn),
            ("twin redrawn", aims.TWIN_REDRAWN, is_like_redrawn),
        ):
            costs[Aim(kind)] = np.float32(price) * mask
        return DayMenu(appetite, allowed & is_dinner, costs)

    def count_meeting(self, wish: DishWish) -> int:
        """Count the dinners that meet a wish, and suit those who eat on one of its days."""
        alone, fit = WeekProblem(self.larder, self.week, [wish]), self.larder.fit(wish, self.week)
        days = (day for day in self.planned if self._dinners(wish, day))
        return max((int((alone.menu(day).allowed & fit.meets).sum()) for day in days), default=0)

    def _dinners(self, wish: DishWish, day: date) -> list[date]:
        """List the days of a wish on which this day's cooking is eaten."""
        return [slot.day for slot in self.week.fed_by(day) if self.week.holds(wish, slot.day)]

    def program(self, *, bare: bool = False, also: Collection[int] = ()) -> Program:
        """A `bare` one only tries to meet the wishes. The aims cover the rows in `also` too."""
        shortlists: dict[int, list[int]] = {}
        options = {}
        for day, planned in self.planned.items():
            menu = self.menu(day)
            if planned is not None and day in self.fixed:
                options[day] = {planned: 0.0 if bare else menu.total.item(planned)}
                continue
            if id(menu) not in shortlists:
                is_varied = any(wish.sameness for wish in self.wishes)
                shortlists[id(menu)] = self._shortlist(menu, bare and not is_varied)
            stays = [planned] if planned is not None and menu.allowed[planned] else []
            options[day] = {
                row: 0 if bare else menu.total.item(row) - aims.CHANGE * (row in stays)
                for row in (*shortlists[id(menu)], *stays)
                if row not in self.banned.get(day, ())
            }
        rows = sorted({*also, *(row for own in options.values() for row in own)})
        program = Program(options, [*self._counts(rows), *aims.repeats(rows, len(options))])
        if not bare:
            self._add_aims(program, rows)
        return program

    def _shortlist(self, menu: DayMenu, bare: bool) -> list[int]:
        """It has enough dishes of each mix of counted wishes, so no way to meet them is lost."""
        rows = np.flatnonzero(menu.allowed)
        worth, enough = -menu.total[rows], len(self.planned) + 1
        mix = np.zeros(len(rows), np.int64)
        for fit in (self.larder.fit(wish, self.week) for wish in self.wishes if wish.is_counted):
            mix = np.unique(4 * mix + 2 * fit.meets[rows] + fit.counts[rows], return_inverse=True)[
                1
            ]
        parts = [
            (mix == each, worth, enough + _FOR_EACH_WISH) for each in range(mix.max(initial=-1) + 1)
        ]
        if not bare:
            familiar = menu.appetite.familiar[rows]
            parts += [(~familiar, worth, _NEW + 2 * enough), (familiar, worth, _FAMILIAR)]
            for own in menu.appetite.enjoyment.values():
                parts.append((~familiar, worth + aims.ENJOYMENT * own[rows], _FOR_EACH_PERSON))
        best = (rows[among][top_k(by[among], count)].tolist() for among, by, count in parts)
        return sorted({row for some in best for row in some})

    def _counts(self, rows: Sequence[int]) -> Iterator[Allowance]:
        for wish in filter(lambda each: each.is_counted, self.wishes):
            dinners = {day: self._dinners(wish, day) for day in self.planned}
            if wish.sameness:
                yield from counts.sameness(wish, self.week.days, dinners, self.larder.traits(rows))
            else:
                fit = self.larder.fit(wish, self.week)
                yield from counts.counted(wish, self.week.days, dinners, fit, rows)

    def _add_aims(self, program: Program, rows: Sequence[int]) -> None:
        traits, days = self.larder.traits(rows), len(program.options)
        appetites = {day: self.menu(day).appetite for day in program.options}
        dinners = {day: len(self.week.fed_by(day)) for day in program.options}
        program.allowances += [
            *aims.variety(traits, {row: self.larder.dish.item(row) for row in rows}, days),
            *aims.nutrition(traits, dinners),
            *aims.familiarity(list(appetites.values()), rows, days),
            *aims.fairness(appetites, rows),
        ]
        program.sharings += aims.perishables(traits)

    def costs(self, program: Program, picks: Picks) -> dict[Aim, float]:
        """Give every part of a plan's cost, but for the price of changing it."""
        costs = program.week_costs(picks)
        for day, row in picks.items():
            for aim, own in self.menu(day).costs.items() if row is not None else ():
                costs[aim] = costs.get(aim, 0) + own.item(row or 0)
        return costs
