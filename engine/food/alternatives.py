"""Reads alternatives that share their last words: "chicken or vegetable stock"."""

from engine.food.mentions import BREAKS, FoodMention
from engine.food.table import Food, is_food
from engine.food.words import Key, Phrases, sections

_OR = ("or", "/")
_EVERYDAY = frozenset(sections("words.txt")["everyday"])


def spell_out(
    written: list[str], words: Key, mentions: list[FoodMention], phrases: Phrases[Food]
) -> int:
    """Turns such chicken into chicken stock, and returns the traits of the other readings."""
    possible = _everyday_option(words, mentions[-1], phrases) if mentions else 0
    endings: list[Key] = []
    food_ends = {mention.end for mention in mentions}
    for mention in reversed(mentions):
        joint = words[mention.end : mention.end + 1]
        if joint in (("or",), ("/",), (",",)) and (
            food := _completed(words[mention.start : mention.end], endings, phrases)
        ):
            # "Oysters or shiitake mushrooms" may mean oysters, but "oyster or shiitake" cannot.
            if joint == (",",) or written[mention.end - 1] != words[mention.end - 1]:
                contains, may_contain = mention.traits
                possible |= contains | may_contain
            mention.foods = [food]
            continue

        endings = []
        at = mention.start - 1
        while at >= 0 and words[at] not in BREAKS:
            at -= 1
        if at < 0 or words[at] not in _OR:
            continue
        endings = [words[start : mention.end] for start in range(mention.start + 1, mention.end)]
        if endings and at not in food_ends and (at == 0 or words[at - 1] not in BREAKS):
            possible |= _unnamed_option(words, at, mention, endings, phrases)
    return possible


def _everyday_option(words: Key, last: FoodMention, phrases: Phrases[Food]) -> int:
    """Give the traits of the cow's milk in "soy milk (or regular)"."""
    rest = words[last.end :]
    if "or" not in rest or _EVERYDAY.isdisjoint(rest[rest.index("or") :]):
        return 0
    food = _completed((), [words[last.end - 1 : last.end]], phrases)
    return food.contains if food else 0


def _completed(beginning: Key, endings: list[Key], phrases: Phrases[Food]) -> Food | None:
    foods = (phrases.meanings.get(beginning + ending) for ending in endings)
    return next((food for food in foods if food and is_food(food)), None)


def _unnamed_option(
    words: Key, at: int, mention: FoodMention, endings: list[Key], phrases: Phrases[Food]
) -> int:
    """Give the traits of the cow's milk in "whole or soy milk", whose "or" is `at`."""
    food = _completed(words[max(0, at - 1) : at], endings, phrases) if at else None
    if not food and mention.start == at + 1 and len(mention.foods) == 1:
        food = _completed((), endings, phrases)
    return food.contains | food.may_contain if food and "vague" not in food.roles else 0
