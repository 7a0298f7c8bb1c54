"""Tells a recipe's course, and the dish that it is a version of."""

import re
from collections.abc import Collection, Sequence
from typing import cast

from engine.food.table import Food, is_food
from engine.food.words import Key, Phrases, key_of, sections
from store.records import COURSES, Course

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# What follows one of these is served with the dish, or is a remark on it.
_TRIMMINGS = frozenset({"with", "w", "in", "on", "over", "for", "from", "by", "aka", ",", ":", "("})
_SAVOURY = frozenset({"meat", "seafood", "onion", "garlic"})
_PROTEINS = frozenset({"meat", "seafood", "tofu"})
_MIX_INS = frozenset({"nuts", "herbs", "spices"})


class DishReader:
    def __init__(self, foods: Phrases[Food]) -> None:
        self._foods = foods
        kinds: dict[Key, tuple[Course, bool]] = {}
        self._tag_courses: dict[str, Course] = {}
        for heading, entries in sections("dishes.txt").items():
            name, role = heading.split()
            course = cast(Course, name)
            if role == "tags":
                self._tag_courses |= dict.fromkeys(entries, course)
            else:
                kinds |= {key_of(entry): (course, role == "kinds") for entry in entries}
        self._tag_order = list(dict.fromkeys(self._tag_courses.values()))
        self._kinds = Phrases(kinds)

    def read(
        self, title: str, tags: Sequence[str], families: Collection[str]
    ) -> tuple[Course | None, str]:
        words = key_of(_BRACKETS.sub(" ", title)) or key_of(title)
        dish, by_title = "", None
        start = 0
        for end in [*(i for i, word in enumerate(words) if word in _TRIMMINGS), len(words)]:
            dish, by_title = self._dish(words[start:end])
            if dish or by_title:
                break
            start = end + 1
        return self._course(by_title, tags, families), dish

    def _dish(self, words: Key) -> tuple[str, Course | None]:
        kinds = self._kinds.find(words)
        if not kinds:
            return " ".join(self._telling_foods(words)[-2:]), None
        start, end, (course, is_kind) = kinds[-1]
        name = " ".join(words[start:end])
        if not is_kind:
            return name, course
        if len(kinds) > 1 and kinds[-2][1] == start:  # "taco soup"
            return " ".join(words[kinds[-2][0] : end]), course
        made_of = self._telling_foods(words[:start])[-1:] or self._telling_foods(words[end:])[:1]
        # Soups of unknown kinds are not versions of one dish.
        return (f"{made_of[0]} {name}" if made_of else ""), course

    def _telling_foods(self, words: Key) -> list[str]:
        """Nuts and spices name a dish only if nothing else does: banana nut bread is banana's."""
        found = [phrase for phrase in self._foods.find(words) if is_food(phrase[2])]
        main = [phrase for phrase in found if _MIX_INS.isdisjoint(phrase[2].families)]
        return [" ".join(words[start:end]) for start, end, _ in main or found]

    def _course(
        self, by_title: Course | None, tags: Sequence[str], families: Collection[str]
    ) -> Course | None:
        tagged = {self._tag_courses.get(tag.lower()) for tag in tags}
        by_tags = next((course for course in self._tag_order if course in tagged), None)
        has_protein = not _PROTEINS.isdisjoint(families)
        if len(tags) and tags[0] in COURSES:
            return tags[0]
        if by_title in ("dessert", "drink") and not _SAVOURY.isdisjoint(families):
            by_title = None  # a chicken pie, a prawn cocktail
        if by_title in ("side", "condiment") and has_protein and by_tags in ("main", None):
            return "main" if by_tags or by_title == "side" else by_title
        if by_title in ("main", "side", "snack"):
            return by_title if by_title in tagged else by_tags or by_title
        return by_title or by_tags or _by_ingredients(families, has_protein)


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
    return None
