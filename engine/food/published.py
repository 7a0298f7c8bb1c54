"""Checks the figures that a recipe publishes, against each other and against its ingredients."""

from math import log

from msgspec.structs import replace

from engine.food.estimate import DishEstimate, times
from store.records import FigureCheck, Nutrition

_KCAL_A_GRAM = {"fat_g": 9, "protein_g": 4, "carbs_g": 4}
_KJ_A_KCAL = 4.184
_MOST_KCAL_A_GRAM = 9.1
_CLOSE, _FAR = 1.35, 2  # Two energies are close within the one factor, and far beyond the other.
# A nutrient cannot be right if it is out by this factor for its energy, and by at least so much.
_IMPOSSIBLY_LOW, _IMPOSSIBLY_HIGH = 5, 25
_MATERIAL = {"fat_g": 5, "saturated_fat_g": 3, "sugar_g": 8, "sodium_mg": 300}
_LARGE_SERVING_KCAL = 1000  # Less than this is believed of a serving, whatever the lines add up to.
_MOST_SODIUM_MG = 20_000


def _is_within(one: float, other: float, factor: float) -> bool:
    return one > 0 and other > 0 and abs(log(one / other)) <= log(factor)


def checked(
    published: Nutrition,
    stated_grams: float | None,
    servings: float | None,
    ours: DishEstimate | None,
) -> tuple[Nutrition, float | None, FigureCheck | None]:
    """Give a serving's figures and weight, and what was wrong with the published ones, if any.

    They stand as they are, unless they are for something other than a serving, or impossible.
    """
    our_kcal = ours.nutrition.kcal / servings if ours and ours.nutrition.kcal and servings else None
    our_grams = ours.grams / servings if ours and servings else None
    if stated_grams and (published.kcal or 0) > _MOST_KCAL_A_GRAM * stated_grams:
        stated_grams = None
    serving, check = published, FigureCheck()
    if servings and our_kcal and our_grams:
        serving, check = _for_a_serving(published, stated_grams, servings, our_kcal, our_grams)
        stated_grams = None if check.given_for else stated_grams

    if _has_impossible_energy(serving) and ours and servings:
        estimated = times(ours.nutrition, 1 / servings)
        return estimated, our_grams, FigureCheck(impossible=("kcal",))
    kcal = serving.kcal or 0
    if our_kcal and our_grams and not _is_within(kcal, our_kcal, _FAR):
        # The figures are for another helping than the yield gives, so its weight must follow them.
        check = replace(check, our_kcal=round(our_kcal))
        our_grams = our_grams * kcal / our_kcal or None
    if impossible := _impossible_nutrients(serving, ours):
        serving = replace(serving, **dict.fromkeys(impossible))
        check = replace(check, impossible=impossible)
    return serving, stated_grams or our_grams, check if check != FigureCheck() else None


def _for_a_serving(
    published: Nutrition,
    stated_grams: float | None,
    servings: float,
    our_kcal: float,
    our_grams: float,
) -> tuple[Nutrition, FigureCheck]:
    """Convert figures that fit the ingredients only when read as something else."""
    kcal = published.kcal or 0
    if not kcal or _is_within(kcal, our_kcal, _CLOSE):
        return published, FigureCheck()
    derived = replace(published, estimated=True)
    error = abs(log(kcal / our_kcal))
    if stated_grams == 100 and abs(log(kcal * our_grams / 100 / our_kcal)) < error:
        return times(derived, our_grams / 100), FigureCheck("100 g")
    if _is_kilojoules(published):
        return replace(published, kcal=round(kcal / _KJ_A_KCAL, 1)), FigureCheck("kJ")
    if kcal > _LARGE_SERVING_KCAL and _is_within(kcal / servings, our_kcal, _CLOSE):
        return times(derived, 1 / servings), FigureCheck("whole dish")
    return published, FigureCheck()


def _energy_of_parts(nutrition: Nutrition) -> float:
    return sum((getattr(nutrition, name) or 0) * kcal for name, kcal in _KCAL_A_GRAM.items())


def _is_kilojoules(nutrition: Nutrition) -> bool:
    is_whole = all(getattr(nutrition, name) is not None for name in _KCAL_A_GRAM)
    return is_whole and _is_within(
        (nutrition.kcal or 0) / _KJ_A_KCAL, _energy_of_parts(nutrition), 1.15
    )


def _has_impossible_energy(nutrition: Nutrition) -> bool:
    """Tell whether its own fat, protein and carbohydrate come to far more."""
    return _energy_of_parts(nutrition) > _FAR * (nutrition.kcal or 0) + 20


def _impossible_nutrients(serving: Nutrition, ours: DishEstimate | None) -> tuple[str, ...]:
    wrong = []
    if serving.fat_g is not None and (serving.saturated_fat_g or 0) > 1.1 * serving.fat_g + 1:
        wrong += ["fat_g", "saturated_fat_g"]
    if not ours or not ours.nutrition.kcal:
        return tuple(wrong)
    share = (serving.kcal or 0) / ours.nutrition.kcal
    for name, material in _MATERIAL.items():
        stated, whole = getattr(serving, name), getattr(ours.nutrition, name)
        if stated is None or whole is None:
            continue
        expected = whole * share
        is_low = stated * _IMPOSSIBLY_LOW < expected and expected - stated > material
        is_high = name == "sodium_mg" and stated > max(_IMPOSSIBLY_HIGH * expected, _MOST_SODIUM_MG)
        wrong += [name] * (is_low or is_high)
    return tuple(dict.fromkeys(wrong))
