"""A fit tells which recipes meet a wish, over the whole catalog."""

from dataclasses import dataclass, replace

import numpy as np

from engine.catalog import Floats, Mask
from engine.matching.assessment import Assessment
from engine.matching.index import RecipeIndex
from engine.matching.limits import Bound
from engine.matching.request import Request
from engine.matching.wishes import Want
from engine.planning.wishes import DishWish, is_firm
from store.records import COURSES

_GARNISHES = ("anchovies", "bonito flakes", "dried shrimp")
_LEAST_MAIN_KCAL = 150
_WEEK = 7


@dataclass(frozen=True)
class WishFit:
    meets: Mask
    counts: Mask  # These count towards "at most", which a few anchovies do too.
    liking: Floats  # It runs from 0 to 1, for the parts of a wish that only rank.
    in_full: Mask  # These meet those parts too.
    asked_for: Mask  # These are wanted by name, so they need not be main dishes.

    def among(self, recipes: Mask) -> "WishFit":
        masks = (self.meets, self.counts, self.in_full, self.asked_for)
        meets, counts, in_full, asked_for = (each & recipes for each in masks)
        return WishFit(meets, counts, self.liking, in_full, asked_for)

    def preferring(self, recipes: Mask) -> "WishFit":
        return replace(self, liking=self.liking + recipes, in_full=self.in_full & recipes)


def dinners_in(index: RecipeIndex) -> tuple[Mask, Mask]:
    """Mark the main dishes, and all that can stand in for one."""
    is_main = index.facet("course:main")
    is_dinner = index.any_facet("course:main", "course:soup", "course:salad")
    unknown = ~index.any_facet(*(f"course:{course}" for course in COURSES))
    # What is not even known to be savoury, such as a flour mix, is a last resort.
    is_dinner = is_dinner | unknown & (index.facet("flavour:savoury") | (is_dinner.sum() < _WEEK))
    # A meat dish with such a figure has wrong servings, and any other is too slight for a dinner.
    is_slight = (index.figure("kcal") < _LEAST_MAIN_KCAL) & ~index.with_food("meat", "seafood")
    return is_main & ~is_slight, is_dinner


def for_leftovers(request: Request) -> Request:
    """Leftovers take no time, whatever the dish took."""
    return request.dropping(
        part for part in request.limits if isinstance(part, Bound) and part.measure == "minutes"
    )


def fit_of(wish: DishWish, assessment: Assessment, index: RecipeIndex) -> WishFit:
    counts = assessment.allowed.copy()
    for limit, screened in assessment.screened.items():
        if isinstance(limit, Bound):  # A dish with no time cannot be promised to be quick.
            counts &= ~screened.unknown
    liking = np.zeros(len(index), np.float32)
    in_full = np.ones(len(index), bool)
    only_garnished, asked_for = np.zeros((2, len(index)), bool)
    for part, degree in assessment.degrees.items():
        if not (is_firm(part) or (wish.is_counted and isinstance(part, Want))):
            liking += degree.extent / len(assessment.degrees)
            in_full &= degree.extent == 1
            continue
        assert isinstance(part, Want)
        kinds = {term.kind for term in part.terms}
        is_titled = degree.emphasis > 0
        has_it = is_titled if kinds == {"words"} else degree.extent == 1
        if len(part.terms) == 1 and (name := part.terms[0].name) in ("pasta", "noodles"):
            # A pasta bake is filed as a casserole, and is pasta all the same.
            has_it = has_it | index.with_title(name) & index.with_food(name)
        counts &= has_it
        if "food" in kinds:
            liking += 0.1 * is_titled
        if any(term.name in ("fish", "seafood", "shellfish") for term in part.terms):
            only_garnished |= index.with_food(*_GARNISHES) & ~is_titled
        if not kinds.isdisjoint(("dish", "course", "words")):
            asked_for |= True
    meets = counts & ~only_garnished
    return WishFit(meets, counts, liking, in_full & meets, asked_for & meets)
