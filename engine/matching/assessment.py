"""Weighs a whole request against every recipe."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.catalog import Floats, Indices, Mask
from engine.matching.closeness import Meaning, by_likeness, cosines_to, query_of
from engine.matching.degrees import MEASURED_MOODS, Degree, Degrees, claim_of
from engine.matching.index import RecipeIndex
from engine.matching.limits import Bound, Limit, Only
from engine.matching.request import Request
from engine.matching.screening import Screened
from engine.matching.terms import TermKind
from engine.matching.vocabulary import near_facets
from engine.matching.wishes import Avoid, Lean, Want, Wish, is_open_ended

# Relevance is counted in wishes: meeting one for a rare food is worth 1.
WEIGHTS: dict[TermKind, float] = {
    "dish": 1.2, "food": 1, "cuisine": 1, "course": 0.7, "method": 0.8, "equipment": 0.8,
    "flavour": 0.8, "mood": 0.7, "words": 0.6,
}  # fmt: skip
TIER = 0.25  # Recipes whose relevance rounds to the same multiple of this match equally well.
MEANING = 2.5  # This much relevance goes with a cosine of 1, when the wishes leave some words out.
EARLIER = 0.3  # A wish that was carried over from an earlier request keeps this share.
CLAIM = 0.7  # A title that says "low fat" earns this, in a cookbook that has no figures.
LEANING = 0.5  # Beside a wish for something, all leanings together are worth this.

# Within a tier, these are added to the blend of taste and health, whose deviation is about 1.
EMPHASIS, REMAINDER, KNOWN_MEANING, NO_MEAL, EACH_TO_BUY = 8.0, 14.0, 24.0, -3.0, -0.7

_NEAR_CLAIM, _LEAST_CLAIM = 0.5, 0.25
_LEAST_MEAL_KCAL = 200  # A lighter salad is a side dish.
_LONG = 8  # A sentence of more words than this says more than its wishes do.
# No other course will do for one of these.
_FORMS = frozenset({"soup", "salad", "drink", "bread", "dessert", "condiment"})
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

    def unmet_moods(self) -> tuple[str, ...]:
        """Give the labels of the moods that no allowed recipe of the wanted kind meets."""
        of_kind = np.all([self.allowed, *(each == 1 for each in self._substance)], axis=0)
        return tuple(
            wish.label
            for wish, degree in self.degrees.items()
            if isinstance(wish, Want) and wish.terms[0].kind == "mood" and not wish.is_earlier
            if self._substance and of_kind.any() and not (degree.extent[of_kind] == 1).any()
        )

    def is_unrelated(self, row: int) -> bool:
        """Something was wanted, and this recipe has nothing of it, or only its mood."""
        wishes = self.degrees.items()
        wanted = [x.extent for wish, x in wishes if isinstance(wish, Want) and not wish.is_earlier]
        extents = self._substance or wanted
        is_open = self.cosines is not None and any(map(is_open_ended, self.degrees))
        return bool(extents) and not is_open and not any(x[row] for x in extents)

    @cached_property
    def _substance(self) -> list[Floats]:
        """Give the extents of the wishes that say what the dish is, and not what it is like."""
        return [
            degree.extent
            for wish, degree in self.degrees.items()
            if isinstance(wish, Want) and not wish.is_earlier
            if wish.terms[0].kind in ("dish", "food", "cuisine") or wish.terms[0].name in _FORMS
        ]

    @cached_property
    def is_by_meaning(self) -> bool:
        """The encoder has a say, and the tables alone cannot tell what is related."""
        wants = [wish for wish in self.degrees if isinstance(wish, Want)]
        is_beyond_them = any(map(is_open_ended, wants)) or len(self.unmet()) == len(wants)
        return self.cosines is not None and is_beyond_them


def assess(
    request: Request,
    index: RecipeIndex,
    degrees: Degrees,
    allowed: Mask,
    screened: dict[Limit, Screened],
    meaning: Meaning | None,
) -> Assessment:
    """`allowed` are the recipes that no limit rules out."""
    relevance, nudge = np.zeros((2, len(index)), np.float32)
    found = {wish: degrees.of(wish) for wish in request.wishes}
    weights = _weights(found)
    for wish, degree in found.items():
        relevance += weights[wish] * degree.extent
        nudge += _share(wish) * EMPHASIS * degree.emphasis
    relevance += _by_claims(request, index)
    no_meal = _unlike_a_meal(request, index)
    nudge += NO_MEAL * no_meal
    if any(isinstance(wish, Want) and wish.at_hand for wish in found):
        nudge += EACH_TO_BUY * np.nan_to_num(index.figure("ingredients"))
    if any(isinstance(wish, Lean) for wish in found):  # A side salad has little of anything.
        relevance += LEANING * (no_meal == 0)
    cosines = None
    if meaning and (query := query_of(request, meaning.encoder)) is not None:
        wants = [wish for wish in found if isinstance(wish, Want)]
        # Where no recipe meets a wish, only its meaning can tell which are near.
        is_beyond = (is_open_ended(x) or not (found[x].extent[allowed] == 1).any() for x in wants)
        has_words = request.said.count(" ") >= _LONG or any(is_beyond)
        weight = MEANING if has_words else 0.1
        cosines, rows = cosines_to(query, meaning.vectors, relevance, allowed, weight)
        earned = by_likeness([found[want].extent for want in wants], meaning.vectors, rows)
        relevance[rows] += np.array([weights[want] for want in wants], np.float32) @ earned
        if has_words:
            relevance += MEANING * cosines
        else:
            nudge += KNOWN_MEANING * cosines
    nudge += REMAINDER * (relevance - TIER * np.rint(relevance / TIER))
    return Assessment(allowed, relevance, nudge, found, screened, cosines)


def _share(wish: Wish) -> float:
    return EARLIER if isinstance(wish, Want) and wish.is_earlier else 1


def _weights(found: dict[Wish, Degree]) -> dict[Wish, float]:
    """ "A stir-fry with less salt" must not list desserts, however little salt they have."""
    weights = {wish: _share(wish) * _weight(wish, degree) for wish, degree in found.items()}
    leans = [wish for wish in found if isinstance(wish, Lean)]
    if any(isinstance(wish, Want) for wish in found):
        weights |= {lean: LEANING / len(leans) for lean in leans}
    return weights


def _weight(wish: Wish, degree: Degree) -> float:
    """A wish that few recipes meet says more, as a rare word does in any search."""
    if isinstance(wish, Lean):
        return 1.0
    if isinstance(wish, Avoid):
        return WEIGHTS[wish.term.kind]
    size, meeting = len(degree.extent) + 1, np.count_nonzero(degree.extent == 1) + 1
    rarity = min(np.log(size / meeting) / np.log(100), 1)
    return float(
        max(WEIGHTS["dish" if x.name in _FORMS else x.kind] for x in wish.terms)
        * (0.5 + 0.5 * rarity)
    )


def _by_claims(request: Request, index: RecipeIndex) -> Floats:
    """A title's "low fat" stands in for a figure, and counts for more the fewer are known."""
    earned = np.zeros(len(index), np.float32)
    for part in request.parts:
        if isinstance(part, Bound | Lean) and (claim := claim_of(part)):
            unknown = np.isnan(index.figure(MEASURED_MOODS[claim].measure))
            if unknown.any():
                near = index.any_facet(*near_facets(claim)) * np.float32(_NEAR_CLAIM)
                claims = np.maximum(index.facet(f"mood:{claim}"), near) * unknown
                earned += CLAIM * max(float(unknown.mean()), _LEAST_CLAIM) * claims
    return earned


def _unlike_a_meal(request: Request, index: RecipeIndex) -> Floats:
    """Every sauce and drink is quick and light, and none is what "something quick" asks for."""
    unlike = np.zeros(len(index), np.float32)
    terms = [term for part in request.parts if isinstance(part, Want | Only) for term in part.terms]
    kinds = {
        "course" if term.name in _SWEET else term.kind for term in terms if term.name != "main"
    }
    if request and kinds.isdisjoint(("dish", "course")):
        unlike += index.any_facet("course:drink", "course:condiment", "dish:dough")
        if "food" not in kinds:
            is_side = index.facet("course:side") | (index.figure("kcal") < _LEAST_MEAL_KCAL)
            is_light = index.facet("course:soup") | (index.facet("course:salad") & ~is_side)
            unlike += ~(index.facet("course:main") | is_light) | index.facet("dish:dough")
    return unlike
