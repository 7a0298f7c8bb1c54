"""Groups the foods in a row of words, and applies claims such as "gluten-free" to them."""

from msgspec import Struct

from engine.food.table import Food, is_food
from engine.food.words import PUNCTUATION, Key, sections, stem

# After one of these, foods are alternatives or details, not further ingredients.
ASIDES = frozenset({"or", "(", "/", "in", "with", "for", "such", "like", "from", "plus", "to"})
BREAKS = PUNCTUATION | ASIDES | {"and"}
_DOUBTS = frozenset({"non", "not", "preferably", "ideally", "optionally"})
_CUTS = frozenset(sections("words.txt")["cuts"])


class FoodMention(Struct):
    """Foods that stand together, as in "walnut oil". The last is the thing itself."""

    start: int
    end: int
    foods: list[Food]
    claims: list[Food]

    @property
    def traits(self) -> tuple[int, int]:
        """Give what it contains and may contain, once claims such as "vegan" are applied."""
        contains = may_contain = cleared = 0
        for food in self.foods:
            contains |= food.contains
            may_contain |= food.may_contain
        for claim in self.claims:
            cleared |= claim.clears
            # Something else has taken the place of what is gone.
            kinds = set(claim.families)
            if claim.clears & contains and (not kinds or kinds & set(self.foods[-1].families)):
                may_contain |= claim.may_contain
        return contains & ~cleared, may_contain & ~cleared


def find_mentions(words: Key, found: list[tuple[int, int, Food]]) -> list[FoodMention]:
    """Groups the foods among found phrases, each group with the claims made of it."""
    mentions: list[FoodMention] = []
    claims: list[Food] = []
    claimed_at = 0
    for start, end, entry in found:
        if "claim" in entry.roles:
            previous = words[start - 1] if start else ""
            after_food = bool(mentions) and mentions[-1].end >= start - 2
            if previous in ("(", ",") and words[end:] in ((), (")",)):
                if len(mentions) == 1 and mentions[0].end == start - 1:
                    mentions[0].claims.append(entry)  # "soy sauce (gluten-free)"
            # "Plain or gluten-free flour" may be plain; "milk or dairy-free milk" is two foods.
            elif previous not in _DOUBTS and (previous not in ("or", "/") or after_food):
                joined = all(word in (",", "and") for word in words[claimed_at:start])
                claims = [*claims, entry] if joined else [entry]
                claimed_at = end
        elif is_food(entry):
            if mentions and mentions[-1].end == start:
                if not _only_names_the_kind(entry, mentions[-1].foods[-1]):
                    mentions[-1].foods.append(entry)
                mentions[-1].end = end
            else:
                applies = claims and BREAKS.isdisjoint(words[claimed_at:start])
                mentions.append(FoodMention(start, end, [entry], claims if applies else []))
            claims = []
    if mentions and "or" in words[mentions[-1].end :]:  # "gluten-free pasta (or regular)"
        mentions[-1].claims = []
    return mentions


def _only_names_the_kind(word: Food, food: Food) -> bool:
    """As "cheese" does in "cheddar cheese", and "steak" in "salmon steak"."""
    if word.name in _CUTS and not {"meat", "seafood", "meat substitute"}.isdisjoint(food.families):
        return True
    return stem(word.name) in map(stem, food.families)
