"""Holds the evidence that all styles share. Recipes are named by their key in the store.

Counts of people are those of the last fit, and leave out the person who asks.
"""

from typing import Any, Literal

from msgspec import Struct

MOST_CITED = 3
_FEW_PEOPLE = 5
# A pattern is the best of many tried, so its rate shrinks on other people. The low end of a 99.9%
# interval held on them, where that of a 95% interval did not.
_SURE_DEVIATIONS = 3.3
_LEAST_MULTIPLE = 1.2


class Evidence(Struct, array_like=True, gc=False):
    """Evidence is stored as compact JSON, and worded when it is read."""


class Cited(Evidence):
    recipe: int
    stars: float | None


class StyleEvidence(Evidence):
    """This is all that one style found for one recipe."""

    @property
    def cited(self) -> list[Cited]:
        """The style rests on these ratings of the person's, strongest first."""
        raise NotImplementedError

    @property
    def is_weak(self) -> bool:
        return False


class Overlap(Evidence):
    people: int  # who liked the cited recipes
    both: int  # and this one too
    could_be_chance: bool

    @property
    def has_few_people(self) -> bool:
        return self.both < _FEW_PEOPLE

    @property
    def is_weak(self) -> bool:
        return self.has_few_people or self.could_be_chance

    def lift(self, fans: int, population: int) -> float:
        return (self.both / self.people) / (fans / population)

    def sure_multiple(self, fans: int, population: int) -> float | None:
        """Give the lift that can be expected to hold on other people, if it is worth stating."""
        multiple = least_share(self.both, self.people, _SURE_DEVIATIONS) * population / fans
        rounded = int(multiple) if multiple >= 10 else int(10 * multiple) / 10
        return rounded if rounded >= _LEAST_MULTIPLE and not self.is_weak else None


def least_share(hits: Any, trials: Any, z: float) -> Any:
    """Give the low end of Wilson's interval, by which 40 of 100 beats 3 of 5. Arrays work too."""
    margin = z * (hits * (1 - hits / trials) + z * z / 4) ** 0.5
    return (hits + z * z / 2 - margin) / (trials + z * z)


class Placement(Evidence):
    """This says where a recipe stands, and what put it there apart from single ratings."""

    rank: int | None  # None when it is filtered out, rated or dismissed
    list_size: int
    newcomer: bool  # they have rated nothing at all
    ratings: int  # the person's that were used
    likes: int
    fans: int
    population: int
    simulated: Literal["none", "some", "all"]  # of the other people
    taste_counts: bool  # false when the ranking is by health alone
    moved_by_ratings: bool
    listed_without_ratings: bool
    healthy: bool  # by any standard, in a ranking where health counts
    lifted_by_health: bool  # it is listed, and by taste alone it would not be
    lifted_by_filters: bool
    filtered: bool  # by a profile or a request
    likes_met: tuple[str, ...]  # those that the person stated in words, such as "spicy"
    lifted_by_likes: bool

    @property
    def is_listed(self) -> bool:
        return 0 < (self.rank or 0) <= self.list_size


class Reasons(Evidence):
    placement: Placement
    evidence: dict[str, Any]  # by style: its `StyleEvidence`, or None
    best: str | None = None
    fans: Overlap | None = None  # those shared with the first rating that `best` cites

    def cited(self, style: str) -> list[Cited]:
        return found.cited if (found := self.evidence[style]) else []

    def is_weak(self, style: str) -> bool:
        return not (found := self.evidence[style]) or found.is_weak


class Advice(Evidence):
    recipe: int
    score: float
    reasons: Reasons
