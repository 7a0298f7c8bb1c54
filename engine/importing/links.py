"""Keeps the facts of recipes that link to others in step with those others."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from engine.importing.analysis import TaughtFoods
from store import links, recipes
from store.database import Database
from store.records import STARTER_SOURCE, Recipe

# A cook's "see recipe" never means one of these, however alike the names are.
_NOT_THE_COOKS_OWN = (STARTER_SOURCE, "foodcom", "allrecipes")


class StoredLibrary:
    """Looks up linked recipes in the database, as it is while this object lives."""

    def __init__(self, db: Database) -> None:
        self._db = db

    @cached_property
    def _by_alias(self) -> dict[str, list[int]]:
        return links.keys_by_alias(self._db)

    def keys_named(self, names: Collection[str]) -> dict[str, list[int]]:
        keys = defaultdict(list)
        for name, key in links.keys_by_name(self._db, names):
            keys[name].append(key)
        for name in self._by_alias.keys() & names:
            keys[name] += [key for key in self._by_alias[name] if key not in keys[name]]
        return keys

    def __call__(self, recipe: Recipe, names: Collection[str]) -> dict[str, list[Recipe]]:
        """Recipes of the same source come before others. A copy that came with `recipe` counts
        beside them, as either may be the newer, until the stored one is edited in whydish."""
        from engine.food.links import copies_in

        found = copies_in(recipe, names)
        for name, keys in self.keys_named(names).items():
            states = {key: links.state(self._db, key) for key in keys}
            chosen = [key for key in keys if states[key][0] == recipe.source]
            if not chosen and name not in found:
                chosen = [key for key in keys if states[key][0] not in _NOT_THE_COOKS_OWN]
            chosen = [key for key in chosen if not states[key][1]]
            is_edited = any(states[key][2] for key in chosen)
            stored = [recipes.get(self._db, key).recipe for key in chosen]
            found[name] = stored if is_edited else stored + found.get(name, [])
        return found


def relink(db: Database, foods: TaughtFoods, changed: Collection[int]) -> list[int]:
    """Work out again the facts that depend on changed recipes, and give the keys that differ."""
    linking, library = links.linking_recipes(db), StoredLibrary(db)
    changed = set(changed)
    keys_named = library.keys_named({name for names in linking.values() for name in names})
    touched = {name for name, keys in keys_named.items() if not changed.isdisjoint(keys)}
    differing = []
    for key, names in linking.items():
        if key in changed or not touched.isdisjoint(names):
            facts = foods.knowledge.analyse(recipes.get(db, key).recipe, library)
            if not recipes.has_facts(db, key, facts):
                recipes.save_facts(db, [recipes.facts_row(key, facts)])
                differing.append(key)
    return differing
