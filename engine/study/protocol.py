"""This module holds what a study file says. `designs/explanations.toml` describes each key."""

from math import prod
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.recommenders.registry import DEFAULT_MODEL
from store.studies.records import Task

Name = Annotated[str, Meta(pattern=r"^\w[\w-]*\Z", max_length=60)]
Text = Annotated[str, Meta(pattern=r"\S")]
When = Literal["start", "trial", "condition", "end"]
Weight = Annotated[float, Meta(ge=0, le=1)]
Reranking = Annotated[str, Meta(pattern=r"^(\d{1,4}:\d{1,4})?\Z")]
NutritionLine = bool | Literal["grade"]

MOST_CONDITIONS = 40
UNEXPLAINED = frozenset({"none", "placebo"})  # These styles rest on no evidence.

AGREEMENT = (
    "Strongly disagree",
    "Disagree",
    "Slightly disagree",
    "Neither agree nor disagree",
    "Slightly agree",
    "Agree",
    "Strongly agree",
)


class FileTable(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of the study file refuses keys that it does not know."""


class Condition(FileTable, frozen=True):
    name: Name
    style: Text
    nutrition: NutritionLine = False
    model: Text = DEFAULT_MODEL
    health: Weight | None = None
    rerank: Reranking = ""
    templates: dict[str, str] = {}

    @property
    def reranking(self) -> tuple[int, int] | None:
        top, _, keep = self.rerank.partition(":")
        return (int(top), int(keep)) if self.rerank else None


class Treatment(FileTable, frozen=True, kw_only=True):
    """It has a condition's keys, and sets only those that it names."""

    style: Text | None = None
    nutrition: NutritionLine | None = None
    model: Text | None = None
    health: Weight | None = None
    rerank: Reranking | None = None
    templates: dict[str, str] | None = None


class Level(Treatment, frozen=True):
    name: Name


class Factor(FileTable, frozen=True):
    name: Name
    levels: Annotated[tuple[Level, ...], Meta(min_length=2)]
    design: Literal["within", "between"] | None = None


class ChoiceTask(FileTable, frozen=True):
    text: Text = "Which of these would you most like to cook?"
    options: Annotated[int, Meta(ge=2, le=12)] = 4
    rounds: Annotated[int, Meta(ge=1, le=20)] = 2


class ConversationTask(FileTable, frozen=True):
    text: Text = "Find a dish that you would like to cook. Ask for anything, in your own words."
    dishes: Annotated[int, Meta(ge=1, le=10)] = 5
    most_turns: Annotated[int, Meta(ge=1, le=30)] = 10


class Question(FileTable, frozen=True):
    name: Name
    text: Text
    when: When = "condition"
    kind: Literal["scale", "choice", "several", "text", "message"] = "scale"
    options: Annotated[tuple[Text, ...], Meta(min_length=2, max_length=30)] = AGREEMENT
    skip: str = ""
    measure: str = ""
    reverse: bool = False

    @property
    def choices(self) -> tuple[str, ...]:
        """List all that is offered: the options, then the way to skip if there is one."""
        if self.kind == "text":
            return (self.skip or "Nothing to add",)
        return (*self.options, *filter(None, [self.skip]))


class AttentionCheck(FileTable, frozen=True):
    text: Text
    answer: Text
    options: Annotated[tuple[Text, ...], Meta(min_length=2, max_length=30)] = AGREEMENT


class Completion(FileTable, frozen=True):
    text: str = "That was the last question. Thank you for taking part."
    code: str = ""
    failed_checks_code: str = ""
    screened_out_code: str = ""
    link: Annotated[str, Meta(pattern=r"^(https?://\S+)?\Z")] = ""


class AnalysisPlan(FileTable, frozen=True):
    failed_checks_allowed: Annotated[int, Meta(ge=0)] = 0
    least_minutes: Annotated[float, Meta(ge=0)] = 0
    like_recipes_only: bool = False
    alpha: Annotated[float, Meta(gt=0, lt=1)] = 0.05
    trust_measure: str = "trust"
    primary: str = ""
    hypotheses: tuple[Text, ...] = ()
    participants: Annotated[int, Meta(ge=0)] = 0


class Protocol(FileTable, frozen=True):
    name: Name
    title: Text
    consent: Text
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=MOST_CONDITIONS)] = ()
    factors: tuple[Factor, ...] = ()
    shared: Treatment = Treatment()
    design: Literal["within", "between", "mixed"] = "within"
    tasks: Annotated[tuple[Task, ...], Meta(min_length=1)] = ("rate",)
    choice: ChoiceTask = ChoiceTask()
    conversation: ConversationTask = ConversationTask()
    placebo: Text = (
        "This was suggested because the recommender went through the recipes, and this one came "
        "out among its suggestions for you."
    )
    recipes_to_rate: Annotated[int, Meta(ge=1, le=100)] = 12
    least_likes: Annotated[int, Meta(ge=1, le=100)] = 5
    trials: Annotated[int, Meta(ge=1, le=50)] = 2
    list_size: Annotated[int, Meta(ge=1, le=500)] = 30
    show_names: bool = True
    read_recipe: bool = True
    dropout_minutes: Annotated[float, Meta(gt=0)] = 30
    id_parameter: Annotated[str, Meta(pattern=r"^\w*\Z")] = "PROLIFIC_PID"
    seed: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    questions: tuple[Question, ...] = ()
    attention_checks: tuple[AttentionCheck, ...] = ()
    completion: Completion = Completion()
    analysis: AnalysisPlan = AnalysisPlan()
    templates: dict[str, str] = {}

    @property
    def blocks(self) -> int:
        """Count the conditions that one participant meets."""
        if self.factors:
            return prod(len(each.levels) for each in self.factors if each.design == "within")
        return len(self.conditions) if self.design == "within" else 1

    @property
    def recipes_a_block(self) -> int:
        """Count the recipes that are dealt to each condition. A conversation finds its own."""
        to_choose_from = self.choice.rounds * self.choice.options * ("choose" in self.tasks)
        return self.trials * ("rate" in self.tasks) + to_choose_from

    @property
    def recipes_shown(self) -> int:
        return self.blocks * self.recipes_a_block

    @property
    def styles(self) -> list[str]:
        """These are the styles of explanation that the conditions name."""
        return [each.style for each in self.conditions if each.style not in {"best", *UNEXPLAINED}]

    def asked(self, when: When) -> list[Question]:
        return [question for question in self.questions if question.when == when]

    def measures(self) -> dict[str, list[Question]]:
        """Give the scales that conditions are compared on, each with the questions it averages."""
        moments = {"trial", "condition"} | ({"end"} if self.design == "between" else set())
        found: dict[str, list[Question]] = {}
        for question in self.questions:
            if question.kind == "scale" and question.when in moments:
                found.setdefault(question.measure or question.name, []).append(question)
        return found
