"""Turns the words that a person taught into entries beside those of the food table."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.food.lines import read_line
from engine.food.table import PLAIN, Food, is_food, load_table
from engine.food.words import Key, Phrases, key_of

NO_FOOD = "no food"  # A brand or a remark is taught as this.


def lessons_of(taught: Mapping[str, str]) -> dict[Key, Food]:
    """A lesson that makes no sense is dropped, so that its word stays unknown."""
    if not taught:
        return {}
    known = Phrases(load_table().phrases)
    lessons = {}
    for word, name in taught.items():
        key, food = key_of(read_line(word).text), known.meanings.get(key_of(name))
        within = [entry for _, _, entry in known.find(key)]
        if key and name == NO_FOOD and all(entry is PLAIN for entry in within):
            lessons[key] = PLAIN
        elif key and name != NO_FOOD and food and is_food(food):
            for entry in within:  # A lesson never hides a known allergen.
                food = replace(food, may_contain=food.may_contain | entry.contains)
            lessons[key] = food
    return lessons
