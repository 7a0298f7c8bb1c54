"""A study's data as tidy tables: the same rows for the export and for the report."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from statistics import fmean
from typing import Any

from msgspec.structs import asdict

from engine.study import script
from engine.study.codebook import COLUMNS
from engine.study.orders import orders, status_of
from engine.study.protocol import Protocol, Question
from engine.study.study import Study
from store.studies import participants, snapshots
from store.studies.records import Answer, Event, Participant, Retraining, Trial

Row = dict[str, Any]


@dataclass(frozen=True)
class Results:
    """`codebook.COLUMNS` describes each table. Every row starts with the participant."""

    protocol: Protocol
    simulated: bool
    participants: list[Row]
    responses: list[Row]
    trials: list[Row]
    scores: list[Row]
    events: list[Row]
    retrainings: list[Retraining]


def collect(study: Study, *, with_events: bool = False) -> Results:
    db, protocol = study.db, study.protocol
    with db.snapshot():
        retrainings = snapshots.retrainings(db, study.snapshot.key)
        results = Results(protocol, study.cohort.simulated, [], [], [], [], [], retrainings)
        for person in participants.everyone(db, study.cohort):
            answers = participants.entries(db, person.key, Answer)
            trials = participants.entries(db, person.key, Trial)
            events = participants.entries(db, person.key, Event) if with_events else []
            own = {"participant": person.id, "included": _included(person)}
            version = 1 + sum(person.key not in each.served for each in retrainings)
            about = _about(protocol, person, answers, trials)
            results.participants.append(
                own | about | {"model_version": version if trials else None}
            )
            results.responses.extend(own | _timed(answer) for answer in answers)
            results.trials.extend(own | row for row in _trials(trials, answers))
            results.scores.extend(own | row for row in scores_of(protocol, answers))
            results.events.extend(own | _timed(event) for event in events)
        blank = dict.fromkeys(COLUMNS["participants"])
        results.participants.extend(
            blank | {"participant": id_, "status": "withdrawn", "included": False}
            for id_ in study.withdrawn()
        )
    for row in results.participants:
        row["simulated"] = results.simulated
    return results


def measure_names(protocol: Protocol) -> list[str]:
    twice = [script.AFTER.name, script.GAP, script.ERROR] * protocol.read_recipe
    return [*protocol.measures(), script.BEFORE.name, *twice]


def order_names(protocol: Protocol) -> dict[int, str]:
    return {
        number: " > ".join(condition.name for condition in order)
        for number, order in orders(protocol).items()
    }


def _included(person: Participant) -> bool:
    return person.status == "completed" and not person.excluded


def _iso(moment: float) -> str:
    text = datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")
    return text.replace("+00:00", "Z")


def _timed(entry: Answer | Event) -> Row:
    return asdict(entry) | {"time": _iso(entry.time)}


def _about(
    protocol: Protocol, person: Participant, answers: list[Answer], trials: list[Trial]
) -> Row:
    return {
        "order": order_names(protocol)[person.order_number],
        "order_number": person.order_number,
        "status": status_of(person, protocol, time.time()),
        "excluded_because": person.excluded,
        "started": _iso(person.started),
        "last_seen": _iso(person.last_seen),
        "minutes": round((person.last_seen - person.started) / 60, 2),
        "answers": len(answers),
        "failed_checks": script.failed_checks(protocol, answers),
        "trials": len(trials),
        "like_trials": sum(trial.explainable == "by all" for trial in trials),
    }


def _trials(trials: list[Trial], answers: list[Answer]) -> Iterator[Row]:
    given = {(each.block, each.trial, each.question): each.value for each in answers}
    for trial in trials:
        names = script.BEFORE.name, script.AFTER.name
        yield asdict(trial) | {name: given.get((trial.block, trial.trial, name)) for name in names}


def scores_of(protocol: Protocol, answers: list[Answer]) -> Iterator[Row]:
    """One number for each condition that they met and each measure: the unit of every test."""
    scales = {
        question.name: (measure, question)
        for measure, questions in protocol.measures().items()
        for question in questions
    } | {question.name: (question.name, question) for question in (script.BEFORE, script.AFTER)}
    values: dict[tuple[str, str], list[float]] = {}
    condition, before = "", 0
    for answer in answers:
        condition = answer.condition or condition  # between participants, it holds to the end
        if answer.question not in scales or answer.value is None:
            continue
        measure, question = scales[answer.question]
        found = {measure: _scored(question, answer.value)}
        if question is script.BEFORE:
            before = answer.value
        elif question is script.AFTER:
            gap = before - answer.value
            found |= {script.GAP: gap, script.ERROR: abs(gap)}
        for name, value in found.items():
            values.setdefault((condition, name), []).append(value)
    for (condition, measure), given in values.items():
        yield {"condition": condition, "measure": measure, "score": round(fmean(given), 6)}


def _scored(question: Question, value: int) -> int:
    return len(question.options) + 1 - value if question.reverse else value
