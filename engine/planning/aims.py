"""These are the aims of a week as a whole, and their prices.

The unit is a dinner's enjoyment, which is about 2 for the table's best dishes and 0 for a middling
one. The prices are our own judgement, and were not fitted to any data.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from math import ceil

from engine.planning.appetite import Appetite
from engine.planning.dishes import DishTraits
from engine.planning.program import Aim, Allowance, Sharing

ENJOYMENT, LIKING = 2.0, 3.0
CHANGE = 4.0  # A day that is planned changes only for more than this.
NOT_A_MAIN, TWIN_LATELY, REDRAWN, HAD_LATELY = 4.5, 5.0, 6.0, 7.0
TWIN_REDRAWN = 3.0
UNMET_WISH, REPEAT = 200.0, 30.0
_TWIN = 8.0
_SAMENESS, _UNFAIRNESS, _FAMILIARITY, _EXCESS, _SHARED = 0.7, 1.0, 1.5, 1.5, 0.12

_MOST_FAMILIAR = 0.4  # It is a share of the dinners.
_LEAST_ENJOYMENT = 0.5  # It is a mean over the week, for each person.
DINNER_SHARE = 0.35  # A dinner may take this much of a day's reference intake.
_LIMITED = ("energy", "saturates", "salt", "sugars")
_DAYS_PER_REPEAT = {"cuisine": 7, "kind": 7, "main_ingredient": 4}


def repeats(rows: Iterable[int], days: int) -> Iterator[Allowance]:
    """Each further use of a dish costs more, so a small cookbook is gone through evenly."""
    rows = list(rows)
    for row in rows:
        for uses in range(1, ceil(days / len(rows)) + 1):
            yield Allowance(Aim("repeat"), {row: 1}, uses, REPEAT)


def variety(
    traits: Mapping[int, DishTraits], twins: Mapping[int, int], days: int
) -> Iterator[Allowance]:
    versions = defaultdict(list)
    for row, dish in twins.items():
        versions[dish].append(row)
    for rows in versions.values():
        if len(rows) > 1:
            yield Allowance(Aim("twin"), dict.fromkeys(rows, 1), ceil(days / 14), _TWIN)
    for trait, period in _DAYS_PER_REPEAT.items():
        sharing = defaultdict(list)
        for row, own in traits.items():
            sharing[getattr(own, trait)].append(row)
        for name, rows in sharing.items():
            most = ceil(days / period)
            for limit in (most, most + 1) if name and len(rows) > most else ():
                yield Allowance(Aim(trait, name), dict.fromkeys(rows, 1), limit, _SAMENESS)


def nutrition(traits: Mapping[int, DishTraits], dinners: Mapping[date, int]) -> Iterator[Allowance]:
    """A dish whose figure is unknown counts as just within the limit."""
    for nutrient in _LIMITED:
        over = {
            row: min(own.daily_shares[nutrient], 2) - DINNER_SHARE
            for row, own in traits.items()
            if nutrient in own.daily_shares
        }
        yield Allowance(Aim("nutrition", nutrient), over, 0, _EXCESS, dinners)


def familiarity(appetites: Sequence[Appetite], rows: Sequence[int], days: int) -> list[Allowance]:
    known = {row: 1.0 for row in rows if any(each.familiar[row] for each in appetites)}
    loved = {row: -1.0 for row in known if any(each.favourite[row] for each in appetites)}
    return [
        Allowance(Aim("familiar"), known, max(round(_MOST_FAMILIAR * days), 1), _FAMILIARITY),
        Allowance(Aim("favourite"), loved, -((days + 3) // 7), _FAMILIARITY),
    ]


def fairness(appetites: Mapping[date, Appetite], rows: Sequence[int]) -> Iterator[Allowance]:
    """Nobody's week is to be poor so that the others' can be better."""
    people = {person: each for each in appetites.values() for person in each.enjoyment}
    for person, appetite in people.items() if len(people) > 1 else ():
        short = {row: _LEAST_ENJOYMENT - appetite.enjoyment[person].item(row) for row in rows}
        days = {day: 1 for day, each in appetites.items() if person in each.enjoyment}
        yield Allowance(
            Aim("person", person), short, 0, _UNFAIRNESS * appetite.weights[person], days
        )


def perishables(traits: Mapping[int, DishTraits]) -> Iterator[Sharing]:
    users = defaultdict(set)
    for row, own in traits.items():
        for food in own.perishables:
            users[food].add(row)
    for food, rows in sorted(users.items()):
        if len(rows) > 1:
            yield Sharing(Aim("perishable", food), frozenset(rows), _SHARED)
