"""What can I cook with what I have?"""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from engine.cards import Card
from engine.catalog import top_k
from engine.food.knowledge import FoodKnowledge
from engine.questions.answer import Answer
from engine.questions.context import QuestionContext
from engine.sentences.phrases import listed
from store.errors import UsageError
from store.records import Recipe
from store.text import clean_text, fold

_POOL = 80
_SHOWN = 10
_MOST_MISSING = 7
_MISSING_PER_STEP = 3  # recipes whose shopping lists differ by less than this go by taste


@lru_cache(maxsize=4096)
def _names_for(knowledge: FoodKnowledge, food: str) -> frozenset[str]:
    return frozenset([food, fold(food), *knowledge.analyse(Recipe("", "", "", (food,))).families])


def pantry(view: QuestionContext, knowledge: FoodKnowledge, have: Sequence[str]) -> Answer:
    """Give those that use most of the foods come first, then those
    that need little else, by taste."""
    words = {
        knowledge.food_named(word) or fold(word): clean_text(word) for word in have if fold(word)
    }
    if not words:
        raise UsageError("Say which foods you have.")
    model, ranking = view.model, view.ranking

    names_for = partial(_names_for, knowledge)

    def used_and_missing(card: Card) -> tuple[list[str], list[str]]:
        foods = card.facts.foods
        used = [word for name, word in words.items() if any(name in names_for(f) for f in foods)]
        needed = [
            f for f in foods if f not in card.facts.staples and names_for(f).isdisjoint(words)
        ]
        return used, needed

    uses = np.sum([view.mask(view.directory.having(word)) for word in words.values()], axis=0)
    to_buy = (np.diff(model.foods.starts) - uses).clip(min=0) // _MISSING_PER_STEP
    promise = 100 * uses - to_buy + np.tanh(ranking.scores / 10) / 2
    rows = top_k(np.where(ranking.is_open & (uses > 0), promise, -np.inf).astype(np.float32), _POOL)
    rows = rows[ranking.is_open[rows]]

    found = [
        (card, *used_and_missing(card), row)
        for card, row in zip(view.cards(rows), rows, strict=True)
    ]
    # Eggs alone, with the bananas missing, are no reason to bake banana bread.
    staples = knowledge.analyse(Recipe("", "", "", tuple(words))).staples
    telling = {word for name, word in words.items() if name not in staples} or set(words.values())
    found = sorted(
        (each for each in found if telling.intersection(each[1]) or (each[1] and not each[2])),
        key=lambda each: (
            -len(each[1]),
            len(each[2]) // _MISSING_PER_STEP,
            -ranking.scores[each[3]],
        ),
    )[:_SHOWN]
    foods = list(words.values())
    if not found:
        return Answer(f"No recipe that could be on your list uses {listed(foods, 'or')}.")
    return Answer(
        f"With {listed(foods)}, and staples such as oil and salt:",
        {
            "matches": [
                {"recipe": c.id, "uses": used, "missing": need} for c, used, need, _ in found
            ]
        },
        [card for card, *_ in found],
        [
            f"uses {listed(used)}; "
            + (f"missing {listed(need, most=_MOST_MISSING)}" if need else "nothing is missing")
            for _, used, need, _ in found
        ],
    )
