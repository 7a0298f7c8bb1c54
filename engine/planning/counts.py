"""A wish that counts dinners becomes allowances, for each run of days that it is about."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from engine.planning.aims import UNMET_WISH
from engine.planning.dishes import DishTraits
from engine.planning.fit import WishFit
from engine.planning.program import Aim, Allowance
from engine.planning.wishes import DishWish

Dinners = Mapping[date, Sequence[date]]  # Each cooking day has the wish's days that it feeds.


def counted(
    wish: DishWish, days: Sequence[date], dinners: Dinners, fit: WishFit, rows: Sequence[int]
) -> Iterator[Allowance]:
    aim = Aim("wish", wish.label)
    for number, period in enumerate(_periods(wish, days)):
        eaten = {day: len(period.intersection(fed)) for day, fed in dinners.items()}
        least = (wish.least or 0) * (len(period) if number else 7) // 7
        least = max(len(period) - least, 0) if wish.is_all_but else least
        if least and (not wish.person or any(eaten.values())):
            meeting = {row: -1.0 for row in rows if fit.meets[row]}
            yield Allowance(aim, meeting, -least, UNMET_WISH, eaten)
        if wish.most is not None:
            counting = {row: 1.0 for row in rows if fit.counts[row]}
            yield Allowance(aim, counting, wish.most, UNMET_WISH, eaten)


def sameness(
    wish: DishWish, days: Sequence[date], dinners: Dinners, traits: Mapping[int, DishTraits]
) -> Iterator[Allowance]:
    """Leftovers were asked for, so they do not count as the same again."""
    alike: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for row, own in traits.items():
        if name := getattr(own, wish.sameness):
            alike[name][row] = 1
    for period in _periods(wish, days):
        eaten = {day: int(not period.isdisjoint(fed)) for day, fed in dinners.items()}
        for rows in alike.values():
            yield Allowance(Aim("wish", wish.label), rows, wish.most or 0, UNMET_WISH, eaten)


def _periods(wish: DishWish, days: Sequence[date]) -> list[set[date]]:
    if wish.in_a_row:
        most = wish.most or 0
        runs = ({day for day in days if 0 <= (day - first).days <= most} for first in days)
        return [run for run in runs if len(run) > most]
    periods = defaultdict(set)
    for day in days:
        periods[(day - days[0]).days // 7 * wish.per_week].add(day)
    return list(periods.values())
