"""Judges lines and recipes against profiles, by the same analysis as any stored recipe."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from engine.food.knowledge import FoodKnowledge
from engine.food.lines import name_part
from engine.food.links import Library
from engine.food.namesakes import namesakes_of, unambiguous
from engine.food.products import products_of
from engine.food.table import load_table
from engine.food.traits import risk_of
from engine.food.words import key_of
from engine.sentences.conflicts import conflicts
from store.records import Profile, Recipe, RecipeFacts

NO_RECIPE = Recipe("", "", "")


class Judge:
    """An offence is the name of an allergen, a diet or a food that one of the profiles rules out.

    `profiles` go by whose they are, where several people eat. `without` has foods that were only
    asked to be left out of this dish, so that leaving out butter keeps the peanut butter.
    """

    def __init__(
        self,
        knowledge: FoodKnowledge,
        library: Library,
        profiles: Sequence[tuple[str | None, Profile]],
        without: Iterable[str] = (),
    ) -> None:
        self.knowledge, self._library = knowledge, library
        self._profiles, self._without = profiles, tuple(without)
        self._ruled_out: set[str] = {name for _, p in profiles for name in (*p.allergens, *p.diets)}

    def facts(self, recipe: Recipe) -> RecipeFacts:
        return self.knowledge.analyse(recipe, self._library)

    def offences(self, recipe: Recipe) -> set[str]:
        facts = self.facts(recipe)
        found = {*(f.allergen for f in facts.allergens), *(c.diet for c in facts.diet_conflicts)}
        offences = (found & self._ruled_out) | set(self._left_in(recipe, facts))
        named = {*facts.foods, *facts.families, *facts.unlisted}
        for _, profile in self._profiles:
            offences.update(self._disliked(recipe, facts, profile))
            offences.update(f for f, made in self._products(profile).items() if made & named)
        return offences

    def offences_of(self, lines: Iterable[str], recipe: Recipe = NO_RECIPE) -> set[str]:
        """Judge some lines alone. Their recipe is needed only to follow their links."""
        alone = Recipe(recipe.source, "", "", tuple(lines), linked=recipe.linked)
        return self.offences(alone)

    def allows(self, lines: Sequence[str]) -> bool:
        """A line that is not understood is never offered."""
        is_known = all(self.knowledge.parse(line).identity.identified for line in lines)
        return is_known and not self.offences_of(lines)

    def certain_offences(self, line: str) -> set[str]:
        """Give the allergens and diets that every make of the line's food offends."""
        risk = risk_of(self.knowledge.parse(line).identity.contains, "contains", line)
        found = {*(f.allergen for f in risk.findings), *(c.diet for c in risk.conflicts)}
        return self._ruled_out.intersection(found)

    def causes(self, recipe: Recipe) -> list[str]:
        """Give the first words that bring each offence."""
        facts = self.facts(recipe)
        causes = [f.cause for f in facts.allergens if f.allergen in self._ruled_out]
        causes += [c.cause for c in facts.diet_conflicts if c.diet in self._ruled_out]
        return causes + [name for name in facts.unlisted if self.offences_of([name])]

    def objections(self, recipe: Recipe) -> list[str]:
        """Give phrases that follow "it", as on a card."""
        facts = self.facts(recipe)
        found = [f"has {food}" for food in self._left_in(recipe, facts)]
        for whose, profile in self._profiles:
            disliked = self._disliked(recipe, facts, profile)
            products = {f: made for f, made in self._products(profile).items() if f not in disliked}
            found += conflicts(facts, profile, disliked, whose, products)
        return list(dict.fromkeys(found))

    def _left_in(self, recipe: Recipe, facts: RecipeFacts) -> Iterator[str]:
        named = {*facts.foods, *facts.families, *facts.unlisted}
        for food in self._without:
            made_of_it = (name for name in named & products_of(food) if has_words(name, food))
            is_unknown = any(has_words(line, food) for line in facts.unidentified)
            if (
                food in named
                or any(made_of_it)
                or is_unknown
                or self._has_meat(recipe, named, food)
            ):
                yield food

    def _has_meat(self, recipe: Recipe, named: set[str], food: str) -> bool:
        """Beef stock and beef dripping are beef, although a beef tomato is not."""
        if not _is_animal(food):
            return False
        lines = (line for line in recipe.ingredients if has_words(name_part(line), food))
        is_product = any(self.knowledge.parse(line).name in products_of(food) for line in lines)
        return is_product or any(_names_itself(name, food) for name in named)

    def _disliked(self, recipe: Recipe, facts: RecipeFacts, profile: Profile) -> dict[str, bool]:
        """Give the dislikes that a recipe names, and whether its title or its list does."""
        listed = (recipe.name, *recipe.ingredients, *facts.foods, *facts.families)
        found = {}
        for food in profile.dislikes:
            spellings = {food, self.knowledge.food_named(food) or food}
            names = has_words if food in profile.allergic_to else _names_itself
            for is_listed, texts in (False, facts.unlisted), (True, listed):
                if any(names(text, word) for text in texts for word in spellings):
                    found[food] = is_listed
        return found

    def _products(self, profile: Profile) -> Mapping[str, frozenset[str]]:
        named = self.knowledge.food_named
        return {food: products_of(named(food) or food) for food in profile.allergic_to}


def has_words(text: str, words: str) -> bool:
    return f" {' '.join(key_of(words))} " in f" {' '.join(key_of(text))} "


@cache
def _is_animal(food: str) -> bool:
    kinds = [each for each in load_table().foods.values() if food in (each.name, *each.families)]
    return bool(kinds) and all({"meat", "seafood"} & {*each.families} for each in kinds)


def _names_itself(text: str, food: str) -> bool:
    """A dislike of olives does not reach olive oil."""
    food = unambiguous(food)
    return has_words(text, food) and not any(has_words(text, other) for other in namesakes_of(food))


def with_only(recipe: Recipe, **parts: object) -> Recipe:
    """Give a recipe's ingredients with only these other parts, so as to judge those."""
    return replace(Recipe("", "", "", recipe.ingredients, linked=recipe.linked), **parts)
