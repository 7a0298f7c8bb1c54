"""Tells a recipe's course, and the dish that it is a version of."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple, cast

from engine.food.table import Food, is_food
from engine.food.words import Key, Phrases, key_of, sections
from store.records import Course

# What follows one of these is served with the dish, or is a remark on it.
_TRIMMINGS = frozenset({"with", "w", "in", "on", "over", "for", "from", "by", "aka", ",", ":", "("})
_BEFORE_RECIPE = frozenset({"a", "the", "my", "our", "easy", "simple", "basic", "classic"})
_LONGEST_TITLE = 200
_SAVOURY = frozenset({"meat", "seafood", "onion", "garlic"})
_PROTEINS = frozenset({"meat", "seafood", "meat substitute"})
_HEARTY = (
    _SAVOURY | _PROTEINS | {"vegetables", "pasta", "noodles", "rice", "beans", "cheese", "bread"}
)
_MIX_INS = frozenset({"nuts", "herbs", "spices"})


class _Kind(NamedTuple):
    name: str
    course: Course
    stands_alone: bool


class DishReader:
    def __init__(self, foods: Phrases[Food]) -> None:
        self._foods = foods
        lists = dict(sections("dishes.txt"))
        noise = lists.pop("noise")
        self._noise = re.compile(rf"\([^()]*\)|\b(?:{'|'.join(noise)})\b")
        self._starts_noise = frozenset({"(", *(key_of(phrase)[0] for phrase in noise)})
        self._broad = frozenset(lists.pop("too broad"))
        kinds: dict[Key, _Kind] = {}
        self._tag_courses: dict[str, Course] = {}
        for heading, entries in lists.items():
            name, role = heading.split()
            course = cast(Course, name)
            if role == "tags":
                self._tag_courses |= dict.fromkeys(entries, course)
            else:
                for names in (entry.split("/") for entry in entries):
                    kind = _Kind(names[0], course, stands_alone=role == "dishes")
                    kinds |= dict.fromkeys(map(key_of, names), kind)
        self._tag_order = list(dict.fromkeys(self._tag_courses.values()))
        self._kinds = Phrases(kinds)

    def read(
        self, title: str, tags: Sequence[str], families: Collection[str]
    ) -> tuple[Course | None, str]:
        title = title[:_LONGEST_TITLE]
        spaced = title.replace("-", " ")
        words = key_of(spaced)
        if not self._starts_noise.isdisjoint(words):
            words = key_of(self._noise.sub(" ", spaced.lower())) or key_of(title)
        words, dish, by_title = without_lead_in(words), "", None
        start = 0
        for end in [*[i for i, word in enumerate(words) if word in _TRIMMINGS], len(words)]:
            if words[end : end + 1] == (",",) and self._lists_foods(words[start:end], words[end:]):
                continue
            dish, by_title = self._dish(words[start:end], words[end:])
            if dish:  # "Rissoles with curry sauce" are no sauce.
                by_title = None if start and by_title == "condiment" else by_title
                break
            start = end + 1
        dish = " ".join(dict.fromkeys(dish.split()))
        if by_title is None and _PROTEINS.isdisjoint(families) and self._names_meat(words):
            families = {*families, "meat"}  # a list may lack what its title is sure of
        return self._course(by_title, tags, families), "" if dish in self._broad else dish

    def _lists_foods(self, before: Key, after: Key) -> bool:
        """The comma of "Ham, Leek and Potato Pie" does not end the dish's name."""
        rest = tuple(takewhile(lambda word: word == "," or word not in _TRIMMINGS, after))
        is_named = any(kind.course != "side" for _, _, kind in self._kinds.find(before))
        return not is_named and any(k.course != "side" for _, _, k in self._kinds.find(rest))

    def _dish(self, words: Key, trimmings: Key) -> tuple[str, Course | None]:
        kinds = self._kinds.find(words)
        if kinds and kinds[-1][2].course == "condiment" and "and" in words[: kinds[-1][0]][-2:]:
            joint = max(at for at in range(kinds[-1][0]) if words[at] == "and")
            dish = self._dish(words[:joint], ())  # "pork chops and onion gravy"
            is_meat = not dish[1] and joint + 1 == kinds[-1][0] and self._names_meat(words[:joint])
            if dish[1] in ("main", "bread") or is_meat:
                return dish
        if kinds:
            _, end, kind = kinds[-1]
            # In "herb marinade chicken", the chicken is the dish.
            if end == len(words) or not self._names_meat(words[end:]):
                name = (
                    kind.name if kind.stands_alone else self._of_its_kind(words, kinds, trimmings)
                )
                return name, kind.course
        foods = self._telling_foods(words)[-2:]
        if len(foods) == 1 and foods[0] in self._broad:
            foods = self._telling_foods(trimmings)[:1] + foods
        return " ".join(foods), None

    def _of_its_kind(self, words: Key, kinds: list[tuple[int, int, _Kind]], trimmings: Key) -> str:
        start, end, kind = kinds[-1]
        if len(kinds) > 1 and kinds[-2][1] == start:
            earlier = kinds[-2][2]
            if earlier.stands_alone and earlier.course == kind.course:  # "shortbread cookies"
                return earlier.name
            if earlier.course == "main":  # "taco soup"
                return f"{earlier.name} {kind.name}"
        made_of = self._telling_foods(words[:start])[-1:]
        if made_of == ["pie"]:  # "apple pie muffins"
            made_of = self._telling_foods(words[: start - 1])[-1:] + made_of
        if not made_of and words[start - 1 : end] in self._foods.meanings:  # "French bread"
            return " ".join(words[start - 1 : end])
        return " ".join([*(made_of or self._telling_foods(words[end:] + trimmings)[:1]), kind.name])

    def _names_meat(self, words: Key) -> bool:
        found = self._foods.find(words)
        return any(not _PROTEINS.isdisjoint(f.families) and is_food(f) for _, _, f in found)

    def _telling_foods(self, words: Key) -> list[str]:
        """Nuts and spices name a dish only if nothing else does: banana nut bread is banana's."""
        found = [phrase for phrase in self._foods.find(words) if is_food(phrase[2])]
        main = [phrase for phrase in found if _MIX_INS.isdisjoint(phrase[2].families)]
        return [" ".join(words[start:end]) for start, end, _ in main or found]

    def _course(
        self, by_title: Course | None, tags: Sequence[str], families: Collection[str]
    ) -> Course | None:
        tagged = set(map(self._tag_courses.get, map(str.lower, tags))) - {None}
        by_tags = next(filter(tagged.__contains__, self._tag_order)) if tagged else None
        if len(tagged) == 1 and by_tags in tags:
            return by_tags
        has_protein = not _PROTEINS.isdisjoint(families)
        if by_title in ("dessert", "drink") and not _SAVOURY.isdisjoint(families):
            by_title = None  # a chicken pie, a prawn cocktail
        if by_title == "main" and "fruit" in families and _HEARTY.isdisjoint(families):
            by_title = None  # fruit skewers, a smoothie bowl
        if by_title in ("side", "condiment") and has_protein and by_tags in ("main", None):
            return "main" if by_tags or by_title == "side" else by_title
        if by_title == "bread" and by_tags == "dessert" and "bread" not in tagged:
            return by_tags  # British biscuits
        if by_title in ("main", "side", "snack"):
            return by_title if by_title in tagged else by_tags or by_title
        return by_title or by_tags or _by_ingredients(families, has_protein)


def without_lead_in(title: Key) -> Key:
    """Drop the start of "My Recipe for Scones"."""
    if "recipe" not in title[:-2]:
        return title
    at = title.index("recipe")
    is_lead_in = title[at + 1] == "for" and (not at or title[at - 1] in _BEFORE_RECIPE)
    return title[at + 2 :] if is_lead_in else title


def _by_ingredients(families: Collection[str], has_protein: bool) -> Course | None:
    if has_protein or "pasta" in families:
        return "main"
    if "spirits" in families and "flour" not in families and "eggs" not in families:
        return "drink"
    if "sugar" in families and _SAVOURY.isdisjoint(families) and "vegetables" not in families:
        return "dessert"
    if "beans" in families:
        return "main"
    if "vegetables" in families or "rice" in families:
        return "side"
    if "fruit" in families and _HEARTY.isdisjoint(families):
        return "snack"
    return "bread" if "flour" in families and _HEARTY.isdisjoint(families) else None
