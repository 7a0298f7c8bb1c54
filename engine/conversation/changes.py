"""Every change that a conversation makes: its confirmation, and the way to undo it."""

import time
from contextlib import suppress

import msgspec
from msgspec import Struct

from engine.application import Application
from engine.conversation.reply import Said
from engine.sentences.badges import CHECK_LABELS
from engine.sentences.phrases import listed, stars
from store.errors import BusyError
from store.records import Mark, OwnRating, Profile

_MOST_STEPS = 50
_SECONDS_RESUMABLE = 3600
_MARKED = {
    "saved": "Saved {} for later.",
    "dismissed": "{} won't be suggested again.",
    None: "{} is no longer saved or set aside.",
}


class _State(Struct, frozen=True):
    rating: OwnRating | None = None
    mark: Mark | None = None
    profile: Profile | None = None


class _Step(Struct, frozen=True):
    recipe: str | None  # None for the profile
    before: _State
    after: _State
    at: float


class Changes:
    def __init__(self, app: Application, user: str) -> None:
        self._app, self._user = app, user
        self._steps: list[_Step] = []
        self._stored = False

    def resume(self) -> None:
        """Take over the last hour's history, and leave this one's for the next conversation."""
        self._stored = True
        with suppress(msgspec.ValidationError):
            steps = msgspec.convert(self._app.preference(self._shelf(), []), list[_Step])
            self._steps = [step for step in steps if time.time() - step.at < _SECONDS_RESUMABLE]

    def rate(self, recipe: str, given: float | None) -> Said:
        card = self._app.people.rate(self._user, recipe, given)
        self._record(card.id, _State(card.rating, card.mark))
        earlier = card.rating.stars if card.rating else None
        was = f" (it had {stars(earlier)})" if earlier and earlier != given else ""
        if given is None:
            return Said(f"Noted that you cooked {card.name}, with no stars{was}.", changed=True)
        return Said(f"You gave {card.name} {stars(given)}{was}.", changed=True)

    def unrate(self, recipe: str) -> Said:
        card = self._app.cookbook.card(recipe, self._user)
        if card.rating is None:
            return Said(f"You haven't rated {card.name}.")
        self._app.people.put_rating(self._user, card.id, None)
        self._record(card.id, _State(card.rating, card.mark))
        return Said(f"Removed your rating of {card.name}.", changed=True)

    def use_rating(self, recipe: str, used: bool) -> Said:
        card = self._app.people.use_rating(self._user, recipe, used)
        effect = "counts again" if used else "is kept, but no longer shapes your list"
        changed = self._record(card.id, _State(card.rating, card.mark))
        return Said(f"Your rating of {card.name} {effect}.", changed=changed)

    def mark(self, recipe: str, mark: Mark | None) -> Said:
        card = self._app.people.mark(self._user, recipe, mark)
        changed = self._record(card.id, _State(card.rating, card.mark))
        return Said(_MARKED[mark].format(card.name), changed=changed)

    def save_profile(self, profile: Profile) -> Said:
        before = self._app.people.profile(self._user)
        if profile != before:
            self._app.people.save_profile(self._user, profile)
        if not self._record(None, _State(profile=before)):
            return Said("Your profile says that already.")
        after = self._app.people.profile(self._user)
        text = f"Profile saved: {difference(before, after)}."
        if set(after.allergens) - set(before.allergens):
            text += f" Recipes that contain or may contain that are left out. {CHECK_LABELS}"
        return Said(text, changed=True)

    def undo(self) -> tuple[Said, str | None]:
        """The confirmation, and the recipe that it is about."""
        if not self._steps:
            return Said("There is nothing to undo."), None
        step = self._steps[-1]
        if self._state(step.recipe) == step.after:
            said = Said(f"Undone: {self._restore(step)}.", changed=True)
        else:
            said = Said("That has been changed elsewhere since, so I left it as it is.")
        self._keep(self._steps[:-1])
        return said, step.recipe

    def _restore(self, step: _Step) -> str:
        people, before, after = self._app.people, step.before, step.after
        if step.recipe is None:
            assert before.profile and after.profile
            people.save_profile(self._user, before.profile)
            return difference(after.profile, before.profile)
        if before.mark != after.mark:
            name = people.mark(self._user, step.recipe, before.mark).name
            words = {"saved": "saved", "dismissed": "set aside", None: ""}
            now = f"{words[before.mark]} again" if before.mark else f"no longer {words[after.mark]}"
            return f"{name} is {now}"
        name = people.put_rating(self._user, step.recipe, before.rating).name
        if before.rating is None:
            return f"{name} is unrated again"
        unused = ", not used for your list" * before.rating.ignored
        return f"{name} is back to {stars(before.rating.stars)}{unused}"

    def _state(self, recipe: str | None) -> _State:
        if recipe is None:
            return _State(profile=self._app.people.profile(self._user))
        card = self._app.cookbook.card(recipe, self._user)
        return _State(card.rating, card.mark)

    def _record(self, recipe: str | None, before: _State) -> bool:
        after = self._state(recipe)
        if after != before:
            self._keep([*self._steps, _Step(recipe, before, after, time.time())])
        return after != before

    def _keep(self, steps: list[_Step]) -> None:
        self._steps = steps[-_MOST_STEPS:]
        if self._stored:
            with suppress(BusyError):  # the change itself is saved, and must be confirmed
                self._app.remember(self._shelf(), self._steps)

    def _shelf(self) -> str:
        """By key, which is never given out again, so that nobody inherits a history."""
        return f"undo.{self._app.directory.person(self._user).key}"


def difference(before: Profile, after: Profile) -> str:
    parts = []
    for wording, old, new in (
        ("allergic to {}", before.allergens, after.allergens),
        ("{}", before.diets, after.diets),
        ("avoiding {}", before.dislikes, after.dislikes),
    ):
        if gained := [each for each in new if each not in old]:
            parts.append(wording.format(listed(gained)))
        if lost := [each for each in old if each not in new]:
            parts.append("no longer " + wording.format(listed(lost)))
    if after.health != before.health:
        parts.append(f"health weight {'as built' if after.health is None else f'{after.health:g}'}")
    return "; ".join(parts) or "the same, in another order"
