"""The undo stack keeps what each change replaced, so that it can be put back."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from msgspec import Struct

from engine.application import Application
from engine.application.views import Change
from engine.sentences.changes import difference, mark_restored, rating_restored
from store.records import Mark, OwnRating, Profile

_MOST_STEPS = 50
_SECONDS_RESUMABLE = 3600


class _State(Struct, frozen=True):
    rating: OwnRating | None = None
    mark: Mark | None = None
    profile: Profile | None = None


class _Step(Struct, frozen=True):
    recipe: str | None  # None stands for the profile.
    before: _State
    after: _State
    at: float


class UndoStack:
    """A stack that is `stored` takes over the last hour's steps of other stored stacks."""

    def __init__(self, app: Application, user: str, *, stored: bool) -> None:
        self._app, self._user, self._stored = app, user, stored
        self._steps: list[_Step] = []
        if stored:
            with suppress(msgspec.ValidationError):
                steps = msgspec.convert(app.preference(self._storage_name(), []), list[_Step])
                self._steps = [s for s in steps if time.time() - s.at < _SECONDS_RESUMABLE]

    @contextmanager
    def recording(self, recipe: str | None) -> Iterator[None]:
        """Record what happens to one recipe's rating and mark, or with None to the profile."""
        with self._app.db.transaction():
            before = self._state(recipe)
            yield
            after = self._state(recipe)
            added = [_Step(recipe, before, after, time.time())] if after != before else []
            steps = self._store([*self._steps, *added])
        self._steps = steps

    def undo(self) -> Change:
        if not self._steps:
            return Change("There is nothing to undo.", changed=False)
        step = self._steps[-1]
        with self._app.db.transaction():
            if self._state(step.recipe) == step.after:
                change = Change(f"Undone: {self._restore(step)}.", recipe=step.recipe)
            else:
                text = "That has been changed elsewhere since, so I left it as it is."
                change = Change(text, changed=False, recipe=step.recipe)
            steps = self._store(self._steps[:-1])
        self._steps = steps
        return change

    def _restore(self, step: _Step) -> str:
        people, before, after = self._app.people, step.before, step.after
        if step.recipe is None:
            assert before.profile and after.profile
            people.save_profile(self._user, before.profile)
            return difference(after.profile, before.profile)
        if before.mark != after.mark:
            name = people.mark(self._user, step.recipe, before.mark).name
            return mark_restored(name, before.mark, after.mark)
        name = people.put_rating(self._user, step.recipe, before.rating).name
        return rating_restored(name, before.rating)

    def _state(self, recipe: str | None) -> _State:
        if recipe is None:
            return _State(profile=self._app.people.profile(self._user))
        card = self._app.cookbook.card(recipe, self._user)
        return _State(card.rating, card.mark)

    def _store(self, steps: list[_Step]) -> list[_Step]:
        if self._stored and steps != self._steps:
            self._app.remember(self._storage_name(), steps[-_MOST_STEPS:])
        return steps[-_MOST_STEPS:]

    def _storage_name(self) -> str:
        """The name has the person's key, which is never reused, so nobody inherits the steps."""
        return f"undo.{self._app.directory.person(self._user).key}"
