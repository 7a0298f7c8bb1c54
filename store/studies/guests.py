"""Lets a participant stand in as the database's user, for a moment that leaves no trace."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from store import ratings
from store.database import Database, to_json
from store.records import LOCAL_SOURCE, ME, OwnRating, Profile

_FIRST_KEY = 1 << 30


@contextmanager
def visiting(db: Database, profile: Profile, stars: Mapping[int, float]) -> Iterator[None]:
    """Inside, `me` has this profile and these stars, and the database's own users are not there.

    Every change is then rolled back. The guest's key is random, so that nothing that was cached
    for one guest is found for the next.
    """
    key = _FIRST_KEY + secrets.randbelow(_FIRST_KEY)
    with db.transaction():
        db.run("SAVEPOINT guest")
        try:
            db.run("DELETE FROM people WHERE source = ?", [LOCAL_SOURCE])
            db.run(
                """INSERT INTO people (key, source, source_id, id, profile)
                VALUES (?1, ?2, ?3, ?3, ?4)""",
                [key, LOCAL_SOURCE, ME, to_json(profile)],
            )
            for recipe, given in stars.items():
                ratings.put(db, key, recipe, OwnRating(recipe, given, None))
            yield
        finally:
            db.run("ROLLBACK TO guest")
