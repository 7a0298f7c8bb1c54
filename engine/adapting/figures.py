"""Works out an adapted recipe's nutrition where its lines give no amounts."""

from collections.abc import Mapping, Sequence

from msgspec.structs import astuple

from engine.adapting.offers import Offer
from engine.food.grading.grade import GradedLine
from engine.food.grading.mixture import mixture_of
from engine.food.grading.usual_weights import fitted_factors
from engine.food.knowledge import FoodKnowledge
from engine.food.parsed import ParsedLine
from store.records import NUTRIENTS, Nutrition


def adjusted_nutrition(
    published: Nutrition,
    lines: Sequence[ParsedLine],
    offers: Mapping[int, Offer],
    knowledge: FoodKnowledge,
) -> Nutrition:
    """Each figure changes in the proportion that it does in the grade's guess at the amounts."""
    parts = [GradedLine.of(line.food, line.portion).mixture for line in lines]
    if not published.kcal or not any(part.kcal for part in parts):
        return Nutrition()
    before, after = [0.0] * len(NUTRIENTS), [0.0] * len(NUTRIENTS)
    for place, (part, factor) in enumerate(
        zip(parts, fitted_factors(published, parts), strict=True)
    ):
        new = [part]
        if place in offers:
            foods = [(knowledge.parse(text).food, share) for text, share, _ in offers[place].lines]
            new = [mixture_of(f, part.grams * share) for f, share in foods if f and f.usda]
        for at in range(len(NUTRIENTS)):
            before[at] += factor * part[at]
            after[at] += factor * sum(each[at] for each in new)
    figures = {
        name: round(stated * now / was if now < was else stated + now - was, 1)
        for name, stated, was, now in zip(
            NUTRIENTS, astuple(published), before, after, strict=False
        )
        if stated is not None
    }
    return Nutrition(**figures, estimated=True)
