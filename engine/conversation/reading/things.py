"""Joins the words that name foods or a dish into one token, a `thing`."""

from collections.abc import Callable
from dataclasses import replace

from engine.application.restrictions import allergens_named
from engine.conversation.reading import lexicon
from engine.conversation.reading.tokens import Token, Tokens, at

_NAMING = frozenset({"food", "dish", "other"})
_JOINTS = frozenset({"and", "n", "or", "with", ",", "/", "nor"})
_LEADING = frozenset({"cuisine", "mood", "method"})
_BEFORE_A_VERB = frozenset({"i", "to", "you", "we", "not"})
_ARTICLES = frozenset({"a", "an", "some", "the", "and", "or", "also", "half", "few", "fresh"})


def join_things(tokens: Tokens, is_dish: Callable[[str], bool]) -> list[Token]:
    """`is_dish` says whether the cookbook names a dish with words that whydish does not know."""
    runs: list[Token] = []
    index = 0
    while index < len(tokens):
        end = index
        while end < len(tokens) and _names(tokens, end):
            end += 1
        if end == index:
            runs.append(tokens[index])
        else:
            runs.append(_run(tuple(tokens[index:end]), is_dish))
        index = max(end, index + 1)
    return _join_lists(_join_free(runs))


def _names(tokens: Tokens, index: int) -> bool:
    token, before, after = tokens[index], at(tokens, index - 1), at(tokens, index + 1)
    if token.kind in _NAMING:
        return True
    if token.kind == "method":
        beside = {before.kind, after.kind} & {"food", "dish"}
        return bool(beside) and before.word not in _BEFORE_A_VERB
    if token.word in ("salt", "sugar"):  # "sugar cookies", "eggs, sugar and flour"
        in_list = before.word in _JOINTS and at(tokens, index - 2).kind == "food"
        return after.kind == "dish" or in_list
    return token.kind in _LEADING and after.kind in ("food", "dish")


def _run(parts: tuple[Token, ...], is_dish: Callable[[str], bool]) -> Token:
    run = _thing(parts)
    if any(part.kind in ("food", "dish", "nutrient") for part in parts):
        return run
    if is_dish(run.typed):
        return _thing((Token(run.typed, "dish", typed=run.typed),))
    return replace(run, kind="other")


def _thing(parts: tuple[Token, ...]) -> Token:
    word, typed = (" ".join(getattr(part, form) for part in parts) for form in ("word", "typed"))
    return Token(word, "thing", typed=typed, parts=parts)


def _join_free(tokens: Tokens) -> list[Token]:
    """ "Nut free" is a diet of a sort, and what follows it is no part of it."""
    joined: list[Token] = []
    for index, token in enumerate(tokens):
        last, after = at(joined, len(joined) - 1), at(tokens, index + 1)
        *dish, food = last.parts or (last,)
        # "Egg-less cake", unlike "rice, less salt" without its comma.
        is_served = after.kind in ("course", "recipe", "recipes") or not after.word
        is_dish = any("dish" in (part.kind, part.value) for part in after.parts)
        lacks = token.word == "less" and (is_served or is_dish)
        if (token.word == "free" or lacks) and food.kind in ("food", "nutrient"):
            joined[-1:] = [_thing(tuple(dish))] if dish else []
            joined.append(Token(f"{food.word} free", "free", [food.word]))
        else:
            joined.append(token)
    for index in reversed(range(len(joined))):  # "egg and nut free"
        token, joint, last = (at(joined, index + offset) for offset in range(3))
        is_shared = joint.word in _JOINTS and last.word.endswith(" free")
        is_allergen = bool(token.foods) and all(map(allergens_named, token.foods))
        if is_shared and is_allergen and at(joined, index - 1).word != "with":
            joined[index] = Token(f"{token.word} free", "free", token.foods)
    return joined


def _join_lists(tokens: Tokens) -> list[Token]:
    """ "Eggs, some spinach and feta" is one thing with three foods."""
    joined: list[Token] = []
    index = 0
    while index < len(tokens):
        token, last = tokens[index], at(joined, len(joined) - 1)
        if last.kind == "thing" and token.word in _JOINTS:
            ahead = index + 1
            while last.foods and _is_trimming(at(tokens, ahead)):
                ahead += 1
            following = at(tokens, ahead)
            if following.kind == "thing" and (following.foods or ahead == index + 1):
                joint = replace(token, kind="joint")
                joined[-1] = _thing((*last.parts, joint, *following.parts))
                index = ahead + 1
                continue
        joined.append(token)
        index += 1
    return joined


def _is_trimming(token: Token) -> bool:
    return token.word in _ARTICLES or token.kind == "number"


def halves(thing: Token) -> list[tuple[Token, Token]]:
    """Give each way to read one thing as two: "lasagne and pot roast"."""
    parts = thing.parts
    joints = [index for index, part in enumerate(parts) if part.kind == "joint"]
    return [(_thing(parts[:index]), _thing(parts[index + 1 :])) for index in joints]


def trimmed(thing: Token) -> Token | None:
    """Without the everyday words that it took from its neighbours: "lasagne typically"."""
    parts = tuple(part for part in thing.parts if part.kind != "other" or not _is_everyday(part))
    return _thing(parts) if 0 < len(parts) < len(thing.parts) else None


def _is_everyday(token: Token) -> bool:
    return token.word in lexicon.other_words() or token.word.endswith("ly") or bool(token.term)
