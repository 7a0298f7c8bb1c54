"""What the conversation says back."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.application.views import Card, Change

Intent = Literal[
    "recommend", "search", "refine", "show", "ingredients", "steps", "time", "nutrition",
    "allergens", "rate", "why", "why_not", "compare", "what_if", "healthier", "similar", "profile",
    "how_it_works", "undo", "help", "chat", "unknown",
]  # fmt: skip


class Reply(Struct, frozen=True):
    intent: Intent
    text: str  # complete, with any numbered list
    recipes: list[Card] = []  # those listed
    remarks: list[str] = []  # what the list says of each of them
    focus: str | None = None  # the id of the recipe under discussion
    changed: bool = False  # whether a rating, a mark or the profile changed

    @property
    def row(self) -> dict[str, object]:
        return asdict(self) | {"recipes": [card.id for card in self.recipes]}


class Said(Struct, frozen=True):
    """An answer, before it is known which question it will be the reply to."""

    text: str
    recipes: list[Card] = []
    remarks: list[str] = []
    changed: bool = False

    def within(self, before: str = "", after: str = "") -> "Said":
        return replace(self, text=lines(before, self.text, after))


def confirming(change: Change) -> Said:
    return Said(change.text, changed=change.changed)


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def numbered(heading: str, cards: Sequence[Card], remarks: Sequence[str]) -> Said:
    pairs = enumerate(zip(cards, remarks, strict=True), start=1)
    rows = (f"{n}. {card.name}{remark and ': '}{remark}" for n, (card, remark) in pairs)
    return Said(lines(heading, *rows), list(cards), list(remarks))
