"""This module holds what a conversation remembers from one turn to the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.conversation.reading.tokens import Token
from engine.conversation.reading.understanding import Reading, Setting
from engine.conversation.reply import Reply, Said
from engine.matching.request import Part
from store.records import UnitSystem


@dataclass(frozen=True)
class Awaited:
    """whydish asked a question about this reading. The question lapses after one turn."""

    wants: Literal["yes", "stars", "recipe", "food"]
    reading: Reading
    on_yes: Callable[[], Said] | None = None
    is_offer: bool = False  # The answer was given, and the person need not take this up.
    unclear: Token | None = None  # This name fitted several recipes.
    candidates: Sequence[str] = ()


@dataclass
class Thread:
    """The thread is what has been said about one recipe. A change of recipe starts a new one."""

    recipe: str = ""
    step: int = 0  # It is the step last read out, from 1.
    factor: float = 1  # "Halve it" makes it 0.5.
    units: UnitSystem | None = None
    quoted: Sequence[int] = ()  # These ingredient lines were last quoted.
    nutrient: str = ""  # Its figure was last given.
    styles: set[str] | None = None  # These styles of explanation have been given.


@dataclass
class Memory:
    listed: Sequence[str] = ()
    focus: str | None = None
    opened: str | None = None  # The answers since the last list were about this recipe.
    thread: Thread = field(default_factory=Thread)
    is_cooking: bool = False  # The person is following the thread's steps.
    skipped: int = 0  # This many recipes are on the list's earlier pages.
    standing: set[Part] = field(default_factory=set)  # Said alone, these outlast a new request.
    compared: tuple[str, str] | None = None
    notice: str = ""  # The last notice above a list is not said twice.
    awaited: Awaited | None = None
    last_reading: Reading | None = None
    last_reply: Reply | None = None

    @property
    def setting(self) -> Setting:
        if self.is_cooking:
            return Setting.STOVE
        return Setting.RECIPE if self.focus and self.focus == self.opened else Setting.LIST

    def about(self, recipe: str) -> Thread:
        if self.thread.recipe != recipe:
            self.thread, self.is_cooking = Thread(recipe), False
        return self.thread
