"""This module writes a study's result as one HTML page."""

from collections import Counter
from datetime import date

from engine.reporting import Glossary, Note, ReportPart, ReportTable, Section, html_page
from engine.sentences.phrases import counted
from engine.study import overview, script
from engine.study.measure_sections import measure_section, tables_of_tests, trust_section
from engine.study.measures import measures_of
from engine.study.method import method_section
from engine.study.overview import Overview
from engine.study.results import StudyResults
from engine.study.study import Study
from engine.study.summary import StudySummary, conclusions

_FEW_PEOPLE = 10  # With fewer in a condition, the tests' approximations are rough.
_DESIGNS = {
    "within": "within participants",
    "between": "between participants",
    "mixed": "mixed design",
}


def report_page(study: Study, results: StudyResults, summary: StudySummary) -> str:
    protocol, people = results.protocol, summary.participants
    lead: list[ReportPart] = [*_warnings(results, summary), *conclusions(summary)]
    sections = [Section("Findings", lead), _participants(people)]
    if people.included:
        lead += tables_of_tests(protocol, summary)
        measured = [each for each in summary.findings if each.means]
        measured.sort(key=lambda finding: finding.measure != summary.primary)
        if protocol.recipes_a_block:
            sections.append(trust_section(protocol, summary))
        sections += [
            Section("Measures", [measure_section(protocol, f, summary.effects) for f in measured]),
            *[_shown(results)] * bool(protocol.recipes_a_block),
            *[_conversations(results)] * ("converse" in protocol.tasks),
            _other_answers(results),
        ]
    sections.append(method_section(study, results, summary))
    kind = "dry run" if results.simulated else _DESIGNS[protocol.design]
    own = measures_of(protocol, with_scales=False)
    glossary = Glossary("study", {name: f"{each.meaning}." for name, each in own.items()})
    subtitle = f"{protocol.name} · {kind} · {date.today()}"
    return html_page(protocol.title, sections, subtitle, glossary)


def _warnings(results: StudyResults, summary: StudySummary) -> list[Note]:
    protocol, count = results.protocol, summary.participants.included
    notes = []
    if results.simulated:
        notes.append("This is a dry run, of simulated people and previews. It is no evidence.")
    tested = summary.effects or any(finding.overall for finding in summary.findings)
    if tested and count * protocol.blocks < _FEW_PEOPLE * len(protocol.conditions):
        notes.append(f"With {counted(count, 'participant')}, the p-values are rough.")
    trials = overview.dealt(results)
    if unlike := sum(row["explainable"] != "by all" for row in trials):
        notes.append(
            f"{unlike:,} of {len(trials):,} trials used a recipe that not every condition could "
            "explain, since there were too few that all could. See What was shown."
        )
    return [Note(text) for text in (*notes, *summary.participants.changes)]


def _participants(people: Overview) -> Section:
    orders = [[each.order, each.included, each.in_progress] for each in people.orders]
    parts: list[ReportPart] = [ReportTable(["Participants", "n"], people.counts())]
    if people.median_minutes is not None:
        parts.append(f"Those analysed took a median of {people.median_minutes:.1f} minutes.")
    return Section(
        "Participants", [*parts, ReportTable(["Order", "Analysed", "In progress"], orders)]
    )


def _shown(results: StudyResults) -> Section:
    shown = overview.shown(results)
    counts = [[s.condition, s.trials, s.like_recipes, s.unexplained, s.mean_rank] for s in shown]
    headers = [
        "Condition",
        "Trials",
        "On like recipes",
        "With no evidence",
        "Mean rank in the list",
    ]
    examples = [[each.condition, each.example] for each in shown]
    return Section(
        "What was shown",
        [
            ReportTable(
                headers, counts, "A like recipe is one that every condition could explain.", 1
            ),
            ReportTable(["Condition", "An example of median length"], examples),
        ],
    )


def _conversations(results: StudyResults) -> Section:
    names = [condition.name for condition in results.protocol.conditions]
    turns = Counter((row["intent"], row["condition"]) for row in overview.included(results.turns))
    rows = [
        [kind, *(turns[kind, name] for name in names)] for kind in sorted({k for k, _ in turns})
    ]
    endings = Counter(
        (bool(row["recipe"]), row["condition"])
        for row in overview.included(results.responses)
        if row["question"] == script.CHOSEN_IN_CONVERSATION
    )
    ended = [[name, endings[True, name], endings[False, name]] for name in names]
    caption = "Conversations that were given up have no scores."
    return Section(
        "Conversations",
        [
            ReportTable(["Condition", "Chose a dish", "Gave up"], ended, caption),
            ReportTable(["Message", *names], rows, "Messages, by what whydish took them to be."),
        ],
    )


def _other_answers(results: StudyResults) -> Section:
    parts: list[ReportPart] = []
    names = [condition.name for condition in results.protocol.conditions]
    for question, rows in overview.other_answers(results).items():
        if question.kind == "text":
            said = [
                [r["participant"], r["condition"] or "", r["answer"]] for r in rows if r["answer"]
            ]
            table = ReportTable(["Participant", "Condition", "Answer"], said, question.text)
            parts.append(table if said else f"Nobody answered “{question.text}”")
            continue
        groups = {"n": rows}
        if question.when in ("trial", "condition"):
            groups = {name: [row for row in rows if row["condition"] == name] for name in names}
        counts = [overview.times_chosen(question, group) for group in groups.values()]
        cells = [[choice, *(each[choice] for each in counts)] for choice in question.choices]
        parts.append(ReportTable([question.text, *groups], [row for row in cells if any(row[1:])]))
    return Section("Other answers", parts)
