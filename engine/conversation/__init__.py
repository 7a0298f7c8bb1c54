"""This package runs a conversation about recipes, which remembers the list
and the recipe under discussion."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.application.session import Session
from engine.application.views import Card
from engine.conversation import answering, dialogue, prompts
from engine.conversation.acts import ACTS
from engine.conversation.memory import Awaited, Memory
from engine.conversation.names import RecipeNames
from engine.conversation.planning import talk
from engine.conversation.planning.references import planned_dish_in
from engine.conversation.precautions import reported, take_precautions
from engine.conversation.reading.reader import reader_for
from engine.conversation.reading.tokens import Token
from engine.conversation.reading.understanding import Reading, understand
from engine.conversation.reply import Reply, Said
from engine.conversation.turn import Turn
from engine.matching.wishes import Want
from store.errors import WhydishError
from store.records import ME

__all__ = ["Conversation", "Reply"]

_REHEARSED = ("what shuold I cook", "something quick", "I have eggs", "anything like the first?")
_LISTING = ("recommend", "search", "refine", "profile")
_ABOUT_A_RECIPE = (
    "show", "ingredients", "steps", "time", "nutrition", "allergens", "convert", "adapt",
)  # fmt: skip


class Conversation:
    """It turns words into calls to a session, and their results into sentences."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._memory = Memory()
        self._left_at = session.revision, session.request

    def warm_up(self) -> None:
        """Load what the first answer needs."""
        rehearsal = Conversation(Session(self.session.app, self.session.user, may_add=True))
        for text in _REHEARSED:
            rehearsal.ask(text)

    def ask(self, text: str) -> Reply:
        self._catch_up()
        session, before = self.session, self.session.request
        awaited, self._memory.awaited = self._memory.awaited, None
        try:
            turn = self._read(text)
            if planning := talk.answer(turn, text, self._read, awaited):
                session.earlier_request = None
                self._follow(*planning)
                return self._reply(*planning)
            last = self._memory.last_reply
            if planned := planned_dish_in(session, text, bool(last and last.intent == "plan")):
                self._memory.focus = self._memory.opened = planned[0]
                turn = self._read(planned[1])
            reading, said = self._respond(turn, awaited)
        except WhydishError as error:
            reading, said = Reading("unknown", []), Said(str(error))
        if reading.act != "undo":
            is_undoable = session.request != before and not said.changed
            session.earlier_request = before if is_undoable else None
        return self._reply(ACTS[reading.act].intent, said)

    def _read(self, text: str) -> Turn:
        app, user = self.session.app, self.session.user
        names, reader = RecipeNames(app, user), reader_for(app.foods.knowledge)
        others = [person for person in app.directory.household() if person not in (user, ME)]
        tokens, join = reader.read(text, names, others), partial(reader.joined, names=names)
        reading = understand(tokens, join, self._memory.setting)
        return Turn(self.session, self._memory, names, reading)

    def _respond(self, turn: Turn, awaited: Awaited | None) -> tuple[Reading, Said]:
        if awaited and awaited.on_yes and dialogue.agrees(turn):
            self._follow(ACTS[awaited.reading.act].intent, said := awaited.on_yes())
            return awaited.reading, said
        first, *later = turn.reading.chain
        reading = dialogue.in_context(replace(turn, reading=replace(first, then=None)), awaited)
        turn = replace(turn, reading=replace(reading, then=first.then))
        precautions = take_precautions(turn)
        said = self._answer(replace(turn, reading=reading))
        for each in later:
            if not self._memory.awaited:  # A question of whydish's own must come last.
                asked = dialogue.in_context(replace(turn, reading=replace(each, then=None)), None)
                said = said.then(self._answer(replace(turn, reading=asked)))
        return reading, reported(turn, precautions, said)

    def _answer(self, turn: Turn) -> Said:
        before = self.session.request
        said = answering.answer(turn)
        self._memory.last_reading = turn.reading
        self._follow(ACTS[turn.reading.act].intent, said)
        if said.recipes and self.session.request != before and turn.reading.act != "back":
            self._memory.earlier_requests.append(before)
        return said

    def _catch_up(self) -> None:
        """Keys change the session too. A "yes" must not answer a question from before that."""
        revision, request = self._left_at
        if self.session.revision != revision:
            self._memory.awaited = None
        if self.session.request != request:
            self._memory.skipped = 0

    def look_at(self, recipe_ids: Sequence[str], focus: str | None) -> None:
        """Say which list is on screen, and which recipe is highlighted."""
        self._memory.listed, self._memory.focus = recipe_ids, focus
        self._memory.is_cooking &= focus == self._memory.thread.recipe

    @property
    def awaits_answer(self) -> bool:
        """Tell whether the last reply asked the person a question, or made an offer."""
        return self._memory.awaited is not None

    def suggestions(self) -> list[str]:
        return prompts.suggestions(self.session, self._memory)

    def complete(self, prefix: str) -> str | None:
        with suppress(WhydishError):
            return prompts.complete(self.session, self._memory, prefix)
        return None

    def _is_the_one(self, cards: Sequence[Card]) -> bool:
        """After "a risotto", "make it milder" is about the first recipe, if no other is one."""
        session = self.session
        wants = [wish for wish in session.request.wishes if isinstance(wish, Want)]
        dishes = [want.said for want in wants if want.terms[0].kind == "dish"]
        if not dishes:
            return False
        name = " ".join(want.said for want in wants)
        names, ids = RecipeNames(session.app, session.user), [card.id for card in cards]
        if " " in name and names.among(Token(name, typed=name), ids) == ids[:1]:
            return True
        if not names.among(Token(dishes[0], typed=dishes[0]), ids[:1]):
            return False
        return not self._misses_a_wish(cards[0]) and all(map(self._misses_a_wish, cards[1:2]))

    def _misses_a_wish(self, card: Card) -> bool:
        return bool(self.session.app.finder.missed_by(self.session.request, card).wishes)

    def _follow(self, intent: str, said: Said) -> None:
        """Note which list and which recipe the person has before them after this answer."""
        memory = self._memory
        if not said.recipes:
            memory.opened = memory.focus if intent in _ABOUT_A_RECIPE else memory.opened
            return
        memory.replace_list([card.id for card in said.recipes])
        memory.opened = memory.focus if intent == "compare" else None
        is_asking = memory.awaited and not memory.awaited.is_offer
        if intent in _LISTING and not is_asking:
            memory.opened = memory.listed[0] if self._is_the_one(said.recipes) else None
            memory.focus = memory.listed[0] if len(said.recipes) == 1 else memory.opened

    def _reply(self, intent: str, said: Said) -> Reply:
        memory, session = self._memory, self.session
        self._left_at = session.revision, session.request
        memory.topic = memory.topic if intent in ("unknown", "undo") else intent
        memory.latest_list = intent if said.recipes or intent == "shopping" else memory.latest_list
        memory.last_reply = Reply(
            intent, said.text, said.recipes, said.remarks, memory.focus, said.changed,
            session.limit_labels, session.wish_labels, list(dict.fromkeys(said.unheeded)),
        )  # fmt: skip
        return memory.last_reply
