"""A conversation about recipes, which remembers the list and the recipe under discussion."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from engine.application.session import Session
from engine.conversation import dialogue, prompts
from engine.conversation.answers.unheeded import unheeded
from engine.conversation.memory import Memory
from engine.conversation.names import RecipeNames
from engine.conversation.reading.reader import reader_for
from engine.conversation.reading.understanding import INTENTS, Reading, understand
from engine.conversation.reply import Intent, Reply, Said, lines
from engine.conversation.turn import Turn
from store.errors import WhydishError

__all__ = ["Conversation", "Reply"]

_REHEARSED = ("what shuold I cook", "something quick", "I have eggs", "anything like the first?")


class Conversation:
    """It turns words into calls to a session, and their results into sentences."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._memory = Memory()
        self._left_at = session.revision, session.wishes

    def warm_up(self) -> None:
        """Load what the first answer needs."""
        rehearsal = Conversation(Session(self.session.app, self.session.user))
        for text in _REHEARSED:
            rehearsal.ask(text)

    def ask(self, text: str) -> Reply:
        self._catch_up()
        session, memory = self.session, self._memory
        names = RecipeNames(session.app, session.user)
        awaited, memory.awaited = memory.awaited, None
        try:
            reader = reader_for(session.app.foods.knowledge)
            tokens = reader.joined(reader.read(text, names), names)
            reading = understand(tokens)
            turn = Turn(session, memory, names, reading)
            reading = dialogue.in_context(turn, awaited)
        except WhydishError as error:
            return self._reply("unknown", Said(str(error)))
        if reading.act != "undo":
            session.earlier_wishes = None
        said = self._answer(turn, reading)
        if reading.then and not memory.awaited:
            more = self._answer(turn, reading.then)
            said = Said(lines(said.text, more.text), more.recipes, more.remarks, said.changed)
        if said.changed:
            session.earlier_wishes = None
        return self._reply(INTENTS[reading.act], said.within(unheeded(tokens, reading, said)))

    def _catch_up(self) -> None:
        """Keys change the session too. A "yes" must not answer a question from before that."""
        revision, wishes = self._left_at
        if self.session.revision != revision:
            self._memory.awaited = None
        if self.session.wishes != wishes:
            self._memory.skipped = 0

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

    def suggestions(self) -> list[str]:
        return prompts.suggestions(self.session, self._memory)

    def complete(self, prefix: str) -> str | None:
        with suppress(WhydishError):
            return prompts.complete(self.session, self._memory, prefix)
        return None

    def _reply(self, intent: Intent, said: Said) -> Reply:
        memory, self._left_at = self._memory, (self.session.revision, self.session.wishes)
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
