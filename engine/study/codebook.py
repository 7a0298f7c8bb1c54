"""What each exported column, question and measure means."""

from collections.abc import Iterator

from engine.study import script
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

MEASURES = {
    script.BEFORE.name: "Stars, 1 to 5, from the explanation alone",
    script.AFTER.name: "Stars, 1 to 5, after reading the recipe",
    script.GAP: "The first rating minus the second. Above 0, the explanation oversold the recipe",
    script.ERROR: "The size of that gap, either way. Lower means a more helpful explanation",
}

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
    },
    "responses": {
        **_WHO,
        "phase": "start, diet, taste, trial, condition, check or end",
        **_PLACE,
        "question": "The question's name, listed below",
        "value": "Its place on a scale, from 1, not reversed. Blank if skipped, or not a scale",
        "answer": "The option chosen (several are joined by ;), or the text typed",
        "seconds": "From when the question was last shown to the answer",
        "time": _TIME,
        "step": _STEP,
    },
    "trials": {
        **_WHO,
        **_PLACE,
        "recipe_name": "Its name at the time",
        "rank": "Its place in their list",
        "explainable": "by all conditions (a like recipe), by this one, or not by this one",
        "explanation": "The exact text prepared. Someone who stopped early may not have seen it",
        script.BEFORE.name: MEASURES[script.BEFORE.name],
        script.AFTER.name: MEASURES[script.AFTER.name],
        "cited": "How many of their ratings it cites, counting the first three at most",
        "rank_without": "The recipe's place when it is scored again without those ratings",
        "necessity": "1 if that is outside their list (list_size), else 0",
        "necessity_by_chance": "How often that happens without as many likes chosen at random",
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
        "event": "consented, shown, answered, resumed, too few recipes, completed or screened out",
        "step": _STEP,
        "text": "The exact text shown, or the answer given",
    },
}
CODEBOOK_COLUMNS = ("file", "column", "value", "meaning", "coding")


def describe_measures(protocol: Protocol) -> dict[str, str]:
    return {
        measure: " / ".join(q.text + " (reversed)" * q.reverse for q in questions)
        + f" (1 to {len(questions[0].options)})"
        for measure, questions in protocol.measures().items()
    } | MEASURES


def codebook(protocol: Protocol) -> Iterator[dict[str, str]]:
    for row in _entries(protocol):
        yield dict(zip(CODEBOOK_COLUMNS, row, strict=True))


def _entries(protocol: Protocol) -> Iterator[tuple[str, str, str, str, str]]:
    for table, columns in COLUMNS.items():
        yield from ((f"{table}.csv", name, "", meaning, "") for name, meaning in columns.items())
    checks = [
        Question(script.CHECK, f"{check.text} (passed by: {check.answer})", options=check.options)
        for check in protocol.attention_checks
    ]
    for question in (*script.OWN_QUESTIONS, *protocol.questions, *checks):
        yield "responses.csv", "question", question.name, question.text, _coding(question)
    for measure, meaning in describe_measures(protocol).items():
        yield "scores.csv", "measure", measure, meaning, ""


def _coding(question: Question) -> str:
    if question.kind != "scale":
        return "; ".join(question.choices)
    labels = (clean_text(label) for label in question.options)
    return "; ".join(f"{value} = {label}" for value, label in enumerate(labels, start=1))
