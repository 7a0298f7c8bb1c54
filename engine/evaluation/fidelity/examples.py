"""Shows what explanations are made of: Figures 6 and 8, and cases like Tables 17 to 20."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice

from engine.evaluation.fidelity.protocol import (
    GLOBAL_RULES,
    LIRE,
    LOCAL_RULES,
    SHARED_FOODS,
    Measure,
)
from engine.evaluation.fidelity.trial import FidelityTrial, Recommendations
from engine.reporting import ReportTable

TOP = 3
_CASES = 4
_MOST_NAMED = 3

Setting = tuple[Measure, float]

COMPARED: dict[str, Setting] = {
    "content, m 1": (SHARED_FOODS, 1),
    "global-rules, confidence 0.2": (GLOBAL_RULES, 0.2),
    "lire, set size 2": (LIRE, 2),
}
# Each table's explainer, and whether the two recipes must share an ingredient or must not.
_STUDIES: dict[str, tuple[Setting, bool | None]] = {
    "Table 17: three or more shared ingredients.": ((SHARED_FOODS, 3), None),
    "Table 18: a local rule, and shared ingredients too.": ((LOCAL_RULES, 0.2), True),
    "Table 19: a local rule, and no shared ingredient.": ((LOCAL_RULES, 0.2), False),
    "Table 20: LIRE, with a set size of 2.": ((LIRE, 2), None),
}


def _recommended(trial: FidelityTrial) -> Iterator[tuple[Recommendations, int]]:
    """Yield everyone's top 3, with all their first places first."""
    for place in range(TOP):
        yield from ((each, place) for each in trial.people if place < len(each.listed))


def _shared(trial: FidelityTrial, each: Recommendations, place: int, likes: list[int]) -> set[str]:
    known = set[str]().union(*map(trial.ingredients, likes))
    return known & trial.ingredients(each.listed.item(place))


def linking_ingredients(trial: FidelityTrial) -> Counter[str]:
    """Count the recommendations that each ingredient links to a like."""
    return Counter(
        name
        for each, place in _recommended(trial)
        for name in sorted(_shared(trial, each, place, each.liked.tolist()))
    )


def citations(trial: FidelityTrial) -> dict[str, set[tuple[int, int, int]]]:
    """List, for each compared explainer, every (person, place in their list, cited recipe)."""
    return {
        name: {
            (each.person, place, recipe)
            for each, place in _recommended(trial)
            for recipe in each.cited(measure, value, place)
        }
        for name, (measure, value) in COMPARED.items()
        if measure in trial.measures
    }


def overlap_table(trial: FidelityTrial) -> ReportTable:
    rows = [
        [one, other, len(first & second) / len(first | second) if first | second else None]
        for (one, first), (other, second) in combinations(citations(trial).items(), 2)
    ]
    caption = "Overlap: of the recipes that either cites for a recommendation, those that both do."
    return ReportTable(["Explainer", "And", "Overlap"], rows, caption)


def case_studies(trial: FidelityTrial) -> list[ReportTable]:
    headers = ["Person", "Recommendation", "Explained by", "Shared ingredients"]
    return [
        ReportTable(headers, list(islice(_cases(trial, setting, sharing), _CASES)), caption)
        for caption, (setting, sharing) in _STUDIES.items()
        if setting[0] in trial.measures
    ]


def _cases(trial: FidelityTrial, setting: Setting, sharing: bool | None) -> Iterator[list[str]]:
    """List the first case of each recommended recipe, among people in random order."""
    names, seen = trial.dataset.catalog.names, set()
    for each, place in _recommended(trial):
        recipe, cited = each.listed[place], each.cited(*setting, place)[:_MOST_NAMED]
        shared = _shared(trial, each, place, cited)
        if cited and recipe not in seen and sharing in (None, bool(shared)):
            seen.add(recipe)
            likes = "; ".join(names[row] for row in cited)
            person = trial.dataset.person_ids[each.person]
            yield [person, names[recipe], likes, ", ".join(sorted(shared))]
