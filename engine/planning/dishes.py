"""These are the traits by which dishes repeat one another, or go well in one week."""

from typing import NamedTuple

from engine.food.scores import daily_shares
from engine.food.table import load_table
from engine.shopping.products import is_perishable
from store.records import RecipeFacts

_MAIN_FAMILIES = (
    "chicken", "beef", "pork", "fish", "shellfish", "beans", "meat substitute", "eggs", "cheese",
)  # fmt: skip
_SPOKEN = {"beans": "pulses", "meat substitute": "tofu or the like"}
_LEAST_MAIN_G = 120  # Less than this, in a whole dish, only flavours it.
_MOST_WEEKDAY_MINUTES = 60
_WIDE_CUISINES = ("western", "european")


class DishTraits(NamedTuple):
    cuisine: str
    kind: str  # It is "curry" or "pasta".
    main_ingredient: str
    perishables: frozenset[str]
    daily_shares: dict[str, float]
    spoils_soon: bool  # It has fresh fish, which is best cooked early in the week.
    is_slow: bool = False  # It is best cooked at the weekend.


def traits_of(facts: RecipeFacts, minutes: int | None = None) -> DishTraits:
    def first(kind: str) -> str:
        names = (f.partition(":")[2] for f in facts.facets if f.startswith(f"{kind}:"))
        return next((name for name in names if name not in _WIDE_CUISINES), "")

    main = _main_ingredient(facts)
    perishables = frozenset(filter(is_perishable, facts.foods))
    shares = daily_shares(facts.nutrition)
    cuisine = first("cuisine").replace("tex-mex", "mexican")  # They taste alike within a week.
    is_fish, is_slow = main in ("fish", "shellfish"), (minutes or 0) > _MOST_WEEKDAY_MINUTES
    return DishTraits(cuisine, first("dish"), main, perishables, shares, is_fish, is_slow)


def _main_ingredient(facts: RecipeFacts) -> str:
    """It is the heaviest meat, fish, pulse, egg or cheese, or else the heaviest other food."""
    foods = load_table().foods
    weights = dict(zip(facts.foods, facts.grams or [None] * len(facts.foods), strict=True))
    ranked = []
    for name, grams in weights.items():
        food = foods.get(name)
        if not food or "seasoning" in food.roles or (grams is not None and grams < _LEAST_MAIN_G):
            continue
        family = next((each for each in _MAIN_FAMILIES if each in food.families), "")
        if "meat" in food.families and not family:
            family = next((each for each in food.families if each != "meat"), name)
        is_filling = family and (family not in ("eggs", "cheese") or grams is not None)
        if is_filling or (grams and "vegetables" in food.families and name not in facts.staples):
            is_flesh = not {"meat", "seafood"}.isdisjoint(food.families) and name != "anchovies"
            ranked.append(
                ((is_flesh, bool(family), grams or 0), _SPOKEN.get(family, family or name))
            )
    return max(ranked, key=lambda each: each[0], default=(0, ""))[1]
