"""Chooses a recipe's nutrition: published or estimated, for a serving or for the whole dish."""

from collections.abc import Sequence

from msgspec import Struct

from engine.food.estimate import estimate, left_out, times
from engine.food.grading.cooking import cook, water_lost
from engine.food.grading.mixture import mixed
from engine.food.line_facts import LineFacts
from engine.food.published import checked
from store.records import Course, FigureCheck, Nutrition, Recipe, WholeDish

# A yield is no count of servings if it makes one of more than this. Apps say 1 by default.
_MOST_KCAL_FOR_ONE, _MOST_KCAL_A_SERVING = 1500, 2000


class Figures(Struct, frozen=True):
    nutrition: Nutrition
    serving_grams: float | None
    unweighed: tuple[str, ...] = ()
    whole_dish: WholeDish | None = None
    check: FigureCheck | None = None


def figures_of(
    recipe: Recipe, lines: Sequence[LineFacts], course: Course | None, dish: str
) -> Figures:
    ours, servings = estimate(lines), recipe.servings if (recipe.servings or 0) > 0 else None
    if recipe.nutrition.kcal is not None and not recipe.nutrition.estimated:
        nutrition, grams, check = checked(recipe.nutrition, recipe.serving_grams, servings, ours)
        return Figures(nutrition, grams and round(grams, 1), check=check)
    omitted = tuple([line.line for line in left_out(lines)])
    if not ours:
        return Figures(recipe.nutrition, recipe.serving_grams, omitted if servings else ())
    most = _MOST_KCAL_FOR_ONE if servings == 1 else _MOST_KCAL_A_SERVING
    if servings and (ours.nutrition.kcal or 0) / servings <= most:
        grams = recipe.serving_grams or round(ours.grams / servings, 1) or None
        return Figures(times(ours.nutrition, 1 / servings), grams, omitted)
    # A guess at the servings would be a guess at every figure.
    raw = mixed(line.graded.mixture for line in lines if line.portion.grams)
    cooked = cook(raw, water_lost(recipe, course, dish), course).grams or ours.grams
    whole = WholeDish(times(ours.nutrition, 1), times(ours.nutrition, 100 / cooked), round(cooked))
    return Figures(recipe.nutrition, recipe.serving_grams, omitted, whole)
