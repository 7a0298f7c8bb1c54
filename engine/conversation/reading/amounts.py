"""Gives each number its meaning: minutes, stars, servings, a place in the list, and so on."""

import re

from engine.conversation.reading.tokens import Token, Tokens, at, has
from store.readers.numbers import NUMBER, NUMBER_WORDS, to_number

_BEFORE_PLACE = frozenset({"number", "num", "nr", "option", "recipe", "item", "result", "dish"})
_BEFORE_SERVINGS = frozenset({"serves", "serve", "feed", "feeds", "serving", "feeding"})
_BEFORE_ONE = _BEFORE_PLACE - {"recipe", "dish"} | {"step", "a", "it", "for", "and", "or", "vs"}
_AND_A_HALF = ("and", "a", "half")
_MULTIPLIED = ("the", "it", "this", "that", "recipe", "batch")
_LARGEST = 1e6
_LEAST_MINUTES, _LEAST_KCAL = 10, 150


def numeral(word: str) -> Token | None:
    """Return the token for "3", "three", "4,5", "1,200" or "2nd"."""
    if word in NUMBER_WORDS:
        return Token(word, "number", to_number(word), word)
    digits = word.rstrip("stndrh")
    if not re.fullmatch(NUMBER, digits.removeprefix("-")):
        return None
    value = min(to_number(digits.removeprefix("-")), _LARGEST) * (-1 if word[0] == "-" else 1)
    return Token(word, "number" if digits == word else "place", value, word)


def read_amounts(tokens: Tokens) -> list[Token]:
    read: list[Token] = []
    index = 0
    while index < len(tokens):
        token, used = tokens[index], 1
        before = at(read, len(read) - 1)
        if token.kind == "number":
            token, used = _measured(tokens, index)
            if token.kind == "number":
                token = _by_what_precedes(token, before, at(tokens, index + 1))
                if token.kind in ("place", "step"):
                    read.pop()
        elif token.kind == "place" and at(tokens, index + 1).word == "step":
            token, used = Token("step", "step", token.value), 2
        elif token.kind == "place" and has([at(tokens, index + 1)], "one", "<recipe>"):
            used = 1 if at(tokens, index + 2).word == "star" else 2
        elif token.word in ("*", "★", "⭐"):
            while at(tokens, index + used).word == token.word:
                used += 1
            if used > 1 or token.word != "*":
                token = Token("stars", "stars", used)
        if token.kind == "minutes" == before.kind:  # "1 hour 30 minutes"
            token = Token("minutes", "minutes", read.pop().value + token.value)
        read.append(token)
        index += used
    return read


def _measured(tokens: Tokens, index: int) -> tuple[Token, int]:
    """Give the number with the unit that follows it, and how many tokens that took."""
    number = tokens[index]
    value, end = number.value, index + 1

    def words(count: int) -> tuple[str, ...]:
        return tuple(at(tokens, end + offset).word for offset in range(count))

    for half in (_AND_A_HALF, ("½",), ("1", "/", "2")):
        if words(len(half)) == half:
            value, end = value + 0.5, end + len(half)
    if words(1) in (("to",), ("or",)) and at(tokens, end + 2).value == "minutes":
        return Token("minutes", "minutes", at(tokens, end + 1).value or value), end + 3 - index

    if words(1) in (("x",), ("times",)) and words(2)[1] in _MULTIPLIED:
        return Token("factor", "factor", value, number.typed), end + 1 - index

    unit, kind = at(tokens, end), ""
    if unit.kind == "unit" or unit.value == "calories":
        kind, end = unit.value, end + 1
    for divider in (("/",), ("out", "of"), ("of",)):
        scale = at(tokens, end + len(divider))
        if words(len(divider)) == divider and scale.kind == "number" and kind in ("", "stars"):
            end += len(divider) + 1
            if scale.value in (5, 10):
                end += at(tokens, end).value == "stars"
                kind = "stars" if scale.value == 5 else "tenths"
            else:
                value /= scale.value or 1
                kind = at(tokens, end).value if at(tokens, end).kind == "unit" else "fraction"
                end += kind != "fraction"
    if kind == "stars" and words(3) == _AND_A_HALF:
        value, end = value + 0.5, end + 3
    if kind == "hours":
        kind, value = "minutes", value * 60
        if at(tokens, end).kind == "number" and at(tokens, end + 1).kind != "unit":  # "1h30"
            value, end = value + tokens[end].value, end + 1
    if kind == "milligrams":
        kind, value = "grams", value / 1000
    return Token(kind or number.word, kind or "number", value, number.typed), end - index


def _by_what_precedes(number: Token, before: Token, after: Token) -> Token:
    if number.word == "one" and before.word not in _BEFORE_ONE and after.word not in ("and", "or"):
        return Token("one", typed="one")
    if number.word == "one" and before.word in ("and", "or") and after.word:
        return Token("one", typed="one")
    if before.word == "step":
        return Token("step", "step", number.value)
    if before.word in _BEFORE_PLACE:
        return Token("place", "place", number.value, number.typed)
    if before.kind == "under" and number.value >= _LEAST_MINUTES and not after.word.isalpha():
        kind = "minutes" if number.value < _LEAST_KCAL else "calories"  # "under 30", "under 500"
        return Token(kind, kind, number.value)
    if before.word in _BEFORE_SERVINGS:
        return Token("servings", "servings", number.value)
    return number
