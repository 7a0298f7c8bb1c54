"""Each class here is one kind of thing that a session can change, read and put back.

A state is made of plain lists and dicts, so that it can be stored between commands.
"""

from datetime import date
from typing import Any

import msgspec
from msgspec import Struct

from engine.application import Application
from engine.sentences import changes
from store import identity, meals, plans, shopping
from store.records import OWN_SOURCE, Mark, OwnRating, Profile


class SavedProfile(Struct, frozen=True, tag=True):
    def read(self, app: Application, user: str) -> Any:
        return app.people.profile(user)

    def restore(self, app: Application, user: str, state: Any) -> str:
        now, before = app.people.profile(user), msgspec.convert(state, Profile)
        app.people.save_profile(user, before)
        return changes.difference(now, before)


class SavedOpinion(Struct, frozen=True, tag=True):
    """An opinion is a person's rating of a recipe, and their mark on it."""

    recipe: str

    def read(self, app: Application, user: str) -> Any:
        card = app.cookbook.card(self.recipe, user)
        return card.rating, card.mark

    def restore(self, app: Application, user: str, state: Any) -> str:
        rating, mark = msgspec.convert(state, tuple[OwnRating | None, Mark | None])
        now = app.cookbook.card(self.recipe, user)
        if mark != now.mark:
            app.people.mark(user, self.recipe, mark)
            return changes.mark_restored(now.name, mark, now.mark)
        app.people.put_rating(user, self.recipe, rating)
        return changes.rating_restored(now.name, rating)


class SavedMeal(Struct, frozen=True, tag=True):
    recipe: str
    day: date

    def read(self, app: Application, user: str) -> Any:
        return meals.eaters(app.db, app.directory.recipe(self.recipe), self.day.isoformat())

    def restore(self, app: Application, user: str, state: Any) -> str:
        card, now = app.cookbook.card(self.recipe, user), self.read(app, user)
        known = [key for key in state if not app.people.is_erased(key)]
        meals.put(app.db, card.key, self.day.isoformat(), known)
        return changes.meal_restored(card.name, self.day, is_back=len(state) > len(now))


class SavedOwnRecipe(Struct, frozen=True, tag=True):
    """Its state is whether the cookbook has it."""

    source_id: str

    @property
    def id(self) -> str:
        return f"{OWN_SOURCE}:{self.source_id}"

    def read(self, app: Application, user: str) -> Any:
        is_stored = bool(identity.keys_for(app.db, "recipes", self.id))
        return is_stored and not app.cookbook.card(self.id).hidden

    def restore(self, app: Application, user: str, state: Any) -> str:
        card = (app.cookbook.restore if state else app.cookbook.remove)(self.id)
        return f"{card.name} is {'back in' if state else 'out of'} the cookbook"


class SavedPlan(Struct, frozen=True, tag=True):
    since: date

    def read(self, app: Application, user: str) -> Any:
        return plans.load(app.db, self.since.isoformat())

    def restore(self, app: Application, user: str, state: Any) -> str:
        plans.replace(app.db, self.since.isoformat(), msgspec.convert(state, plans.StoredPlan))
        return "the plan is as it was"


class SavedShopping(Struct, frozen=True, tag=True):
    """Its state is the ticks, added items and pantry items for some products."""

    products: tuple[str, ...]

    def read(self, app: Application, user: str) -> Any:
        return [entry for entry in shopping.entries(app.db) if entry.product in self.products]

    def restore(self, app: Application, user: str, state: Any) -> str:
        shopping.remove(app.db, self.read(app, user))
        shopping.put(app.db, msgspec.convert(state, list[shopping.ShoppingEntry]))
        return "the shopping list and the pantry are as they were"


Undoable = SavedOwnRecipe | SavedProfile | SavedOpinion | SavedMeal | SavedPlan | SavedShopping
