"""What a study file says. `default.toml` describes each key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.recommenders.registry import DEFAULT_MODEL

Name = Annotated[str, Meta(pattern=r"^\w[\w-]*\Z", max_length=60)]
Text = Annotated[str, Meta(pattern=r"\S")]
When = Literal["start", "trial", "condition", "end"]

AGREEMENT = (
    "Strongly disagree",
    "Disagree",
    "Slightly disagree",
    "Neither agree nor disagree",
    "Slightly agree",
    "Agree",
    "Strongly agree",
)


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Condition(Part, frozen=True):
    name: Name
    style: Text
    nutrition: bool = False
    model: Text = DEFAULT_MODEL
    health: Annotated[float, Meta(ge=0, le=1)] | None = None


class Question(Part, frozen=True):
    name: Name
    text: Text
    when: When = "condition"
    kind: Literal["scale", "choice", "several", "text"] = "scale"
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


class AttentionCheck(Part, frozen=True):
    text: Text
    answer: Text
    options: Annotated[tuple[Text, ...], Meta(min_length=2, max_length=30)] = AGREEMENT


class Completion(Part, frozen=True):
    text: str = "That was the last question. Thank you for taking part."
    code: str = ""
    failed_checks_code: str = ""
    screened_out_code: str = ""
    link: Annotated[str, Meta(pattern=r"^(https?://\S+)?\Z")] = ""


class Analysis(Part, frozen=True):
    failed_checks_allowed: Annotated[int, Meta(ge=0)] = 0
    least_minutes: Annotated[float, Meta(ge=0)] = 0
    like_recipes_only: bool = False
    alpha: Annotated[float, Meta(gt=0, lt=1)] = 0.05
    trust_measure: str = "trust"


class Protocol(Part, frozen=True):
    name: Name
    title: Text
    consent: Text
    conditions: Annotated[tuple[Condition, ...], Meta(min_length=1, max_length=40)]
    design: Literal["within", "between"] = "within"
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
    analysis: Analysis = Analysis()
    templates: dict[str, str] = {}

    @property
    def blocks(self) -> int:
        """How many conditions one participant meets."""
        return len(self.conditions) if self.design == "within" else 1

    @property
    def styles(self) -> list[str]:
        """These are the styles of explanation that the conditions name."""
        return [each.style for each in self.conditions if each.style not in ("best", "none")]

    def asked(self, when: When) -> list[Question]:
        return [question for question in self.questions if question.when == when]

    def measures(self) -> dict[str, list[Question]]:
        """The scales that conditions are compared on, each with the questions that it averages."""
        moments = {"trial", "condition"} | ({"end"} if self.design == "between" else set())
        found: dict[str, list[Question]] = {}
        for question in self.questions:
            if question.kind == "scale" and question.when in moments:
                found.setdefault(question.measure or question.name, []).append(question)
        return found
