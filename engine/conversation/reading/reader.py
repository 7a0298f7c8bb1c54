"""Reads typed text into tokens."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Protocol

from engine.conversation.reading import lexicon
from engine.conversation.reading.amounts import numeral, read_amounts
from engine.conversation.reading.spelling import Speller
from engine.conversation.reading.things import join_things
from engine.conversation.reading.tokens import Token, split
from engine.food.knowledge import FoodKnowledge
from engine.food.words import key_of
from store.text import fold

_LONGEST_PHRASE = 5
_LONGEST_NAME = 10
_NUMERIC = frozenset({"number", "place", "minutes", "stars", "factor"})
_LINKS = frozenset({"and", "with", "or", "n"})
# A large cookbook has a "Healthier Banana Bread" and a "No Egg Cake". These begin a request.
_REQUESTING = frozenset({
    "healthier", "without", "diet", "low", "high", "why", "suggest", "find", "show", "save",
    "no", "not", "i", "my", "the", "a", "more", "what", "how", "make", "just", "like", "give",
})  # fmt: skip


class Names(Protocol):
    def is_name(self, words: str) -> bool: ...
    def is_dish(self, words: str) -> bool: ...


class Reader:
    def __init__(self, knowledge: FoodKnowledge) -> None:
        self.knowledge = knowledge
        self._speller = Speller(set(fold(" ".join(knowledge.names())).split()))

    def read(self, text: str, names: Names | None = None) -> list[Token]:
        words = [word for typed in split(text) for word in self._words(typed)]
        tokens: list[Token] = []
        start = 0
        for begin, end in self._whole_names(words, names) if names else ():
            name = " ".join(word.typed for word in words[begin:end] if word.typed)
            tokens += [*self._tagged(words[start:begin]), Token(name, "dish", "name", name)]
            start = end
        tokens += self._tagged(words[start:])

        def is_dish(run: str) -> bool:
            strange = not all(map(self._speller.knows, run.split()))
            return bool(names and (names.is_name(run) or (strange and names.is_dish(run))))

        return join_things(read_amounts(tokens), is_dish)

    def _words(self, typed: str) -> list[Token]:
        meant = []
        for word in [typed] if typed in lexicon.phrases() else self._speller.corrected(typed):
            kind, value = lexicon.phrases().get(word, ("", ""))
            meant += value.split() if kind == "rewrite" else [word]
        return [Token(word, typed="" if n else typed) for n, word in enumerate(meant)]

    def _whole_names(self, words: Sequence[Token], names: Names) -> list[tuple[int, int]]:
        """Where a recipe's full name has words of questions in it: "Toad in the Hole"."""
        asking: Collection[str] = lexicon.question_words()
        kinds = [lexicon.phrases().get(word.word, ("", ""))[0] for word in words]
        common = [
            bool(kind) or word.word in asking or not word.word.isalpha() or word.word != word.typed
            for word, kind in zip(words, kinds, strict=True)
        ]
        spans = []
        start = 0
        while start < len(words):
            requesting = not _REQUESTING.isdisjoint((words[start].word, kinds[start]))
            shortest = start + (4 if requesting else 1)
            for end in range(min(len(words), start + _LONGEST_NAME), shortest - 1, -1):
                span = range(start, end)
                odd = any(common[n] and words[n].word not in _LINKS for n in span)
                edges = all(words[n].word[0].isalnum() for n in (start, end - 1))
                if (
                    odd
                    and edges
                    and (end - start > 3 or any(self._may_name(words[n], kinds[n]) for n in span))
                    and names.is_name(" ".join(words[n].typed for n in span))
                    and (end - start > 1 or not self.knowledge.food_named(words[start].word))
                ):
                    spans.append((start, end))
                    start = end - 1
                    break
            start += 1
        return spans

    def _may_name(self, word: Token, kind: str) -> bool:
        return kind in ("", "dish", "food") and word.word not in lexicon.question_words()

    def _tagged(self, words: Sequence[Token]) -> list[Token]:
        tokens = []
        start = 0
        while start < len(words):
            for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
                if token := self._meaning([word.word for word in words[start:end]]):
                    typed = " ".join(word.typed for word in words[start:end] if word.typed)
                    tokens.append(replace(token, typed=typed))
                    start = end
                    break
        return tokens

    def _meaning(self, words: list[str]) -> Token | None:
        """Never None for a single word."""
        phrase = " ".join(words)
        if known := lexicon.phrases().get(phrase):
            kind, value = known
            if kind in _NUMERIC:
                return Token(phrase, kind, float(value))
            return Token(phrase) if kind == "plain" else Token(phrase, kind, value)
        if all(word.isalpha() for word in words):
            is_dish = key_of(phrase) in lexicon.dishes()
            if self.knowledge.food_named(phrase):
                return Token(phrase, "food", "dish" if is_dish else None)
            if is_dish:
                return Token(phrase, "dish")
        if len(words) > 1:
            return None
        plain = phrase in lexicon.question_words() or not phrase.isalpha()
        return numeral(phrase) or Token(phrase, "" if plain else "other")
