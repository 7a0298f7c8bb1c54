"""An import's ratings, which wait until all of its recipes are in, and then find theirs."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import msgspec

from store import identity, people, recipes
from store.database import Database
from store.ratings import RatingRow
from store.records import LOCAL_SOURCE, ME, Rating, Skipped

Keys = defaultdict[str, dict[str, int]]  # by source, and then by the source's id

_PACKED_TOGETHER = 5000
_unpack = msgspec.msgpack.Decoder(list[Rating]).decode


def keys_in(read: Keys) -> set[int]:
    return {key for keys in read.values() for key in keys.values()}


class IncomingRatings:
    """`owner` gave those that name nobody, and `read` has the recipes of the same import."""

    def __init__(self, db: Database, owner: str, read: Keys) -> None:
        self._db, self._owner, self._read = db, owner, read
        self._latest: list[Rating] = []
        self._packed: list[bytes] = []  # a twentieth of the memory
        self._found: dict[tuple[str | None, str], tuple[int, str] | str] = {}
        self._raters: dict[tuple[str | None, str | None, str], int] = {}
        self.skipped: list[Skipped] = []

    def add(self, rating: Rating) -> None:
        self._latest.append(rating)
        if len(self._latest) == _PACKED_TOGETHER:
            self._packed.append(zlib.compress(msgspec.msgpack.encode(self._latest), 1))
            self._latest = []

    def rows(self) -> Iterator[RatingRow]:
        """People who are new are added along the way."""
        for rating in self._ratings():
            source = rating.recipe_source
            if not (source and (recipe := self._read[source].get(rating.recipe))):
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
            yield person, recipe, rating.stars, rating.date

    def _ratings(self) -> Iterator[Rating]:
        for packed in self._packed:
            yield from _unpack(zlib.decompress(packed))
        yield from self._latest

    def _recipe(self, source: str | None, wanted: str) -> tuple[int, str] | str:
        """The key and source of a rated recipe, or why there is none."""
        db = self._db
        if source is not None:
            key = identity.key_of(db, "recipes", source, wanted)
            return (key, source) if key else f'no recipe has the id "{wanted}"'
        keys = identity.keys_for(db, "recipes", wanted) or recipes.keys_named(db, wanted)
        found = [(key, recipes.source_of(db, key)) for key in keys]
        if len(found) > 1:
            found = [pair for pair in found if pair[0] in self._keys_read] or found
        if len(found) != 1:
            return (
                f'{"several recipes have" if found else "no recipe has"} the id or name "{wanted}"'
            )
        return found[0]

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
    def _keys_read(self) -> set[int]:
        return keys_in(self._read)

    @cached_property
    def _local_names(self) -> dict[str, str]:
        """The spelling that each local person's name was first given in."""
        names = [ME, *identity.local_names(self._db).values()]
        return {identity.name_key(name): name for name in names}
