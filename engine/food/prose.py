"""Finds foods that only a recipe's title or steps name: "serve with crusty bread"."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import chain, takewhile
from operator import or_

from msgspec import Struct

from engine.food.ingredients import families_of
from engine.food.listed import LEAD_IN_WORDS, SERVING_CUES, Listed, lead_in, read_setting
from engine.food.mentions import FoodMention, find_mentions
from engine.food.table import PLAIN, Food, is_food
from engine.food.traits import mask
from engine.food.typos import Speller
from engine.food.words import PUNCTUATION, Key, Phrases, key_of, sections, split_words
from store.text import plain_letters

Found = list[tuple[int, int, Food]]

_NUTS = mask("tree nuts", "peanuts")
_GLUTEN = mask("gluten")
_ENDING = re.compile(r"(?<=\w{4})(?:e[nr]?|[aio])$")


class Unlisted(Struct):
    """This is what a recipe's other words say beyond its ingredient list."""

    known: int  # the traits that have a cause so far
    traits: list[tuple[int, str]] = []  # what it may contain, each with the words that bring it
    declared: list[tuple[int, str]] = []  # what it says that it contains
    names: list[str] = []  # of foods and their families
    unidentified: list[str] = []

    def add(self, traits: int, cause: str) -> None:
        if traits & ~self.known:
            self.known |= traits
            self.traits.append((traits, cause))

    def include(self, other: "Unlisted", name: str) -> None:
        """Add what the words of a linked recipe say."""
        for traits, cause in other.traits:
            self.add(traits, f"{cause}, in {name}")
        self.declared += [(traits, f"{cause}, in {name}") for traits, cause in other.declared]
        self.names += other.names
        self.unidentified += other.unidentified


class ProseReader:
    def __init__(self, meanings: dict[Key, Food], taught: Collection[Key] = ()) -> None:
        lists = sections("prose.txt")
        self._after_creaming = frozenset(lists["after creaming"])
        self._on_bread = frozenset(lists["on bread"])
        self._of_flour = frozenset(lists["of flour"])
        self._flour_cues = frozenset(lists["flour cues"])
        self._foods = meanings
        self._noun_cues = frozenset(lists["noun cues"])
        self._likenesses = frozenset(lists["likenesses"])
        self._utensils = frozenset(lists["utensils"])
        no_foods = {key: PLAIN for key in map(key_of, lists["no food"]) if key not in taught}
        roots = [(_ENDING.sub("", key[0]), key[0]) for key in taught if len(key) == 1]
        self._taught_roots = [pair for pair in roots if len(pair[0]) > 3 or pair[0] >= "\u2e80"]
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

    def read(self, title: str, steps: Sequence[str], listed: Listed, unlisted: Unlisted) -> None:
        """Add what the title and the steps say beyond the list to `unlisted`."""
        title_words = key_of(title)
        self.read_title(title, self._corrected(title_words), listed, unlisted)
        for sentence in plain_letters("\n".join(steps)).replace(". ", ".\n").splitlines():
            words = self.words_in(sentence)
            found = self._phrases.find(words)
            if self.may_add(words, found, listed, unlisted):
                lacks = partial(_step_lacks, words, title_words, listed)
                for traits, mention in self.mentions(words, found, listed, lacks):
                    unlisted.names.extend(self.names_of(mention, words))
                    if traits & ~unlisted.known:
                        unlisted.add(traits, quote(sentence, words, mention))

    def read_title(
        self, cause: str, words: Key, listed: Listed, unlisted: Unlisted, among: int = -1
    ) -> None:
        """A tag is read as a title is. Only traits `among` these bits count."""
        found = self._phrases.find(words)
        if self._may_bring(words, unlisted.known):
            unlisted.add(self._read_title(words, found, listed, ~unlisted.known) & among, cause)
        for start, end, food in found:
            # What a recipe makes need not be what a shop's version is, as in "Potato Soup".
            is_other = _is_other_food(food, listed) and "made" not in food.roles
            if is_other and not self._is_not_eaten(words, start, end):
                unlisted.names.extend(
                    families_of(FoodMention(start, end, [food], []), self._phrases)
                )

    def may_add(self, words: Key, found: Found, listed: Listed, unlisted: Unlisted) -> bool:
        """Tell whether a sentence could name a new food or trait. Most cannot."""
        has_other = any(_is_other_food(food, listed) for _, _, food in found if food is not PLAIN)
        return has_other or self._may_bring(words, unlisted.known)

    def words_in(self, text: str) -> Key:
        return tuple(chain.from_iterable(map(self._meant_by, text.split())))

    def phrases_in(self, words: Key) -> Found:
        return self._phrases.find(words)

    def names_of(self, mention: FoodMention, words: Key) -> list[str]:
        if not mention.foods:
            return []
        return [" ".join(words[mention.start : mention.end]), *families_of(mention, self._phrases)]

    def _words_in(self, between_spaces: str) -> Key:
        return self._corrected(key_of(f" {between_spaces} "))

    def _corrected(self, words: Key) -> Key:
        if self._taught_roots:
            words = tuple(chain.from_iterable(map(self._taught_in, words)))
        return self._speller.corrected(words)

    def _taught_in(self, word: str) -> Key:
        """Other languages inflect and join their words: "Erdnüssen", "Erdnussöl", "撒上花生"."""
        if (word,) in self._phrases.meanings:
            return (word,)
        return tuple(whole for root, whole in self._taught_roots if root in word) or (word,)

    def _may_bring(self, words: Key, known: int) -> bool:
        """Tell whether a word could end the name of something with a new trait. Most cannot."""
        return bool(
            reduce(or_, filter(None, map(self._traits_by_last_word.get, words)), 0) & ~known
        )

    def _read_title(self, words: Key, found: Found, listed: Listed, wanted: int) -> int:
        """Give what a title is sure to bring. What a shop's version may hold is not in this one."""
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
                inner = words[start : end - 1]
                named = self._read_title(inner, self._phrases.find(inner), listed, wanted)
                traits |= named & (food.contains | food.may_contain) | food.contains & _NUTS
            else:
                is_nutty = food.may_contain == _NUTS and "nuts" not in listed.families
                is_nuts = is_nutty or ("nuts" in food.families and is_food(food))
                traits |= food.contains | (food.may_contain if is_nuts else 0)
        return traits & ~cleared  # "Vegan Mushroom Bacon". It never clears what an ingredient has.

    def mentions(
        self,
        words: Key,
        found: Found,
        listed: Listed,
        lacks: Callable[[Food, FoodMention, Key], bool],
    ) -> Iterator[tuple[int, FoodMention]]:
        """Give the foods of a sentence that the list `lacks`, and their traits."""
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
                yield food.contains | food.may_contain, FoodMention(start, end, [], [])
            elif self._needs_flour(words, start, end) and not listed.has_bread_or_flour:
                yield _GLUTEN, FoodMention(start, end, [], [])
            names[food.name] = words[start:end]
        for mention in find_mentions(words, found):
            if self._is_not_eaten(words, mention.start, mention.end):
                continue
            new = [food for food in mention.foods if lacks(food, mention, names[food.name])]
            if new:
                mention.foods = new
                contains, may_contain = mention.traits
                yield contains | may_contain, mention

    def _as_noun(self, words: Key, start: int, end: int, entry: Food) -> tuple[int, int, Food]:
        """After "with", "on" or "into", the verb of "toast for" is a food again."""
        if entry is PLAIN and start and words[start - 1] in ("with", "on", "into"):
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
        following = words[start]
        for word in own_words:  # "Look for peanuts" likens nothing.
            if word in self._likenesses and following != "for":
                return True
            following = word
        return False


def _is_other_food(entry: Food, listed: Listed) -> bool:
    if entry.name in listed.families:
        return False
    return is_food(entry) and "vague" not in entry.roles


def _step_lacks(
    words: Key, title: Key, listed: Listed, food: Food, mention: FoodMention, name: Key
) -> bool:
    return listed.lacks(food, name, read_setting(words, mention.start, mention.end), title)


def quote(sentence: str, meant: Key, mention: FoodMention) -> str:
    """Give the food with the few words that lead up to it, as written
    unless one was split in two."""
    written: Sequence[str] = split_words(f" {sentence} ")
    if len(written) != len(meant):
        written = meant
    first = start = mention.start
    while first > max(0, start - LEAD_IN_WORDS) and written[first - 1] not in PUNCTUATION:
        first -= 1
    return " ".join(written[first : mention.end])
