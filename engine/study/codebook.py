"""This module holds what each exported column, question and measure means."""

from collections.abc import Iterator

from engine.study import script
from engine.study.measures import OF_A_DISH, measures_of
from engine.study.protocol import Protocol, Question
from store.text import clean_text

_WHO = {
    "participant": "A pseudonym: a salted hash of the id that they came with",
    "included": "Whether the report analyses them: they completed, and were not excluded",
}
_PLACE = {
    "block": "The condition's place in their order, from 1",
    "trial": "The suggestion's place in its block, from 1",
    "condition": "The condition's name in the study file",
    "recipe": "The recipe's id",
}
_STEP = "Names the screen, in both responses.csv and events.csv"
_TIME = "ISO 8601, in UTC"

COLUMNS = {
    "participants": {
        "participant": _WHO["participant"],
        "order": "The conditions that they were given, in order, joined by >",
        "status": "completed, in progress, dropped out, screened out or withdrawn",
        "included": _WHO["included"],
        "excluded_because": "failed attention checks, too fast or unlike recipes",
        "order_number": "The row of the balanced Latin square, or the group, from 1",
        "started": f"When they consented. {_TIME}",
        "last_seen": f"Their last event. {_TIME}",
        "minutes": "From started to last_seen, with any breaks",
        "answers": "How many questions they answered",
        "failed_checks": "How many attention checks they failed",
        "trials": "How many suggestions were prepared for them",
        "like_trials": "How many of those every condition could explain",
        "simulated": "Whether they belong to a dry run",
        "model_version": "Which models made their suggestions: 1, and one more after each time "
        "that these were trained again without a rater who was erased",
        "screened_out_because": "no dish liked, or too few recipes",
    },
    "responses": {
        **_WHO,
        "phase": "start, diet, taste, trial, choice, conversation, condition, check or end",
        **_PLACE,
        "question": "The question's name, listed below",
        "value": "Its place on a scale, from 1, not reversed, or the place of a chosen "
        "recipe among those offered. Blank if skipped, or neither",
        "answer": "The option chosen (several are joined by ;), or the text typed",
        "seconds": "From when the question was last shown to the answer",
        "time": _TIME,
        "step": _STEP,
    },
    "trials": {
        **_WHO,
        **_PLACE,
        "recipe_name": "Its name at the time",
        "rank": "Its place in their list, or 0 if it has none",
        "explainable": "by all conditions (a like recipe), by this one, or not by this one",
        "explanation": "The exact text prepared. Someone who stopped early may not have seen it",
        script.BEFORE.name: "Stars, 1 to 5, from the suggestion alone",
        script.AFTER.name: "Stars, 1 to 5, after reading the recipe",
        "cited": "How many of their ratings it cites, counting the first three at most",
        "rank_without": "The recipe's place when it is scored again without those ratings",
        "necessity": "1 if that is outside their list (list_size), else 0",
        "necessity_by_chance": "How often that happens without as many likes chosen at random",
        "task": "rate, choose or converse",
        "round": "The choice, or the turn of the conversation, that offered it, from 1",
        "place": "Its place among the recipes of that round, from 1",
        "chosen": "Whether they chose it. Blank for a recipe that was only rated",
        **{name: measure.meaning for name, measure in OF_A_DISH.items()},
    },
    "turns": {
        **_WHO,
        "block": _PLACE["block"],
        "condition": _PLACE["condition"],
        "turn": "The message's place in its conversation, from 1",
        "message": "What they typed",
        "intent": "What whydish took it to be, as `whydish ask --json` names it",
        "reply": "The exact text of the reply",
        "recipes": "The ids of the dishes on offer after the reply, joined by ;",
    },
    "scores": {
        **_WHO,
        "condition": _PLACE["condition"],
        "measure": "The measure's name, listed below",
        "score": "The mean of its questions and trials, after reversing. The report tests these",
    },
    "events": {
        "participant": _WHO["participant"],
        "time": _TIME,
        "event": "consented, shown, answered, resumed, too few recipes, no dish liked, "
        "completed or screened out",
        "step": _STEP,
        "text": "The exact text shown, or the answer given",
    },
}
_OF_TASKS = {
    script.CHOSEN: "The recipe that they chose in a round of the choice task",
    script.MESSAGE: "A message in a conversation. turns.csv has the reply",
    script.CHOSEN_IN_CONVERSATION: "The recipe that ended a conversation; none if they gave up",
}
CODEBOOK_COLUMNS = ("file", "column", "value", "meaning", "coding")


def factor_column(factor: str) -> str:
    return f"factor_{factor}"


def columns_of(protocol: Protocol) -> dict[str, dict[str, str]]:
    """A study with factors has a column for each of them in scores.csv."""
    levels = {
        factor_column(factor.name): f"The condition's level of this factor, which varies "
        f"{factor.design} participants: {', '.join(level.name for level in factor.levels)}"
        for factor in protocol.factors
    }
    return COLUMNS | {"scores": COLUMNS["scores"] | levels}


def codebook(protocol: Protocol) -> Iterator[dict[str, str]]:
    for row in _entries(protocol):
        yield dict(zip(CODEBOOK_COLUMNS, row, strict=True))


def _entries(protocol: Protocol) -> Iterator[tuple[str, str, str, str, str]]:
    for table, columns in columns_of(protocol).items():
        yield from ((f"{table}.csv", name, "", meaning, "") for name, meaning in columns.items())
    checks = [
        Question(script.CHECK, f"{check.text} (passed by: {check.answer})", options=check.options)
        for check in protocol.attention_checks
    ]
    for question in (*script.OWN_QUESTIONS, *protocol.questions, *checks):
        yield "responses.csv", "question", question.name, question.text, _coding(question)
    for name, meaning in _OF_TASKS.items():
        yield "responses.csv", "question", name, meaning, ""
    for name, measure in measures_of(protocol).items():
        yield "scores.csv", "measure", name, measure.meaning, ""


def _coding(question: Question) -> str:
    if question.kind != "scale":
        return "; ".join(question.choices)
    labels = (clean_text(label) for label in question.options)
    return "; ".join(f"{value} = {label}" for value, label in enumerate(labels, start=1))
