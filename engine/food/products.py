"""Knows which foods are made of which, for allergies outside the 14: ketchup of tomatoes."""

from functools import cache

from engine.food.table import load_table
from engine.food.traits import BITS
from engine.food.words import Key, key_of, sections


@cache
def _lists() -> dict[Key, list[str]]:
    return {key_of(food): entries for food, entries in sections("made_of.txt").items()}


def names_meant(entry: str) -> list[str]:
    """Give the table's names for an entry of made_of.txt."""
    table, key = load_table(), key_of(entry)
    if entry.startswith("*"):
        return [name for name in table.foods if key_of(name)[-len(key) :] == key]
    food = table.phrases.get(key)
    return [name for name in (table.families.get(key), food.name if food else None) if name]


@cache
def products_of(name: str) -> frozenset[str]:
    """Give the foods and families that may be made of a food, or of any member of a family."""
    table = load_table()
    food = table.foods.get(name)
    members = [each.name for each in table.foods.values() if name in each.families]
    # An allergy to red onions is one to onions. Wide families such as fruit have no list.
    waiting = [name, *members, *(food.families if food else ())]
    found = {
        each.name
        for each in table.foods.values()
        if (each.contains | each.may_contain) & BITS.get(name, 0)
    }
    read = set()
    while waiting:
        if (key := key_of(waiting.pop())) not in read:
            read.add(key)
            entries = _lists().get(key, [])
            found.update(meant for entry in entries for meant in names_meant(entry))
            waiting += entries
    return frozenset(found)
