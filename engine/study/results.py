"""This module writes a study's data as tidy tables: the same rows for the export
and for the report."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import asdict

from engine.study import script
from engine.study.answers import SEPARATOR
from engine.study.codebook import COLUMNS, factor_column
from engine.study.factors import levels_of
from engine.study.history import ParticipantHistory
from engine.study.measures import scores_of
from engine.study.orders import orders, status_of
from engine.study.protocol import Protocol
from engine.study.study import Study
from store.studies import participants, snapshots
from store.studies.records import Event, GivenAnswer, Participant, Retraining, Trial

Row = dict[str, Any]


@dataclass(frozen=True)
class StudyResults:
    """`codebook.COLUMNS` describes each table. Every row starts with the participant."""

    protocol: Protocol
    simulated: bool
    participants: list[Row]
    responses: list[Row]
    trials: list[Row]
    scores: list[Row]
    events: list[Row]
    retrainings: list[Retraining]
    turns: list[Row] = field(default_factory=list)


def collect(study: Study, *, with_events: bool = False) -> StudyResults:
    db, protocol = study.db, study.protocol
    with db.snapshot():
        retrainings = snapshots.retrainings(db, study.snapshot.key)
        results = StudyResults(protocol, study.cohort.simulated, [], [], [], [], [], retrainings)
        for person in participants.everyone(db, study.cohort):
            history = ParticipantHistory.load(study, person)
            answers, trials = history.answers, [*history.trials, *history.offered]
            events = participants.entries(db, person.key, Event) if with_events else []
            own = {"participant": person.id, "included": _included(person)}
            version = 1 + sum(person.key not in each.served for each in retrainings)
            about = _about(history) | {"model_version": version if trials else None}
            results.participants.append(own | about)
            results.responses.extend(own | _timed(answer) for answer in answers)
            results.trials.extend(own | row for row in _trials(trials, answers))
            results.scores.extend(
                own | row | _levels(protocol, row["condition"])
                for row in scores_of(protocol, answers, trials)
            )
            results.events.extend(own | _timed(event) for event in events)
            results.turns.extend(own | row for row in _turns(history))
        blank = dict.fromkeys(COLUMNS["participants"])
        results.participants.extend(
            blank | {"participant": id_, "status": "withdrawn", "included": False}
            for id_ in study.withdrawn()
        )
    for row in results.participants:
        row["simulated"] = results.simulated
    return results


def order_names(protocol: Protocol) -> dict[int, str]:
    return {
        number: " > ".join(condition.name for condition in order)
        for number, order in orders(protocol).items()
    }


def _levels(protocol: Protocol, condition: str) -> Row:
    levels = levels_of(protocol, condition) if protocol.factors else {}
    return {factor_column(name): level for name, level in levels.items()}


def _included(person: Participant) -> bool:
    return person.status == "completed" and not person.excluded


def _iso(moment: float) -> str:
    text = datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")
    return text.replace("+00:00", "Z")


def _timed(entry: GivenAnswer | Event) -> Row:
    return asdict(entry) | {"time": _iso(entry.time)}


def _about(history: ParticipantHistory) -> Row:
    protocol, person, answers, trials = (
        history.protocol,
        history.person,
        history.answers,
        history.trials,
    )
    return {
        "order": order_names(protocol)[person.order_number],
        "order_number": person.order_number,
        "status": status_of(person, protocol, time.time()),
        "excluded_because": person.excluded,
        "screened_out_because": history.screened_out_because(),
        "started": _iso(person.started),
        "last_seen": _iso(person.last_seen),
        "minutes": round((person.last_seen - person.started) / 60, 2),
        "answers": len(answers),
        "failed_checks": script.failed_checks(protocol, answers),
        "trials": len(trials),
        "like_trials": sum(trial.explainable == "by all" for trial in trials),
    }


def _trials(trials: list[Trial], answers: list[GivenAnswer]) -> Iterator[Row]:
    given = {(each.block, each.trial, each.question): each.value for each in answers}
    places: Counter[object] = Counter()
    for trial in trials:
        names = script.BEFORE.name, script.AFTER.name
        row = asdict(trial) | {name: given.get((trial.block, trial.trial, name)) for name in names}
        places[group := (trial.block, trial.task, trial.round)] += 1
        chosen = any((trial.block, trial.trial, name) in given for name in script.CHOOSING)
        yield row | {"place": places[group], "chosen": None if trial.task == "rate" else chosen}


def _turns(history: ParticipantHistory) -> Iterator[Row]:
    for turn in history.turns:
        offered = [t for t in history.offered if (t.block, t.round) == (turn.block, turn.turn)]
        yield asdict(turn) | {
            "condition": history.conditions[turn.block - 1].name,
            "message": history.messages(turn.block)[turn.turn - 1],
            "recipes": SEPARATOR.join(trial.recipe for trial in offered),
        }
