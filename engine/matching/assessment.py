"""Weighs a whole request against every recipe."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Floats, Indices, Mask, top_k
from engine.matching.degrees import OPPOSITES, Degree, Degrees, claim_of
from engine.matching.encoder import Encoder
from engine.matching.index import RecipeIndex
from engine.matching.limits import Bound, Limit, Only
from engine.matching.meaning import RecipeVectors
from engine.matching.request import Request
from engine.matching.screening import Screened
from engine.matching.terms import TermKind
from engine.matching.wishes import Avoid, Lean, Want, Wish

# Relevance is counted in wishes: meeting one for a rare food is worth 1.
WEIGHTS: dict[TermKind, float] = {
    "dish": 1.2, "food": 1, "cuisine": 1, "course": 0.8, "method": 0.8, "equipment": 0.8,
    "flavour": 0.8, "mood": 0.6, "words": 0.7,
}  # fmt: skip
TIER = 0.25  # Recipes whose relevance rounds to the same multiple of this match equally well.
MEANING = 3.0  # This much relevance goes with a cosine of 1, when the wishes leave some words out.
EARLIER = 0.3  # A wish that was carried over from an earlier request keeps this share.
LEANING = 0.5  # Beside a wish for something, all leanings together are worth this.

# Within a tier, these are added to the blend of taste and health, whose deviation is about 1.
EMPHASIS, REMAINDER, KNOWN_MEANING, NO_MEAL, EACH_TO_BUY = 8.0, 14.0, 24.0, -3.0, -0.7

_RESCORED = 4000
_LEAST_MEAL_KCAL = 200  # A lighter salad is a side dish.
_LONG = 8  # A sentence of more words than this says more than its wishes do.
_SWEET = frozenset({"sweet", "chocolatey", "fruity", "home baking"})


@dataclass(frozen=True)
class Assessment:
    """Each array has a place for each catalog row."""

    allowed: Mask
    relevance: Floats
    nudge: Floats
    degrees: dict[Wish, Degree]
    screened: dict[Limit, Screened]
    cosines: Floats | None  # It is None when the encoder had no say.

    @cached_property
    def tiers(self) -> NDArray[np.int32]:
        """Higher is better. A match that is known to meet every bound comes before all others."""
        tiers: NDArray[np.int32] = np.rint(self.relevance / TIER).astype(np.int32)
        tiers *= len(self.screened) + 1
        for screened in self.screened.values():
            tiers -= screened.unknown
        unknown = [
            each.unknown for limit, each in self.screened.items() if isinstance(limit, Bound)
        ]
        if np.any(unknown):
            wanted = [each.extent for wish, each in self.degrees.items() if isinstance(wish, Want)]
            is_match = np.max(wanted, axis=0) == 1 if wanted else True
            tiers[is_match & ~np.any(unknown, axis=0)] += np.ptp(tiers) + 1
        return tiers

    def full_matches(self) -> Indices:
        """Give the recipes that meet every wish of known words, whether allowed or not."""
        met = np.ones(len(self.allowed), bool)
        for wish, degree in self.degrees.items():
            if not (isinstance(wish, Lean) or is_open_ended(wish)):
                met &= degree.extent == 1
        return met.nonzero()[0]

    def unmet(self) -> tuple[str, ...]:
        """Give the labels of the wishes that no allowed recipe meets.

        The encoder heeds any words.
        """
        return tuple(
            wish.label
            for wish, degree in self.degrees.items()
            if isinstance(wish, Want)
            and not (self.cosines is not None and is_open_ended(wish))
            and not (self.allowed & (degree.extent == 1)).any()
        )

    def is_unrelated(self, row: int) -> bool:
        """Something was wanted, and this recipe has nothing of it."""
        wishes = self.degrees.items()
        wanted = [each for wish, each in wishes if isinstance(wish, Want) and not wish.is_earlier]
        by_meaning = self.cosines is not None and any(map(is_open_ended, self.degrees))
        return bool(wanted) and not by_meaning and not any(each.extent[row] for each in wanted)


def assess(
    request: Request,
    index: RecipeIndex,
    degrees: Degrees,
    allowed: Mask,
    screened: dict[Limit, Screened],
    meaning: tuple[Encoder, RecipeVectors] | None,
) -> Assessment:
    """`allowed` are the recipes that no limit rules out."""
    relevance, nudge = np.zeros((2, len(index)), np.float32)
    found = {wish: degrees.of(wish) for wish in request.wishes}
    # "A stir-fry with less salt" must not list desserts, however little salt they have.
    leans = sum(isinstance(wish, Lean) for wish in found)
    wants_something = any(isinstance(wish, Want) for wish in found)
    for wish, degree in found.items():
        share = EARLIER if isinstance(wish, Want) and wish.is_earlier else 1
        weight = LEANING / leans if isinstance(wish, Lean) and wants_something else None
        relevance += share * (weight or _weight(wish, degree)) * degree.extent
        nudge += share * EMPHASIS * degree.emphasis
    no_meal = _unlike_a_meal(request, index)
    nudge += _by_limits(request, index) + NO_MEAL * no_meal
    if leans:  # A side salad has little of anything.
        relevance += LEANING * (no_meal == 0)
    cosines = None
    if meaning and (query := _query(request, meaning[0])) is not None:
        has_words = any(map(is_open_ended, request.wishes)) or request.said.count(" ") >= _LONG
        cosines = _cosines(meaning[1], query, relevance, allowed, MEANING if has_words else 0.1)
        if has_words:
            relevance += MEANING * cosines
        else:
            nudge += KNOWN_MEANING * cosines
    nudge += REMAINDER * (relevance - TIER * np.rint(relevance / TIER))
    return Assessment(allowed, relevance, nudge, found, screened, cosines)


def is_open_ended(wish: Wish) -> bool:
    return isinstance(wish, Want) and any(term.kind == "words" for term in wish.terms)


def _weight(wish: Wish, degree: Degree) -> float:
    """A wish that few recipes meet says more, as a rare word does in any search."""
    if isinstance(wish, Lean):
        return 1.0
    if isinstance(wish, Avoid):
        return WEIGHTS[wish.term.kind]
    size, meeting = len(degree.extent) + 1, np.count_nonzero(degree.extent == 1) + 1
    rarity = min(np.log(size / meeting) / np.log(100), 1)
    return float(max(WEIGHTS[term.kind] for term in wish.terms) * (0.5 + 0.5 * rarity))


def _by_limits(request: Request, index: RecipeIndex) -> Floats:
    nudge = np.zeros(len(index), np.float32)
    for bound in (limit for limit in request.limits if isinstance(limit, Bound)):
        if claim := claim_of(bound):
            unknown = np.isnan(index.figure(bound.measure))
            nudge[index.facet(f"mood:{claim}") & unknown] += EMPHASIS
    if any(isinstance(wish, Want) and wish.at_hand for wish in request.wishes):
        nudge += EACH_TO_BUY * np.nan_to_num(index.figure("ingredients"))
    return nudge


def _unlike_a_meal(request: Request, index: RecipeIndex) -> Floats:
    """Every sauce and drink is quick and light, and none is what "something quick" asks for."""
    unlike = np.zeros(len(index), np.float32)
    terms = [term for part in request.parts if isinstance(part, Want | Only) for term in part.terms]
    kinds = {
        "course" if term.name in _SWEET else term.kind for term in terms if term.name != "main"
    }
    if request and kinds.isdisjoint(("dish", "course")):
        unlike += index.any_facet("course:drink", "course:condiment")
        if "food" not in kinds:
            is_side = index.facet("course:side") | (index.figure("kcal") < _LEAST_MEAL_KCAL)
            is_light = index.facet("course:soup") | (index.facet("course:salad") & ~is_side)
            unlike += ~(index.facet("course:main") | is_light)
    return unlike


def _query(request: Request, encoder: Encoder) -> Floats | None:
    wanted = [wish.said or wish.label for wish in request.wishes if isinstance(wish, Want)]
    if not wanted:
        return None
    wanted += [OPPOSITES.get(w.term.name, "") for w in request.wishes if isinstance(w, Avoid)]
    claims = [claim_of(part) for part in request.parts if isinstance(part, Bound | Lean)]
    unsaid = [words for words in (*claims, *wanted) if words not in request.said]
    return encoder.encode(" ".join([request.said, *unsaid]))


def _cosines(
    vectors: RecipeVectors, query: Floats, relevance: Floats, allowed: Mask, weight: float
) -> Floats:
    """They are exact for the recipes that could come first, and estimated for the rest."""
    cosines = vectors.estimates(query)
    promise = np.where(allowed & ~np.isnan(cosines), relevance + weight * cosines, -np.inf)
    rows = top_k(promise.astype(np.float32), _RESCORED)
    cosines[rows] = vectors.cosines(query, rows)
    if (waiting := np.isnan(cosines)).any():
        # A recipe with no vector yet is taken to be like the indexed ones that match as well.
        tiers = np.rint(relevance / TIER).astype(np.intp)
        sums = np.bincount(tiers, np.nan_to_num(cosines))
        means = sums / np.maximum(np.bincount(tiers, ~waiting), 1)
        cosines[waiting] = np.maximum.accumulate(means)[tiers[waiting]]
    return cosines
