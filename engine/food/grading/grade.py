"""Grades a recipe from its nutrition, its cooked weight and its share of produce."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from engine.food.grading.cooking import cook, water_lost
from engine.food.grading.mixture import Mixture, Present, mixed, mixed_in, mixture_of, present_in
from engine.food.grading.nutri_score import Per100g, grade_for, points_for, total_points
from engine.food.grading.usual_weights import fitted_factors, usual_grams
from engine.food.scores import SALT_G_PER_SODIUM_MG
from engine.food.table import Food
from engine.food.weighing import Portion
from store.records import Course, FoodCategory, Grade, GradeParts, Nutrition, Recipe

_KJ_PER_KCAL = 4.184
_MOST_ALCOHOL = 0.0095  # This share by weight is 1.2% by volume, where Nutri-Score ends.
_MOST_UNKNOWN = 0.05  # This is the share of a weighed dish that may be unknown.
_MOST_KCAL_A_GRAM = 9.1
# A stated yield or serving weight is doubted when the stated energy contradicts it by this factor.
_DOUBTFUL_YIELD, _DOUBTFUL_WEIGHT = 1.5, 10
# An unknown food is taken for a middling one.
_UNKNOWN_GRAM = Mixture(1.6, 0.07, 0.025, 0.06, 2, 0.06, 0.18, grams=1, moisture=0.68)
_UNKNOWN_GRAMS = 100


class GradedLine(Struct, frozen=True, gc=False):
    """This is what one ingredient line brings to a grade, in its usual amount if it gives none."""

    mixture: Mixture
    known: bool
    weighed: bool
    negligible: bool
    present: Present = ()

    @classmethod
    def of(cls, food: Food | None, portion: Portion) -> "GradedLine":
        grams, is_known = portion.grams, food is not None and bool(food.usda)
        if grams == 0:
            return cls(Mixture(), known=True, weighed=False, negligible=True)
        if food and is_known:
            mixture = mixture_of(food, grams or usual_grams(food), portion.nutrients)
        else:
            mixture = Mixture(*(each * (grams or _UNKNOWN_GRAMS) for each in _UNKNOWN_GRAM))
        is_negligible = grams is None and portion.negligible
        return cls(mixture, is_known, grams is not None, is_negligible, present_in(mixture))


class Graded(NamedTuple):
    grade: Grade | None = None
    points: int | None = None
    estimated: bool | None = None
    parts: GradeParts | None = None


def grade_recipe(
    recipe: Recipe,
    lines: Sequence[GradedLine],
    serving: Nutrition,
    course: Course | None,
    dish: str,
) -> Graded:
    """Give no grade where too little is known, or where a good one would rest on a guess."""
    found = _mixture(lines, serving)
    if found is None:
        return Graded()
    raw, is_weighed = found
    if course == "drink" and raw.alcohol > _MOST_ALCOHOL * raw.grams:
        return Graded()
    cooked = cook(raw, water_lost(recipe, course, dish), course)
    if not cooked.grams:
        return Graded()

    share = serving.kcal / raw.kcal if serving.kcal and raw.kcal else 1
    if is_weighed and serving.kcal and recipe.servings:
        share = _if_near(1 / recipe.servings, share, _DOUBTFUL_YIELD)
    grams = cooked.grams * share
    if serving.kcal and recipe.serving_grams and _can_hold(recipe.serving_grams, serving.kcal):
        grams = _if_near(recipe.serving_grams, grams, _DOUBTFUL_WEIGHT)
    stated = astuple(serving)[:8] if serving.kcal else raw[:8]
    kcal, fat, saturates, sugars, sodium, protein, _, fibre = (
        100 / grams * (share * ours if theirs is None else theirs)
        for theirs, ours in zip(stated, raw, strict=False)
    )
    category = _category(raw, course)
    produce = cooked.produce_percent
    if category == "fat":
        produce += 100 * raw.produce_oil / raw.grams
    food = Per100g(
        kcal * _KJ_PER_KCAL, sugars, saturates, sodium * SALT_G_PER_SODIUM_MG,
        protein if is_weighed or serving.protein_g is not None else 0,
        fibre if is_weighed or serving.fibre_g is not None else 0,
        produce, fat, raw.sweetener > 0,
    )  # fmt: skip
    parts = points_for(food, category)
    points = total_points(parts)
    grade = grade_for(points, category)

    lacks_figures = None in stated[2:5]  # These are saturates, sugars and sodium.
    has_weight = is_weighed or grams == recipe.serving_grams
    if grade in "AB" and not is_weighed:
        is_mostly_unknown = 2 * sum(line.known for line in lines) <= len(lines)
        if lacks_figures or (is_mostly_unknown and not has_weight):
            return Graded()
    if parts.produce:
        kinds = {"vegetables": raw.vegetables, "fruit": raw.fruit, "pulses": raw.pulses}
        parts = replace(parts, main_produce=max(kinds, key=kinds.__getitem__))
    return Graded(grade, points, lacks_figures or not has_weight, parts)


def _mixture(lines: Sequence[GradedLine], serving: Nutrition) -> tuple[Mixture, bool] | None:
    """Give what the dish is made of, and whether its own amounts told that."""
    if any(line.weighed for line in lines):
        counted = [line for line in lines if not line.negligible]
        if all(line.weighed for line in counted):
            whole = mixed(line.mixture for line in counted)
            unknown = sum(line.mixture.grams for line in counted if not line.known)
            if unknown <= _MOST_UNKNOWN * whole.grams:
                return whole, True
    if not serving.kcal:
        return None
    parts, present = [line.mixture for line in lines], [line.present for line in lines]
    if not any(part.kcal for part in parts):
        parts.append(_UNKNOWN_GRAM)
        present.append(present_in(_UNKNOWN_GRAM))
    return mixed_in(fitted_factors(serving, parts), present), False


def _if_near(stated: float, ours: float, factor: float) -> float:
    return stated if ours / factor <= stated <= ours * factor else ours


def _can_hold(grams: float, kcal: float) -> bool:
    """Sites often give a serving as "1 g"."""
    return kcal <= _MOST_KCAL_A_GRAM * grams


def _category(raw: Mixture, course: Course | None) -> FoodCategory:
    """The special rules are for products that are mostly one thing, and not for mixed dishes."""
    if course == "drink":
        return "drink"
    if raw.nuts > 0.5 * raw.grams or raw.oil > 0.8 * raw.grams:
        return "fat"
    if raw.cheese > 0.8 * raw.grams:
        return "cheese"
    return "red meat" if raw.red_meat > 0.5 * raw.grams else "food"
