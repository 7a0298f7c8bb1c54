"""This module writes the report's account of how a study was run and analysed.

It claims only what took place.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from engine.reporting import Section
from engine.sentences.phrases import counted, listed
from engine.study import plan, script
from engine.study.overview import included
from engine.study.results import StudyResults
from engine.study.study import Study
from engine.study.summary import StudySummary


def method_section(study: Study, results: StudyResults, summary: StudySummary) -> Section:
    protocol = study.protocol
    usual = {name: build.settings.health for name, build in study.models().items()}
    procedure = [plan.assignment(protocol), *_what_people_did(results)]
    if study.raters_are_simulated():
        procedure.append("Some or all of the raters that the models learned from were simulated.")
    rules = plan.exclusion_rules(protocol)
    fixed = "were fixed before anyone took part" if study.has_started() else "are"
    ranked = [finding.measure for finding in summary.findings if finding.overall]
    tested = {effect.measure for effect in summary.effects} if protocol.factors else ranked
    return Section(
        "Method",
        [
            plan.conditions_table(protocol, usual),
            " ".join(procedure),
            " ".join(plan.tests(protocol, tested)) if tested else "No test could be made.",
            "Only those who completed are analysed. "
            + (f"The grounds for exclusion {fixed}: {rules}." if rules else "None were excluded."),
        ],
    )


def _what_people_did(results: StudyResults) -> Iterator[str]:
    responses, tasks = included(results.responses), results.protocol.tasks
    rated = Counter(r["participant"] for r in responses if r["phase"] == "taste" and r["value"])
    if not rated:
        return
    blocks = {(row["participant"], row["block"]) for row in responses if row["block"]}

    def each_block(question: str, singular: str) -> str:
        counts = Counter(
            (r["participant"], r["block"]) for r in responses if r["question"] == question
        )
        return _span([counts[block] for block in blocks], singular, f"{singular}s")

    done = {
        "rate": f"rated {each_block(script.BEFORE.name, 'suggested recipe')}",
        "choose": f"made {each_block(script.CHOSEN, 'choice')} among "
        f"{results.protocol.choice.options} recipes in a random order",
        "converse": f"sent {each_block(script.MESSAGE, 'message')} in a conversation",
    }
    yield f"Those analysed first rated {_span(rated.values(), 'dish', 'dishes')}."
    yield f"In each condition that they met, they {listed([done[task] for task in tasks])}."


def _span(counts: Collection[int], singular: str, plural: str) -> str:
    least, most = min(counts), max(counts)
    return counted(most, singular, plural) if least == most else f"{least} to {most} {plural}"
