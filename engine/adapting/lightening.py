"""Finds the least change to a dish that earns it a better grade."""

from collections.abc import Callable

from engine.adapting.changes import DishChanges, Excess
from engine.adapting.results import Adaptation

_EXCESSES: tuple[Excess, ...] = ("salt", "sugar", "fat")


def lightest(adapt: Callable[[DishChanges], Adaptation]) -> Adaptation | None:
    """Cut all three, and then put back each that the better grade can do without."""
    less, best = _EXCESSES, adapt(DishChanges(less=_EXCESSES))
    if not (grade := better_grade(best)):
        return best if best.verdict == "works" else None
    for excess in reversed(_EXCESSES):
        if fewer := tuple(each for each in less if each != excess):
            tried = adapt(DishChanges(less=fewer))
            if better_grade(tried) == grade:
                less, best = fewer, tried
    return best


def better_grade(adaptation: Adaptation) -> str | None:
    """It must beat the recipe's own grade, and also our estimate of that, like for like."""
    if adaptation.verdict != "works" or not adaptation.after:
        return None
    grade = adaptation.after.scores.grade
    before = adaptation.before.scores.grade, adaptation.original.facts.scores.grade
    return grade if grade and all(each and grade < each for each in before) else None
