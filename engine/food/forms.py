"""Finds the vague words of a line that name no further food: "ginger (minced or paste)"."""

from itertools import takewhile

from engine.food.doubt import Found
from engine.food.table import PLAIN, Food, is_food
from engine.food.words import PUNCTUATION, Key, Phrases, key_of

_PURPOSES = frozenset({"for", "to", "into"})
# After a food of one of these families, the vague word only says what form it takes.
_FORMS = {
    "seasoning": {"spices"},
    "mix": {"spices", "lettuce", "berries", "beans", "mushroom", "cabbage"},
    "rub": {"spices"}, "salad": {"lettuce"}, "dough": {"pastry", "pasta", "bread"},
    "sauce": {"salad dressing", "soy sauce"}, "salad dressing": {"salad dressing", "mayonnaise"},
}  # fmt: skip


def without_form_words(words: Key, found: Found, phrases: Phrases[Food]) -> Found:
    """Alone, "sauce" or "paste" may hold any allergen. Beside a food it often holds nothing new."""
    kept: Found = []
    last: tuple[int, Food] | None = None
    for start, end, entry in found:
        if "vague" in entry.roles and last:
            last_end, food = last
            if last_end == start:
                is_form = not _FORMS.get(entry.name, set()).isdisjoint(food.families)
                entry = PLAIN if is_form else entry
            elif _is_purpose(words[last_end:start]):
                entry = PLAIN
            else:
                entry = _as_form_of(food, words[start:end], phrases) or entry
        if is_food(entry):
            last = end, entry
        kept.append((start, end, entry))
    return kept


def _is_purpose(between: Key) -> bool:
    """Whether the words lead to what the food is for: "flour, to thicken the sauce"."""
    clause = list(takewhile(lambda word: word not in PUNCTUATION, reversed(between)))
    return not _PURPOSES.isdisjoint(clause) and {"with", "or", "and"}.isdisjoint(clause)


def _as_form_of(food: Food, form: Key, phrases: Phrases[Food]) -> Food | None:
    product = phrases.meanings.get((*key_of(food.name), *form))
    return product if product and is_food(product) else None
