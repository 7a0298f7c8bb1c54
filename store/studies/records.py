"""This module holds what the database holds about a study.

Fields are in the order of their table's columns.
"""

from typing import Literal

from msgspec import Struct

from store.records import Grade, Profile

Status = Literal["in progress", "completed", "screened out"]
Explainable = Literal["by all", "by this", "not by this"]
Phase = Literal[
    "start", "diet", "taste", "trial", "choice", "conversation", "condition", "check", "end"
]
Task = Literal["rate", "choose", "converse"]


class Snapshot(Struct, frozen=True):
    key: int
    name: str
    secret: str
    source: str
    models: dict[str, int]
    dishes: list[int]


class Retraining(Struct, frozen=True):
    """A started study's models were trained again, without a rater who was erased."""

    time: float
    served: list[int]  # These participants had their suggestions by then.


class Cohort(Struct, frozen=True):
    """A cohort is a study's real participants, or those of its dry run. The two never meet."""

    study: int
    simulated: bool


class Participant(Struct, frozen=True):
    key: int
    id: str
    claim: str
    order_number: int
    started: float
    last_seen: float
    status: Status
    excluded: str
    dishes: list[int] | None


class Trial(Struct, frozen=True):
    block: int
    trial: int
    condition: str
    recipe_key: int
    recipe: str
    recipe_name: str
    rank: int
    explainable: Explainable
    explanation: str
    cited: int
    rank_without: int | None
    necessity: float | None
    necessity_by_chance: float | None
    task: Task = "rate"
    round: int | None = None  # This numbers the choice, or the turn, that offered the recipe.
    grade: Grade | None = None
    fsa: int | None = None
    who: int | None = None
    kcal: float | None = None


class ConversationTurn(Struct, frozen=True):
    """This is whydish's reply to a message. The message itself is an answer."""

    block: int
    turn: int
    intent: str
    reply: str
    profile: Profile  # It includes whatever they have said of their limits since the start.


class GivenAnswer(Struct, frozen=True):
    step: str
    phase: Phase
    question: str
    block: int | None
    trial: int | None
    condition: str | None
    recipe: str | None
    value: int | None
    answer: str
    seconds: float
    time: float


class Event(Struct, frozen=True):
    time: float
    event: str
    step: str
    text: str
