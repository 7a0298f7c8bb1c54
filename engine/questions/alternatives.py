"""Recipes like a given one, and healthier ones of its kind."""

from dataclasses import dataclass

import numpy as np

from engine.cards import Card
from engine.catalog import Mask, top_k
from engine.questions.answer import Answer
from engine.questions.context import QuestionContext
from engine.sentences.nutrients import nutrient_labels
from engine.sentences.phrases import listed
from store.records import Filters

_POOL = 120
_MOST_NAMESAKES = 400
_SHOWN = 5
_SHOWN_RELATED = 3
_SAME_KIND_BY_FOODS = 0.2  # within one course
_RELATED_BY_FOODS = 0.08
_BASES = frozenset({"pasta", "noodles", "rice", "pastry", "beef", "pork", "lamb", "chicken"})
_INTERCHANGEABLE_COURSES = ("main", "soup", "salad", "side", "snack", "breakfast", "dessert")
_CLEARLY_HEALTHIER = 0.25
_TASTE_WEIGHT = 0.3
# With an amount of each that is too small to mind.
_COMPARED = {"kcal": 50, "saturated_fat_g": 1, "sugar_g": 5, "sodium_mg": 100}
_MUCH_MORE = 1.2


@dataclass(frozen=True)
class _Relative:
    card: Card
    row: int
    same_kind: bool
    related: bool  # of its course, with some of its foods or the same base
    merit: float


def _kind(card: Card) -> str:
    """ "Soup" for potato soup."""
    return card.facts.dish.rpartition(" ")[2]


def _bases(card: Card) -> frozenset[str]:
    return _BASES.intersection(card.facts.foods + card.facts.families)


def _relatives(view: QuestionContext, card: Card, row: int, wanted: Mask) -> list[_Relative]:
    """Open recipes like this one, by likeness and then by the person's taste."""
    model, ranking = view.model, view.ranking
    by_foods = model.foods.likeness_to(row)
    namesakes = model.mask(view.directory.named(_kind(card), _MOST_NAMESAKES))
    likeness = by_foods + 0.5 * (model.features.dish == model.features.dish[row]) + 0.25 * namesakes
    likeness *= wanted & ranking.is_open
    likeness[row] = 0
    rows = top_k(likeness, _POOL)
    rows = rows[likeness[rows] > 0]
    appeal = ranking.taste_scores[rows].argsort().argsort() / max(len(rows) - 1, 1)

    relatives = []
    for other, other_row, liking in zip(
        view.cards(rows), rows.tolist(), appeal.tolist(), strict=True
    ):
        courses = {card.facts.course, other.facts.course} - {None}
        same_base = bool(_bases(card) & _bases(other))
        same_dish = model.features.dish[other_row] == model.features.dish[row]
        # Banana bread is not the kind of thing that rosemary bread is.
        namesake = (
            _kind(card) and _kind(card) == _kind(other) and (by_foods[other_row] > 0 or same_base)
        )
        alike = namesake or by_foods[other_row] >= _SAME_KIND_BY_FOODS
        same_kind = bool(same_dish or (len(courses) < 2 and alike))
        related = other.facts.course == card.facts.course and bool(
            same_base or by_foods[other_row] >= _RELATED_BY_FOODS
        )
        merit = (
            likeness[other_row]
            + _TASTE_WEIGHT * liking
            + 0.3 * same_base
            - 0.5 * (len(courses) == 2)
        )
        relatives.append(_Relative(other, other_row, same_kind, related, float(merit)))
    return sorted(relatives, key=lambda relative: (not relative.same_kind, -relative.merit))


def similar(view: QuestionContext, recipe: str) -> Answer:
    card, row = view.locate(recipe)
    cards = [each.card for each in _relatives(view, card, row, view.ranking.is_open)[:_SHOWN]]
    if not cards:
        return Answer(f"Nothing that could be on your list is much like {card.name}.")
    remarks = []
    for other in cards:
        shared = [
            f for f in card.facts.foods if f in other.facts.foods and f not in card.facts.staples
        ]
        remarks.append(f"shares its {listed(shared[:4])}" if shared else "the same kind of dish")
    return Answer(f"Like {card.name}:", {"recipe": card.id}, cards, remarks)


def healthier(view: QuestionContext, recipe: str) -> Answer:
    card, row = view.locate(recipe)
    who = card.facts.scores.who
    if who is None:
        return Answer(f"The nutrition of {card.name} is not known, so there is nothing to compare.")
    health = view.model.features.health
    wanted = health > health[row] + _CLEARLY_HEALTHIER
    relatives = _relatives(view, card, row, wanted)
    better = _not_disliked(view, [each for each in relatives if _does_better(each.card, card)])
    cards = [each.card for each in better if each.same_kind][:_SHOWN]
    heading = f"Healthier than {card.name}, per serving:"
    if not cards and card.facts.course:
        cards = [each.card for each in better if each.related][:_SHOWN_RELATED]
        heading = (
            f"No close version of {card.name} is healthier. These related dishes are, per serving:"
        )
    if not cards and (course := card.facts.course) in _INTERCHANGEABLE_COURSES:
        cards = _healthier_in_course(view, card, wanted)
        heading = f"Nothing close to {card.name} is healthier. These {course}s are, per serving:"
    if not cards:
        return Answer(
            f"Nothing of the same kind that would suit you is clearly healthier than {card.name}."
        )
    differences = [{"recipe": other.id, **_differences(other, card)} for other in cards]
    return Answer(
        heading,
        {"recipe": card.id, "differences": differences},
        cards,
        [_contrast(other, card) for other in cards],
    )


def _healthier_in_course(view: QuestionContext, card: Card, wanted: Mask) -> list[Card]:
    course = view.mask(view.directory.passing(Filters(course=card.facts.course)))
    open_rows = np.flatnonzero(wanted & course & view.ranking.is_open)
    cards = view.cards(open_rows[top_k(view.ranking.scores[open_rows], _POOL)])
    return [other for other in cards if _does_better(other, card)][:_SHOWN_RELATED]


def _does_better(other: Card, card: Card) -> bool:
    """A serving is much worse in nothing. It meets more WHO targets, or as many with less of
    nearly all that should be limited."""
    amounts = _amounts(other, card)
    if any(theirs > _MUCH_MORE * own + _COMPARED[f] for f, (theirs, own) in amounts.items()):
        return False
    gain = (other.facts.scores.who or 0) - (card.facts.scores.who or 0)
    lower = sum(theirs < own for theirs, own in amounts.values())
    return gain > 0 or (gain == 0 and lower >= len(_COMPARED) - 1)


def _not_disliked(view: QuestionContext, relatives: list[_Relative]) -> list[_Relative]:
    """Leave out those that low ratings push down more than likes pull up."""
    stars = view.query.taste.stars
    low = (stars > 0) & (stars < 3)
    if not low.any() or not relatives:
        return relatives
    influence = view.ranking.probe.influence(np.array([each.row for each in relatives]))
    pushed = (influence.sum(axis=0) < 0) & (influence[low].sum(axis=0) < 0)
    return [each for each, away in zip(relatives, pushed, strict=True) if not away]


def _amounts(other: Card, card: Card) -> dict[str, tuple[float, float]]:
    pairs = {
        f: (getattr(other.facts.nutrition, f), getattr(card.facts.nutrition, f)) for f in _COMPARED
    }
    return {field: pair for field, pair in pairs.items() if None not in pair}


def _differences(other: Card, card: Card) -> dict[str, float]:
    return {field: round(theirs - own, 1) for field, (theirs, own) in _amounts(other, card).items()}


def _contrast(other: Card, card: Card) -> str:
    theirs, own = other.facts.scores, card.facts.scores
    parts = [f"WHO {theirs.who}/{theirs.who_out_of} against {own.who}/{own.who_out_of}"]
    for field, (amount, own_amount) in _amounts(other, card).items():
        label = nutrient_labels(card.sodium)[field]
        parts.append(
            f"{label.name.lower()} {label.amount(amount)} against {label.amount(own_amount)}"
        )
    estimated = other.facts.nutrition.estimated or card.facts.nutrition.estimated
    return ", ".join(parts) + " (estimated)" * estimated
