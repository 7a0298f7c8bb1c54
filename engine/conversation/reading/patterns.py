"""Matches patterns of words against tokens. data/grammar/clauses.txt gives their syntax."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engine.conversation.reading import lexicon
from engine.conversation.reading.tokens import Tokens

_Labelled = tuple[tuple[str, tuple[str, ...]], ...]  # It holds each token's words and its tags.
_NAMES = frozenset({"<food>", "<dish>"})  # A pattern never looks inside "Toad in the Hole".
_NEEDS_NO_WORD = ("@", "!", "^", "$", ".")


class _Item(NamedTuple):
    choices: frozenset[str]  # These are words and tags.
    patterns: tuple[str, ...]  # These are choices that need matching in their turn.
    is_optional: bool
    repeats: bool


def _item(text: str) -> _Item:
    text = "<any>*" if text == "..." else text
    mark = text[-1] if text[-1] in "?*+" else ""
    choices = [text.removesuffix(mark)] if text[0] == "!" else text.removesuffix(mark).split("|")
    nested = [each for each in choices if each[0] in _NEEDS_NO_WORD or "_" in each]
    patterns = tuple(each if each[0] in "@!" else each.replace("_", " ") for each in nested)
    plain = frozenset(choices) - set(nested)
    return _Item(plain, patterns, mark in ("?", "*"), mark in ("*", "+"))


@cache
def _rows(pattern: str) -> dict[str, list[list[_Item]]]:
    """Return the alternatives by the words and tags that can start them, or by "" if any can."""
    is_rule = pattern[0] == "@" and pattern[1:] in lexicon.grammar()
    assert is_rule or not pattern[1:].isidentifier() or pattern[0] != "@", f"{pattern} is no rule"
    rows = defaultdict(list)
    for alternative in lexicon.grammar()[pattern[1:]] if is_rule else pattern.split(", "):
        row = [_item(text) for text in alternative.split()]
        for start in [""] if row[0].is_optional or row[0].patterns else row[0].choices:
            rows[start].append(row)
    return dict(rows)


class _Matcher:
    """Positions count words, so that a pattern need not know which phrases are one token."""

    def __init__(self, tokens: _Labelled) -> None:
        self.steps: list[dict[str, int]] = []  # From each position, a label leads to a later one.
        self.owners: list[int] = []  # Each word belongs to the token of this index.
        for index, (text, tags) in enumerate(tokens):
            start, words = (
                len(self.steps),
                [text] if _NAMES.intersection(tags) else text.split() or [""],
            )
            self.steps += [{word: start + n, "<any>": start + n} for n, word in enumerate(words, 1)]
            self.steps[start] |= dict.fromkeys(tags, len(self.steps))
            self.owners += [index] * len(words)
        self.size = len(self.steps)
        self.steps.append({})
        self._ends: dict[tuple[str, int], set[int]] = {}

    def ends(self, pattern: str, start: int) -> set[int]:
        """Return every position at which a match from `start` can end."""
        if (pattern, start) not in self._ends:
            self._ends[pattern, start] = self._find_ends(pattern, start)
        return self._ends[pattern, start]

    def _find_ends(self, pattern: str, start: int) -> set[int]:
        if pattern in ("^", "$"):
            return {start} if start == (0 if pattern == "^" else self.size) else set()
        if pattern[0] == "!" and " " not in pattern:
            return set() if start == self.size or self.ends(pattern[1:], start) else {start + 1}
        found: set[int] = set()
        rows = _rows(pattern)
        for label in ("", *self.steps[start]):
            for row in rows.get(label, ()):
                places = {start}
                for item in row:
                    if not (places := self._past(item, places)):
                        break
                found |= places
        return found

    def _past(self, item: _Item, places: set[int]) -> set[int]:
        reached = set(places) if item.is_optional else set()
        while places:
            further = {
                end
                for at in places
                for label, end in self.steps[at].items()
                if label in item.choices
            }
            further.update(*(self.ends(pattern, at) for pattern in item.patterns for at in places))
            places = further - reached if item.repeats else set()
            reached |= further
        return reached


_matchers = lru_cache(256)(_Matcher)


def _matcher(tokens: Tokens) -> _Matcher:
    return _matchers(tuple((token.word, token.tags) for token in tokens))


def _matches(matcher: _Matcher, pattern: str) -> Iterator[range]:
    start = 0
    while start < matcher.size:
        end = max(matcher.ends(pattern, start), default=start)
        if end > start:
            yield range(start, end)
        start = max(end, start + 1)


def spans(tokens: Tokens, pattern: str) -> Iterator[range]:
    """Yield the indexes of the tokens of each longest match, from the left and without overlaps."""
    matcher = _matcher(tokens)
    for words in _matches(matcher, pattern):
        yield range(matcher.owners[words[0]], matcher.owners[words[-1]] + 1)


def finds(tokens: Tokens, pattern: str) -> bool:
    return next(spans(tokens, pattern), None) is not None


def fits(tokens: Tokens, pattern: str) -> bool:
    """Tell whether the pattern accounts for every word."""
    matcher = _matcher(tokens)
    return matcher.size in matcher.ends(pattern, 0)


def opening(tokens: Tokens, pattern: str) -> int:
    """Return how many tokens the longest match at the very start takes, or 0 if there is none."""
    matcher = _matcher(tokens)
    end = max(matcher.ends(pattern, 0), default=0)
    return matcher.owners[end - 1] + 1 if end else 0


def without(tokens: Tokens, pattern: str) -> Tokens:
    """Return the tokens that have a word outside every match."""
    matcher = _matcher(tokens)
    matched = {word for words in _matches(matcher, pattern) for word in words}
    kept = {owner for word, owner in enumerate(matcher.owners) if word not in matched}
    return [token for index, token in enumerate(tokens) if index in kept]
