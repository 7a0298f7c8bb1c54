"""A conversation about recipes, which remembers the list and the recipe under discussion."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from engine.application import Application
from engine.conversation import dialogue, prompts
from engine.conversation.answers.unheeded import unheeded
from engine.conversation.changes import Changes
from engine.conversation.memory import Memory
from engine.conversation.names import RecipeNames
from engine.conversation.reading.reader import Reader
from engine.conversation.reading.understanding import INTENTS, Reading, understand
from engine.conversation.reply import Intent, Reply, Said, lines
from engine.conversation.turn import Turn
from engine.conversation.wishes import as_filters
from store.errors import WhydishError
from store.records import ME, Filters, Mark, Profile

__all__ = ["Conversation", "Reply"]

_REHEARSED = ("what shuold I cook", "something quick", "I have eggs", "anything like the first?")
_reader = lru_cache(maxsize=1)(Reader)  # made again after a word is taught


class Conversation:
    """With `resume`, "undo" also reaches the last hour's changes by other such conversations."""

    def __init__(self, app: Application, user: str = ME, *, resume: bool = False) -> None:
        self._app, self._user = app, user
        self._memory, self._changes = Memory(), Changes(app, user)
        if resume:
            self._changes.resume()

    def warm_up(self) -> None:
        """Load what the first answer needs."""
        rehearsal = Conversation(self._app, self._user)
        for text in _REHEARSED:
            rehearsal.ask(text)

    def ask(self, text: str) -> Reply:
        memory, names = self._memory, RecipeNames(self._app, self._user)
        awaited, memory.awaited = memory.awaited, None
        try:
            tokens = _reader(self._app.foods.knowledge).read(text, names)
            reading = understand(tokens)
            turn = Turn(self._app, self._user, memory, self._changes, names, reading)
            reading = dialogue.in_context(turn, awaited)
        except WhydishError as error:
            return self._reply("unknown", Said(str(error)))
        if reading.act != "undo":
            memory.earlier_wishes = None
        said = self._answer(turn, reading)
        if reading.then and not memory.awaited:
            more = self._answer(turn, reading.then)
            said = Said(lines(said.text, more.text), more.recipes, more.remarks, said.changed)
        if said.changed:
            memory.earlier_wishes = None
        return self._reply(INTENTS[reading.act], said.within(unheeded(tokens, reading, said)))

    def _answer(self, turn: Turn, reading: Reading) -> Said:
        said = _attempt(lambda: dialogue.answer(replace(turn, reading=reading)))
        self._memory.last_reading = reading
        return said

    def look_at(self, recipe_ids: Sequence[str], focus: str | None) -> None:
        """Say which list is on screen, and which recipe is highlighted."""
        self._memory.listed, self._memory.focus = recipe_ids, focus

    @property
    def awaits_answer(self) -> bool:
        """Whether the last reply asked the person a question."""
        return self._memory.awaited is not None

    @property
    def filters(self) -> Filters:
        return as_filters(self._memory.wishes)

    def filter_labels(self) -> list[str]:
        return [wish.label for wish in self._memory.wishes]

    def drop_filter(self, label: str) -> None:
        memory = self._memory
        memory.wishes = tuple(wish for wish in memory.wishes if wish.label != label)
        memory.skipped, memory.earlier_wishes = 0, None

    def rate(self, recipe_id: str, stars: float | None) -> Reply:
        return self._change("rate", lambda: self._changes.rate(recipe_id, stars))

    def unrate(self, recipe_id: str) -> Reply:
        return self._change("rate", lambda: self._changes.unrate(recipe_id))

    def mark(self, recipe_id: str, mark: Mark | None) -> Reply:
        return self._change("rate", lambda: self._changes.mark(recipe_id, mark))

    def use_rating(self, recipe_id: str, used: bool) -> Reply:
        return self._change("profile", lambda: self._changes.use_rating(recipe_id, used))

    def save_profile(self, profile: Profile) -> Reply:
        return self._change("profile", lambda: self._changes.save_profile(profile))

    def undo(self) -> Reply:
        return self.ask("undo")

    def suggestions(self) -> list[str]:
        return prompts.suggestions(self._memory)

    def complete(self, prefix: str) -> str | None:
        with suppress(WhydishError):
            return prompts.complete(self._app, self._user, self._memory, prefix)
        return None

    def _change(self, intent: Intent, change: Callable[[], Said]) -> Reply:
        self._memory.awaited = self._memory.earlier_wishes = None
        return self._reply(intent, _attempt(change))

    def _reply(self, intent: Intent, said: Said) -> Reply:
        memory = self._memory
        if said.recipes:
            memory.listed = [card.id for card in said.recipes]
            if not memory.awaited and intent in ("recommend", "search", "refine", "profile"):
                memory.focus = memory.listed[0] if len(said.recipes) == 1 else None
        memory.last_reply = Reply(
            intent, said.text, said.recipes, said.remarks, memory.focus, said.changed
        )
        return memory.last_reply


def _attempt(answer: Callable[[], Said]) -> Said:
    try:
        return answer()
    except WhydishError as error:
        return Said(str(error))
