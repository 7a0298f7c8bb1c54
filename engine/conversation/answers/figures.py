"""This module answers questions about a recipe's figures, under the names
that people ask for them by."""

from collections.abc import Sequence

from engine.application.views import Card
from engine.food.scores import SALT_G_PER_SODIUM_MG
from engine.sentences.badges import health_badge
from engine.sentences.phrases import duration, stars

NUTRIENTS = {
    "calories": "kcal", "protein": "protein_g", "carbs": "carbs_g", "sugars": "sugar_g",
    "fat": "fat_g", "saturates": "saturated_fat_g", "fibre": "fibre_g", "salt": "sodium_mg",
}  # fmt: skip


def amount(card: Card, nutrient: str) -> float | None:
    """In one serving: kcal, or grams."""
    known: float | None = getattr(card.facts.nutrition, NUTRIENTS[nutrient])
    return known * SALT_G_PER_SODIUM_MG if known and nutrient == "salt" else known


def figure(card: Card, nutrient: str, servings: float = 1) -> str:
    known = amount(card, nutrient)
    if known is None:
        return f"an unknown amount of {nutrient}"
    known *= servings
    if nutrient == "salt" and card.sodium:
        return f"{known / SALT_G_PER_SODIUM_MG:,.0f} mg of sodium"
    if nutrient == "calories":
        return f"{known:,.0f} kcal"
    return f"{round(known, 1 if known < 10 else None):,g} g of {nutrient}"


def at_a_glance(card: Card, nutrients: Sequence[str] = ()) -> str:
    known = [each for each in nutrients or ["calories"] if amount(card, each) is not None]
    estimated = " (estimated)" * card.facts.nutrition.estimated
    parts = [
        duration(card.minutes) if card.minutes else "",
        ", ".join(figure(card, nutrient) for nutrient in known) + estimated * bool(known),
        health_badge(card.facts),
        own_rating(card),
    ]
    return ", ".join(filter(None, parts))


def own_rating(card: Card) -> str:
    if card.rating is None:
        return ""
    return f"you gave it {stars(card.rating.stars)}" if card.rating.stars else "you have cooked it"
