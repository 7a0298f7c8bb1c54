"""This module holds the outcomes that conditions are compared on,
and each participant's score on them."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from engine.study import script
from engine.study.protocol import Protocol, Question
from store.records import GRADES
from store.studies.records import GivenAnswer, Trial


class OutcomeMeasure(NamedTuple):
    meaning: str
    usual_sd: float  # `study power` assumes this spread of scores, unless it is told another.
    scale: tuple[int, int] | None = None


_STARS = (1, 5)
OF_A_DISH = {
    "grade": OutcomeMeasure(
        "Its nutrition grade, from 1 (A) to 5 (E). Lower is healthier", 1, (1, len(GRADES))
    ),
    "fsa": OutcomeMeasure(
        "Its Food Standards Agency (FSA) score: 1 to 3 points each for fat, saturates, sugars and "
        "salt. Lower is healthier", 1.5, (4, 12),
    ),
    "who": OutcomeMeasure(
        "How many of 7 World Health Organization (WHO) nutrient targets it meets. Higher is "
        "healthier", 1, (0, 7),
    ),
    "kcal": OutcomeMeasure("Its energy, in kcal a serving", 150),
}  # fmt: skip
_PREFIXES = {"choose": "choice", "converse": "conversation"}


def measures_of(protocol: Protocol, *, with_scales: bool = True) -> dict[str, OutcomeMeasure]:
    """List only those that this study measures, by name."""
    scales = protocol.measures() if with_scales else {}
    found = {name: _scale(questions) for name, questions in scales.items()}
    if "rate" in protocol.tasks:
        before = "Stars, 1 to 5, from the suggestion alone"
        found[script.BEFORE.name] = OutcomeMeasure(before, 0.8, _STARS)
    if "rate" in protocol.tasks and protocol.read_recipe:
        gap = "The first rating minus the second. Above 0, the explanation oversold the recipe"
        error = "The size of that gap, either way. Lower means a more helpful explanation"
        found |= {
            script.AFTER.name: OutcomeMeasure(
                "Stars, 1 to 5, after reading the recipe", 0.8, _STARS
            ),
            script.GAP: OutcomeMeasure(gap, 0.6),
            script.ERROR: OutcomeMeasure(error, 0.5),
        }
    for task, prefix in _PREFIXES.items():
        if task in protocol.tasks:
            for name, measure in OF_A_DISH.items():
                meaning = f"The dish that was chosen. {measure.meaning}"
                found[f"{prefix}_{name}"] = measure._replace(meaning=meaning)
            usual_sd = 10 if task == "choose" else 60
            found[f"{prefix}_seconds"] = OutcomeMeasure("Seconds taken to choose", usual_sd)
    if "converse" in protocol.tasks:
        found["conversation_turns"] = OutcomeMeasure("Messages sent before choosing", 2)
    return found


def scores_of(
    protocol: Protocol, answers: Sequence[GivenAnswer], trials: Sequence[Trial] = ()
) -> Iterator[dict[str, Any]]:
    """Give one number for each condition that they met and each measure: the unit of every test."""
    values: dict[tuple[str, str], list[float]] = {}
    for condition, name, value in (*_on_scales(protocol, answers), *_of_choices(answers, trials)):
        if value is not None:
            values.setdefault((condition, name), []).append(value)
    for (condition, measure), given in values.items():
        yield {"condition": condition, "measure": measure, "score": round(fmean(given), 6)}


def _scale(questions: Sequence[Question]) -> OutcomeMeasure:
    steps = len(questions[0].options)
    wording = " / ".join(each.text + " (reversed)" * each.reverse for each in questions)
    return OutcomeMeasure(f"{wording} (scored 1 to {steps})", (steps - 1) / 5, (1, steps))


_Value = tuple[str, str, float | None]  # These are a condition, a measure and a number.


def _on_scales(protocol: Protocol, answers: Sequence[GivenAnswer]) -> Iterator[_Value]:
    scales = {
        question.name: (measure, question)
        for measure, questions in protocol.measures().items()
        for question in questions
    } | {question.name: (question.name, question) for question in (script.BEFORE, script.AFTER)}
    condition, before = "", 0
    for answer in answers:
        condition = answer.condition or condition  # Between participants, it holds to the end.
        if answer.question not in scales or (value := answer.value) is None:
            continue
        measure, question = scales[answer.question]
        yield condition, measure, len(question.options) + 1 - value if question.reverse else value
        if question is script.BEFORE:
            before = value
        elif question is script.AFTER:
            yield condition, script.GAP, before - value
            yield condition, script.ERROR, abs(before - value)


def _of_choices(answers: Sequence[GivenAnswer], trials: Sequence[Trial]) -> Iterator[_Value]:
    """Someone who gave up a conversation has no score for it."""
    offered = {(trial.block, trial.trial): trial for trial in trials}
    for answer in answers:
        if answer.question not in script.CHOOSING or not (answer.block and answer.trial):
            continue
        dish = offered[answer.block, answer.trial]
        taken = [answer]
        if dish.task == "converse":
            taken = [a for a in answers if (a.phase, a.block) == (answer.phase, answer.block)]
            yield dish.condition, "conversation_turns", len(taken) - 1
        figures = {
            "grade": dish.grade and GRADES.index(dish.grade) + 1,
            "fsa": dish.fsa,
            "who": dish.who,
            "kcal": dish.kcal,
            "seconds": sum(each.seconds for each in taken),
        }
        for name, value in figures.items():
            yield dish.condition, f"{_PREFIXES[dish.task]}_{name}", value
