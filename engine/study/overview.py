"""This module shows who took part and what they were shown:
the counts behind `study status` and the report."""

from collections import Counter
from datetime import UTC, datetime
from statistics import fmean, median

from msgspec import Struct

from engine.study import script
from engine.study.answers import SEPARATOR
from engine.study.protocol import Question
from engine.study.results import Row, StudyResults, order_names
from engine.study.study import Study
from store.text import clean_text

STATUSES = ("completed", "in progress", "dropped out", "screened out", "withdrawn")


class OrderCount(Struct, frozen=True):
    order: str
    included: int
    in_progress: int


class Overview(Struct, frozen=True):
    consented: int
    statuses: dict[str, int]
    excluded: dict[str, int]  # These completed, and are counted by reason.
    included: int
    median_minutes: float | None
    orders: list[OrderCount]
    changes: list[str]  # These happened to the study after it started.

    def counts(self) -> list[tuple[str, int]]:
        return [
            ("Consented", self.consented),
            *((status.capitalize(), count) for status, count in self.statuses.items()),
            *((f"Completed, but excluded: {why}", count) for why, count in self.excluded.items()),
            ("Analysed", self.included),
        ]


class ShownTrials(Struct, frozen=True):
    """This sums up the trials of one condition."""

    condition: str
    trials: int
    like_recipes: int
    unexplained: int
    mean_rank: float
    example: str


def included(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["included"]]


def dealt(results: StudyResults) -> list[Row]:
    """Give the analysed trials whose recipes were dealt, and not found in a conversation."""
    return [row for row in included(results.trials) if row["task"] != "converse"]


def overview(results: StudyResults) -> Overview:
    people, analysed = results.participants, included(results.participants)
    statuses = Counter(row["status"] for row in people)
    done = Counter(row["order"] for row in analysed)
    going = Counter(row["order"] for row in people if row["status"] == "in progress")
    return Overview(
        len(people),
        {status: statuses[status] for status in STATUSES},
        dict(Counter(row["excluded_because"] for row in people if row["excluded_because"])),
        len(analysed),
        median(row["minutes"] for row in analysed) if analysed else None,
        [
            OrderCount(name, done[name], going[name])
            for name in order_names(results.protocol).values()
        ],
        _changes(results),
    )


def _changes(results: StudyResults) -> list[str]:
    versions = [row["model_version"] for row in results.participants if row["model_version"]]
    return [
        f"On {datetime.fromtimestamp(each.time, UTC):%Y-%m-%d at %H:%M} UTC a rater was erased, "
        "and the models were trained again without them. Participants who got their suggestions "
        f"before: {sum(v <= ended for v in versions):,}; since: "
        f"{sum(v > ended for v in versions):,}. See model_version in participants.csv."
        for ended, each in enumerate(results.retrainings, start=1)
    ]


def look_up(study: Study, results: StudyResults, ids: list[str]) -> list[Row]:
    """Say how the people with these ids did, which is what paying them depends on."""
    columns = ("participant", "status", "minutes", "failed_checks", "excluded_because")
    absent = dict.fromkeys(columns) | {"status": "not started"}
    rows = {row["participant"]: row for row in results.participants}
    found = {id_: rows.get(study.pseudonym_for(id_), absent) for id_ in ids}
    return [{"id": id_} | {name: row[name] for name in columns} for id_, row in found.items()]


def shown(results: StudyResults) -> list[ShownTrials]:
    found = []
    for condition in results.protocol.conditions:
        if trials := [row for row in dealt(results) if row["condition"] == condition.name]:
            kinds = Counter(row["explainable"] for row in trials)
            typical = sorted(trials, key=lambda row: len(row["explanation"]))[len(trials) // 2]
            found.append(
                ShownTrials(
                    condition.name,
                    len(trials),
                    kinds["by all"],
                    kinds["not by this"],
                    fmean(row["rank"] for row in trials),
                    f"{typical['recipe_name']}. {typical['explanation']}",
                )
            )
    return found


def other_answers(results: StudyResults) -> dict[Question, list[Row]]:
    """Give the answers to the questions that are not measures, such as age or comments."""
    protocol = results.protocol
    measured = {question for questions in protocol.measures().values() for question in questions}
    others = [q for q in (*protocol.questions, script.DIET, script.ALLERGY) if q not in measured]
    responses = included(results.responses)
    return {q: [row for row in responses if row["question"] == q.name] for q in others}


def times_chosen(question: Question, rows: list[Row]) -> dict[str, int]:
    several = question.kind == "several"
    counts = Counter(
        choice
        for row in rows
        for choice in (row["answer"].split(SEPARATOR) if several else [row["answer"]])
    )
    return {choice: counts[clean_text(choice)] for choice in question.choices}
