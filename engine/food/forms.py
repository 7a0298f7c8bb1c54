"""Finds words that sound like a further food in a line, but are none: "ginger (or paste)"."""

from itertools import takewhile

from engine.food.doubt import Found
from engine.food.table import PLAIN, Food, is_food
from engine.food.words import PUNCTUATION, Key, Phrases, key_of

_JOINING = frozenset({"with", "or", "and", "plus", "in"})
_PURPOSES = frozenset({"for", "to", "into", "as", "about", "optional"})
_DENIALS = frozenset(
    {("(", "not"), (",", "not"), ("with", "no"), ("and", "no"), ("made", "without"),
     ("cooked", "without")}
)  # fmt: skip
_DOUBTS = frozenset({"preferably", "ideally", "if", "can", "optional", "optionally", "?"})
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
    denied_until = -1
    for start, end, entry in found:
        if entry.name == "substitute" and not (last and last[0] == start):
            entry = PLAIN  # It is a verb, unlike that of "egg substitute".
        elif last and is_food(entry) and (start == denied_until or _is_denied(words, start)):
            entry, denied_until = PLAIN, end
        elif last and _is_own_fat(entry, words[last[0] : start]):
            entry = PLAIN
        elif "vague" in entry.roles and last:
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


def _is_denied(words: Key, start: int) -> bool:
    """As in "pumpkin purée (not pie filling)", but not in "ideally made without nuts"."""
    return words[max(start - 2, 0) : start] in _DENIALS and _DOUBTS.isdisjoint(words)


def _is_own_fat(entry: Food, between: Key) -> bool:
    """As in "beef (20% fat)", but not in "oil or fat"."""
    return entry.name == "fat" and bool(between) and _JOINING.isdisjoint(between)


def _is_purpose(between: Key) -> bool:
    """Tell whether the words lead to what the food is for: "flour, to thicken the sauce"."""
    clause = list(takewhile(lambda word: word not in PUNCTUATION, reversed(between)))
    return not _PURPOSES.isdisjoint(clause) and _JOINING.isdisjoint(clause)


def _as_form_of(food: Food, form: Key, phrases: Phrases[Food]) -> Food | None:
    product = phrases.meanings.get((*key_of(food.name), *form))
    return product if product and is_food(product) else None
