"""This module shows what a participant reads.

A screen shows a page as it is, and the log keeps its text.
"""

from collections.abc import Sequence
from zlib import crc32

from msgspec import Struct

from engine.study.protocol import Protocol, Question

CONSENT = Question(
    "consent",
    "Will you take part?",
    kind="choice",
    options=("Yes. I have read this, and I agree", "No"),
)
WITHDRAWAL_WARNING = (
    "If you withdraw, your answers are erased for good, and you cannot take part again."
)
_SIMULATED_RATERS = "Some or all of the other people whom the suggestions mention are simulated."


class ItemList(Struct, frozen=True):
    title: str
    items: Sequence[str]
    numbered: bool = False

    @property
    def text(self) -> str:
        if not self.numbered:
            return f"{self.title}: {'; '.join(self.items)}."
        return "\n".join(f"{at}. {item}" for at, item in enumerate(self.items, start=1))


class StudyPassage(Struct, frozen=True):
    """A passage with a title is about a recipe."""

    prose: str
    title: str = ""
    lists: Sequence[ItemList] = ()
    photo: int | None = None  # This is the key of a recipe that has one.
    speaker: str = ""  # It is set for a line of a conversation.

    @property
    def text(self) -> str:
        said = f"{self.speaker}: {self.prose}" if self.speaker else self.prose
        return "\n\n".join(filter(None, [said, *(each.text for each in self.lists)]))


class Page(Struct, frozen=True):
    """A page without a question is the last."""

    heading: str
    passages: Sequence[StudyPassage]
    question: Question | None = None
    step: str = ""
    number: int = 0  # Questions are numbered from 1, after consent.
    progress: float = 0
    code: str = ""
    link: str = ""
    can_withdraw: bool = False
    draft: str = ""  # A text answer starts out as this.
    cards: Sequence[StudyPassage] = ()  # These describe the question's options, in their order.
    remark: str = ""  # This is about the answer before, and no part of the study's text.

    @property
    def photos(self) -> set[int]:
        return {each.photo for each in (*self.passages, *self.cards) if each.photo}

    @property
    def text(self) -> str:
        shown = (*self.passages, *self.cards)
        lines = [self.heading, *(line for p in shown for line in (p.title, p.text))]
        if self.question:
            lines += [self.question.text, *self.question.choices]
        return "\n".join(filter(None, [*lines, self.code, self.link]))

    @property
    def mark(self) -> str:
        """An answer names its page by this. Consent holds only for the words that were read."""
        return f"consent.{crc32(self.text.encode())}" if self.question is CONSENT else self.step


def notice(heading: str, text: str) -> Page:
    return Page(heading, [StudyPassage(text)])


PREPARING = notice("One moment", "Your next page is being prepared.")


def consent(protocol: Protocol, *, simulated_raters: bool) -> Page:
    texts = [protocol.consent.strip(), *[_SIMULATED_RATERS] * simulated_raters]
    return Page("Before you start", [StudyPassage(text) for text in texts], CONSENT, CONSENT.name)
