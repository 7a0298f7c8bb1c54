"""Decides which of a line's words outside the food table leave its food in doubt.

An ordinary word or a brand is harmless where it only describes a known food. Wherever it could
be a food itself, or turn a known food into a dish, the line stays unidentified.
"""

import re
from itertools import takewhile

from engine.food.english import word_class
from engine.food.lines import Line
from engine.food.table import Food, is_food, load_table
from engine.food.words import PUNCTUATION, Key, sections, split_words

Found = list[tuple[int, int, Food]]

_LINKING, _DISH_BASES, _CARRIERS, _MIXED = (
    frozenset(sections("words.txt")[name])
    for name in ("linking", "dish bases", "carriers", "mixed")
)
_VARIED = frozenset(sections("words.txt")["varied"])
_PLANTS = frozenset({"spices", "herbs", "chili", "vegetables", "fruit", "lentils", "garlic"})
_LONGEST_NAME = 3
_NEW_ITEM = PUNCTUATION | {"and", "or", "plus", "with"}
_NO_TRANSLATION = _NEW_ITEM | _LINKING | {"like", "substitute", "sub", "use", "optional", "paste"}
_CAPITALISED = re.compile(r"(?<![\w'’])[A-ZÀ-Þ][^\W\d_]*(?:['’][a-z]+)?")
_BRANDED = re.compile(r"(?:[A-Z][\w'’-]* ?){1,3}[®™]")
_POSSESSIVE = re.compile(r"[A-Z]\w+['’]s\b")
_NAMES_A_MAKE = re.compile(
    r"(?:\b(?:i|we) (?:\w+ )?(?:used?|like|love|prefer|recommend|buy)(?: using)?|\bsuch as|\blike"
    r"|\bpreferably|\bideally|\be g|\beg|\bbrand)$"
)
_NAMES_A_PLACE = frozenset({"see", "at"})  # "see Kitchen Notes", "sold at Kalustyan's"
# These decorate a line. Any other picture may be of a food.
_ORNAMENTS = re.compile("[\U0001f380-\U0001f3ff\U0001f440-\U0001f64f\U0001f31f\U0001f525]")


def doubtful_words(line: Line, written: list[str], words: Key, found: Found) -> list[str]:
    """Give the words that may name an unknown food. `words` are the stems of those `written`."""
    entries: list[Food | None] = [None] * len(words)
    for start, end, entry in found:
        entries[start:end] = [entry] * (end - start)
    unknown = [at for at, word in enumerate(words) if not entries[at] and word not in PUNCTUATION]
    if not unknown:
        return []
    wording = _Wording(line, written, words, entries)
    return [written[at] for at in unknown if not wording.is_harmless(at)]


class _Wording:
    def __init__(self, line: Line, written: list[str], words: Key, entries: list[Food | None]):
        self._written, self._words = written, words
        self._foods = [entry if entry and is_food(entry) else None for entry in entries]
        self._brands = set(split_words(" ".join(_BRANDED.findall(line.text))))
        capitalised = set(split_words(" ".join(_CAPITALISED.findall(line.text))))
        # Capitals mark a name only inside a line that writes its foods without them.
        pairs = zip(written, self._foods, strict=True)
        has_small_food = any(food and word not in capitalised for word, food in pairs)
        follows_amount = line.amount and line.amount.number_at and line.amount.number_at[0] == 0
        self._names = capitalised - set(written[: not follows_amount]) if has_small_food else set()
        self._names.update(split_words(" ".join(_POSSESSIVE.findall(line.text))))

    def is_harmless(self, at: int) -> bool:
        word = self._written[at]
        if _ORNAMENTS.match(word) or self._names_a_variety(at) or self._is_translated(at):
            return True
        kind = word_class(word)
        if head := self._food_described(at):
            return self._may_describe(word, kind, head)
        if word in self._names or word in self._brands:
            starts_sentence = kind == "other" and self._words[at - 1] in PUNCTUATION
            is_remark = bool(kind) and self._is_in_remark(at)
            return starts_sentence or is_remark or self._is_make_or_place(at)
        if kind == "noun":
            return self._is_in_remark(at) or not self._is_in_a_foods_place(at)
        return kind is not None

    def _names_a_variety(self, at: int) -> bool:
        """Tell whether the word and a food of the line make a known one:
        "rice (jasmine is best)"."""
        for word, food in zip(self._words, self._foods, strict=True):
            variety = load_table().phrases.get((self._words[at], word)) if food else None
            if food and variety:
                traits = food.contains | food.may_contain
                return not (variety.contains | variety.may_contain) & ~traits
        return False

    def _item_before(self, at: int) -> list[str]:
        return list(takewhile(lambda word: word not in _NEW_ITEM, reversed(self._words[:at])))

    def _is_in_a_foods_place(self, at: int) -> bool:
        """Tell whether a noun ends a food's name or a short item of a list: "rice and dippers"."""
        if at + 1 < len(self._words) and self._words[at + 1] not in _NEW_ITEM:
            return False
        start = at - len(self._item_before(at))
        if start == 0 or any(self._foods[start:at]):
            return True
        is_list = len({food.name for food in self._foods if food}) != 1
        return at - start <= 2 and (self._words[start - 1] not in ",(;" or is_list)

    def _is_translated(self, at: int) -> bool:
        """Tell whether brackets pair the word with a plain plant's English name:
        "leek (naganegi)"."""
        if "(" not in self._words or ")" not in self._words:
            return False
        opening, closing = self._words.index("("), self._words.index(")")
        name, gloss = range(opening), range(opening + 1, closing)
        own, other = (name, gloss) if at < opening else (gloss, name)
        words = [self._words[place] for place in (*name, *gloss)]
        if at not in own or len(own) > _LONGEST_NAME or not _NO_TRANSLATION.isdisjoint(words):
            return False
        foods = {food.name: food for place in other if (food := self._foods[place])}
        if len(foods) != 1 or any(self._foods[place] for place in own):
            return False
        (food,) = foods.values()
        return food.name not in _DISH_BASES and not _PLANTS.isdisjoint(food.families)

    def _is_in_remark(self, at: int) -> bool:
        return not _LINKING.isdisjoint(self._item_before(at))

    def _food_described(self, at: int) -> Food | None:
        """Give the last of the foods that follow in the same phrase: "Saigon cinnamon sticks"."""
        head = None
        for word, food in zip(self._words[at + 1 :], self._foods[at + 1 :], strict=True):
            if not food and (head or word in _NEW_ITEM or word in _LINKING):
                break
            head = food or head
        return head

    def _may_describe(self, word: str, kind: str | None, food: Food) -> bool:
        kinds = {food.name, *food.families}
        is_name = word in self._names or word in self._brands
        if kind == "other" and not is_name:
            return True
        if "vague" in food.roles or not _MIXED.isdisjoint(kinds):
            return False
        if word in self._brands:
            return True
        if food.name in _DISH_BASES or "made" in food.roles:
            return False
        is_variety = is_name or not _VARIED.isdisjoint(kinds)
        return bool(kind) or (is_variety and _CARRIERS.isdisjoint(kinds))

    def _is_make_or_place(self, at: int) -> bool:
        """Tell whether a name is that of a shop, or of a make of the food: "(I use Kerrygold)"."""
        start = at
        while start and (self._written[start - 1] in self._names or self._words[start - 1] == "or"):
            start -= 1
        before = " ".join(word for word in self._written[:start] if word not in PUNCTUATION)
        if before.rpartition(" ")[2] in _NAMES_A_PLACE:
            return True
        food = next(filter(None, reversed(self._foods[:start])), None)
        if not food or "vague" in food.roles or not _MIXED.isdisjoint({food.name, *food.families}):
            return False
        return bool(_NAMES_A_MAKE.search(before)) or "brand" in self._words[at + 1 : at + 3]
