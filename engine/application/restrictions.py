"""From the words that people use for allergies and diets to a profile."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.application.foods import Foods
from store.errors import NotFoundError, UsageError
from store.records import ALLERGENS, DIETS, Allergen, Diet, Profile, Recipe
from store.text import fold

# Where a word could mean more or less, it means more.
_ALLERGEN_WORDS: dict[str, tuple[Allergen, ...]] = {
    **{name.removesuffix("s"): (name,) for name in ALLERGENS},
    "nut": ("peanuts", "tree nuts"),
    "treenut": ("tree nuts",),
    "shellfish": ("crustaceans", "molluscs"),
    "seafood": ("fish", "crustaceans", "molluscs"),
    "dairy": ("milk",),
    "lactose": ("milk",),
    "wheat": ("gluten",),
    "soya": ("soy",),
    "sulfite": ("sulphites",),
    "mollusk": ("molluscs",),
}
_DIET_WORDS: dict[str, Diet] = {
    **{fold(name): name for name in DIETS},
    "veggie": "vegetarian",
    "plant based": "vegan",
    "pescetarian": "pescatarian",
    "coeliac": "gluten-free",
    "celiac": "gluten-free",
    "lactose free": "dairy-free",
    "pork free": "no pork",
}


def allergens_named(word: str) -> tuple[Allergen, ...]:
    """The allergens that a word stands for: "shellfish" is two. A single food is none."""
    return _ALLERGEN_WORDS.get(fold(word).removesuffix("s"), ())


def diet_named(word: str) -> Diet | None:
    return _DIET_WORDS.get(fold(word))


def with_restrictions(
    profile: Profile,
    foods: Foods,
    allergies: Iterable[str] = (),
    diets: Iterable[str] = (),
    dislikes: Iterable[str] = (),
) -> Profile:
    """An allergy may be to a food. Then it is kept out, and so is any allergen that it is."""
    allergens, allergic_to = list(profile.allergens), list(profile.allergic_to)
    for word in _each(allergies):
        if named := allergens_named(word):
            allergens += named
        elif food := foods.knowledge.food_named(word):
            found = foods.knowledge.analyse(Recipe("", "", "", (food,))).allergens
            allergens += [each.allergen for each in found if each.certainty == "contains"]
            allergic_to.append(word)
        else:
            raise UsageError(f'"{word}" is no known food, nor one of {", ".join(ALLERGENS)}.')
    followed = list(profile.diets)
    for word in _each(diets):
        if (diet := diet_named(word)) is None:
            raise UsageError(f'"{word}" is not one of the diets {", ".join(DIETS)}.')
        followed.append(diet)
    return replace(
        profile,
        allergens=tuple(dict.fromkeys(allergens)),
        diets=tuple(dict.fromkeys(followed)),
        dislikes=tuple(dict.fromkeys([*profile.dislikes, *_each(dislikes), *allergic_to])),
        allergic_to=tuple(dict.fromkeys(allergic_to)),
    )


def without_restrictions(profile: Profile, words: Iterable[str], foods: Foods) -> Profile:
    def meaning(word: str) -> str:
        return foods.knowledge.food_named(word) or fold(word)

    for word in _each(words):
        # Dropping a dislike of fish must not drop an allergy to it as well.
        dislikes = tuple(food for food in profile.dislikes if meaning(food) != meaning(word))
        diets = tuple(diet for diet in profile.diets if diet != diet_named(word))
        fewer = replace(profile, dislikes=dislikes, diets=diets)
        if fewer == profile:
            allergens = tuple(
                each for each in profile.allergens if each not in allergens_named(word)
            )
            fewer = replace(profile, allergens=allergens)
        if fewer == profile:
            raise NotFoundError(f'"{word}" is not in the profile.')
        profile = fewer
    return profile


def _each(words: Iterable[str]) -> Iterator[str]:
    return (word.strip() for several in words for word in several.split(",") if fold(word))
