"""Finds foods that only a recipe's title or steps name: "serve with crusty bread"."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, takewhile

from msgspec import Struct

from engine.food.ingredients import families_of
from engine.food.listed import LEAD_IN_WORDS, SERVING_CUES, Listed, lead_in, read_setting
from engine.food.mentions import Mention, find_mentions
from engine.food.table import PLAIN, Food, is_food
from engine.food.traits import mask
from engine.food.typos import Speller
from engine.food.words import PUNCTUATION, Key, Phrases, fold, key_of, sections, split_words

Found = list[tuple[int, int, Food]]

_NUTS = mask("tree nuts", "peanuts")
_GLUTEN = mask("gluten")


class Unlisted(Struct, frozen=True):
    traits: list[tuple[int, str]]  # each with the words that bring it
    names: list[str]  # of foods and their families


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
        self._verbs_and_foods = frozenset({"cream", *lists["verbs and foods"]})
        self._phrases = Phrases(meanings | no_foods)
        self._speller = Speller(meanings, map(key_of, lists["worth mending"]), two_slips_from=99)
        self._traits_by_last_word = dict.fromkeys(self._of_flour, _GLUTEN)
        for key, food in self._phrases.meanings.items():
            if "vague" not in food.roles and (traits := food.contains | food.may_contain):
                known = self._traits_by_last_word.get(key[-1], 0)
                self._traits_by_last_word[key[-1]] = known | traits
        self._meant_by = lru_cache(1 << 16)(self._words_in)

    def unlisted_foods(
        self, title: str, steps: Sequence[str], listed: Listed, known: int
    ) -> Unlisted:
        """What the list lacks. Only traits beyond the `known` ones are given."""
        unlisted = Unlisted([], [])
        title_words = key_of(title)
        corrected = self._speller.corrected(title_words)
        found = self._phrases.find(corrected)
        if self._may_bring(corrected, known):
            traits = self._read_title(corrected, listed, ~known)
            if traits & ~known:
                known |= traits
                unlisted.traits.append((traits, title))
        for start, end, food in found:
            # What a recipe makes need not be what a shop's version is, as in "Potato Soup".
            is_other = _is_other_food(food, listed) and "made" not in food.roles
            if is_other and not self._is_not_eaten(corrected, start, end):
                unlisted.names.extend(self._names(Mention(start, end, [food], [])))
        for sentence in fold("\n".join(steps)).replace(". ", ".\n").splitlines():
            words = tuple(chain.from_iterable(map(self._meant_by, sentence.split())))
            found = self._phrases.find(words)
            has_other = any(_is_other_food(f, listed) for _, _, f in found if f is not PLAIN)
            if not (has_other or self._may_bring(words, known)):
                continue
            for traits, mention in self._read_step(words, found, title_words, listed):
                if mention.foods:
                    name = " ".join(words[mention.start : mention.end])
                    unlisted.names.extend([name, *self._names(mention)])
                if traits & ~known:
                    known |= traits
                    quote = _quote(sentence, words, mention.start, mention.end)
                    unlisted.traits.append((traits, quote))
        return unlisted

    def _words_in(self, between_spaces: str) -> Key:
        return self._speller.corrected(key_of(f" {between_spaces} "))

    def _may_bring(self, words: Key, known: int) -> bool:
        """Whether a word could end the name of something with a new trait. Most cannot."""
        ends = self._traits_by_last_word
        return any(ends[word] & ~known for word in filter(ends.__contains__, words))

    def _names(self, mention: Mention) -> list[str]:
        return families_of(mention, self._phrases)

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

    def _read_step(
        self, words: Key, found: Found, title: Key, listed: Listed
    ) -> Iterator[tuple[int, Mention]]:
        if not self._verbs_and_foods.isdisjoint(words):
            found = [
                self._as_noun(words, *phrase)
                for phrase in found
                if not self._creams(words, *phrase[:2])
            ]
        names = {}
        for start, end, food in found:
            if food is PLAIN and words[end - 1] not in self._of_flour:
                continue
            if "hint" in food.roles and food.contains and not listed.says(words[start:end]):
                yield food.contains, Mention(start, end, [], [])
            elif self._needs_flour(words, start, end) and not listed.has_bread_or_flour:
                yield _GLUTEN, Mention(start, end, [], [])
            names[food.name] = words[start:end]
        for mention in find_mentions(words, found):
            if self._is_not_eaten(words, mention.start, mention.end):
                continue
            setting = read_setting(words, mention.start, mention.end)
            new = [f for f in mention.foods if listed.lacks(f, names[f.name], setting, title)]
            if new:
                mention.foods = new
                contains, may_contain = mention.traits
                yield contains | may_contain, mention

    def _as_noun(self, words: Key, start: int, end: int, entry: Food) -> tuple[int, int, Food]:
        """After "with" or "on", the verb of "toast for" is a food again."""
        if entry is PLAIN and start and words[start - 1] in ("with", "on"):
            food = self._foods.get(words[start : start + 1])
            if food and food.contains and words[start:end] in self._verbs:
                return start, start + 1, food
        return start, end, entry

    def _needs_flour(self, words: Key, start: int, end: int) -> bool:
        if words[end - 1] not in self._of_flour:
            return False
        return not self._flour_cues.isdisjoint(words[:start][-LEAD_IN_WORDS:])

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


def _is_other_food(entry: Food, listed: Listed) -> bool:
    if entry.name in listed.families:
        return False
    return is_food(entry) and "vague" not in entry.roles


def _quote(sentence: str, meant: Key, start: int, end: int) -> str:
    """The food with the few words that lead up to it, as written unless one was split in two."""
    written: Sequence[str] = split_words(f" {sentence} ")
    if len(written) != len(meant):
        written = meant
    first = start
    while first > max(0, start - LEAD_IN_WORDS) and written[first - 1] not in PUNCTUATION:
        first -= 1
    return " ".join(written[first:end])
