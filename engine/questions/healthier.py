"""Finds the same kind of meal with a better grade, or says that there is none."""

from collections.abc import Callable

import numpy as np

from engine.adapting.lightening import better_grade
from engine.adapting.results import Adaptation
from engine.adapting.wording import lighter_text, no_better_text
from engine.cards import Card
from engine.catalog import top_k
from engine.questions.answer import Answer
from engine.questions.context import QuestionContext
from engine.questions.meal_kinds import STAND_IN, closeness
from engine.sentences.badges import grade_mark
from engine.sentences.grade import BATCH_KCAL, grade_sentence
from engine.sentences.nutrients import nutrient_labels

_POOL = 150
_MOST_NAMESAKES = 400
_SHOWN = 5
_TASTE_WEIGHT = 0.2
# A serving may have a tenth more of these, and then this much, which is too little to mind.
_COMPARED = {"kcal": 30, "saturated_fat_g": 1, "sugar_g": 5, "sodium_mg": 80}
_LITTLE_MORE = 1.1
_LEAST_MEAL = 0.4  # A dish with less of the original's energy is no replacement for it.
_SUGAR_OF_VEGETABLES = 20  # grams; in a savoury dish, this much is no reason to pass it over


def healthier(
    context: QuestionContext, recipe: str, lighten: Callable[[str], Adaptation | None]
) -> Answer:
    """`lighten` gives a recipe's own lighter version, if it has one."""
    card, row = context.locate(recipe)
    grade, details = card.facts.scores.grade, {"recipe": card.id, "differences": []}
    if grade is None:
        why = grade_sentence(card.facts)
        return Answer(f"{card.name} cannot be compared with others. {why}", {**details})
    if grade == "A":
        return Answer(f"{card.name} has grade {grade_mark(card.facts)}, the best.", {**details})
    cards = _swaps(context, card, row)
    if not cards:
        return _adapted_instead(card, lighten(card.id))
    differences = [{"recipe": other.id, **_differences(other, card)} for other in cards]
    return Answer(
        f"Like {card.name} (grade {grade_mark(card.facts)}), but healthier:",
        {**details, "differences": differences},
        cards,
        [_contrast(other, card) for other in cards],
    )


def _adapted_instead(card: Card, lighter: Adaptation | None) -> Answer:
    said = (
        f"No dish of the same kind that would suit you is healthier than {card.name} "
        f"(grade {grade_mark(card.facts)})."
    )
    details: dict[str, object] = {"recipe": card.id, "differences": [], "adaptation": None}
    if lighter and (grade := better_grade(lighter)):
        details["adaptation"] = {"less": lighter.asked.less, "grade": grade}
        return Answer(f"{said} {lighter_text(lighter)}", details)
    return Answer(f"{said} {no_better_text(lighter)}", details)


def _swaps(context: QuestionContext, card: Card, row: int) -> list[Card]:
    model, ranking = context.model, context.ranking
    by_foods, features = model.foods.likeness_to(row), model.features
    kind = card.facts.dish.rpartition(" ")[2]
    namesakes = model.mask(context.directory.named(kind, _MOST_NAMESAKES))
    promise = 1 + by_foods + 0.5 * (features.dish == features.dish[row]) + 0.25 * namesakes
    # The health of a drink or a sauce stops at 0, so a better one may only be level.
    promise *= ranking.is_open & (features.health >= features.health[row])
    rows = top_k(promise, _POOL)
    rows = rows[promise[rows] > 0]
    appeal = ranking.taste_scores[rows].argsort().argsort() / max(len(rows) - 1, 1)

    found = []
    for other, at, liking in zip(context.cards(rows), rows.tolist(), appeal.tolist(), strict=True):
        likeness = float(by_foods[at])
        if _is_better(other, card) and (near := closeness(other, card, likeness)):
            found.append((near + likeness + _TASTE_WEIGHT * liking, near, at, other))
    disliked = _pushed_down(context, [at for *_, at, _ in found])
    found = sorted((swap for swap in found if swap[2] not in disliked), key=lambda s: -s[0])
    same_kind = [other for _, near, _, other in found if near >= STAND_IN]
    return (same_kind or [other for *_, other in found])[:_SHOWN]


def _is_better(other: Card, card: Card) -> bool:
    """It has a better letter, and a serving is notably worse in nothing."""
    grade, own_grade = other.facts.scores.grade, card.facts.scores.grade
    if not (grade and own_grade and grade < own_grade):
        return False
    amounts = _amounts(other, card)
    kcal, own_kcal = amounts.get("kcal", (1, 1))
    if card.facts.course == "main" and kcal < _LEAST_MEAL * min(own_kcal, BATCH_KCAL / 3):
        return False
    sugar, _ = amounts.get("sugar_g", (0, 0))
    if "flavour:savoury" in other.facts.facets and sugar <= _SUGAR_OF_VEGETABLES:
        amounts.pop("sugar_g", None)
    return all(theirs <= _LITTLE_MORE * own + _COMPARED[f] for f, (theirs, own) in amounts.items())


def _pushed_down(context: QuestionContext, rows: list[int]) -> set[int]:
    """Give the rows that low ratings push down more than likes pull up."""
    stars = context.query.taste.stars
    low = (stars > 0) & (stars < 3)
    if not low.any() or not rows:
        return set()
    influence = context.ranking.probe.influence(np.array(rows))
    pushed = (influence.sum(axis=0) < 0) & (influence[low].sum(axis=0) < 0)
    return {row for row, is_pushed in zip(rows, pushed, strict=True) if is_pushed}


def _amounts(other: Card, card: Card) -> dict[str, tuple[float, float]]:
    pairs = {
        f: (getattr(other.facts.nutrition, f), getattr(card.facts.nutrition, f)) for f in _COMPARED
    }
    return {field: pair for field, pair in pairs.items() if None not in pair}


def _differences(other: Card, card: Card) -> dict[str, float]:
    return {field: round(theirs - own, 1) for field, (theirs, own) in _amounts(other, card).items()}


def _contrast(other: Card, card: Card) -> str:
    """Name the figures of a serving that are notably lower."""
    labels = nutrient_labels(card.sodium)
    lower = [
        f"{labels[f].name.lower()} {labels[f].amount(theirs)} against {labels[f].amount(own)}"
        for f, (theirs, own) in _amounts(other, card).items()
        if own - theirs > _COMPARED[f]
    ]
    estimated = bool(lower) and (other.facts.nutrition.estimated or card.facts.nutrition.estimated)
    return ", ".join([f"grade {grade_mark(other.facts)}", *lower]) + " (estimated)" * estimated
