"""Reads a recipe's notes, description and tags for the foods and allergens that they name."""

import re
from collections.abc import Iterator
from functools import lru_cache

from engine.food.denials import Found, undenied
from engine.food.listed import Listed, read_setting
from engine.food.mentions import FoodMention
from engine.food.prose import ProseReader, Unlisted, quote
from engine.food.table import PLAIN, Food, is_food
from engine.food.traits import mask
from engine.food.words import Key, key_of, sections
from store.records import ALLERGENS, Recipe

_ALLERGENS = mask(*ALLERGENS, "caseinate")
_LISTS = sections("prose.txt")
_CATEGORIES = frozenset(map(key_of, _LISTS["category tags"]))
_YIELD = re.compile(r"Makes: [\d /.-]*(?:[\w-]+ ?){1,3}")
_CREDITS = frozenset(_LISTS["credits"])
_DOUBTS = frozenset(_LISTS["doubts"])
_DECLARERS = frozenset({*_LISTS["before contains"], ","})
_NONE = frozenset(_LISTS["no allergens"])
_CUES = frozenset({"contain", "free"})
_POINTING = frozenset({"this", "these"})
_SENTENCE_END = re.compile(r"(?<=[.!?;]) +")
_DECLARATION = re.compile(
    r"(?:[^:]{1,30}: )??\W*(?:(?:\w+[ ,]+){0,2}(?:al+erg[eèé]n\w*|allerg(?:y|ies))"
    r"(?: (?:advice|info\w*|warnings?|alerts?|lists?|statements?|present|tags?|names?))?"
    r"|(?:allergens?, )?contains?|enthält)\W*?(?::| [-–—] )|allergens (?=(?-i:[A-Z]))",
    re.IGNORECASE,
)
_FLAG = re.compile(
    r"([^:]{1,40}): *(?:(yes|y|true|x|1|✓|✔)|no|n|false|0|none|✗|✘)\W*", re.IGNORECASE
)
_BLANK = re.compile(r"[^:]{1,40}: *(?:[-–—]|n/a)", re.IGNORECASE)
_CLAIM = re.compile(r"free|safe|suitable|friendly|without|\b(?:no|non|ok|gf)\b", re.IGNORECASE)
_CREDIT = re.compile(r"\b((?i:adapted from|recipe (?:from|by)|courtesy of))(?: (?:[A-Z]\S*|&))+")
_BEFORE_DECLARATION = re.compile(r"(?<=[.!]) +(?=(?i:allergens?|contains):)")
# A description may hold a note, such as "Base: 200 g biscuits".
_NOTE_IN_BLURB = re.compile(r"[^:,]{1,30}: *(?:\d|.{1,40}$)")
_NAMES = re.compile(r"\b[A-Z]\S*|\S+\.\w\S*")  # of people, books and sites
_SHORT = 70  # characters of a sentence that is quoted whole


def allergen_names() -> dict[Key, Food]:
    """Give the words of allergen labels, many of which name no food: "crustaceans"."""
    return {
        key_of(name): Food(allergen, contains=mask(allergen))
        for allergen, names in sections("allergen_names.txt").items()
        for name in names
    }


class NoteReader:
    def __init__(self, prose: ProseReader) -> None:
        self._prose = prose
        self._tag = lru_cache(1 << 12)(self._foods_in_tag)

    def read(self, recipe: Recipe, listed: Listed, unlisted: Unlisted) -> None:
        """Add what these say beyond the list to `unlisted`."""
        for note in recipe.notes:
            if _YIELD.fullmatch(note):  # It names the dish itself, as a title does.
                self._prose.read_title(note, self._prose.words_in(note), listed, unlisted)
                continue
            label, colon, _ = note.lower().partition(":")
            is_credit = label in _CREDITS or (colon and label.endswith(" by") and len(label) < 20)
            for part in _parts(_NAMES.sub("", note) if is_credit else note):
                self._read_note(part, recipe.name, listed, unlisted)
        for part in _parts(recipe.description):
            self._read_note(part, recipe.name, listed, unlisted, is_blurb=True)
        for tag in filter(self._tag, recipe.tags):
            words, found = self._tag(tag) or ((), [])
            if not {"contain", "allergen", ":"}.isdisjoint(words):
                self._read_note(
                    re.sub(r"(?i)^(allergens?)[-_]", r"\1: ", tag), "", listed, unlisted
                )
            elif any(food.name not in listed.families for _, _, food in found):
                self._prose.read_title(f'the tag "{tag}"', words, listed, unlisted, _ALLERGENS)

    def _foods_in_tag(self, tag: str) -> tuple[Key, Found] | None:
        """Give the tag's words without those that it denies, if they name any food."""
        words = tuple(word for word in self._prose.words_in(tag) if word not in ("dish", "plate"))
        found = self._prose.phrases_in(words)
        standing = undenied(words, found)
        foods = [each for each in standing if is_food(each[2]) or each[2].contains]
        if words in _CATEGORIES or not foods:
            return None
        denied = {at for each in found if each not in standing for at in range(*each[:2])}
        return tuple("," if at in denied else word for at, word in enumerate(words)), foods

    def _read_note(
        self, note: str, title: str, listed: Listed, unlisted: Unlisted, is_blurb: bool = False
    ) -> None:
        if _BLANK.fullmatch(note):
            return
        if flag := _FLAG.fullmatch(note):  # a column such as "Nut-free", with yes or no
            label, is_claim = flag[1], bool(_CLAIM.search(flag[1]))
            if bool(flag[2]) == is_claim:
                return
            text = f"not {label}" if is_claim else f"contains {label}"
            self._read_sentence(text, note, title, listed, unlisted)
            return
        label = _DECLARATION.match(note)
        if label and re.search(r"\b(?:free|no|without|may)\b", label[0], re.IGNORECASE):
            label = None
        if label:  # It may name a food itself: "Peanut allergy: take care".
            self._read_sentence(label[0], note, title, listed, unlisted)
        for sentence in _SENTENCE_END.split(note[label.end() :] if label else note):
            text = f"contains {sentence}" if label else sentence
            cause = note if label and len(note) <= _SHORT else sentence.strip()
            self._read_sentence(text, cause, title, listed, unlisted, is_blurb)
        items = re.split(r"[,;|&]| and ", note[label.end() :]) if label else ()
        if not all(map(self._is_understood, items)):
            unlisted.unidentified.append(note)

    def _is_understood(self, item: str) -> bool:
        """A declared allergen that whydish doesn't know, such as a code letter, could be any."""
        words = self._prose.words_in(item)
        if (
            len(words) > 3
            or not _NONE.isdisjoint(words)
            or item.strip(" .-–").lower() in ("", "n/a")
        ):
            return True
        return any(entry is not PLAIN for _, _, entry in self._prose.phrases_in(words))

    def _read_sentence(
        self, text: str, cause: str, title: str, listed: Listed, unlisted: Unlisted,
        is_blurb: bool = False,
    ) -> None:  # fmt: skip
        words = self._prose.words_in(text)
        found = self._prose.phrases_in(words)
        is_blurb = is_blurb and not _NOTE_IN_BLURB.match(text)
        if _CUES.isdisjoint(words) and not self._prose.may_add(words, found, listed, unlisted):
            return
        found = undenied(words, found)
        for food in _declared(words, found):
            unlisted.declared.append((food.contains, cause))
            unlisted.add(food.may_contain, cause)
        dishes = {food.name for _, _, food in self._prose.phrases_in(key_of(title))}

        def lacks(food: Food, mention: FoodMention, name: Key) -> bool:
            """Unlike a step, a note needs no verb to bring a food in: "Topping: walnuts"."""
            if "vague" in food.roles or food.name in listed.foods:
                return False
            start = mention.start
            setting = read_setting(words, start, mention.end)
            is_the_dish = food.name in dishes or not _POINTING.isdisjoint(words[:start][-3:])
            if is_the_dish and not (setting.is_served or setting.is_added):
                return "made" not in food.roles and food.name not in dishes | set(listed.families)
            if "made" in food.roles and (listed.bakes(food) or is_blurb):
                return listed.lacks(food, name, setting, key_of(title))
            if (setting.is_known_thing or (is_blurb and not setting.is_served)) and listed.says(
                name
            ):
                return False
            return setting.is_served or food.name not in listed.families

        for traits, mention in self._prose.mentions(words, found, listed, lacks):
            setting = read_setting(words, mention.start, mention.end)
            is_bread = any("bread" in food.families for food in mention.foods[-1:])
            if is_blurb and not setting.is_added and (is_bread or not setting.is_served):
                traits &= _described(mention)
            unlisted.names.extend(self._prose.names_of(mention, words))
            if traits & ~unlisted.known:
                is_short = len(cause) <= _SHORT or text != cause
                unlisted.add(traits, cause if is_short else quote(text, words, mention))


def _parts(note: str) -> list[str]:
    """Give the note less the names that it credits, with any list of allergens in it set apart."""
    return _BEFORE_DECLARATION.split(_CREDIT.sub(r"\1", note)) if note else []


def _described(mention: FoodMention) -> int:
    """A description speaks of this dish, so what a shop's version may hold does not count. Nor
    does meat: "even meat lovers like it" leaves a dish vegetarian."""
    if not mention.foods or "nuts" in mention.foods[-1].families:
        return _ALLERGENS
    return mention.traits[0] & _ALLERGENS


def _declared(words: Key, found: Found) -> Iterator[Food]:
    """Give the foods after "contains", unless the sentence doubts it
    or speaks of something else."""
    if "contain" not in words:
        return
    at = words.index("contain")
    if not _DOUBTS.isdisjoint(words[:at]) or (at and words[at - 1] not in _DECLARERS):
        return
    until = next((i for i in range(at, len(words)) if words[i] in _DOUBTS), len(words))
    claimed_until = 0
    for start, end, entry in found:
        if entry.clears:
            claimed_until = end  # "contains gluten-free oats"
        elif at < start < until and start != claimed_until and entry is not PLAIN:
            yield entry
