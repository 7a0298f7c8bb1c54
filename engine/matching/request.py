"""This module holds a request as it stands, and how a new part replaces those
that it contradicts."""

from collections.abc import Iterable
from math import inf

from msgspec import Struct

from engine.matching.limits import Allergy, Bound, Limit, OnDiet, Only, Without
from engine.matching.terms import Term
from engine.matching.wishes import Avoid, Lean, Want, Wish

Part = Limit | Wish

# A recipe has one of each, so "actually Korean" takes the place of "Thai".
_ONE_AT_A_TIME = frozenset({"cuisine", "course", "dish"})


class Request(Struct, frozen=True):
    """It is hashable, and msgspec can store it. Every part has a `label` to show and drop it by."""

    limits: tuple[Limit, ...] = ()
    wishes: tuple[Wish, ...] = ()
    said: str = ""  # The encoder finds more in the person's sentences than in the wishes alone.

    @classmethod
    def of(cls, parts: Iterable[Part], said: str = "") -> "Request":
        unique = dict.fromkeys(parts)
        return cls(
            tuple(part for part in unique if isinstance(part, Limit)),
            tuple(part for part in unique if isinstance(part, Wish)),
            said,
        )

    @property
    def parts(self) -> tuple[Part, ...]:
        return (*self.limits, *self.wishes)

    def __bool__(self) -> bool:
        return bool(self.limits or self.wishes)

    def adding(self, parts: Iterable[Part]) -> "Request":
        """The new parts replace older ones that they contradict, but never one that protects."""
        new = list(parts)
        old = (part for part in self.parts if not protects(part))
        kept = self.dropping(part for part in old if any(_replaces(each, part) for each in new))
        return Request.of([*kept.parts, *new], kept.said)

    def dropping(self, parts: Iterable[Part]) -> "Request":
        """The sentences go with a dropped wish, since they would go on asking for it."""
        dropped = set(parts).intersection(self.parts)
        said = "" if any(isinstance(part, Want) for part in dropped) else self.said
        return Request.of((part for part in self.parts if part not in dropped), said)

    def protections(self) -> "Request":
        """Give what stays in force when the person starts again."""
        return Request.of(filter(protects, self.limits))


NO_REQUEST = Request()


def protects(part: Part) -> bool:
    """Someone may fall ill if this part goes unnoticed, so only they may drop it."""
    return isinstance(part, Allergy) or (isinstance(part, OnDiet) and part.diet.endswith("-free"))


def _replaces(new: Part, old: Part) -> bool:
    if isinstance(new, Bound) and isinstance(old, Bound):
        return _measured(new.measure) == _measured(old.measure) and not _makes_a_range(new, old)
    if isinstance(new, Lean) and isinstance(old, Lean):
        return _measured(new.towards) == _measured(old.towards)
    if _wanted(new) & _refused(old) or _refused(new) & _wanted(old):
        return True
    kinds = {term.kind for term in _wanted(new)} & {term.kind for term in _wanted(old)}
    return bool(kinds & _ONE_AT_A_TIME) or bool(_wanted(new) and _wanted(new) == _wanted(old))


def _measured(measure: str) -> str:
    return "salt" if measure == "sodium" else measure


def _makes_a_range(one: Bound, other: Bound) -> bool:
    floor, ceiling = (one, other) if one.most is None else (other, one)
    if one.measure != other.measure or floor.most is not None or ceiling.least is not None:
        return False
    return (floor.least or 0) < (inf if ceiling.most is None else ceiling.most)


def _wanted(part: Part) -> set[Term]:
    return set(part.terms) if isinstance(part, Want | Only) else set()


def _refused(part: Part) -> set[Term]:
    if isinstance(part, Allergy):
        return {Term("food", part.name)}
    return {part.term} if isinstance(part, Without | Avoid) else set()
