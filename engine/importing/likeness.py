"""These rules compare two texts, to tell whether one can be an edit of the other."""

import re
from functools import cached_property

from store.records import Recipe
from store.text import fold

_AMOUNT = re.compile(r"\d+|s\b")  # A plural follows from an amount.


def text_of(recipe: Recipe) -> tuple[object, ...]:
    return recipe.name, recipe.ingredients, recipe.steps


class RecipeWords:
    """This is a recipe's name and lines, without case, punctuation or amounts."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.name = fold(recipe.name)

    @cached_property
    def ingredients(self) -> frozenset[str]:
        return _plain(self.recipe.ingredients)

    @cached_property
    def steps(self) -> frozenset[str]:
        return _plain(self.recipe.steps)

    @cached_property
    def lines(self) -> frozenset[str]:
        return self.ingredients | self.steps


def _plain(lines: tuple[str, ...]) -> frozenset[str]:
    return frozenset(" ".join(_AMOUNT.sub("", fold(line)).split()) for line in lines)


def share_kept(old: frozenset[str], new: frozenset[str]) -> float:
    return len(old & new) / max(len(old), 1)


def has_same_name(old: RecipeWords, new: RecipeWords, *, same_id: bool) -> bool:
    """Under one id, a name may also gain or lose words."""
    before, after = set(old.name.split()), set(new.name.split())
    return old.name == new.name or (same_id and (before <= after or after <= before))


def is_edit(old: RecipeWords, new: RecipeWords, *, same_id: bool) -> bool:
    """This much must be left of a recipe in the next version of its file."""
    if old.recipe.url and new.recipe.url and old.recipe.url != new.recipe.url:
        return False
    if not has_same_name(old, new, same_id=same_id):
        # Without steps, the same ingredients can well make another dish.
        return bool(old.steps) and text_of(old.recipe)[1:] == text_of(new.recipe)[1:]
    ingredients = share_kept(old.ingredients, new.ingredients)
    return ingredients == 1 or min(ingredients, share_kept(old.lines, new.lines)) >= 0.5


def loses_nothing(old: RecipeWords, new: RecipeWords) -> bool:
    """This much must be left of a recipe in an unrelated file, where ids agree by chance."""
    return old.name == new.name and old.lines <= new.lines and is_edit(old, new, same_id=True)


def is_related(old: RecipeWords, new: RecipeWords) -> bool:
    """This much must be left of a recipe whose id no other file would use by chance."""
    signs = (
        has_same_name(old, new, same_id=True),
        share_kept(old.ingredients, new.ingredients) >= 0.5,
        share_kept(old.steps, new.steps) >= 0.5,
    )
    return sum(signs) >= 2 or old.ingredients == new.ingredients
