"""Finds foods that only a recipe's title or steps name: "serve with crusty bread"."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from engine.food.ingredients import Identity
from engine.food.mentions import find_mentions
from engine.food.table import PLAIN, Food, is_food
from engine.food.traits import mask
from engine.food.words import PUNCTUATION, Key, Phrases, fold, key_of, sections, split_words, stem

_LETTERS_ONLY = bytes(byte if chr(byte).isalpha() or byte > 127 else 32 for byte in range(256))
_NUTS = mask("tree nuts", "peanuts")
_LEAD_IN_WORDS = 4
_JOINING = PUNCTUATION | {"and", "or", "then", "with", "add", "in", "on", "over", "into", "onto"}
_REFERRING = frozenset({"the", "each", "remaining", "reserved"})


class Listed(Struct, frozen=True):
    """The ingredient list, to which a step may refer in short: "the milk" is the coconut milk."""

    lines: Sequence[Identity]
    foods: Collection[str]
    families: Collection[str]

    def bakes(self, food: Food) -> bool:
        return "flour" in self.families and not {"bread", "pastry"}.isdisjoint(food.families)

    def covers(self, food: Food, written: Key) -> bool:
        return food.name in self.families or self.says(written)

    def says(self, written: Key) -> bool:
        return any(written in line.short_names for line in self.lines)

    def could_make(self, food: Food) -> bool:
        """Whether "the stock" or "the biscuits" may be what these ingredients have become."""
        if "stock" in food.families:
            return "stock" in self.families
        return "flour" in self.families or not food.contains


class ProseReader:
    def __init__(self, meanings: dict[Key, Food]) -> None:
        lists = sections("prose.txt")
        self._serving_cues = frozenset(lists["serving cues"])
        self._adding_cues = frozenset(lists["adding cues"])
        self._after_creaming = frozenset(lists["after creaming"])
        self._amount_cues = frozenset(lists["amount cues"])
        self._foods = meanings
        self._noun_cues = frozenset(lists["noun cues"])
        self._likenesses = frozenset(lists["likenesses"])
        self._utensils = frozenset(lists["utensils"])
        no_foods = dict.fromkeys(map(key_of, lists["no food"]), PLAIN)
        self._verbs = {key for key in no_foods if key[0] in lists["verbs and foods"]}
        self._phrases = Phrases(meanings | no_foods)
        self._traits_by_last_word: dict[str, int] = {}
        for key, food in self._phrases.meanings.items():
            if "vague" not in food.roles and (traits := food.contains | food.may_contain):
                known = self._traits_by_last_word.get(key[-1], 0)
                self._traits_by_last_word[key[-1]] = known | traits
        self._harmless: set[bytes] = set()

    def unlisted_foods(
        self, title: str, steps: Sequence[str], listed: Listed, known: int
    ) -> Iterator[tuple[int, str]]:
        """Traits beyond the `known` ones, each with the words that bring it."""
        if self._suspects(title, known):
            traits = self._read_title(key_of(title), listed)
            if traits & ~known:
                known |= traits
                yield traits, title
        text = "\n".join(steps)
        suspects = self._suspects(text, known)
        if not suspects:
            return
        title_words = key_of(title)
        for sentence in fold(text).replace(". ", ".\n").split("\n"):
            if not any(map(sentence.__contains__, suspects)):
                continue
            written = split_words(sentence)
            for traits, start, end in self._read_step(
                tuple(map(stem, written)), title_words, listed
            ):
                if traits & ~known:
                    known |= traits
                    yield traits, _quote(written, start, end)

    def _suspects(self, text: str, known: int) -> list[str]:
        """The words that could end the name of something new. Most steps have none."""
        letters = fold(text).encode(errors="replace").translate(_LETTERS_ONLY)
        suspects = []
        for spelled in set(letters.split()) - self._harmless:
            word = spelled.decode()
            parts = (stem(word),) if word.isascii() else key_of(word)
            traits = 0
            for part in parts:
                traits |= self._traits_by_last_word.get(part, 0)
            if not traits:
                self._harmless.add(spelled)
            elif traits & ~known:
                suspects.append(word)
        return suspects

    def _read_title(self, words: Key, listed: Listed) -> int:
        """What a title is sure to bring. What a shop's version may hold is not in this one."""
        found = self._phrases.find(words)
        claims = [food for _, _, food in found if "claim" in food.roles]
        traits = 0
        for start, end, food in found:
            if "claim" in food.roles or listed.covers(food, words[start:end]):
                continue
            if "vague" in food.roles or self._is_not_eaten(words, start, end):
                continue
            if listed.bakes(food) or ("made" in food.roles and "with" not in words[:start]):
                # The dish itself, which may be made any way. Chicken soup still has chicken.
                named = self._read_title(words[start : end - 1], listed)
                traits |= named & (food.contains | food.may_contain) | food.contains & _NUTS
            else:
                is_nuts = "nuts" in food.families and is_food(food)
                traits |= food.contains | (food.may_contain if is_nuts else 0)
        for claim in claims:  # "Vegan Mushroom Bacon". This never clears what an ingredient has.
            traits &= ~claim.clears
        return traits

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
            names[food.name] = words[start:end]
        for mention in find_mentions(words, found):
            if self._is_not_eaten(words, mention.start, mention.end):
                continue
            before = words[: mention.start]
            is_known_thing = not _REFERRING.isdisjoint(_lead_in(before))
            as_verb = words[mention.end : mention.end + 1] in (("the",), ("a",), ("an",))
            served = not is_known_thing and not self._serving_cues.isdisjoint(before)
            measured = not is_known_thing and not self._amount_cues.isdisjoint(_lead_in(before))
            new = []
            for food in mention.foods:
                name = names[food.name]
                if "vague" in food.roles or food.name in listed.foods:
                    is_new = False
                elif "made" in food.roles:
                    if not is_known_thing:
                        added = served or not self._adding_cues.isdisjoint(before)
                    else:
                        added = not listed.could_make(food) and self._is_brought_in(before)
                    is_own = name[-1] in title or listed.covers(food, name[-1:])
                    is_new = added and not is_own
                elif measured and food.name not in listed.families and "staple" in food.roles:
                    is_new = True  # "a knob of butter" is not the peanut butter
                elif served or as_verb:
                    is_new = True
                else:
                    is_named = name[-1] in title or (is_known_thing and len(name) == 1)
                    is_own = listed.bakes(food) and is_named
                    is_new = not (is_own or listed.covers(food, name))
                if is_new:
                    new.append(food)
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

    def _is_brought_in(self, before: Key) -> bool:
        near = before[-_LEAD_IN_WORDS:]
        return not self._adding_cues.isdisjoint(near) or "with" in near

    def _creams(self, words: Key, start: int, end: int) -> bool:
        if words[start:end] != ("cream",) or not self._noun_cues.isdisjoint(words[:start][-1:]):
            return False
        return not self._after_creaming.isdisjoint(words[end : end + 1])

    def _is_not_eaten(self, words: Key, start: int, end: int) -> bool:
        """A "loaf pan", or something "the size of a walnut". To "butter pans" is to use butter."""
        is_utensil = end < len(words) and words[end] in self._utensils
        if is_utensil and words[end - 1] not in ("butter", "flour"):
            return True
        lead_in = takewhile(lambda word: word not in self._serving_cues, _lead_in(words[:start]))
        return not self._likenesses.isdisjoint(lead_in)


def _lead_in(before: Key) -> Iterator[str]:
    """The words that belong with a food that follows them, nearest first."""
    return takewhile(lambda word: word not in _JOINING, before[: -_LEAD_IN_WORDS - 1 : -1])


def _quote(written: list[str], start: int, end: int) -> str:
    """The food with the few words that lead up to it."""
    first = start
    while first > max(0, start - _LEAD_IN_WORDS) and written[first - 1] not in PUNCTUATION:
        first -= 1
    return " ".join(written[first:end])
