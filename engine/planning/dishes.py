"""These are the traits by which dishes repeat one another, or go well in one week."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.food.scores import daily_shares
from engine.food.table import load_table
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
    cuisines: frozenset[str] = frozenset()  # It has the wider ones too, and any second one.


def traits_of(
    facts: RecipeFacts, minutes: int | None = None, perishables: Iterable[str] = ()
) -> DishTraits:
    def named(kind: str) -> list[str]:
        names = (f.partition(":")[2] for f in facts.facets if f.startswith(f"{kind}:"))
        # Tex-Mex and Mexican dishes taste alike within a week.
        return [name.replace("tex-mex", "mexican") for name in names if name not in _WIDE_CUISINES]

    main, cuisines = _main_ingredient(facts), named("cuisine")
    return DishTraits(
        next(iter(cuisines), ""),
        next(iter(named("dish")), ""),
        main,
        frozenset(perishables),
        daily_shares(facts.nutrition),
        spoils_soon=main in ("fish", "shellfish"),
        is_slow=(minutes or 0) > _MOST_WEEKDAY_MINUTES,
        cuisines=frozenset(cuisines),
    )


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
