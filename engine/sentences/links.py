"""Says what some recipes have in common, if that is enough to mention."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.marks import COMMON_FOOD, Mark, Marks
from engine.sentences.phrases import listed

# A link's strength is the sum of its marks' weights.
_LEAST, _KIND, _CLEAR, _KIN, _AMPLE = 0.9, 1.2, 1.8, 2.2, 3.0
_TRIFLE = 0.6  # An adjective that weighs no more is said only where there is little else.
_MOST_FOODS = 3
_ALL = {2: "both", 3: "all three", 4: "all four"}
_OVERRIDING = ("soups", "salads")  # A soup with pasta in it is a soup.
# A main food says these already.
_BY_FAMILY = {"vegetables": "vegetable", "potatoes": "vegetable", "fruit": "fruity"}
_PROPER = re.compile(
    r"\b(?:french|greek|italian|thai|spanish|irish|chinese|mexican|korean|caesar|brussels|swiss"
    r"|dijon|worcestershire|monterey jack|old bay|cajun|sichuan)\b"
)
_IDIOMS = {
    "sweet baked dishes": "sweet bakes",
    "fruity baked dishes": "fruity bakes",
    "chocolatey dishes": "chocolatey treats",
    "vegetable fries": "fries",
    "machine-made breads": "breads for the bread machine",
    " savoury pies": " pies",
    "meatballs or meatloaves": "meatball-style dishes",
}


class Link(NamedTuple):
    text: str  # a clause, such as "both are Indian curries with lentils"
    short: str  # the same without its lesser foods
    dishes: str  # what it calls them: "Indian curries"
    strength: float
    is_faint: bool  # It has only small things, as "Asian dishes with rice" does.
    is_close: bool  # They are one kind of dish, or have one main food.
    is_national: bool = False  # It names one country's cuisine.
    is_one_kind: bool = False  # It names the dish, its meat or its country, and not just a taste.
    taste: str = ""  # what someone who liked them all may be said to like: "spicy dishes"

    @property
    def worth(self) -> float:
        """Of two links of one strength, the more specific tells a cook more."""
        return self.strength + 0.5 * self.is_close + 0.6 * self.is_national

    @property
    def is_loose(self) -> bool:
        """It is hardly more than one lesser food."""
        return self.strength < _LEAST

    @property
    def is_kin(self) -> bool:
        """Disliking one says something of the other, which that of just any two soups does not."""
        return self.is_close and self.strength >= _KIN


def link_between(recipes: Sequence[Marks]) -> Link | None:
    """A mark counts only if every recipe has it."""
    groups, marks = zip(*recipes, strict=True)
    kinds = {*groups} - {""}
    odd_one = "" if len(kinds) < 2 else "a drink" if "drinks" in kinds else "sweet"
    return _link(frozenset.intersection(*marks), len(recipes), odd_one)


@lru_cache(maxsize=50_000)
def _link(shared: frozenset[Mark], count: int, odd_one: str) -> Link | None:
    """`odd_one` says what sets one of them apart, where they are not all savoury or all sweet."""
    # Sweet things, savoury ones and drinks all vie for a place at breakfast.
    are_apart = bool(odd_one) and all(mark.word != "breakfast dishes" for mark in shared)
    ranked = sorted(shared, key=lambda mark: (-mark.weight, -len(mark.wider), mark.word))
    subject = _ALL.get(count, "all")
    if ranked and ranked[0].role == "dish" and not are_apart:
        dishes = _proper(ranked[0].word)
        text = f"{subject} are {dishes}"
        return Link(text, text, dishes, ranked[0].weight, False, is_close=True, is_one_kind=True)
    if are_apart:
        # That a cake and a meat pie are both baked, or both pies, is true and persuades nobody.
        ranked = [mark for mark in ranked if mark.weight > 1 and mark.role != "noun"]
    head, foods = _chosen(ranked)
    strength = _strength([*head, *foods])
    mains = [food for food in foods if food.role == "main food"]
    kinds = [mark for mark in head if mark.role in ("noun", "protein")]
    # "Cheesy" is said in place of "with cheese", and counts as much.
    flavoured = {word for mark in head if mark.role == "flavour" for word in mark.wider}
    unsaid = [mark for mark in ranked if mark.role == "main food" and mark.word in flavoured][:1]
    strength += _strength(unsaid) / 2
    is_close = not are_apart and _strength(kinds + mains + unsaid) >= _KIND
    if strength < _LEAST and not any(food.weight > COMMON_FOOD for food in foods):
        return None
    # Trifles alone don't add up to a clear link.
    is_clear = strength >= _CLEAR and any(mark.weight >= 1 for mark in head)
    is_national = not are_apart and any(map(_is_national, head))
    is_clear |= _strength(head) >= _KIN or is_national
    is_faint = are_apart or not (is_close or is_clear)
    text, short = (
        f"{subject} {_predicate(head, some)}" for some in (foods, [] if head else mains or foods)
    )
    if are_apart:
        text = f"{text.removesuffix(' dishes')}, even if one is {odd_one}"
    dishes = _kind(head) or f"dishes with {listed([food.word for food in mains or foods])}"
    is_one_kind = is_national or (not are_apart and _strength(kinds) >= _KIND)
    taste = "" if are_apart else _taste(head, mains)
    return Link(text, short, dishes, strength, is_faint, is_close, is_national, is_one_kind, taste)


def _taste(head: list[Mark], mains: list[Mark]) -> str:
    """People have a taste for a flavour or a main food, and hardly for a garnish."""
    if any(mark.weight >= _KIND for mark in head):
        return _kind(head)
    foods = [food.word for food in mains if food.weight >= _KIND]
    return f"dishes with {_proper(listed(foods))}" * bool(foods)


def _chosen(ranked: list[Mark]) -> tuple[list[Mark], list[Mark]]:
    """Choose the words for the dishes, and their foods. The less the first say, the more foods."""
    mains = [mark for mark in ranked if mark.role == "main food"]
    implied = {word for mark in ranked if mark.role != "food" for word in mark.wider}
    families = implied | {mark.word for mark in mains}
    implied |= {word for family, word in _BY_FAMILY.items() if family in families}

    def best(role: str) -> list[Mark]:
        return [mark for mark in ranked if mark.role == role and mark.word not in implied][:1]

    adjectives, kinds = best("flavour") + best("cuisine") + best("method"), best("protein")
    overriding = [mark for mark in ranked if mark.word in _OVERRIDING and mark.word not in implied]
    kinds += overriding[:1] or best("noun")
    if len(adjectives) > 2:
        adjectives.remove(min(adjectives, key=lambda mark: mark.weight))
    if mains or _strength(m for m in adjectives + kinds if m.weight > _TRIFLE) >= _CLEAR:
        adjectives = [mark for mark in adjectives if mark.weight > _TRIFLE]
    head, foods = adjectives + kinds, list[Mark]()
    said = {word for mark in head for word in (mark.word, *mark.wider)}
    for food in (mark for mark in ranked if mark.role in ("main food", "food")):
        so_far = _strength([*head, *foods])
        is_needed = so_far < (_CLEAR if food.weight <= COMMON_FOOD else _AMPLE) or food in mains
        # "Pasta dishes with spaghetti" says one thing twice.
        is_new = said.isdisjoint([food.word, *food.wider, food.word.partition(" ")[0]])
        is_new &= f"{food.word.rpartition(' ')[2]}s" not in said  # So do "steaks with flank steak".
        is_new &= not any(mark.word.endswith(food.word.split()[-1]) for mark in head)
        is_new &= not any(food.word in (*each.wider, *each.word.split()) for each in foods)
        if is_needed and is_new and len(foods) < _MOST_FOODS:
            foods.append(food)
            said.add(food.word)
    return head, foods


def _proper(words: str) -> str:
    return _PROPER.sub(lambda found: found[0].title(), words)


def _is_national(mark: Mark) -> bool:
    return mark.role == "cuisine" and mark.weight > 1 and not mark.word.endswith("Asian")


def _strength(marks: Iterable[Mark]) -> float:
    return sum(mark.weight for mark in marks)


def _kind(head: list[Mark]) -> str:
    has_noun = any(mark.role == "noun" for mark in head)
    kind = " ".join([mark.word for mark in head] + ["dishes"] * (bool(head) and not has_noun))
    for literal, usual in _IDIOMS.items():
        kind = kind.replace(literal, usual)
    return kind


def _predicate(head: list[Mark], foods: list[Mark]) -> str:
    names = _proper(listed([food.word for food in foods]))
    if names == "potatoes" and head and head[-1].word in ("fries", "mashes", "side dishes"):
        adjectives = [mark.word for mark in head[:-1] if mark.word != "vegetable"]
        return " ".join(["are", *adjectives, "potato", head[-1].word])
    if head:
        return f"are {_kind(head)}" + f" with {names}" * bool(foods)
    return f"feature {names}" if foods[0].role == "main food" else f"are made with {names}"
