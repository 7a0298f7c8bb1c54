"""This module holds what the simulated raters like and refuse,
and which of those traits a recipe has.

These word lists only shape simulated tastes. Real people's diets are decided by `engine.food`.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from numpy.random import RandomState

from store.records import COURSES, Recipe

_T = TypeVar("_T")

_CUISINES = (
    "american", "british", "caribbean", "chinese", "eastern european", "french", "greek", "indian",
    "italian", "japanese", "korean", "mexican", "middle eastern", "spanish", "thai", "vietnamese",
)  # fmt: skip
_FOOD_WORDS = {
    "poultry": "chicken turkey duck",
    "red meat": "beef steak lamb pork bacon ham sausage sausages chorizo pancetta lard gelatine",
    "seafood": "fish salmon cod haddock tuna mackerel bass trout anchovy prawns mussels clams squid"
    " oyster dashi worcestershire",
    "cheese": "cheese feta parmesan pecorino mozzarella cheddar ricotta paneer halloumi gruyère",
    "pulses": "lentils chickpeas cannellini kidney pinto split tofu",
    "pasta": "pasta spaghetti linguine penne macaroni lasagne orzo noodles",
    "rice": "basmati jasmine arborio paella grain",
    "greens": "spinach kale broccoli cabbage choi",
    "chocolate": "chocolate cocoa",
    "flour": "flour",
    "mushrooms": "mushrooms",
    "aubergine": "aubergine aubergines",
    "olives": "olives",
    "coconut": "coconut",
}
_FOODS = {food: frozenset(words.split()) for food, words in _FOOD_WORDS.items()}
TRAITS = (*_CUISINES, *COURSES, *_FOODS, "spicy", "comfort", "light", "quick")

# Circles of like-minded cooks give the ratings the overlap that neighbours and rules rely on.
_CIRCLES = (
    {"american": 2, "british": 2, "eastern european": 2, "comfort": 2, "red meat": 1},
    {"italian": 3, "pasta": 2, "cheese": 1, "french": 1},
    {"greek": 3, "middle eastern": 3, "spanish": 2, "light": 1},
    {"indian": 3, "thai": 2, "mexican": 2, "spicy": 2},
    {"chinese": 3, "japanese": 3, "korean": 3, "rice": 1},
    {"thai": 3, "vietnamese": 3, "seafood": 1, "light": 1},
    {"dessert": 4, "bread": 3, "breakfast": 2, "chocolate": 1, "flour": 1},
    {"light": 2, "pulses": 2, "greens": 1, "salad": 2, "soup": 1, "red meat": -1},
    {"quick": 2, "poultry": 2, "main": 1, "rice": 1},
    {"french": 3, "spanish": 2, "british": 1, "seafood": 1},
    {"mexican": 3, "caribbean": 3, "american": 2, "cheese": 1, "snack": 1},
    {"soup": 3, "comfort": 1, "pulses": 1, "bread": 2},
)
_FAVOURITE_FOODS = ("cheese", "pulses", "pasta", "rice", "greens", "chocolate", "mushrooms")
_DISLIKED_FOODS = ("mushrooms", "aubergine", "olives", "coconut", "seafood", "pulses", "cheese")
_VEGETARIAN_SHARE = 0.14
_PESCATARIAN_SHARE = 0.06


@dataclass(frozen=True)
class SimulatedTaste:
    likings: dict[str, int]  # points of affinity for each trait; a dislike is negative
    refuses: frozenset[str]


def traits_of(recipe: Recipe) -> set[str]:
    """Give the recipe's tags, and the kinds of food in it."""
    words = set(re.findall(r"\w+", " ".join(recipe.ingredients).lower()))
    return {*recipe.tags, *(food for food, names in _FOODS.items() if names & words)}


def draw_taste(random: RandomState) -> SimulatedTaste:
    """Give one rater: a circle's taste, with favourites, a dislike
    and perhaps a diet of their own."""
    likings = Counter(_pick(_CIRCLES, random))
    likings[_pick(_CUISINES, random)] += 2
    likings[_pick(_FAVOURITE_FOODS, random)] += 1
    likings[_pick(_DISLIKED_FOODS, random)] -= 3
    likings["spicy"] += _pick((-3, -1, 0, 0, 1, 1), random)
    likings["dessert"] += _pick((-1, 0, 0, 1, 2), random)
    diet = random.random_sample()
    refuses = set()
    if diet < _VEGETARIAN_SHARE + _PESCATARIAN_SHARE:
        refuses |= {"poultry", "red meat"}
    if diet < _VEGETARIAN_SHARE:
        refuses.add("seafood")
    return SimulatedTaste(likings, frozenset(refuses))


def _pick(options: Sequence[_T], random: RandomState) -> _T:
    return options[int(random.random_sample() * len(options))]
