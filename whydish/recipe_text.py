"""Recipes as plain text."""

from collections.abc import Sequence

from engine.application.views import Card, RecipePage
from engine.food.scores import daily_shares
from engine.sentences.badges import NUTRIENT_NAMES, allergen_lines, crowd_badge, health_badge
from engine.sentences.phrases import counted, duration, stars
from store.records import RecipeFacts
from whydish.output import say, say_wrapped


def _summary(card: Card) -> list[str]:
    parts = [
        duration(card.minutes) if card.minutes else "",
        health_badge(card.facts),
        crowd_badge(card.crowd_count, card.crowd_mean, card.crowd_simulated),
        f"you gave {stars(card.rating.stars)}" if card.rating else "",
    ]
    return [part for part in parts if part]


def print_cards(cards: Sequence[Card]) -> None:
    for card in cards:
        say(" · ".join([f"{card.name}  ({card.id})", *_summary(card)]))
        for conflict in card.conflicts:
            say_wrapped(f"! It {conflict}.", "    ")


def print_recipe(page: RecipePage) -> None:
    card, recipe = page.card, page.recipe
    serves = [counted(recipe.servings, "serving")] if recipe.servings else []
    say(f"{card.name}  ({card.id})")
    introduction = [
        " · ".join(serves + _summary(card)),
        recipe.description,
        page.notice,
        recipe.url,
    ]
    for line in filter(None, [*(f"! It {each}." for each in card.conflicts), *introduction]):
        say_wrapped(line)
    sections = {
        "Ingredients": [f"- {line}" for line in recipe.ingredients],
        "Steps": [f"{number}. {step}" for number, step in enumerate(recipe.steps, start=1)],
        "Nutrition per serving": [*_nutrition(card.facts), page.nutrition_line],
        "Allergens": allergen_lines(card.facts),
    }
    for heading, lines in sections.items():
        if lines:
            say(f"\n{heading}")
        for line in lines:
            say_wrapped(line, "  ")


def _nutrition(facts: RecipeFacts) -> list[str]:
    amounts = [
        f"{name} {round(value, 1 if unit == 'g' else 0):,g} {unit}"
        for field, (name, unit) in NUTRIENT_NAMES.items()
        if (value := getattr(facts.nutrition, field)) is not None
    ]
    shares = [f"{name} {share:.0%}" for name, share in daily_shares(facts.nutrition).items()]
    lights = [f"{name} {light}" for name, light in facts.lights.items()]
    groups = {
        "Estimated: " * facts.nutrition.estimated: amounts,
        "Of a day's amount: ": shares,
        "Traffic lights: ": lights,
        "Not understood, so not counted: ": facts.unweighed,
    }
    return [label + "; ".join(parts) for label, parts in groups.items() if parts]
