"""This module holds what a question gets back."""

from msgspec import Struct

from engine.cards import Card


class Answer(Struct, frozen=True):
    heading: str
    details: dict[str, object] = {}  # the cause and the numbers, for scripts
    recipes: list[Card] = []  # a list to choose from
    remarks: list[str] = []  # one for each of them

    @property
    def text(self) -> str:
        pairs = enumerate(zip(self.recipes, self.remarks, strict=True), start=1)
        return "\n".join(
            [self.heading, *(f"{n}. {card.name}: {said}" for n, (card, said) in pairs)]
        )
