"""A study's result as one HTML page."""

from collections.abc import Sequence
from datetime import date

from engine.reporting import Note, Plot, Section, Table, html_page
from engine.sentences.phrases import counted
from engine.study import figures, overview, script
from engine.study.analysis import Comparison, Finding, Link, Mean
from engine.study.codebook import describe_measures
from engine.study.method import method_section
from engine.study.overview import Overview
from engine.study.protocol import Protocol
from engine.study.results import Results
from engine.study.study import Study
from engine.study.summary import Summary, conclusions, p_phrase, p_text

Part = str | Note | Table | Plot | Section

_FEW_PEOPLE = 10  # in a condition; below it, the tests' chi-squared approximations are rough


def report_page(study: Study, results: Results, summary: Summary) -> str:
    protocol, people = results.protocol, summary.participants
    lead: list[Part] = [*_warnings(results, summary), *conclusions(summary)]
    sections = [Section("Findings", lead), _participants(people)]
    if people.included:
        lead.append(_overall_table(summary.findings))
        sections += [
            _trust(protocol, summary),
            Section(
                "Measures", [_measure(protocol, each) for each in summary.findings if each.means]
            ),
            _shown(results),
            _other_answers(results),
        ]
    sections.append(method_section(study, results, summary))
    kind = "dry run" if results.simulated else f"{protocol.design} participants"
    return html_page(protocol.title, sections, f"{protocol.name} · {kind} · {date.today()}")


def _warnings(results: Results, summary: Summary) -> list[Note]:
    protocol, count = results.protocol, summary.participants.included
    notes = []
    if results.simulated:
        notes.append("This is a dry run, of simulated people and previews. It is no evidence.")
    tested = any(finding.overall for finding in summary.findings)
    if tested and count * protocol.blocks < _FEW_PEOPLE * len(protocol.conditions):
        notes.append(f"With {counted(count, 'participant')}, the p-values are rough.")
    trials = overview.included(results.trials)
    if unlike := sum(row["explainable"] != "by all" for row in trials):
        notes.append(
            f"{unlike:,} of {len(trials):,} trials used a recipe that not every condition could "
            "explain, since there were too few that all could. See What was shown."
        )
    return [Note(text) for text in (*notes, *summary.participants.changes)]


def _test_cells(test: Comparison) -> list[object]:
    return [
        test.n,
        test.statistic,
        p_text(test.p),
        p_text(test.p_holm),
        test.effect,
        test.significant,
    ]


def _test_headers(test: Comparison) -> list[str]:
    return ["n", f"{test.test} statistic", "p", "Holm's p", test.effect_name, "Differ"]


def _overall_table(findings: Sequence[Finding]) -> Part:
    tests = {finding.measure: finding.overall for finding in findings if finding.overall}
    if not tests:
        return "The means so far are under Measures."
    rows = [[measure, *_test_cells(test)] for measure, test in tests.items()]
    headers = ["Measure", *_test_headers(next(iter(tests.values())))]
    return Table(headers, rows, "Do the conditions differ? Corrected over all these measures.")


def _participants(people: Overview) -> Section:
    orders = [[each.order, each.included, each.in_progress] for each in people.orders]
    parts: list[Part] = [Table(["Participants", "n"], people.counts())]
    if people.median_minutes is not None:
        parts.append(f"Those analysed took a median of {people.median_minutes:.1f} minutes.")
    return Section("Participants", [*parts, Table(["Order", "Analysed", "In progress"], orders)])


def _span(mean: Mean | None) -> str | None:
    return f"{mean.low:z.2f} to {mean.high:z.2f}" if mean and mean.low is not None else None


def _measure(protocol: Protocol, finding: Finding) -> Section:
    stars = {question.name: [question] for question in (script.BEFORE, script.AFTER)}
    questions = (protocol.measures() | stars).get(finding.measure)
    figure = figures.means_figure(finding, (1, len(questions[0].options)) if questions else None)
    means = [[each.condition, each.n, each.mean, _span(each)] for each in finding.means]
    parts: list[Part] = [
        describe_measures(protocol)[finding.measure],
        Plot(figure, f"Means of {finding.measure}, with 95% intervals."),
        Table(["Condition", "n", "Mean", "95% interval"], means),
    ]
    if finding.pairs and finding.overall and finding.overall.significant:
        rows = [[*pair.conditions, *_test_cells(pair)] for pair in finding.pairs]
        caption = "Each pair. The effect is above 0 when the first is higher."
        parts.append(Table(["First", "Second", *_test_headers(finding.pairs[0])], rows, caption))
    return Section(finding.measure, parts)


def _trust(protocol: Protocol, summary: Summary) -> Section:
    found, heading = summary.faithfulness, "Trust and faithfulness"
    if not found.necessity:
        return Section(heading, ["No explanation that was shown cited a rating."])
    name = protocol.analysis.trust_measure
    trust = next((each for each in summary.findings if each.measure == name and each.means), None)
    trusted = {mean.condition: mean.mean for mean in trust.means} if trust else {}
    rows = [
        [real.condition, trusted.get(real.condition), real.mean, _span(real), chance.mean]
        for real, chance in zip(found.necessity, found.by_chance, strict=True)
    ]
    parts: list[Part] = [
        "An explanation is faithful if the ratings that it cites are what put the recipe in the "
        "list. For each one shown, the black box scored again without them (the first three at "
        f"most). Necessity is the share of recipes that then left the top {protocol.list_size}. "
        "Chance is the same without as many of the person's likes, chosen at random.",
        Table(["Condition", name, "Necessity", "95% interval", "By chance"], rows),
    ]
    if trust:
        caption = "What people trusted, beside how faithful it was, with 95% intervals."
        parts += [
            Plot(figures.trust_figure(trust, found), caption),
            _link(protocol, found.link_to_trust),
        ]
    return Section(heading, parts)


def _link(protocol: Protocol, link: Link | None) -> str:
    question = "Did people trust the more faithful explanations more?"
    if link is None:
        return f"{question} There is too little variation to tell."
    how = {
        "within": "The mean of each person's Spearman correlation over the conditions",
        "between": "Spearman's correlation over people",
    }[protocol.design]
    return (
        f"{question} {how} is {link.rho:z.2f} ({p_phrase(link.p)}, n = {link.n}). This is "
        "exploratory: it is uncorrected, and styles differ in more than faithfulness."
    )


def _shown(results: Results) -> Section:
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
            Table(headers, counts, "A like recipe is one that every condition could explain.", 1),
            Table(["Condition", "An example of median length"], examples),
        ],
    )


def _other_answers(results: Results) -> Section:
    parts: list[Part] = []
    names = [condition.name for condition in results.protocol.conditions]
    for question, rows in overview.other_answers(results).items():
        if question.kind == "text":
            said = [
                [r["participant"], r["condition"] or "", r["answer"]] for r in rows if r["answer"]
            ]
            table = Table(["Participant", "Condition", "Answer"], said, question.text)
            parts.append(table if said else f"Nobody answered “{question.text}”")
            continue
        groups = {"n": rows}
        if question.when in ("trial", "condition"):
            groups = {name: [row for row in rows if row["condition"] == name] for name in names}
        counts = [overview.times_chosen(question, group) for group in groups.values()]
        cells = [[choice, *(each[choice] for each in counts)] for choice in question.choices]
        parts.append(Table([question.text, *groups], [row for row in cells if any(row[1:])]))
    return Section("Other answers", parts)
