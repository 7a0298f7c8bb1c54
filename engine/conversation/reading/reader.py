"""Reads typed text into tokens."""

import re
from collections.abc import Sequence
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
_LACKING = re.compile(r"(?!bone|skin|seed|crust|rind|shell(?!f))(\w+)(?:less|free)")
_LINKS = frozenset({"and", "with", "or", "n"})
# A large cookbook has a "Healthier Banana Bread" and a "No Egg Cake". These begin a request.
_REQUESTING = frozenset({
    "healthier", "without", "diet", "low", "high", "why", "suggest", "find", "show", "save",
    "no", "not", "i", "my", "the", "a", "more", "what", "how", "make", "just", "like", "give",
})  # fmt: skip


class Names(Protocol):
    def is_name(self, words: str) -> bool: ...
    def is_in_a_name(self, words: str) -> bool: ...
    def is_dish(self, words: str) -> bool: ...


def _is_common(word: str) -> bool:
    """Whether questions use it, so that it is hardly part of a name."""
    kind, _ = lexicon.phrases().get(word, ("dish", ""))
    return kind not in ("dish", "food") or word in lexicon.question_words()


class Reader:
    def __init__(self, knowledge: FoodKnowledge) -> None:
        self.knowledge = knowledge
        self._speller = Speller(set(fold(" ".join(knowledge.names())).split()))

    def read(self, text: str, names: Names | None = None) -> list[Token]:
        typed = split(text)
        words = [word for n in range(len(typed)) for word in self._words(typed, n, names)]
        tokens: list[Token] = []
        start = 0
        for begin, end in self._whole_names(words, names) if names else ():
            name = " ".join(word.typed for word in words[begin:end] if word.typed)
            within = join_things(self._tagged(words[begin:end]), lambda _: False)
            tokens += self._tagged(words[start:begin])
            tokens.append(Token(name, "dish", typed=name, parts=tuple(within)))
            start = end
        tokens += self._tagged(words[start:])

        def is_dish(run: str) -> bool:
            strange = not all(map(self._speller.knows, run.split()))
            return bool(names and (names.is_name(run) or (strange and names.is_dish(run))))

        return join_things(read_amounts(tokens), is_dish)

    def _words(self, sentence: list[str], index: int, names: Names | None) -> list[Token]:
        """One typed word, corrected and written out in full."""
        typed = sentence[index]
        if (lacking := _LACKING.fullmatch(typed)) and self._can_be_lacking(lacking[1], typed):
            return [Token(lacking[1], typed=typed), Token("free")]
        corrected = [typed] if typed in lexicon.phrases() else self._speller.corrected(typed)
        if names and corrected != [typed] and not self.knowledge.food_named(corrected[0]):
            beside = (*sentence[max(0, index - 1) : index], *sentence[index + 1 : index + 2])
            telling = [w for w in beside if w.isalpha() and not _is_common(w)]
            if any(names.is_in_a_name(f"{typed} {word}") for word in telling):
                corrected = [typed]
        meant = []
        for word in corrected:
            kind, value = lexicon.phrases().get(word, ("", ""))
            meant += value.split() if kind == "rewrite" else [word]
        return [Token(word, typed="" if n else typed) for n, word in enumerate(meant)]

    def _can_be_lacking(self, food: str, word: str) -> bool:
        """As in "eggless". "Meatless" has a meaning of its own."""
        kind, _ = lexicon.phrases().get(food, ("", ""))
        is_food = kind in ("food", "nutrient") or bool(self.knowledge.food_named(food))
        return is_food and word not in lexicon.phrases()

    def _whole_names(self, words: Sequence[Token], names: Names) -> list[tuple[int, int]]:
        """Where a recipe's full name has words of questions in it: "Toad in the Hole"."""
        odd = [
            word.word not in _LINKS
            and (_is_common(word.word) or not word.word.isalpha() or word.word != word.typed)
            for word in words
        ]
        spans = []
        start = 0
        while start < len(words):
            first = words[start].word
            kind, _ = lexicon.phrases().get(first, ("", ""))
            shortest = 1 if _REQUESTING.isdisjoint((first, kind)) else 4
            for end in range(min(len(words), start + _LONGEST_NAME), start + shortest - 1, -1):
                span = words[start:end]
                if any(odd[start:end]) and self._is_name(span, names):
                    spans.append((start, end))
                    start = end - 1
                    break
            start += 1
        return spans

    def _is_name(self, span: Sequence[Token], names: Names) -> bool:
        return (
            span[0].word[0].isalnum()
            and span[-1].word[0].isalnum()
            and not all(_is_common(word.word) or word.word.isdigit() for word in span)
            and not (len(span) == 1 and self.knowledge.food_named(span[0].word))
            and names.is_name(" ".join(word.typed for word in span))
        )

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
