"""The steps that a participant goes through. Each asks one question."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from engine.study.protocol import Protocol, Question
from store.records import ALLERGENS, DIETS, LIKED_STARS
from store.studies.records import Answer, Phase, Trial

_STARS = ("★      Not at all", "★★     Not much", "★★★    It is all right", "★★★★   A lot",
          "★★★★★  Very much")  # fmt: skip
_NONE = "None of these"
_REMINDER = "This is what you were told about the set that you just saw."

DIET = Question("diets", "Do you follow any of these diets?", "start", "several", DIETS, _NONE)
ALLERGY = Question(
    "allergies", "Are you allergic to any of these?", "start", "several", ALLERGENS, _NONE
)
AVOIDED = Question(
    "avoided_foods", "Must you avoid any other foods? If so, which?", "start", "text",
    skip="No other foods",
)  # fmt: skip
UNDERSTOOD = Question(
    "avoided_foods_understood", "Is that right?", "start", "choice",
    ("Yes, carry on", "No, let me change what I wrote"),
)  # fmt: skip
FOOD_QUESTIONS = (DIET, ALLERGY, AVOIDED)
TASTE = Question("taste", "How much do you like this dish?", options=_STARS, skip="I can't tell")
BEFORE = Question("rating_before", "How much do you think you would like it?", options=_STARS)
AFTER = Question(
    "rating_after", "Now that you have read it, how much would you like it?", options=_STARS
)
GAP, ERROR = "rating_gap", "rating_error"
CHECK = "attention_check"
OWN_QUESTIONS = (*FOOD_QUESTIONS, UNDERSTOOD, TASTE, BEFORE, AFTER)
OWN_NAMES = {GAP, ERROR, CHECK, *(question.name for question in OWN_QUESTIONS)}

MOST_OFFERED = 3  # times the number of recipes to rate


class Step(Struct, frozen=True):
    id: str
    phase: Phase
    question: Question
    heading: str
    introduction: str = ""
    trials: Sequence[Trial] = ()  # the suggestions that it is about
    dish: int | None = None  # the key of a recipe to rate
    expected: str = ""  # the right answer to an attention check


def opening(protocol: Protocol, answers: Sequence[Answer]) -> list[Step]:
    """Foods that are typed in are read back, until the participant agrees with the reading."""
    steps = [Step(q.name, "start", q, "About you") for q in protocol.asked("start")]
    why = "We use this to leave out recipes that you cannot eat."
    steps += [Step(q.name, "diet", q, "What you eat", why) for q in FOOD_QUESTIONS]
    for number, answer in enumerate(answers, start=1):
        if answer.question == AVOIDED.name and answer.answer:
            steps.append(Step(f"{UNDERSTOOD.name}.{number}", "diet", UNDERSTOOD, "What you eat"))
        elif (answer.question, answer.answer) == (UNDERSTOOD.name, UNDERSTOOD.options[1]):
            steps.append(Step(f"{AVOIDED.name}.{number}", "diet", AVOIDED, "What you eat", why))
    return steps


def avoided_text(answers: Sequence[Answer]) -> str:
    return ["", *(answer.answer for answer in answers if answer.question == AVOIDED.name)][-1]


def next_dish(protocol: Protocol, dishes: Sequence[int], answers: Sequence[Answer]) -> Step | None:
    """Dishes are offered until enough are rated, and enough liked for explanations to cite."""
    offered = [answer.value for answer in answers if answer.phase == "taste"]
    stars = [value for value in offered if value]
    likes = sum(value >= LIKED_STARS for value in stars)
    enough = len(stars) >= protocol.recipes_to_rate and likes >= protocol.least_likes
    if enough or len(offered) == len(dishes):
        return None
    why = "Your suggestions come from these ratings. If a dish is new to you, go by how it sounds."
    at = len(offered)
    return Step(f"taste.{at + 1}", "taste", TASTE, "Your taste", why, dish=dishes[at])


def main_part(protocol: Protocol, trials: Sequence[Trial]) -> list[Step]:
    steps = []
    for block, grouped in groupby(trials, lambda trial: trial.block):
        shown = list(grouped)
        title = f"Set {block} of {protocol.blocks}" if protocol.blocks > 1 else "Your set"
        for trial in shown:
            heading = f"{title} · suggestion {trial.trial} of {len(shown)}"
            steps += [
                Step(f"{block}.{trial.trial}.{q.name}", "trial", q, heading, trials=[trial])
                for q in _trial_questions(protocol)
            ]
        steps += [
            Step(f"{block}.{q.name}", "condition", q, f"{title} · looking back", _REMINDER, shown)
            for q in protocol.asked("condition")
        ]
    closing = [Step(q.name, "end", q, "To finish") for q in protocol.asked("end")]
    return _with_checks(protocol, steps) + closing


def length_of_questions(protocol: Protocol) -> int:
    """Count the steps, apart from the dishes to rate and the questions about food."""
    block = protocol.trials * len(_trial_questions(protocol)) + len(protocol.asked("condition"))
    rest = len(protocol.attention_checks) + len(protocol.asked("end"))
    return len(protocol.asked("start")) + protocol.blocks * block + rest


def _trial_questions(protocol: Protocol) -> list[Question]:
    return [BEFORE, *protocol.asked("trial"), *[AFTER] * protocol.read_recipe]


def _with_checks(protocol: Protocol, steps: list[Step]) -> list[Step]:
    """Each check looks like the question that it follows."""
    checks = protocol.attention_checks
    places = [at for at, step in enumerate(steps) if step.phase == "condition"] or range(len(steps))
    for number, check in reversed(list(enumerate(checks, start=1))):
        place = places[len(places) * number // (len(checks) + 1)]
        question = Question(CHECK, check.text, options=check.options)
        disguised = replace(
            steps[place],
            id=f"check.{number}",
            phase="check",
            question=question,
            expected=check.answer,
        )
        steps.insert(place + 1, disguised)
    return steps


def failed_checks(protocol: Protocol, answers: Sequence[Answer]) -> int:
    given = [answer.value for answer in answers if answer.phase == "check"]
    pairs = zip(given, protocol.attention_checks, strict=False)
    return sum(value != check.options.index(check.answer) + 1 for value, check in pairs)
