"""This module holds the steps that a participant goes through. Each asks one question."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from msgspec import Struct
from msgspec.structs import replace

from engine.study.protocol import Condition, Protocol, Question
from store.records import ALLERGENS, DIETS, LIKED_STARS
from store.studies.records import GivenAnswer, Phase, Trial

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
MESSAGE = "conversation_message"
CHOSEN, CHOSEN_IN_CONVERSATION = CHOOSING = "chosen_recipe", "conversation_choice"
OWN_QUESTIONS = (*FOOD_QUESTIONS, UNDERSTOOD, TASTE, BEFORE, AFTER)
OWN_NAMES = {GAP, ERROR, CHECK, MESSAGE, *CHOOSING, *(question.name for question in OWN_QUESTIONS)}

MOST_OFFERED = 3  # At most this many times `recipes_to_rate` dishes are offered.


class Step(Struct, frozen=True):
    id: str
    phase: Phase
    question: Question
    heading: str
    introduction: str = ""
    trials: Sequence[Trial] = ()  # These are the suggestions that it is about.
    dish: int | None = None  # This is the key of a recipe to rate.
    expected: str = ""  # This is the right answer to an attention check.
    block: int | None = None
    condition: str | None = None

    @property
    def offers_its_trials(self) -> bool:
        """Say whether its trials are the options of its question."""
        return self.phase in ("choice", "conversation")


def opening(protocol: Protocol, answers: Sequence[GivenAnswer]) -> list[Step]:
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


def avoided_text(answers: Sequence[GivenAnswer]) -> str:
    return ["", *(answer.answer for answer in answers if answer.question == AVOIDED.name)][-1]


def next_dish(
    protocol: Protocol, dishes: Sequence[int], answers: Sequence[GivenAnswer]
) -> Step | None:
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


def main_part(
    protocol: Protocol, conditions: Sequence[Condition], trials: Sequence[Trial]
) -> list[Step]:
    """A whole conversation is one step here. `message_step` gives each of its turns."""
    steps = []
    for block, condition in enumerate(conditions, start=1):
        shown = [trial for trial in trials if trial.block == block]
        own = _block(protocol, block, shown)
        steps += [replace(step, block=block, condition=condition.name) for step in own]
    closing = [Step(q.name, "end", q, "To finish") for q in protocol.asked("end")]
    return _with_checks(protocol, steps) + closing


def message_step(protocol: Protocol, whole: Step, turn: int, offered: Sequence[Trial]) -> Step:
    """After the last turn that is allowed, they can only choose a dish or give up."""
    names = tuple(trial.recipe_name for trial in offered)
    question = Question(MESSAGE, "What would you like to ask?", kind="message", options=names)
    if turn > protocol.conversation.most_turns:
        text = "That was your last message. Which dish would you cook?"
        question = Question(MESSAGE, text, kind="choice", options=names, skip=_NONE)
    return replace(whole, id=f"{whole.id}.{turn}", question=question, trials=offered)


def length_of_questions(protocol: Protocol) -> int:
    """Count the steps, apart from messages, dishes to rate and the questions about food."""
    of_task = {
        "rate": protocol.trials * len(_trial_questions(protocol)),
        "choose": protocol.choice.rounds,
        "converse": 1,
    }
    block = sum(of_task[task] for task in protocol.tasks) + len(protocol.asked("condition"))
    rest = len(protocol.attention_checks) + len(protocol.asked("end"))
    return len(protocol.asked("start")) + protocol.blocks * block + rest


def _block(protocol: Protocol, block: int, shown: Sequence[Trial]) -> Iterator[Step]:
    title = f"Set {block} of {protocol.blocks}" if protocol.blocks > 1 else "Your dishes"
    rated = [trial for trial in shown if trial.task == "rate"]
    rounds = [list(options) for round_, options in groupby(shown, lambda t: t.round) if round_]
    for task in protocol.tasks:
        if task == "rate":
            for trial, q in product(rated, _trial_questions(protocol)):
                heading = f"{title} · suggestion {trial.trial} of {len(rated)}"
                yield Step(f"{block}.{trial.trial}.{q.name}", "trial", q, heading, trials=[trial])
        elif task == "choose":
            for number, options in enumerate(rounds, start=1):
                names = tuple(trial.recipe_name for trial in options)
                q = Question(CHOSEN, protocol.choice.text, kind="choice", options=names)
                heading = f"{title} · choice {number} of {len(rounds)}"
                yield Step(f"{block}.{number}.{CHOSEN}", "choice", q, heading, trials=options)
        else:
            q, text = Question(MESSAGE, MESSAGE), protocol.conversation.text
            yield Step(f"{block}.{MESSAGE}", "conversation", q, f"{title} · conversation", text)
    # Only rated suggestions are shown again, since all the options of a choice would fill pages.
    reminder = _REMINDER if rated else "This is about the set that you just saw."
    for q in protocol.asked("condition"):
        yield Step(f"{block}.{q.name}", "condition", q, f"{title} · looking back", reminder, rated)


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
            trials=() if steps[place].offers_its_trials else steps[place].trials,
        )
        steps.insert(place + 1, disguised)
    return steps


def failed_checks(protocol: Protocol, answers: Sequence[GivenAnswer]) -> int:
    given = [answer.value for answer in answers if answer.phase == "check"]
    pairs = zip(given, protocol.attention_checks, strict=False)
    return sum(value != check.options.index(check.answer) + 1 for value, check in pairs)
