"""This module holds what a person tells whydish: ratings, marks and their profile."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.application.models import Models
from engine.application.views import Card
from engine.directory import Directory, Eaters
from engine.importing.imports import review_simulated_raters
from store import builds, identity, listing, people, ratings, scrubbing, settings
from store.database import Database
from store.errors import NotFoundError, UsageError
from store.records import LOCAL_SOURCE, ME, Mark, OwnRating, Profile
from store.text import clean_text, fold


class Erased(NamedTuple):
    ratings: int
    studies: list[str]  # whose models were trained again without them
    copies: list[Path]  # which upgrades had left beside the database, and are now deleted


class People:
    """Each change gives the recipe's card as it was before, which is all that undoing needs."""

    def __init__(self, db: Database, directory: Directory, models: Models) -> None:
        self._db, self._directory, self._models = db, directory, models

    def names(self) -> list[str]:
        return self._directory.household()

    def is_known(self, user: str) -> bool:
        return self._directory.person_or_new(user).key is not None

    def is_erased(self, key: int) -> bool:
        return people.any_erased(self._db, [key])

    def usual_table(self, user: str) -> tuple[str, ...]:
        person = self._directory.person(user)
        return tuple(each.id for each in people.table_of(self._db, person.key)) or (person.id,)

    def save_usual_table(self, user: str, eaters: Sequence[str]) -> None:
        with self._changing(user) as key:
            people.save_table(self._db, key, [*map(self.add, eaters)])

    def add(self, user: str) -> int:
        """Store a person unless they are known, and give their key."""
        with self._db.transaction():
            person = self._directory.person_or_new(user)
            if person.key is not None:
                return person.key
            key = people.add(self._db, LOCAL_SOURCE, person.id)
            if person.id == ME:
                identity.qualify_shared_ids(self._db, "people")
            return key

    def rate(self, user: str, recipe: str, stars: float | None) -> Card:
        """Stars run from 1 to 5. None means cooked, without stars."""
        if stars is not None and not 1 <= stars <= 5:
            raise UsageError("Stars run from 1 to 5.")
        now = OwnRating(0, stars, date.today().isoformat(), entered=time.time_ns() // 1000)
        return self.put_rating(user, recipe, now)

    def put_rating(self, user: str, recipe: str, rating: OwnRating | None) -> Card:
        """Take a rating away, or put an earlier card's back."""
        with self._changing(user) as key:
            before = self._directory.card(recipe, people.get(self._db, key))
            ratings.put(self._db, key, before.key, rating)
            review_simulated_raters(self._db)
        return before

    def use_rating(self, user: str, recipe: str, used: bool) -> Card:
        """An unused rating is kept, and has no effect on what is recommended."""
        with self._db.transaction():
            card = self._directory.card(recipe, self._directory.person(user))
            if card.rating is None:
                raise NotFoundError(f"You haven't rated {card.name}.")
            return self.put_rating(user, recipe, replace(card.rating, ignored=not used))

    def rated(self, user: Eaters) -> list[Card]:
        """The latest first."""
        person = self._directory.person(user)
        own = ratings.of_person(self._db, person.key).values()
        latest = sorted(own, key=lambda r: (r.date or "", r.entered, r.stars or 0), reverse=True)
        return self._directory.cards([rating.recipe for rating in latest], person)

    def mark(self, user: str, recipe: str, mark: Mark | None) -> Card:
        with self._changing(user) as key:
            before = self._directory.card(recipe, people.get(self._db, key))
            people.set_mark(self._db, key, before.key, mark)
        return before

    def marked(self, user: Eaters, mark: Mark) -> list[Card]:
        person = self._directory.person(user)
        keys = [key for key, kind in people.marks(self._db, person.key).items() if kind == mark]
        return self._directory.cards(keys, person)

    def profile(self, user: Eaters) -> Profile:
        """Several people give all of their limits together."""
        return self._directory.person(user).profile

    def save_profile(self, user: str, profile: Profile) -> None:
        if profile.health is not None and not 0 <= profile.health <= 1:
            raise UsageError("The health weight runs from 0 to 1.")
        dislikes = {fold(food): clean_text(food).lower() for food in profile.dislikes if fold(food)}
        allergies = set(map(fold, profile.allergic_to))
        tidy = replace(
            profile,
            allergens=tuple(dict.fromkeys(profile.allergens)),
            diets=tuple(dict.fromkeys(profile.diets)),
            dislikes=tuple(dislikes.values()),
            allergic_to=tuple(food for key, food in dislikes.items() if key in allergies),
        )
        with self._changing(user) as key:
            people.save_profile(self._db, key, tidy)

    def erase(self, user: str) -> Erased:
        """Remove every trace of a person."""
        from engine.application.erasure import retrain_without

        db, key = self._db, self._directory.person(user).key
        if key is None:
            raise NotFoundError(f'Nobody has the id "{user}".')
        scrubbing.wait_for_readers(db)
        studies: set[str] = set()
        while True:
            # First, so that an erasure that is cut short can be asked for again.
            studies.update(retrain_without(db, self._models, key))
            with db.transaction():
                # Another erasure, or a study's start, may have pinned a new model meanwhile.
                if not self._models.pinned_with(key):
                    count = self._delete(key)
                    break
        return Erased(count, sorted(studies), scrubbing.scrub(db))

    def _delete(self, key: int) -> int:
        """Gives the number of their ratings."""
        db = self._db
        rated = ratings.of_person(db, key)
        people.erase(db, key)
        scrubbing.schedule(db)
        settings.forget_person(db, key)
        listing.recount(db, rated)
        builds.delete_unpinned(db)  # a model holds everyone's ratings
        settings.outdate_model(db)
        review_simulated_raters(db)
        return len(rated)

    @contextmanager
    def _changing(self, user: str) -> Iterator[int]:
        """Give a transaction, and the key of a person who is created if they are new."""
        with self._db.transaction():
            yield self.add(user)
