"""Knows the foods that only share a name with another, as olive oil does with olives."""

from functools import cache

from engine.food.words import Key, key_of, sections


@cache
def _namesakes() -> dict[Key, tuple[str, ...]]:
    return {key_of(food): tuple(others) for food, others in sections("namesakes.txt").items()}


def namesakes_of(food: str) -> tuple[str, ...]:
    return _namesakes().get(key_of(food), ())


def unambiguous(food: str) -> str:
    """Words are compared in the singular, but peppers are not the plural of pepper."""
    return "bell pepper" if food.strip().lower() == "peppers" else food
