"""Deals recipes to conditions, so that styles are compared on like recipes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from engine.study.protocol import Condition
from store.studies.records import Explainable

# Conditions with the same model, health weight and re-ranking draw on the same list.
Source = tuple[str, float | None, str]


class Candidate(NamedTuple):
    recipe: int
    styles: frozenset[str]  # These can explain it.


class Dealt(NamedTuple):
    recipe: int
    explainable: Explainable


def source_of(condition: Condition) -> Source:
    return condition.model, condition.health, condition.rerank


def deal(
    conditions: Sequence[Condition],
    styles: frozenset[str],
    lists: Mapping[Source, Sequence[Candidate]],
    trials: int,
    rng: Random,
) -> dict[str, list[Dealt]]:
    """Give each condition its recipes, none used twice. `styles` are those of the whole study.

    The best recipes that all the styles explain are dealt at random. When they run out, a
    condition gets the best that its own style explains, and failing that any. When the lists
    themselves run out, all conditions get equally fewer, which may be none.
    """
    hands: dict[str, list[Dealt]] = {condition.name: [] for condition in conditions}
    used: set[int] = set()

    def unused(condition: Condition, needed: frozenset[str]) -> list[int]:
        listed = lists[source_of(condition)]
        return [each.recipe for each in listed if needed <= each.styles and each.recipe not in used]

    def own(condition: Condition) -> list[int]:
        return unused(condition, styles & {condition.style})

    places = Counter(source_of(condition) for condition in conditions for _ in range(trials))
    for _ in range(trials):
        waiting = []
        for condition in rng.sample(conditions, len(conditions)):
            if alike := unused(condition, styles)[: places[source_of(condition)]]:
                used.add(recipe := rng.choice(alike))
                hands[condition.name].append(Dealt(recipe, "by all"))
            else:
                waiting.append(condition)
            places[source_of(condition)] -= 1
        # The style with the least choice goes first, or another might take its only recipe.
        for condition in sorted(waiting, key=lambda condition: len(own(condition))):
            explained = own(condition)
            for recipe in (explained or unused(condition, frozenset()))[:1]:
                used.add(recipe)
                hands[condition.name].append(
                    Dealt(recipe, "by this" if explained else "not by this")
                )
    fewest = min(len(hand) for hand in hands.values())
    return {name: rng.sample(hand[:fewest], fewest) for name, hand in hands.items()}
