"""This module holds what the conversation says back."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.application.views import Card, Change

UNCHANGED = "Nothing was changed."


class Reply(Struct, frozen=True):
    intent: str
    text: str  # It is complete, with any numbered list.
    recipes: list[Card] = []  # These are listed.
    remarks: list[str] = []  # The list says one of each recipe.
    focus: str | None = None  # It is the id of the recipe under discussion.
    changed: bool = False  # A rating, a mark, a meal or the profile changed.
    limits: list[str] = []  # These are in force, and every listed recipe keeps them.
    wishes: list[str] = []  # These rank the list.
    unheeded: list[str] = []  # These words of this turn had no effect.

    @property
    def row(self) -> dict[str, object]:
        return asdict(self) | {"recipes": [card.id for card in self.recipes]}


class Said(Struct, frozen=True):
    """An act's answer becomes a reply once the turn is over."""

    text: str
    recipes: list[Card] = []
    remarks: list[str] = []
    changed: bool = False
    unheeded: list[str] = []

    def within(self, before: str = "", after: str = "") -> "Said":
        return replace(self, text=lines(before, self.text, after))

    def then(self, more: "Said") -> "Said":
        """Of a list that the next one replaces, only the first line is kept."""
        is_replaced = self.recipes and more.recipes
        return replace(
            more if more.recipes else self,
            text=lines(self.text.partition("\n")[0] if is_replaced else self.text, more.text),
            changed=self.changed or more.changed,
            unheeded=[*self.unheeded, *more.unheeded],
        )


def confirming(change: Change) -> Said:
    return Said(change.text, changed=change.changed)


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def quoted(words: Sequence[str]) -> list[str]:
    return ['"' + word.strip('"') + '"' for word in words]


def numbered(heading: str, cards: Sequence[Card], remarks: Sequence[str]) -> Said:
    pairs = enumerate(zip(cards, remarks, strict=True), start=1)
    rows = (f"{n}. {card.name}{remark and ': '}{remark}" for n, (card, remark) in pairs)
    return Said(lines(heading, *rows), list(cards), list(remarks))
