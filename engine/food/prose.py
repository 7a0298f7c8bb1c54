"""Finds foods that only a recipe's title or steps name: "serve with crusty bread"."""

import re
from collections.abc import Iterator, Sequence

from engine.food.ingredients import Mention, find_mentions
from engine.food.table import PLAIN, Food
from engine.food.words import PUNCTUATION, Key, Phrases, fold, key_of, sections, split_words, stem

_LETTERS_ONLY = bytes(byte if chr(byte).isalpha() or byte > 127 else 32 for byte in range(256))
_SENTENCE_END = re.compile(r"(?<=[.;!?]) ")
_CAUSE_WORDS_BEFORE = 4


class ProseReader:
    def __init__(self, meanings: dict[Key, Food]) -> None:
        lists = sections("prose.txt")
        self._serving_cues = frozenset(lists["serving cues"])
        self._likenesses = frozenset(lists["likenesses"])
        self._utensils = frozenset(lists["utensils"])
        self._phrases = Phrases(meanings | {key_of(text): PLAIN for text in lists["no food"]})
        self._traits_by_last_word: dict[str, int] = {}
        for key, food in self._phrases.meanings.items():
            if traits := food.contains | food.may_contain:
                known = self._traits_by_last_word.get(key[-1], 0)
                self._traits_by_last_word[key[-1]] = known | traits
        self._harmless: set[bytes] = set()

    def unlisted_foods(
        self, title: str, steps: Sequence[str], listed: frozenset[str], known: int
    ) -> Iterator[tuple[int, str]]:
        """Traits beyond the `known` ones, each with the words that bring it.

        `listed` are the words of the ingredient list, to which a step may refer in short: "the
        milk" is the coconut milk.
        """
        title_words = key_of(title)
        for text in (title, *steps):
            if not self._may_add_to(known, text):
                continue
            for sentence in _SENTENCE_END.split(text):
                written = split_words(sentence)
                words = tuple(map(stem, written))
                own = () if text is title else title_words
                for traits, start, end in self._read(words, listed, own, text is title):
                    if traits & ~known:
                        known |= traits
                        yield traits, title if text is title else _quote(written, start, end)

    def _may_add_to(self, known: int, text: str) -> bool:
        """Most steps name nothing new, and this tells so without reading them."""
        words = set(fold(text).encode(errors="replace").translate(_LETTERS_ONLY).split())
        for word in words - self._harmless:
            if not word.isascii():
                return True
            traits = self._traits_by_last_word.get(stem(word.decode()))
            if not traits:
                self._harmless.add(word)
            elif traits & ~known:
                return True
        return False

    def _read(
        self, words: Key, listed: frozenset[str], title: Key, is_title: bool
    ) -> Iterator[tuple[int, int, int]]:
        found = self._phrases.find(words)
        spans = {id(food): (start, end) for start, end, food in found}
        for start, end, food in found:
            if "hint" in food.roles and food.contains and words[start] not in listed:
                yield food.contains, start, end
        for mention in find_mentions(words, found):
            if self._is_not_eaten(words, mention):
                continue
            if is_title:  # "Vegan Lentil and Mushroom Bacon": the claim is about the whole dish
                mention.claims = [food for _, _, food in found if "claim" in food.roles]
            before = words[: mention.start]
            served = not is_title and not self._serving_cues.isdisjoint(before)
            brought_in = served and before[-1] not in ("the", "each", "remaining", "reserved")
            new = []
            for food in mention.foods:
                named = words[slice(*spans[id(food)])]
                if food.roles & {"made", "vague"}:
                    own = named[-1] in title or named[-1] in listed or "vague" in food.roles
                    if brought_in and not own:
                        new.append(food)
                elif not listed.issuperset(named) or (brought_in and food.name not in listed):
                    new.append(food)
            mention.foods = new
            contains, may_contain = mention.traits
            yield contains | may_contain, mention.start, mention.end

    def _is_not_eaten(self, words: Key, mention: Mention) -> bool:
        """A "loaf pan", or something "the size of a walnut"."""
        following = words[mention.end] if mention.end < len(words) else ""
        if following in self._utensils and words[mention.end - 1] not in ("butter", "flour"):
            return True
        for word in reversed(words[max(0, mention.start - 4) : mention.start]):
            if word in self._likenesses:
                return True
            if word in PUNCTUATION or word in ("and", "then", "with", "add", "in"):
                break
        return False


def _quote(written: list[str], start: int, end: int) -> str:
    """The food with the few words that lead up to it."""
    first = start
    while first > max(0, start - _CAUSE_WORDS_BEFORE) and written[first - 1] not in PUNCTUATION:
        first -= 1
    return " ".join(written[first:end])
