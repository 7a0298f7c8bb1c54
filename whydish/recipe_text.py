"""This module shows recipes as plain text."""

from collections.abc import Sequence

from engine.application.views import Card, RecipePage
from engine.application.wording import (
    NutrientRow,
    allergen_lines,
    counted,
    crowd_badge,
    duration,
    health_badge,
    nutrient_rows,
    nutrition_notes,
    stars,
    whole_dish_table,
)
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
    per_serving = "Nutrition per serving" + ", estimated" * card.facts.nutrition.estimated
    sections = {
        "Ingredients": [f"- {line}" for line in recipe.ingredients],
        **{
            f"{linked.name}, a linked recipe": [f"- {line}" for line in linked.ingredients]
            for linked in page.linked
        },
        "Steps": [f"{number}. {step}" for number, step in enumerate(recipe.steps, start=1)],
        "Notes": [f"- {note}" for note in recipe.notes],
        "Nutrition" if card.facts.whole_dish else per_serving: [
            *_nutrition(card),
            page.nutrition_line,
        ],
        "Allergens": allergen_lines(card.facts),
    }
    for heading, lines in sections.items():
        if lines:
            say(f"\n{heading}")
        for line in lines:
            say_wrapped(line, "  ")


def _nutrition(card: Card) -> list[str]:
    def line(row: NutrientRow) -> str:
        share = "" if row.daily_share is None else f"{row.daily_share:>5.0%} of a day's"
        light = f"  {row.light} light" if row.light else ""
        return f"{row.name:<13}{row.amount:>10} {share}{light}".rstrip()

    rows = nutrient_rows(card.facts, card.sodium)
    table = whole_dish_table(card.facts, card.sodium) or map(line, rows)
    return [*table, *nutrition_notes(card.facts, card.sodium)]
