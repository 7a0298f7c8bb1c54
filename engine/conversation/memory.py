"""This module holds what a conversation remembers from one turn to the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.conversation.reading.tokens import Token
from engine.conversation.reading.understanding import Reading, Setting
from engine.conversation.reply import Reply, Said
from engine.matching.request import Part, Request
from store.records import UnitSystem

PAGE = 10
_MOST_SEEN = 40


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
    food: str = ""  # Its amount or its substitutes were last given.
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
    page: int = PAGE  # The person asked for so many at a time.
    discussed: list[str] = field(default_factory=list)  # Since the last list, the latest last.
    seen: list[str] = field(default_factory=list)  # These were listed or discussed before it.
    earlier_requests: list[Request] = field(default_factory=list)  # "Back" returns to these.
    notice: str = ""  # The last notice above a list is not said twice.
    topic: str = ""  # It is the intent of the last answer that was about anything.
    latest_list: str = ""  # It is the intent of the last answer that gave or changed a list.
    awaited: Awaited | None = None
    last_reading: Reading | None = None
    last_reply: Reply | None = None

    @property
    def setting(self) -> Setting:
        if self.is_cooking:
            return Setting.STOVE
        return Setting.RECIPE if self.focus and self.focus == self.opened else Setting.LIST

    @property
    def has_just_listed(self) -> bool:
        reply = self.last_reply
        return bool(reply and reply.recipes and reply.intent in ("recommend", "search", "refine"))

    def discuss(self, *recipes: str) -> None:
        self.discussed = [*(each for each in self.discussed if each not in recipes), *recipes]

    def replace_list(self, recipes: Sequence[str]) -> None:
        seen = dict.fromkeys([*reversed(self.discussed), *self.listed, *self.seen])
        self.seen, self.discussed = list(seen)[:_MOST_SEEN], []
        self.listed, self.is_cooking = recipes, False

    def about(self, recipe: str) -> Thread:
        if self.thread.recipe != recipe:
            self.thread, self.is_cooking = Thread(recipe), False
        return self.thread
