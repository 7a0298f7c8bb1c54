"""Holds what ranking needs to know about every recipe, and which of them a person may be
offered."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, Mask, top_k
from engine.ranking.health import health_of
from engine.recommenders.base import Recommender
from engine.recommenders.state import stored_as
from store.records import LIKED_STARS, RecipeFacts

REFERENCE_SIZE = 1000
_SHORTLIST_SIZES = (400, 15_000)
_TIE_BREAK = 0.1
_WORTH_SHORTENING = 12  # times a shortlist's size
_MOST_WHOLESOME_KCAL = 800


def is_wholesome(facts: RecipeFacts) -> bool:
    """It has a healthy grade, in a serving of ordinary size."""
    return facts.scores.is_healthy and (facts.nutrition.kcal or 0) <= _MOST_WHOLESOME_KCAL


@dataclass(frozen=True)
class Shortlist:
    """These are recipes that could rank high without help from any rating. With those that a
    person's ratings reach, they are nearly always all that a long catalog needs scoring."""

    recipes: Indices
    # What the remaining recipes can score at most.
    most_baseline: float
    most_health: float
    most_boost: float = 0


@dataclass(frozen=True)
class Boost:
    """What a person has stated adds this to each recipe's blend of taste and health."""

    by_likes: Floats | None = None
    meeting: dict[str, Mask] = field(default_factory=dict)  # the recipes that meet each like
    by_request: Floats | None = None
    contenders: Mask | None = None  # The request puts these beyond the reach of all others.
    varied: bool = True  # The first page may pass over further versions of one dish.

    def __bool__(self) -> bool:
        return self.by_likes is not None or self.by_request is not None

    def total(
        self, rows: Indices | slice, *, request: bool = True, likes: bool = True
    ) -> Floats | np.float32:
        parts = [self.by_request if request else None, self.by_likes if likes else None]
        return sum((part[rows] for part in parts if part is not None), np.float32(0))


NO_BOOST = Boost()


@dataclass(frozen=True)
class CandidateMask:
    """These are the recipes that pass a person's filters."""

    allowed: Mask
    filtered: bool
    shortlists: tuple[Shortlist, ...]  # to try in turn; none for a short catalog
    boost: Boost = NO_BOOST


@stored_as("ranking-features")
@dataclass(frozen=True)
class RankingFeatures:
    health: Floats
    wholesome: Mask  # fit to be called healthy, and not just better than some
    balance: NDArray[np.float64]  # infinite where unknown, so that those come last
    dish: NDArray[np.int32]  # the same number for versions of one dish
    popularity_prior: Floats  # stands in for taste while a person has no ratings
    baseline: Floats  # the black box's scores for no ratings
    reference_recipes: (
        Indices  # the most-rated recipes, over which a person's scores are standardised
    )

    @classmethod
    def of(
        cls, ratings: csr_array, catalog: Catalog, recommender: Recommender
    ) -> "RankingFeatures":
        size = len(catalog)
        raters = np.bincount(ratings.indices, minlength=size)
        fans = np.bincount(ratings.indices[ratings.data >= LIKED_STARS], minlength=size)
        critics = np.bincount(ratings.indices[ratings.data > 0], minlength=size) - fans
        balances = [facts.scores.balance for facts in catalog.facts]
        dishes: dict[str | int, int] = {}
        dish = [
            dishes.setdefault(f.dish or row, len(dishes)) for row, f in enumerate(catalog.facts)
        ]
        health = health_of(catalog.facts)
        nobody = csr_array((1, size), dtype=np.float32)
        return cls(
            health=health,
            wholesome=(health > 0) & np.array([is_wholesome(f) for f in catalog.facts], bool),
            balance=np.array([np.inf if value is None else value for value in balances]),
            dish=np.array(dish, np.int32),
            popularity_prior=(np.sqrt(fans) * ((fans + 1) / (fans + critics + 2)) ** 2).astype(
                np.float32
            ),
            baseline=recommender.score(nobody, np.arange(size))[0].astype(np.float32),
            reference_recipes=np.sort(top_k(raters.astype(np.float32), REFERENCE_SIZE)),
        )

    def __len__(self) -> int:
        return len(self.health)

    @cached_property
    def is_reference(self) -> Mask:
        marked = np.zeros(len(self), bool)
        marked[self.reference_recipes] = True
        return marked

    def candidate_mask(
        self, allowed: Mask, *, filtered: bool = False, boost: Boost = NO_BOOST
    ) -> CandidateMask:
        sizes = [size for size in _SHORTLIST_SIZES if _WORTH_SHORTENING * size < len(self)]
        among = allowed if boost.contenders is None else boost.contenders
        shortlists = tuple(self._shortlist(among, size, boost) for size in sizes)
        return CandidateMask(allowed, filtered, shortlists, boost)

    def _shortlist(self, among: Mask, size: int, boost: Boost) -> Shortlist:
        rows = among.nonzero()[0]
        boosts = np.broadcast_to(boost.total(rows), len(rows))
        chosen = self.is_reference.copy()
        for values in (self.health, self.popularity_prior, self.baseline):
            chosen[rows[top_k(values[rows], size)]] = True
            if boost and len(rows):  # The largest boosts are kept, with the best of equal ones.
                tie_break = values[rows] * (_TIE_BREAK / (values[rows].std() or 1))
                chosen[rows[top_k(boosts + tie_break, size)]] = True
        rest = ~chosen[rows]
        return Shortlist(
            chosen.nonzero()[0],
            float(self.baseline[rows[rest]].max(initial=-np.inf)),
            float(self.health[rows[rest]].max(initial=-np.inf)),
            float(boosts[rest].max()) if rest.any() else 0,
        )
