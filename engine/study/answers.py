"""Checks what a participant entered, and turns it into the answer that is stored."""

from collections.abc import Sequence

from engine.study import script
from engine.study.protocol import Question
from engine.study.script import Step
from store.errors import UsageError
from store.studies.records import GivenAnswer
from store.text import clean_lines, clean_text

LONGEST_ANSWER = 2000
SEPARATOR = "; "  # It stands between the options that someone ticked.
_DOUBLE_CLICK_SECONDS = 2


def answer_to(
    step: Step, chosen: Sequence[int], text: str, dish: str | None, seconds: float, now: float
) -> GivenAnswer:
    """`dish` is the id of the recipe that the step asks them to rate, if there is one."""
    value, words = read_answer(step.question, chosen, text)
    name, trial = step.question.name, step.trials[0] if step.phase == "trial" else None
    is_message = step.question.kind == "message" and _typed(text)
    if step.offers_its_trials and not is_message:
        name = script.CHOSEN if step.phase == "choice" else script.CHOSEN_IN_CONVERSATION
        if chosen[0] < len(step.trials):
            trial, value = step.trials[chosen[0]], chosen[0] + 1
    return GivenAnswer(
        step.id, step.phase, name, step.block, trial.trial if trial else None, step.condition,
        trial.recipe if trial else dish, value, words, round(seconds, 3), now,
    )  # fmt: skip


def read_answer(question: Question, chosen: Sequence[int], text: str) -> tuple[int | None, str]:
    """Return the answer's place on its scale, if it has one, and its words.

    No question can be answered by doing nothing, so a key or a click that is repeated by accident
    never answers the next one.
    """
    if question.kind in ("text", "message") and (words := _typed(text)):
        return None, words
    if question.kind == "message" and not chosen:
        raise UsageError(f"Type a message{', or choose a dish' * bool(question.options)}.")
    if question.kind == "text":
        if list(chosen) == [0]:
            return None, ""
        raise UsageError(f"Type an answer, or choose “{question.choices[0]}”.")
    several = question.kind == "several"
    offered, places = range(len(question.choices)), sorted(set(chosen))
    if not places or any(at not in offered for at in places) or (len(places) > 1 and not several):
        raise UsageError("Tick at least one." if several else "Choose an answer first.")
    skipped = len(question.options) in places
    if skipped and len(places) > 1:
        raise UsageError(f"“{question.skip}” cannot go with another answer.")
    value = places[0] + 1 if question.kind == "scale" and not skipped else None
    return value, SEPARATOR.join(clean_text(question.choices[at]) for at in places)


def repeat_remark(answers: Sequence[GivenAnswer], step: str, text: str, now: float) -> str:
    """Say that an old page was answered again, unless that was just a double click."""
    first = next((answer for answer in answers if answer.step == step), None)
    typed = clean_lines(text).strip()
    if first is None or (now - first.time < _DOUBLE_CLICK_SECONDS and typed in ("", first.answer)):
        return ""
    unsaved = f" This was not saved: {typed}" if typed not in ("", first.answer) else ""
    return f"You had already answered that question, and your first answer stands.{unsaved}"


def _typed(text: str) -> str:
    words = clean_lines(text).strip()
    if len(words) > LONGEST_ANSWER:
        raise UsageError(
            f"That is {len(words):,} characters. Please shorten it to {LONGEST_ANSWER:,}."
        )
    return words
