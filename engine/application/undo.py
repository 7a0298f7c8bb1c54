"""The undo stack keeps what each change replaced, so that it can be put back."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from msgspec import Struct

from engine.application import Application
from engine.application.undoable import Undoable
from engine.application.views import Change

_MOST_STEPS = 50
_SECONDS_RESUMABLE = 3600


class _Step(Struct, frozen=True):
    subject: Undoable
    before: Any
    after: Any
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
    def recording(self, subject: Undoable) -> Iterator[None]:
        """Record what happens to the subject, in one transaction with the change."""
        with self._app.db.transaction():
            before = self._state(subject)
            yield
            after = self._state(subject)
            added = [_Step(subject, before, after, time.time())] if after != before else []
            steps = self._store([*self._steps, *added])
        self._steps = steps

    def undo(self) -> Change:
        if not self._steps:
            return Change("There is nothing to undo.", changed=False)
        step = self._steps[-1]
        recipe = getattr(step.subject, "recipe", None)
        with self._app.db.transaction():
            if self._state(step.subject) == step.after:
                restored = step.subject.restore(self._app, self._user, step.before)
                change = Change(f"Undone: {restored}.", recipe=recipe)
            else:
                text = "That has been changed elsewhere since, so I left it as it is."
                change = Change(text, changed=False, recipe=recipe)
            steps = self._store(self._steps[:-1])
        self._steps = steps
        return change

    def _state(self, subject: Undoable) -> Any:
        """The state goes through JSON, so that it equals one that was stored."""
        return msgspec.json.decode(msgspec.json.encode(subject.read(self._app, self._user)))

    def _store(self, steps: list[_Step]) -> list[_Step]:
        if self._stored and steps != self._steps:
            self._app.remember(self._storage_name(), steps[-_MOST_STEPS:])
        return steps[-_MOST_STEPS:]

    def _storage_name(self) -> str:
        """The name has the person's key, which is never reused, so nobody inherits the steps."""
        return f"undo.{self._app.directory.person(self._user).key}"
