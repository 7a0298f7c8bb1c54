"""Finds the same kind of meal with a better grade, or says that there is none."""

import numpy as np

from engine.cards import Card
from engine.catalog import top_k
from engine.food.table import load_table
from engine.questions.answer import Answer
from engine.questions.context import QuestionContext
from engine.sentences.badges import grade_mark
from engine.sentences.grade import BATCH_KCAL, grade_sentence
from engine.sentences.nutrients import nutrient_labels
from store.records import RecipeFacts

_POOL = 150
_MOST_NAMESAKES = 400
_SHOWN = 5
_TASTE_WEIGHT = 0.2
# A serving may have a tenth more of these, and then this much, which is too little to mind.
_COMPARED = {"kcal": 30, "saturated_fat_g": 1, "sugar_g": 5, "sodium_mg": 80}
_LITTLE_MORE = 1.1
_LEAST_MEAL = 0.4  # A dish with less of the original's energy is no replacement for it.
_ALIKE_IN_FOODS, _RELATED_IN_FOODS = 0.3, 0.06
_TOO_WIDE = frozenset({"dish:starter", "dish:finger food", "dish:roast"})
_MAIN_FOODS = ("chicken", "turkey", "beef", "pork", "lamb", "fish", "shellfish", "tofu", "potato")


def healthier(context: QuestionContext, recipe: str) -> Answer:
    card, row = context.locate(recipe)
    grade, details = card.facts.scores.grade, {"recipe": card.id, "differences": []}
    if grade is None:
        why = grade_sentence(card.facts)
        return Answer(f"{card.name} cannot be compared with others. {why}", {**details})
    if grade == "A":
        return Answer(f"{card.name} has grade {grade_mark(card.facts)}, the best.", {**details})
    cards = _swaps(context, card, row)
    if not cards:
        return Answer(
            f"No dish of the same kind that would suit you is healthier than {card.name} "
            f"(grade {grade_mark(card.facts)}). You could adapt it to be lighter.",
            {**details},
        )
    differences = [{"recipe": other.id, **_differences(other, card)} for other in cards]
    return Answer(
        f"Like {card.name} (grade {grade_mark(card.facts)}), but healthier:",
        {**details, "differences": differences},
        cards,
        [_contrast(other, card) for other in cards],
    )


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
        if _is_better(other, card) and (closeness := _closeness(other.facts, card.facts, likeness)):
            found.append((closeness + likeness + _TASTE_WEIGHT * liking, at, other))
    found.sort(key=lambda swap: -swap[0])
    disliked = _pushed_down(context, [at for _, at, _ in found])
    return [other for _, at, other in found if at not in disliked][:_SHOWN]


def _facets(facts: RecipeFacts, kind: str) -> list[str]:
    return [facet for facet in facts.facets if facet.startswith(kind) and facet not in _TOO_WIDE]


def _main_food(facts: RecipeFacts) -> str | None:
    """This is the first protein or potato in its list, other than a seasoning such as bacon."""
    foods = (load_table().foods.get(name) for name in facts.foods)
    families = (food.families for food in foods if food and "bacon" not in food.families)
    return next((name for each in families for name in _MAIN_FOODS if name in each), None)


def _has_meat(facts: RecipeFacts) -> bool:
    return "meat" in facts.families or "seafood" in facts.families


def _closeness(other: RecipeFacts, own: RecipeFacts, likeness: float) -> float:
    """It is 0 for another kind of meal. Lasagne is nearest to lasagne, and then to pasta."""
    if own.dish and own.dish == other.dish:
        return 2
    if own.course != other.course or (_has_meat(other) and not _has_meat(own)):
        return 0
    kinds, other_kinds = _facets(own, "dish:"), _facets(other, "dish:")
    cuisines = _facets(own, "cuisine:")[:1]
    same_cuisine = bool(cuisines) and cuisines == _facets(other, "cuisine:")[:1]
    same_food = _main_food(own) is not None and _main_food(own) == _main_food(other)
    links = 0.3 * same_cuisine + 0.3 * same_food
    if kinds and kinds[:1] == other_kinds[:1]:
        return 1 + links
    if set(kinds[:2]) & set(other_kinds[:2]):
        return (0.5 + links) * (bool(links) or likeness >= _RELATED_IN_FOODS)
    if kinds or other_kinds:
        return 0
    if own.course in ("soup", "salad"):
        return (0.5 + links) * (bool(links) or likeness >= _RELATED_IN_FOODS)
    return (0.2 + links) * (likeness >= _ALIKE_IN_FOODS or (same_food and likeness > 0))


def _is_better(other: Card, card: Card) -> bool:
    """It has a better letter, and a serving is notably worse in nothing."""
    grade, own_grade = other.facts.scores.grade, card.facts.scores.grade
    if not (grade and own_grade and grade < own_grade):
        return False
    amounts = _amounts(other, card)
    kcal, own_kcal = amounts.get("kcal", (1, 1))
    if card.facts.course == "main" and kcal < _LEAST_MEAL * min(own_kcal, BATCH_KCAL / 3):
        return False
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
