"""These are what a cook can wish of a plan. Each has a `label` to show and drop it by."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.matching.limits import Allergy, OnDiet, Without
from engine.matching.request import Part, Request
from engine.matching.wishes import Want
from engine.planning.days import EVERY_DAY, Days
from engine.sentences.phrases import counted, listed, you_or_name
from store.records import ME

_TIMES = {1: "once", 2: "twice"}
_SAMENESS = {
    "main_ingredient": "the same main ingredient",
    "cuisine": "the same cuisine",
    "kind": "the same kind of dish",
}


class DishWish(Struct, frozen=True, tag=True):
    """Without a count, it holds on each of its days."""

    request: Request
    days: Days = EVERY_DAY
    least: int | None = None
    most: int | None = None
    per_week: bool = False  # The count is for each seven days of a longer plan.
    favourites: bool = False  # It is for dishes that someone at the table loves.
    is_taste: bool = False  # It leaves out an allergen, such as fish, that harms nobody here.
    is_present: bool | None = None  # It holds only on days when `person` eats, or does not.
    person: str = ""
    is_all_but: bool = False  # `least` counts the dinners that need not meet it.
    in_a_row: bool = False  # `most` is for days that follow one another.
    sameness: str = ""  # It counts any dishes that share this one of their `DishTraits`.

    @property
    def is_counted(self) -> bool:
        return self.least is not None or self.most is not None

    @property
    def protects(self) -> bool:
        """Somebody cannot eat a dish that breaks it."""
        return not self.is_counted and bool(self.protection.request)

    @property
    def protects_for_good(self) -> bool:
        """Somebody may fall ill, so it outlasts a new plan for the same days."""
        return not (self.is_counted or self.is_taste) and bool(self.request.protections())

    @property
    def protection(self) -> "DishWish":
        """Give the part of the wish that protects."""
        guards = (limit for limit in self.request.limits if isinstance(limit, Allergy | OnDiet))
        return replace(self, request=Request.of(guards), favourites=False)

    @property
    def leaves_out_food(self) -> bool:
        foods = (
            isinstance(x, Without) and x.term.kind in ("food", "words") for x in self.request.limits
        )
        return self.protects or any(foods)

    @property
    def label(self) -> str:
        names = [
            p.label.removeprefix("with ").removeprefix("have ") if isinstance(p, Want) else p.label
            for p in self.request.parts
        ]
        what = ", ".join(["a favourite" if self.least else "favourites"] * self.favourites + names)
        when = self.days.label
        if self.is_present is not None:
            who = "you are" if self.person == ME else f"{self.person} is"
            when += f" when {who} {'home' if self.is_present else 'away'}"
        if self.in_a_row or self.sameness:
            run = f"{(self.most or 0) + 1} days running" if self.in_a_row else "twice in a week"
            return f"never {_SAMENESS.get(self.sameness, what)} {run}"
        if self.is_all_but:
            return f"{what} for all but {counted(self.least or 0, 'dinner')} a week"
        if self.most == 0:
            return f"no {what}{when}"
        ends = {"at least ": self.least or None, "at most ": self.most}
        if self.least == self.most:
            ends = {"": self.least}
        counts = [f"{end}{_TIMES.get(n, f'{n} times')}" for end, n in ends.items() if n is not None]
        how_often = f" {' and '.join(counts)}{' a week' * self.per_week}" * bool(counts)
        return what + how_often + when


class Leftovers(Struct, frozen=True, tag=True):
    """Without days, it is for any `count` days that follow a cooked one."""

    days: Days = EVERY_DAY
    source: Days = EVERY_DAY  # By default they are from the last day of cooking.
    count: int = 1

    @property
    def label(self) -> str:
        when = self.days.label or f" {_TIMES.get(self.count, f'{self.count} times')}"
        return f"leftovers{when}{self.source.label.replace(' on ', ' from ', 1)}"


class Servings(Struct, frozen=True, tag=True):
    days: Days
    count: float
    is_extra: bool = False  # These are guests, on top of the table.

    @property
    def label(self) -> str:
        guests = counted(self.count, "guest")
        return (guests if self.is_extra else f"for {self.count:g}") + self.days.label


class Attendance(Struct, frozen=True, tag=True):
    days: Days
    is_present: bool
    person: str = ""

    @property
    def label(self) -> str:
        word = "with" if self.is_present else "without"
        return f"{word} {you_or_name(self.person)}{self.days.label}"


class NoDinner(Struct, frozen=True, tag=True):
    days: Days

    @property
    def label(self) -> str:
        return f"no dinner{self.days.label}"


PlanWish = DishWish | Leftovers | Servings | Attendance | NoDinner


def with_person(wish: PlanWish, person: str) -> PlanWish:
    """Name the person that a wish is about, if it is about one."""
    is_personal = isinstance(wish, Attendance | DishWish) and wish.is_present is not None
    return replace(wish, person=person) if is_personal else wish


class WishReading(NamedTuple):
    """A reading is what some words wish of a plan."""

    said: Mapping[PlanWish, str] = {}  # Each wish has the words that it came from.
    lasting: Collection[PlanWish] = ()  # These are to be kept for every plan.
    unheeded: Sequence[str] = ()  # These are the person's own words.

    @property
    def wishes(self) -> list[PlanWish]:
        return list(self.said)

    def kept(self, is_kept: bool = True) -> "WishReading":
        return self._replace(lasting=self.wishes) if is_kept else self

    @property
    def notices(self) -> list[str]:
        words = listed([f'"{each}"' for each in self.unheeded])
        return [f"Not understood, so not heeded: {words}."] * bool(words)


NO_WISHES = WishReading()


def is_firm(part: Part) -> bool:
    """ "Fish on Friday" must hold. "Cheap" and "less salt" only tilt the plan."""
    return isinstance(part, Want) and any(t.kind not in ("mood", "flavour") for t in part.terms)


def is_soft(wish: DishWish) -> bool:
    request = wish.request
    return not (wish.is_counted or request.limits or any(map(is_firm, request.wishes)))


def labels(wishes: Iterable[PlanWish]) -> list[str]:
    return list(dict.fromkeys(wish.label for wish in wishes))
