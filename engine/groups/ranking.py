"""A group's ranking is fair to each member, and kinder to whoever lost out lately."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.catalog import Floats, Indices, Mask, top_k
from engine.groups.aggregation import greedily, most_nash_gain, nash_gain, relative
from engine.groups.members import Member
from engine.precompute.model import Model
from engine.ranking.features import CandidateMask
from engine.ranking.orders import MOST_OF_ONE_DISH

Removal = Mapping[int, Sequence[int]]  # It gives positions among ratings, by member.
SharedMeal = tuple[int, Sequence[int]]  # It is a catalog row, and the members who ate it.

_POOL, _POOL_OF_EACH = 200, 30
_MISERY = 5.0  # No gain makes up for it, but a better match to a request does.
_GAIN_PER_DEVIATION = 0.1
_DELIGHT = 3.0  # A recipe that is this many deviations up suits someone like 5 stars.
_CREDIT_PER_MEAL = 0.5


@dataclass(frozen=True)
class GroupRanking:
    """It ranks the whole catalog. `candidate_mask` holds everyone's limits, and any request."""

    members: Sequence[Member]
    candidate_mask: CandidateMask
    size: int  # People take turns over this many places, and the rest follow by their gain.
    meals: Sequence[SharedMeal] = ()

    @property
    def model(self) -> Model:
        return self.members[0].query.model

    @cached_property
    def is_open(self) -> Mask:
        """A list has only recipes that are new to everyone, and that nobody has set aside."""
        is_open = self.candidate_mask.allowed.copy()
        for member in self.members:
            is_open[member.query.taste.passed_over] = False
        return is_open

    @cached_property
    def appeals(self) -> dict[int, Floats]:
        """These are the scores of the members who have a say, by their places.

        Someone without ratings has only their stated likes, unless nobody has any ratings.
        """
        if not any(member.has_ratings for member in self.members):
            return {place: member.appeal for place, member in enumerate(self.members)}
        own = (member.appeal if member.has_ratings else member.by_likes for member in self.members)
        return {place: scores for place, scores in enumerate(own) if scores is not None}

    @cached_property
    def weights(self) -> Floats:
        """Everyone weighs 1, and up to 2 if recent meals suited them less than the others."""
        shortfall = np.zeros(len(self.members), np.float32)
        for row, eaters in self.meals:
            if voters := [place for place in eaters if self.members[place].has_ratings]:
                enjoyed = np.array([_enjoyment(self.members[place], row) for place in voters])
                shortfall[voters] += enjoyed.mean() - enjoyed
        return np.asarray(1 + (_CREDIT_PER_MEAL * shortfall).clip(0, 1))

    @cached_property
    def hated(self) -> Mask:
        return np.asarray(np.any([member.hated for member in self.members], axis=0))

    def top(self, count: int) -> Indices:
        turns = self._turns[0]
        if count <= len(turns):
            return turns[:count]
        rest = top_k(self._later_gains, count - len(turns))
        return np.concatenate([turns, rest[self._later_gains[rest] > -np.inf]])

    def scores(self, rows: Indices) -> list[float]:
        """Give what each recipe adds to the group's welfare, at its place in the list."""
        early = dict(zip(*(part.tolist() for part in self._turns), strict=True))
        gains = (early[r] if r in early else self._later_gains.item(r) for r in rows.tolist())
        return [round(gain, 4) for gain in gains]

    def rank(self, row: int) -> int | None:
        turns = self._turns[0].tolist()
        if row in turns:
            return int(turns.index(row)) + 1
        if not self.is_open[row]:
            return None
        return len(turns) + _place(self._later_gains, row)

    def rank_for(self, place: int, row: int) -> int | None:
        """Give a recipe's rank for one member alone, among those that are open to the group."""
        if place not in self.appeals or not self.is_open[row]:
            return None
        return _place(np.where(self.is_open, self.appeals[place], -np.inf), row)

    def without(self, removal: Removal) -> "GroupRanking":
        members = [
            member.without(np.array(removal[place], np.intp)) if removal.get(place) else member
            for place, member in enumerate(self.members)
        ]
        return replace(self, members=members)

    @cached_property
    def _relevance(self) -> Floats:
        return np.array([relative(scores, self.is_open) for scores in self.appeals.values()])

    @cached_property
    def _bonus(self) -> Floats:
        asked = self.candidate_mask.boost.total(slice(None), likes=False)
        bonus = np.float32(_GAIN_PER_DEVIATION) * asked - np.float32(_MISERY) * self.hated
        return np.where(self.is_open, bonus, np.float32(-np.inf))

    @cached_property
    def _shares(self) -> Floats:
        weights = self.weights[list(self.appeals)]
        return np.asarray(weights / weights.sum())

    def _gains(self, rows: Indices | slice, received: Floats | float = 0) -> Floats:
        return nash_gain(self._relevance[:, rows], received, self._shares) + self._bonus[rows]

    def _best_at_first(self, count: int) -> Indices:
        """Logarithms are slow, so only recipes whose ceiling is high enough get their gain."""
        ceilings = most_nash_gain(self._relevance, self._shares) + self._bonus
        rows = np.flatnonzero(ceilings >= self._gains(top_k(ceilings, count)).min())
        return rows[top_k(self._gains(rows), count)]

    @cached_property
    def _turns(self) -> tuple[Indices, Floats]:
        """These are the first recipes and their gains, picked in turn from a pool of the best."""
        favourites = [top_k(own + self._bonus, _POOL_OF_EACH) for own in self._relevance]
        pool = np.unique(np.concatenate([self._best_at_first(_POOL + self.size), *favourites]))
        pool = pool[(-self._gains(pool)).argsort(kind="stable")]
        pool = self._varied(pool[self.is_open[pool]])
        picks, gains = greedily(
            self._relevance[:, pool], lambda received: self._gains(pool, received), self.size
        )
        return pool[picks], gains

    def _varied(self, best_first: Indices) -> Indices:
        if not self.candidate_mask.boost.varied:
            return best_first
        seen: Counter[int] = Counter()
        kept = []
        for dish in self.model.features.dish[best_first].tolist():
            seen[dish] += 1
            kept.append(seen[dish] <= MOST_OF_ONE_DISH)
        return best_first.compress(kept)

    @cached_property
    def _later_gains(self) -> Floats:
        turns = self._turns[0]
        received = self._relevance[:, turns].clip(min=0).sum(axis=1, keepdims=True)
        gains = self._gains(slice(None), received)
        gains[turns] = -np.inf
        return gains


def _place(scores: Floats, row: int) -> int:
    """Of equal scores, the earlier row wins, as it does in `top_k`."""
    return 1 + int((scores[:row] >= scores[row]).sum() + (scores[row:] > scores[row]).sum())


def _enjoyment(member: Member, row: int) -> float:
    """It runs from -1 to 1, and goes by their stars if they gave any."""
    taste = member.query.taste
    given = taste.stars[(taste.rated == row) & (taste.stars > 0)]
    return float(
        (given[0] - 3) / 2 if len(given) else np.clip(member.appeal[row] / _DELIGHT, -1, 1)
    )
