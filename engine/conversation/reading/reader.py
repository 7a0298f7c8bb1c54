"""Reads typed text into tokens."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Protocol

from engine.application.restrictions import allergens_named
from engine.conversation.reading import lexicon
from engine.conversation.reading.amounts import numeral, read_amounts
from engine.conversation.reading.patterns import finds, spans
from engine.conversation.reading.people import people_named
from engine.conversation.reading.spelling import is_common, is_english, speller_for
from engine.conversation.reading.things import join_things
from engine.conversation.reading.tokens import Token, Tokens, split
from engine.food.facets.table import load_facets
from engine.food.knowledge import FoodKnowledge
from engine.food.words import key_of
from engine.matching.vocabulary import Vocabulary
from store.text import fold

_LONGEST_PHRASE = 5
_LONGEST_NAME = 10
_NUMERIC = frozenset({"number", "place", "minutes", "stars", "factor"})
_LACKING = re.compile(r"(?!bone|skin|seed|crust|rind|shell(?!f))(\w+)(?:less|free)")
_CLAIMS = frozenset(
    {"just", "cooked", "free", "no", "non", "without", "vegan", "vegetarian", "veggie", "safe"}
)
_MADE_OF = {"nutty": "nuts", "peanutty": "peanuts", "eggy": "eggs"}
_BEFORE_A_CLAUSE = frozenset({",", ".", "?", "but", "so", "if", "when", "because", "ok", "no"})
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


class Reader:
    def __init__(self, knowledge: FoodKnowledge) -> None:
        self.knowledge, self.vocabulary = knowledge, Vocabulary(knowledge)
        facets = (name for f in load_facets().values() for name in (f.name, *f.names, *f.titles))
        self._food_words = set(fold(" ".join([*knowledge.names(), *facets])).split())
        allergens = [
            word for word in (*self._food_words, *lexicon.phrases()) if allergens_named(word)
        ]
        self._speller = speller_for(self._food_words, allergens)

    def read(
        self, text: str, names: Names | None = None, people: Iterable[str] = ()
    ) -> list[Token]:
        """Return a token for each word, known phrase, amount, recipe's name and person's name."""
        typed = split(text)
        named = people_named(typed, people)
        words: list[Token] = []
        for index in range(len(typed)):
            words += named[index] if index in named else self._words(typed, index, names)
        tokens: list[Token] = []
        start = 0
        for begin, end in self._whole_names(words, names) if names else ():
            name = " ".join(word.typed for word in words[begin:end] if word.typed)
            within = self._tagged(words[begin:end])
            tokens += self._tagged(words[start:begin])
            allergens = tuple(each for part in within for each in part.allergens)
            tokens.append(Token(name, "dish", None, name, tuple(within), allergens))
            start = end
        return self._in_their_senses(read_amounts([*tokens, *self._tagged(words[start:])]))

    def _in_their_senses(self, tokens: list[Token]) -> list[Token]:
        """The "cold" of "sick with a cold" asks for no gazpacho, and a pizza stone is no pizza."""
        for span in reversed(list(spans(tokens, "@tool_named_for_a_food"))):
            name = " ".join(token.word for token in tokens[span.start : span.stop])
            tool = Token(name, "equipment", name, name, term=self.vocabulary.term(name))
            tokens = [*tokens[: span.start], tool, *tokens[span.stop :]]
        for span in spans(tokens, "@idle_negation"):
            tokens = [t for n, t in enumerate(tokens) if not (n in span and t.word == "not")]
        for sense in lexicon.rules_named("means"):
            context = f"when_{sense}"
            if context not in lexicon.grammar() or finds(tokens, f"@{context}"):
                meant = self._tagged([Token(word, typed=word) for word in sense.split("_")])
                for span in reversed(list(spans(tokens, f"@means_{sense}"))):
                    tokens = [*tokens[: span.start], *meant, *tokens[span.stop :]]
        return tokens

    def joined(self, tokens: Tokens, names: Names | None = None) -> list[Token]:
        """Return the tokens with each run that names foods or a dish as one `thing`."""

        def is_dish(run: str) -> bool:
            strange = not all(is_english(word) or word in self._food_words for word in run.split())
            return bool(names and (names.is_name(run) or (strange and names.is_dish(run))))

        return join_things(tokens, is_dish)

    def _words(self, sentence: list[str], index: int, names: Names | None) -> list[Token]:
        """Give one typed word, corrected and written out in full."""
        typed = sentence[index]
        if (lacking := _LACKING.fullmatch(typed)) and self._can_be_lacking(lacking[1], typed):
            return [Token(lacking[1], typed=typed), Token("free")]
        if typed.endswith("ier") and typed not in lexicon.phrases():  # "Creamier" wants creamy.
            plain = f"{typed[:-3]}y"
            if lexicon.phrases().get(plain, ("", ""))[0] == "nutrient":
                return [Token("more", typed=typed), Token(plain)]
            if self.vocabulary.term(plain):
                return [Token(plain, typed=typed)]
        if typed == "its" and (not index or sentence[index - 1] in _BEFORE_A_CLAUSE):
            return [Token("it", typed=typed), Token("is")]
        if food := self._tasting_of(typed):
            return [Token(food, typed=typed)]
        corrected = list(self._speller.corrected((typed,)))
        is_made_a_food = corrected[0] != typed and self.vocabulary.term(corrected[0])
        if is_made_a_food and is_english(typed, however_rare=True):  # "Vex" is no slip for "veg".
            corrected = [typed]
        if names and corrected != [typed] and not self.knowledge.food_named(corrected[0]):
            beside = (*sentence[max(0, index - 1) : index], *sentence[index + 1 : index + 2])
            telling = [w for w in beside if w.isalpha() and not is_common(w)]
            if any(names.is_in_a_name(f"{typed} {word}") for word in telling):
                corrected = [typed]
        meant = []
        for word in corrected:
            kind, value = lexicon.phrases().get(word, ("", ""))
            meant += value.split() if kind == "rewrite" else [word]
        return [Token(word, typed="" if n else typed) for n, word in enumerate(meant)]

    def _tasting_of(self, word: str) -> str | None:
        """Return the food in "garlicky", "tomatoey" or "coconutty"."""
        if len(word) < 6 or word[-1] != "y" or is_common(word) or self.vocabulary.term(word):
            return None
        stems = (word[:-1], word[:-2]) if word[-2] in ("e", "k", word[-3]) else (word[:-1],)
        is_known = word in self._food_words or word in lexicon.phrases() or is_english(word)
        return None if is_known else next(filter(self.knowledge.food_named, stems), None)

    def _can_be_lacking(self, food: str, word: str) -> bool:
        """As in "eggless". "Meatless" has a meaning of its own."""
        kind, _ = lexicon.phrases().get(food, ("", ""))
        is_food = kind in ("food", "nutrient") or bool(self.knowledge.food_named(food))
        return is_food and word not in lexicon.phrases()

    def _whole_names(self, words: Sequence[Token], names: Names) -> list[tuple[int, int]]:
        """Give where a recipe's full name has words of questions in it: "Toad in the Hole"."""
        odd = [
            word.word not in _LINKS
            and (is_common(word.word) or not word.word.isalpha() or word.word != word.typed)
            for word in words
        ]
        found = []
        start = 0
        while start < len(words):
            first = words[start].word
            kind, _ = lexicon.phrases().get(first, ("", ""))
            shortest = 1 if _REQUESTING.isdisjoint((first, kind)) else 4
            for end in range(min(len(words), start + _LONGEST_NAME), start + shortest - 1, -1):
                span = words[start:end]
                if any(odd[start:end]) and self._is_name(span, names):
                    found.append((start, end))
                    start = end - 1
                    break
            start += 1
        return found

    def _is_name(self, span: Sequence[Token], names: Names) -> bool:
        return (
            span[0].word[0].isalnum()
            and span[-1].word[0].isalnum()
            and not all(is_common(word.word) or word.word.isdigit() for word in span)
            and not (len(span) == 1 and self.knowledge.food_named(span[0].word))
            and names.is_name(" ".join(word.typed for word in span))
        )

    def _tagged(self, words: Sequence[Token]) -> list[Token]:
        tokens = []
        start = 0
        while start < len(words):
            for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
                is_person = end == start + 1 and words[start].kind == "person"
                phrase = [word.word for word in words[start:end]]
                if (
                    token := replace(words[start], kind="others")
                    if is_person
                    else self._meaning(phrase)
                ):
                    typed = " ".join(word.typed for word in words[start:end] if word.typed)
                    term = None if is_person else self.vocabulary.term(token.word)
                    is_verb = term and term.kind == "food" and not token.kind  # "Leave" is no leaf.
                    tokens.append(replace(token, typed=typed, term=None if is_verb else term))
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
            if kind == "food":
                return self._food(phrase)
            return Token(phrase) if kind == "plain" else Token(phrase, kind, value)
        # The food table has "egg-free mayonnaise", in which the claim must stay in sight.
        if all(word.isalpha() for word in words) and _CLAIMS.isdisjoint(words):
            is_dish = key_of(phrase) in lexicon.dishes()
            if self.knowledge.food_named(phrase):
                return self._food(phrase, is_dish)
            term = self.vocabulary.term(phrase)
            if term and term.kind == "food" and not is_common(phrase):
                return Token(phrase, "food")  # It is a group, such as "legumes".
            if is_dish or (term and term.kind == "dish" and not is_common(phrase)):
                return Token(phrase, "dish", allergens=self._food(phrase).allergens)
        if len(words) > 1:
            return None
        plain = phrase in lexicon.question_words() or not phrase.isalpha()
        return numeral(phrase) or Token(phrase, "" if plain else "other")

    def _food(self, name: str, is_dish: bool = False) -> Token:
        plain = _MADE_OF.get(name) or self.knowledge.food_named(name) or name
        if named := allergens_named(name) or allergens_named(plain):
            return Token(name, "food", "allergen", allergens=named)
        carried = self.knowledge.allergens_in(name)
        return Token(name, "food", "dish" if is_dish else None, allergens=carried)


reader_for = lru_cache(maxsize=1)(Reader)  # A new one is made after a word is taught.
