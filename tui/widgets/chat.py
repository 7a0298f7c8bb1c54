"""This module holds the conversation: a line to type in,
which opens into a transcript while it is in use."""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Input

from engine.application.wording import clean_lines, clean_text
from tui.drawing.layout import KEY, MUTED, Lines, clickable, flowed, paragraphs, wrapped
from tui.widgets.text import Scroller, Text

_MOST_TURNS = 30
_LONGEST_LINE = 130
_NUMBER = re.compile(r"^\d+\. ")
_CLOSED = 'Press a, then type "why?" or "something quick with chicken".'
_EXAMPLES = (
    'Ask in your own words. "It" is the highlighted recipe. For example:',
    "  why? · why not the lasagne? · how much salt is in it?",
    "  something with chicken and rice, under 30 minutes · no mushrooms",
    "  I have eggs, spinach and feta · anything healthier like it?",
    "  I made it, 4 stars · I'm allergic to peanuts · undo",
)
_ABOVE = "↑ The list is above."
_OPEN = "Type a question. Tab suggests one, and Esc goes back."


class Asked(Message):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = clean_text(text)


class Completer(Suggester):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return await asyncio.to_thread(self._complete, value)


class Chat(Vertical):
    BINDINGS: ClassVar = [
        Binding("escape", "screen.back", "Back"),
        Binding("tab", "suggest", "Suggest"),
        Binding("up", "recall(-1)", "History", priority=True),
        Binding("down", "recall(1)", show=False, priority=True),
        Binding("pageup", "page(-1)", "Scroll", priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
    ]

    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__()
        self.input = Input(
            placeholder=_CLOSED,
            compact=True,
            select_on_focus=False,
            suggester=Completer(complete),
            max_length=500,
        )
        self.turns: list[tuple[str, str]] = []
        self._examples = Text()
        self._transcript = Scroller(self._examples, can_focus=False)
        self._next = Text(id="suggestions")
        self._suggestions: Sequence[str] = ()
        self._history: list[str] = []
        self._recalled = 0

    def compose(self) -> ComposeResult:
        prompt = Text(id="prompt")
        prompt.draw(lambda _: [clickable(Content.styled("Ask ›", KEY), "ask")])
        self._examples.draw(lambda width: paragraphs(_EXAMPLES, width, MUTED))
        yield self._transcript
        yield self._next
        yield Horizontal(prompt, self.input)

    def on_descendant_focus(self) -> None:
        self.input.placeholder = _OPEN

    def on_descendant_blur(self) -> None:
        self.input.placeholder = _CLOSED

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.input.clear()
        if event.value.strip():
            self.post_message(Asked(event.value))

    async def add(self, question: str, answer: str, listed: Sequence[str] = ()) -> None:
        """The rows of the recipes that are `listed` are left out, since the screen has them."""
        answer = _without_rows(answer, listed)
        self._history = [*(each for each in self._history if each != question), question]
        self._recalled = len(self._history)
        self.turns = [*self.turns[-_MOST_TURNS:], (question, clean_lines(answer))]
        latest = Text()  # one for each turn, so that only those in view are drawn
        latest.draw(partial(_turn, *self.turns[-1]))
        await self._transcript.mount(latest)
        if surplus := self._transcript.children[: -len(self.turns)]:
            await self._transcript.remove_children(surplus)

    def scroll_to_latest(self) -> None:
        """A long answer is read from its beginning."""
        latest = self._transcript.children[-1]
        self.call_after_refresh(self._transcript.scroll_to_widget, latest, animate=False, top=True)

    def suggest(self, questions: Sequence[str]) -> None:
        self._suggestions = questions
        chips = [
            clickable(Content.styled(question, f"italic {MUTED}"), f"take({place})")
            for place, question in enumerate(questions)
        ]
        self._next.draw(lambda width: flowed(chips, width, "  ·  ")[:1])

    def action_take(self, place: int) -> None:
        self.post_message(Asked(self._suggestions[place]))

    def action_suggest(self) -> None:
        typed, choices = self.input.value, self._suggestions
        if typed in choices:
            self.put(choices[(choices.index(typed) + 1) % len(choices)])
        elif typed:
            self.input.action_cursor_right()  # which takes the completion
        elif choices:
            self.put(choices[0])

    def action_recall(self, step: int) -> None:
        self._recalled = max(0, min(self._recalled + step, len(self._history)))
        self.put([*self._history, ""][self._recalled])

    def action_page(self, pages: int) -> None:
        self._transcript.scroll_relative(
            y=pages * (self._transcript.size.height - 1), animate=False
        )

    def put(self, text: str) -> None:
        self.input.value = text
        self.input.cursor_position = len(text)


def _without_rows(answer: str, listed: Sequence[str]) -> str:
    lines = answer.splitlines()
    for number, name in enumerate(listed, start=1):
        row = next((x for x in lines if x.startswith(f"{number}. ") and name in x), None)
        if row:
            place = lines.index(row)
            lines[place : place + 1] = [_ABOVE] * (number == 1)
    return "\n".join(lines)


def _turn(question: str, answer: str, width: int) -> Lines:
    lines = wrapped(question, width, "bold", Content.styled("› ", KEY))
    for line in answer.splitlines():
        number = _NUMBER.match(line)
        bullet = Content.styled(f"  {number[0] if number else ''}", MUTED)
        lines += wrapped(_NUMBER.sub("", line), min(width, _LONGEST_LINE), bullet=bullet)
    return lines
