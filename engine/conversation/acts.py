"""This module holds the register of acts.

An act is one thing that a text can ask for, such as the next step.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.conversation.reply import Said
from engine.conversation.turn import Turn

Answerer = Callable[[Turn], Said]


class Act(NamedTuple):
    intent: str  # Replies name this. Several acts may share one.
    answer: Answerer


ACTS: dict[str, Act] = {}


def act(intent: str, *names: str) -> Callable[[Answerer], Answerer]:
    """Register the decorated function as the answer to these acts, or to the act named like it."""

    def register(answer: Answerer) -> Answerer:
        ACTS.update(dict.fromkeys(names or [answer.__name__], Act(intent, answer)))
        return answer

    return register
