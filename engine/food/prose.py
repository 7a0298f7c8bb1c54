"""Finds foods that only a recipe's title or steps name: "serve with crusty bread"."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import takewhile
from operator import or_

from msgspec.structs import replace

from engine.food.listed import LEAD_IN_WORDS, SERVING_CUES, Listed, lead_in, read_setting
from engine.food.mentions import find_mentions
from engine.food.table import PLAIN, Food, is_food
from engine.food.traits import mask
from engine.food.typos import Speller
from engine.food.words import PUNCTUATION, Key, Phrases, fold, key_of, sections, split_words, stem

_LETTERS_ONLY = bytes(byte if chr(byte).isalpha() or byte > 127 else 32 for byte in range(256))
_NUTS = mask("tree nuts", "peanuts")
_GLUTEN = mask("gluten")


class ProseReader:
    def __init__(self, meanings: dict[Key, Food]) -> None:
        lists = sections("prose.txt")
        self._after_creaming = frozenset(lists["after creaming"])
        self._on_bread = frozenset(lists["on bread"])
        self._of_flour = frozenset(lists["of flour"])
        self._flour_cues = frozenset(lists["flour cues"])
        self._foods = meanings
        self._noun_cues = frozenset(lists["noun cues"])
        self._likenesses = frozenset(lists["likenesses"])
        self._utensils = frozenset(lists["utensils"])
        no_foods = dict.fromkeys(map(key_of, lists["no food"]), PLAIN)
        self._verbs = {key for key in no_foods if key[0] in lists["verbs and foods"]}
        self._phrases = Phrases(meanings | no_foods)
        self._speller = Speller(meanings, map(key_of, lists["worth mending"]), two_slips_from=99)
        self._traits_by_last_word = dict.fromkeys(self._of_flour, _GLUTEN)
        for key, food in self._phrases.meanings.items():
            if "vague" not in food.roles and (traits := food.contains | food.may_contain):
                known = self._traits_by_last_word.get(key[-1], 0)
                self._traits_by_last_word[key[-1]] = known | traits
        self._traits_of = lru_cache(1 << 16)(self._traits_ending_in)
        self._harmless: set[bytes] = set()

    def unlisted_foods(
        self, title: str, steps: Sequence[str], listed: Listed, known: int
    ) -> Iterator[tuple[int, str]]:
        """Traits beyond the `known` ones, each with the words that bring it."""
        title_words = key_of(title)
        if reduce(or_, map(self._traits_of, title_words), 0) & ~known:
            traits = self._read_title(self._speller.corrected(title_words), listed, ~known)
            if traits & ~known:
                known |= traits
                yield traits, title
        text = "\n".join(steps)
        suspects = text and self._suspects(text, known)
        if not suspects:
            return
        for sentence in fold(text).replace(". ", ".\n").split("\n"):
            if not any(map(sentence.__contains__, suspects)):
                continue
            written, words = self._spelled(sentence)
            for traits, start, end in self._read_step(words, title_words, listed):
                if traits & ~known:
                    known |= traits
                    yield traits, _quote(written, start, end)

    def _spelled(self, sentence: str) -> tuple[list[str], Key]:
        """The words as written and as meant, in step with each other."""
        written = split_words(sentence)
        words = tuple(map(stem, written))
        corrected = self._speller.corrected(words)
        return (written if len(corrected) == len(words) else list(corrected)), corrected

    def _traits_ending_in(self, word: str) -> int:
        parts = self._speller.corrected((word,))
        return reduce(or_, [self._traits_by_last_word.get(part, 0) for part in parts])

    def _suspects(self, text: str, known: int) -> list[str]:
        """The words that could end the name of something new. Most steps have none."""
        letters = fold(text).encode(errors="replace").translate(_LETTERS_ONLY)
        suspects = []
        for spelled in set(letters.split()) - self._harmless:
            word = spelled.decode()
            parts = (stem(word),) if word.isascii() else key_of(word)
            traits = reduce(or_, map(self._traits_of, parts), 0)
            if not traits:
                self._harmless.add(spelled)
            elif traits & ~known:
                suspects.append(word)
        return suspects

    def _read_title(self, words: Key, listed: Listed, wanted: int) -> int:
        """What a title is sure to bring. What a shop's version may hold is not in this one."""
        found = self._phrases.find(words)
        traits = cleared = 0
        for start, end, food in found:
            cleared |= food.clears
            if (
                not (food.contains | food.may_contain) & wanted
                or food.clears
                or "vague" in food.roles
            ):
                continue
            if listed.covers(food, words[start:end]) or self._is_not_eaten(words, start, end):
                continue
            if food.name in self._on_bread and not listed.has_bread_or_flour:
                traits |= food.contains
            elif listed.bakes(food) or ("made" in food.roles and "with" not in words[:start]):
                # The dish itself, which may be made any way. Chicken soup still has chicken.
                named = self._read_title(words[start : end - 1], listed, wanted)
                traits |= named & (food.contains | food.may_contain) | food.contains & _NUTS
            else:
                is_nuts = "nuts" in food.families and is_food(food)
                traits |= food.contains | (food.may_contain if is_nuts else 0)
        return traits & ~cleared  # "Vegan Mushroom Bacon". It never clears what an ingredient has.

    def _read_step(self, words: Key, title: Key, listed: Listed) -> Iterator[tuple[int, int, int]]:
        found = [
            self._as_noun(words, *phrase)
            for phrase in self._phrases.find(words)
            if not self._creams(words, *phrase[:2])
        ]
        names = {}
        for start, end, food in found:
            if "hint" in food.roles and food.contains and not listed.says(words[start:end]):
                yield food.contains, start, end
            elif self._needs_flour(words, start, end) and not listed.has_bread_or_flour:
                yield _GLUTEN, start, end
            names[food.name] = words[start:end]
        for mention in find_mentions(words, found):
            if self._is_not_eaten(words, mention.start, mention.end):
                continue
            setting = read_setting(words, mention.start, mention.end)
            new = [f for f in mention.foods if listed.lacks(f, names[f.name], setting, title)]
            if new:
                contains, may_contain = replace(mention, foods=new).traits
                yield contains | may_contain, mention.start, mention.end

    def _as_noun(self, words: Key, start: int, end: int, entry: Food) -> tuple[int, int, Food]:
        """After "with" or "on", the verb of "toast for" is a food again."""
        if entry is PLAIN and start and words[start - 1] in ("with", "on"):
            food = self._foods.get(words[start : start + 1])
            if food and food.contains and words[start:end] in self._verbs:
                return start, start + 1, food
        return start, end, entry

    def _needs_flour(self, words: Key, start: int, end: int) -> bool:
        lead_up = words[:start][-LEAD_IN_WORDS:]
        return words[end - 1] in self._of_flour and not self._flour_cues.isdisjoint(lead_up)

    def _creams(self, words: Key, start: int, end: int) -> bool:
        if words[start:end] != ("cream",) or not self._noun_cues.isdisjoint(words[:start][-1:]):
            return False
        return not self._after_creaming.isdisjoint(words[end : end + 1])

    def _is_not_eaten(self, words: Key, start: int, end: int) -> bool:
        """A "loaf pan", or something "the size of a walnut". To "butter pans" is to use butter."""
        is_utensil = end < len(words) and words[end] in self._utensils
        if is_utensil and words[end - 1] not in ("butter", "flour"):
            return True
        if self._likenesses.isdisjoint(words):
            return False
        own_words = takewhile(lambda word: word not in SERVING_CUES, lead_in(words[:start]))
        return not self._likenesses.isdisjoint(own_words)


def _quote(written: list[str], start: int, end: int) -> str:
    """The food with the few words that lead up to it."""
    first = start
    while first > max(0, start - LEAD_IN_WORDS) and written[first - 1] not in PUNCTUATION:
        first -= 1
    return " ".join(written[first:end])
