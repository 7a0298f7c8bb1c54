"""Picks the row of the food table for the state that a food is measured in."""

from engine.food.lines import Line
from engine.food.mentions import FoodMention
from engine.food.table import Food
from engine.food.words import Key, Phrases, key_of

# These words change a food's nutrients.
STATES = {
    "cooked": "cooked", "leftover": "cooked", "steamed": "cooked", "dried": "dried",
    "dry": "dried", "can": "canned", "tin": "canned", "canned": "canned",
    "tinned": "canned", "ground": "ground", "fresh": "fresh",
}  # fmt: skip
_MANY_CUPS = 3
_ALIKE_IN_ANY_STATE = ("pasta", "noodles", "rice", "grains", "beans", "mushroom", "herbs", "fruit")


def in_its_state(mention: FoodMention, line: Line, words: Key, phrases: Phrases[Food]) -> Food:
    """Give the row for "cooked rice" or "dried porcini", however the line words it."""
    food = mention.foods[-1]
    # After the food, "cooked" and "dried" mostly tell what to do with it once it is measured.
    stated = [line.amount.unit if line.amount else None, *words[: mention.start]]
    if line.is_cooked_weight or _is_cooked_by_volume(line, food, words[mention.end :]):
        stated.insert(0, "cooked")
    if "canned" in words or "tinned" in words:
        stated.append("canned")
    if "soaked" in words or _ends_as_dried(words[mention.end :]):
        stated.append("dried")
    state = next((STATES[word] for word in stated if word in STATES), None)
    for name in (
        (food.name, *(f for f in _ALIKE_IN_ANY_STATE if f in food.families)) if state else ()
    ):
        if variant := phrases.meanings.get(key_of(f"{state} {name}")):
            return variant
    return food


def _is_cooked_by_volume(line: Line, food: Food, rest: Key) -> bool:
    """Nobody boils four cups of rice for a dish that calls for "4 cups rice, cooked"."""
    cups = line.amount.quantity if line.amount and line.amount.unit == "cup" else 0
    return cups >= _MANY_CUPS and "grains" in food.families and rest == (",", "cooked")


def _ends_as_dried(rest: Key) -> bool:
    """Tells "apple rings, dried" from "apples, washed, dried"."""
    return (rest[-2:] == (",", "dried") and rest.count(",") == 1) or rest == ("(", "dried", ")")
