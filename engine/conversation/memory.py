"""What a conversation remembers from one turn to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.conversation.reading.tokens import Token
from engine.conversation.reading.understanding import Reading
from engine.conversation.reply import Reply


@dataclass(frozen=True)
class Awaited:
    """A sentence that whydish asked a question about. It lapses after one turn."""

    wants: Literal["yes", "stars", "recipe"]
    reading: Reading
    unclear: Token | None = None  # the name that fitted several recipes
    candidates: Sequence[str] = ()


@dataclass
class Memory:
    listed: Sequence[str] = ()
    focus: str | None = None
    by_name: bool = False  # the list is of a search, rather than ranked by taste
    skipped: int = 0  # recipes on the list's earlier pages
    told: dict[str, set[str]] = field(default_factory=dict)  # the styles given, by recipe
    compared: tuple[str, str] | None = None
    step: tuple[str, int] | None = None  # the recipe and step last read out
    notice: str = ""  # the last one above a list, which is not said twice
    awaited: Awaited | None = None
    last_reading: Reading | None = None
    last_reply: Reply | None = None
