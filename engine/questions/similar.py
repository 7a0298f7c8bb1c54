"""This module finds recipes like a given one."""

from dataclasses import dataclass

from engine.cards import Card
from engine.catalog import top_k
from engine.questions.answer import Answer
from engine.questions.context import QuestionContext
from engine.sentences.phrases import listed

_POOL = 120
_MOST_NAMESAKES = 400
_SHOWN = 5
_SAME_KIND_BY_FOODS = 0.2  # within one course
_BASES = frozenset({"pasta", "noodles", "rice", "pastry", "beef", "pork", "lamb", "chicken"})
_TASTE_WEIGHT = 0.3


@dataclass(frozen=True)
class _Relative:
    card: Card
    same_kind: bool
    merit: float


def _kind(card: Card) -> str:
    """ "Soup" for potato soup."""
    return card.facts.dish.rpartition(" ")[2]


def _bases(card: Card) -> frozenset[str]:
    return _BASES.intersection(card.facts.foods + card.facts.families)


def _relatives(view: QuestionContext, card: Card, row: int) -> list[_Relative]:
    """Open recipes like this one, by likeness and then by the person's taste."""
    model, ranking = view.model, view.ranking
    by_foods = model.foods.likeness_to(row)
    namesakes = model.mask(view.directory.named(_kind(card), _MOST_NAMESAKES))
    likeness = by_foods + 0.5 * (model.features.dish == model.features.dish[row]) + 0.25 * namesakes
    likeness *= ranking.is_open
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
        merit = (
            likeness[other_row]
            + _TASTE_WEIGHT * liking
            + 0.3 * same_base
            - 0.5 * (len(courses) == 2)
        )
        relatives.append(_Relative(other, same_kind, float(merit)))
    return sorted(relatives, key=lambda relative: (not relative.same_kind, -relative.merit))


def similar(view: QuestionContext, recipe: str) -> Answer:
    card, row = view.locate(recipe)
    cards = [each.card for each in _relatives(view, card, row)[:_SHOWN]]
    if not cards:
        return Answer(f"Nothing that could be on your list is much like {card.name}.")
    remarks = []
    for other in cards:
        shared = [
            f for f in card.facts.foods if f in other.facts.foods and f not in card.facts.staples
        ]
        remarks.append(f"shares its {listed(shared[:4])}" if shared else "the same kind of dish")
    return Answer(f"Like {card.name}:", {"recipe": card.id}, cards, remarks)
