"""Everything that a participant reads. A screen shows a page as it is, and the log keeps its text.

Pages have no crowd averages, and no nutrition unless the condition asks for it.
"""

from collections.abc import Sequence

from msgspec import Struct

from engine.application.views import RecipePage
from engine.sentences.badges import CHECK_LABELS
from engine.sentences.phrases import counted, duration
from engine.study import script
from engine.study.protocol import Protocol, Question
from engine.study.script import Step
from store.studies.records import Participant, Trial

CONSENT = Question(
    "consent",
    "Will you take part?",
    kind="choice",
    options=("Yes. I have read this, and I agree", "No"),
)
FAILED_CHECKS = "failed attention checks"
_SIMULATED_RATERS = "Some or all of the other people whom the suggestions mention are simulated."


class Passage(Struct, frozen=True):
    text: str
    title: str = ""  # a passage with a title is about a recipe


class Page(Struct, frozen=True):
    """Without a question, it is the last."""

    heading: str
    passages: Sequence[Passage]
    question: Question | None = None
    step: str = ""
    number: int = 0  # of the question; 0 before consent
    progress: float = 0
    code: str = ""
    link: str = ""
    can_withdraw: bool = False

    @property
    def text(self) -> str:
        lines = [self.heading, *(line for p in self.passages for line in (p.title, p.text))]
        if self.question:
            lines += [self.question.text, *self.question.choices]
        return "\n".join(filter(None, [*lines, self.code, self.link]))


DECLINED = Page(
    "Thank you", [Passage("You have not agreed to take part, so nothing was recorded.")]
)
WITHDRAWN = Page(
    "You have withdrawn", [Passage("Your answers were erased. Thank you for your time.")]
)
TAKEN = Page(
    "Already started",
    [
        Passage(
            "This id has started the study in another browser. Carry on there, or ask the "
            "researcher for a new link."
        )
    ],
)


def consent(protocol: Protocol, *, simulated_raters: bool) -> Page:
    texts = [protocol.consent.strip(), *[_SIMULATED_RATERS] * simulated_raters]
    return Page("Before you start", [Passage(text) for text in texts], CONSENT, CONSENT.name)


def passages(protocol: Protocol, step: Step, recipe: RecipePage | None) -> list[Passage]:
    """`recipe` is the dish to rate, or the suggestion to read."""
    shown = [Passage(step.introduction)] if step.introduction else []
    if recipe and step.question is script.TASTE:
        foods = recipe.card.facts.foods or recipe.recipe.ingredients
        return [*shown, Passage(f"Made with {', '.join(foods)}.", recipe.card.name)]
    if recipe:
        return _whole(recipe)
    return shown + [_suggestion(trial, named=protocol.show_names) for trial in step.trials]


def ending(protocol: Protocol, person: Participant) -> Page:
    completion = protocol.completion
    text, code = completion.text, completion.code
    if person.status == "screened out":
        text = "We have too few recipes to suggest to you, so the study ends here. Thank you."
        code = completion.screened_out_code or code
    elif person.excluded == FAILED_CHECKS:
        code = completion.failed_checks_code or code
    link = completion.link.replace("{code}", code)
    return Page("Finished", [Passage(text)], progress=1, code=code, link=link, can_withdraw=True)


def _suggestion(trial: Trial, *, named: bool) -> Passage:
    title = trial.recipe_name if named else f"Recipe {trial.trial}"
    return Passage("\n".join(filter(None, ["Suggested for you.", trial.explanation])), title)


def _whole(page: RecipePage) -> list[Passage]:
    recipe = page.recipe
    facts = [
        counted(recipe.servings, "serving") if recipe.servings else "",
        duration(recipe.minutes) if recipe.minutes else "",
    ]
    paragraphs = [
        " · ".join(filter(None, facts)),
        f"Ingredients: {'; '.join(recipe.ingredients)}.",
        "\n".join(f"{number}. {step}" for number, step in enumerate(recipe.steps, start=1)),
    ]
    return [
        Passage("\n\n".join(filter(None, paragraphs)), page.card.name),
        Passage(f"{page.notice} {CHECK_LABELS}".strip()),
    ]
