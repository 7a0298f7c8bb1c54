"""This module works out which columns of a table, or fields of a JSON recipe, hold ingredients."""

import re
from functools import lru_cache

INGREDIENTS = (
    "ingredients", "ingredientlist", "ingredientslist", "ingredientlines", "ingredient",
    "recipeingredients", "recipeingredient", "zutaten", "ingrédients", "ingredientes",
    "need", "whatyouneed", "whatweneed", "youwillneed", "whattobuy", "shoppinglist",
)  # fmt: skip
_WORD = re.compile(r"ingr[eé]diente?s?|zutat(?:en)?")
_PART = re.compile(
    r"forthe.+|(?:for)?(?:base|extras?|optional|spices|herbs|addins|mixins|toserve)|forserving"
    r"|.*(?:topping|filling|stuffing|garnish|sauce|gravy|dressing|marinade|glaze|icing|frosting"
    r"|dough|batter|crust|pastry|coating|seasoning|syrup|decoration)(?:e?s)?(?:optional)?"
)
# What stands beside "ingredients" in the title of a fact about the list, or of a copy of it.
# Any other title counts, because a stray line does less harm than a lost one.
_ABOUT = re.compile(
    r"n|(?:num|number|no|nr|total|count)(?:of)?|ids?|tags?|groups?|(?:raw|clean|parsed).*"
    r"|normali[sz]ed|translated|original|text|html|missing|missed|excluded|avoid|toavoid"
    r"|.*(?:count|tokens|amount|quantity|quantities|qty|unit|measure|weight|cost|price|url|link"
    r"|type|category|categories|note|substitute|substitution|photo|image)s?"
)
_HIGHLIGHT = re.compile(r"main|key|primary|star|featured|haupt|principal")


@lru_cache(maxsize=256)
def further_lists(keys: tuple[str, ...]) -> tuple[str, ...]:
    """Give those beside the plain list, such as "Ingredients 2",
    "Sauce ingredients" or "Garnish"."""
    has_whole_list = any(key in keys for key in (*INGREDIENTS, "ingredient1"))

    def is_list(key: str) -> bool:
        rest, names_ingredients = _WORD.subn("", re.sub(r"\d", "", key))
        if not names_ingredients:
            return bool(_PART.fullmatch(rest))
        if _HIGHLIGHT.fullmatch(rest):  # beside a whole list, "Main ingredient" is a category
            return not has_whole_list
        return key not in INGREDIENTS and not _ABOUT.fullmatch(rest)

    return tuple(filter(is_list, keys))


def lists_ingredients(keys: tuple[str, ...]) -> bool:
    """One part alone, such as "Main ingredient", is not a recipe's list. Wet and dry ones are."""
    if any(key in keys for key in (*INGREDIENTS, "ingredient1")):
        return True
    return sum(bool(_WORD.search(key)) for key in further_lists(keys)) > 1
