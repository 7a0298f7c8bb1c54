"""This module works out the facets that follow from what a recipe lacks,
or from how much of something it has."""

import re
from collections.abc import Collection
from functools import cache

from engine.food.table import load_table
from store.records import Course, Recipe

# Equipment that cooks. A recipe with steps and none of it needs no cooking.
HEAT_SOURCES = (
    "oven", "hob", "microwave", "grill", "slow cooker", "pressure cooker", "air fryer",
    "bread machine", "rice cooker", "waffle iron", "smoker", "sous vide",
)  # fmt: skip
_HEAT_IDS = frozenset(f"equipment:{name}" for name in HEAT_SOURCES)
IN_THE_OVEN = frozenset({"oven", "baked", "roasted"})
_LIKE_AN_OVEN = frozenset(
    {"slow cooker", "pressure cooker", "air fryer", "microwave", "bread machine"}
)
_SAVOURY_FOODS = frozenset({"meat", "seafood", "onion", "garlic"})
# A recipe with one of these is not cheap, although it is no luxury either.
_DEARER_FOODS = frozenset({"seafood", "beef", "lamb", "game", "wine", "spirits", "nuts"})
_CHEAP_KINDS = frozenset({"ground beef", "tuna", "sardines", "mackerel", "peanuts"})
_NO_TRAYBAKES = ("dish:pie", "dish:pizza", "dish:pasta", "dish:stew", "dish:sandwich")
_GRILLING = frozenset({"barbecued", "grilled", "smoker"})
_MEALS = frozenset({"course:main", "course:soup"})

_MOST_CHEAP_FOODS = 13
_PLENTY_OF_VEGETABLES = 4
_EASY_FOODS, _EASY_LETTERS, _EASY_MINUTES = 10, 600, 45
_PROJECT_LETTERS = 1800

_HEATING = re.compile(rb" (?:cook|heat|melt|toast|warm|brown|roast|steam|reheat) ")
_SECOND_PAN = re.compile(
    rb" (?:(?:another|separate|second) (?:\w+ ){0,2}(?:pan|pot|saucepan|skillet)"
    rb"|meanwhile +(?:cook|boil|fry|steam|heat|bring|simmer)|(?:cook|boil) the (?:\w+ )?"
    rb"(?:rice|pasta|noodles|spaghetti|potatoes|linguine|penne|macaroni)|package directions) "
)
_HANDIWORK = re.compile(rb" (?:knead|roll out|to rise|prove|pleat|piping bag|stiff peaks|temper) ")


def taste(eaten: set[str], course: Course | None) -> list[str]:
    """This is known first, since it decides whether "cake" in a title means a sweet one."""
    if course in ("main", "soup") or not _SAVOURY_FOODS.isdisjoint(eaten):
        return ["savoury"]
    return ["boozy"] if course == "drink" and "alcohol" in eaten else []


def is_cooked_otherwise(found: list[str], in_steps: list[str]) -> bool:
    """A slow cooker's lasagna needs no oven, and nor does a cake whose steps only steam it."""
    if not IN_THE_OVEN.isdisjoint(in_steps) or "oven" in found:
        return False
    return "steamed" in in_steps or not _LIKE_AN_OVEN.isdisjoint(found)


def as_cooked(found: list[str], in_steps: list[str]) -> list[str]:
    """ "BBQ" in the name of a dish that is cooked indoors tells only of its sauce."""
    if "barbecued" in found and in_steps and _GRILLING.isdisjoint(in_steps):
        return [name for name in found if name != "barbecued"]
    return found


def further(
    facets: tuple[str, ...], recipe: Recipe, steps: bytes, foods: Collection[str], eaten: set[str]
) -> tuple[str, ...]:
    """Give the ids of further facets, for a recipe with these foods and these plain steps."""
    has = set(facets)
    found = []
    if "flavour:spicy" not in has and "chili" not in eaten and foods:
        found.append("flavour:mild")
    is_dear = not _DEARER_FOODS.isdisjoint(eaten) and _CHEAP_KINDS.isdisjoint(eaten)
    if 1 < len(foods) <= _MOST_CHEAP_FOODS and not is_dear and "mood:pricey" not in has:
        found.append("mood:cheap")
    if len(counting_vegetables().intersection(foods)) >= _PLENTY_OF_VEGETABLES:
        found.append("mood:full of vegetables")
    if "course:salad" in has and "warm" not in recipe.name.lower():
        found.append("mood:cold")
    if steps:
        found += _effort(has, recipe.minutes, steps, len(foods))
    return tuple([facet for facet in found if facet not in has])


def _effort(has: set[str], minutes: int | None, steps: bytes, foods: int) -> list[str]:
    found = []
    sources, is_meal = has & _HEAT_IDS, not _MEALS.isdisjoint(has)
    if "course:dessert" in has and "equipment:oven" not in has:
        found.append("method:no-bake")
    if "course:soup" in has and b" blend " in steps:  # A baker who blends only stirs.
        found.append("equipment:blender")
    if "dish:fritters" in has and sources <= {"equipment:hob"}:
        found.append("method:fried")
    if not sources:
        is_heated = _HEATING.search(steps) is not None
        found.append("equipment:hob" if is_heated else "method:no-cook")
    if len(sources) == 1 and is_meal and not _SECOND_PAN.search(steps):
        found.append("mood:one pan")
        found += ["mood:traybake"] * (
            sources == {"equipment:oven"} and has.isdisjoint(_NO_TRAYBAKES)
        )
    if len(steps) > _PROJECT_LETTERS or _HANDIWORK.search(steps):
        found.append("mood:project")
    elif "method:deep-fried" not in has:
        is_short = minutes is not None and minutes <= _EASY_MINUTES
        if foods <= _EASY_FOODS and len(steps) <= _EASY_LETTERS and (is_short or len(sources) < 2):
            found.append("mood:easy")
        if is_short and is_meal:
            found.append("mood:weeknight")
    return found


@cache
def counting_vegetables() -> frozenset[str]:
    """Give those that count towards five a day, and are more than a seasoning."""
    return frozenset(
        name
        for name, food in load_table().foods.items()
        if "vegetables" in food.families
        and {"potato", "onion", "garlic", "chili"}.isdisjoint(food.families)
        and "seasoning" not in food.roles
    )
