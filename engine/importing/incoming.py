"""An import's ratings wait until all of its recipes are in, and then find theirs."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import msgspec

from store import identity, origins, people, recipes
from store.database import Database
from store.ratings import RatingRow
from store.records import LOCAL_SOURCE, ME, Rating, Recipe, Skipped

_PACKED_TOGETHER = 5000
_SEVERAL = 0  # No recipe has this key.
_unpack = msgspec.msgpack.Decoder(list[Rating]).decode


class RecipesRead:
    """Ratings know the recipes of their own import by the ids that those came with."""

    def __init__(self) -> None:
        self.by_id: defaultdict[str, dict[str, int]] = defaultdict(dict)  # Each source has a map.
        self.by_place: dict[int, int] = {}
        self.keys: set[int] = set()

    def add(self, place: int, recipe: Recipe, key: int) -> None:
        self.by_place[place] = key
        self.keys.add(key)
        by_id = self.by_id[recipe.source]
        if by_id.setdefault(recipe.source_id, key) != key:
            by_id[recipe.source_id] = _SEVERAL


class IncomingRatings:
    """`owner` gave the ratings that name nobody."""

    def __init__(self, db: Database, owner: str, read: RecipesRead) -> None:
        self._db, self._owner, self._read = db, owner, read
        self._with_recipes: list[tuple[int, Rating]] = []
        self._latest: list[Rating] = []
        self._packed: list[bytes] = []  # These take a twentieth of the memory.
        self._found: dict[tuple[str | None, str], tuple[int, str] | str] = {}
        self._raters: dict[tuple[str | None, str | None, str], int] = {}
        self.skipped: list[Skipped] = []
        self.has_events = False

    def add_of_recipe_at(self, place: int, rating: Rating) -> None:
        """A rating that came with its recipe stays with it, whoever else has that id."""
        self._with_recipes.append((place, rating))

    def add(self, rating: Rating) -> None:
        self._latest.append(rating)
        self.has_events |= rating.is_event
        if len(self._latest) == _PACKED_TOGETHER:
            self._packed.append(zlib.compress(msgspec.msgpack.encode(self._latest), 1))
            self._latest = []

    def rows(self) -> Iterator[RatingRow]:
        """People who are new are added along the way."""
        for place, rating in self._with_recipes:
            giver = self._person(rating.person_source, rating.person, str(rating.recipe_source))
            recipe_key = self._read.by_place[place]
            yield giver, recipe_key, rating.stars, rating.date or "", rating.seconds or 0
        by_id = self._read.by_id
        for rating in self._ratings():
            source = rating.recipe_source
            if not (source and (recipe := by_id[source].get(rating.recipe))):
                wanted = source, rating.recipe
                if (found := self._found.get(wanted)) is None:
                    found = self._found[wanted] = self._recipe(*wanted)
                if isinstance(found, str):
                    self.skipped.append(Skipped(rating.where, found))
                    continue
                recipe, source = found
            rater = rating.person_source, rating.person, source
            if (person := self._raters.get(rater)) is None:
                person = self._raters[rater] = self._person(*rater)
            yield person, recipe, rating.stars, rating.date or "", rating.seconds or 0

    def _ratings(self) -> Iterator[Rating]:
        for packed in self._packed:
            yield from _unpack(zlib.decompress(packed))
        yield from self._latest

    def _recipe(self, source: str | None, wanted: str) -> tuple[int, str] | str:
        """Give the key and source of a rated recipe, or say why there is none."""
        db = self._db
        by_id = self._read.by_id
        # An id means first a recipe of this import, and only then one that was stored before.
        keys = {by_id[s][wanted] for s in ([source] if source else by_id) if wanted in by_id[s]}
        if not keys:
            keys = {key for of, key in self._renumbered.get(wanted, ()) if source in (None, of)}
            if source is None:
                keys.update(identity.keys_for(db, "recipes", wanted))
            elif key := identity.key_of(db, "recipes", source, wanted):
                keys.add(key)
        if len(keys) > 1 or _SEVERAL in keys:
            return (
                f'several recipes have had the id "{wanted}". Import these ratings together with '
                "their own file of recipes and no other, or give the recipe as source:id"
            )
        if not keys and source is None:
            keys = set(recipes.keys_named(db, wanted))
            keys = keys & self._read.keys or keys
        if len(keys) != 1:
            which = "several recipes have" if keys else "no recipe has"
            return f'{which} the id{"" if source else " or name"} "{wanted}"'
        [key] = keys
        return key, recipes.source_of(db, key)

    def _person(self, source: str | None, name: str | None, recipe_source: str) -> int:
        db = self._db
        if name is None:
            return self._owner_key
        # A plain file names no source. Someone with that id at the recipe's is the same person.
        if source is None and (key := identity.key_of(db, "people", recipe_source, name)):
            return key
        source = source or LOCAL_SOURCE
        if source == LOCAL_SOURCE:
            name = self._local_names.setdefault(identity.name_key(name), name)
        return identity.key_of(db, "people", source, name) or people.add(db, source, name)

    @cached_property
    def _owner_key(self) -> int:
        keys = identity.keys_for(self._db, "people", self._owner)
        if len(keys) == 1 and self._owner != ME:
            return keys[0]
        return self._person(LOCAL_SOURCE, self._owner, LOCAL_SOURCE)

    @cached_property
    def _renumbered(self) -> dict[str, list[tuple[str, int]]]:
        """Map each id to the sources and keys of recipes that came with it, and have another."""
        found = defaultdict(list)
        for given_id, source, key in origins.under_other_ids(self._db):
            found[given_id].append((source, key))
        return found

    @cached_property
    def _local_names(self) -> dict[str, str]:
        """A local person's name keeps the spelling that it was first given in."""
        names = [ME, *identity.local_names(self._db).values()]
        return {identity.name_key(name): name for name in names}
