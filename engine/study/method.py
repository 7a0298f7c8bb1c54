"""The report's account of how a study was run and analysed. It claims only what took place."""

from collections import Counter
from collections.abc import Collection, Iterator

from engine.reporting import Section, Table
from engine.sentences.phrases import counted, listed
from engine.study.overview import included
from engine.study.protocol import Protocol
from engine.study.results import Results
from engine.study.study import Study
from engine.study.summary import Summary


def method_section(study: Study, results: Results, summary: Summary) -> Section:
    protocol = study.protocol
    usual = {name: build.settings.health for name, build in study.models().items()}
    conditions = [
        [
            c.name,
            c.style,
            c.nutrition,
            c.model,
            usual.get(c.model) if c.health is None else c.health,
        ]
        for c in protocol.conditions
    ]
    procedure = [assignment(protocol), *_what_people_did(results)]
    if study.raters_are_simulated():
        procedure.append("Some or all of the raters that the models learned from were simulated.")
    rules = exclusion_rules(protocol)
    fixed = "were fixed before anyone took part" if study.has_started() else "are"
    return Section(
        "Method",
        [
            Table(["Condition", "Style", "Nutrition", "Black box", "Health weight"], conditions),
            " ".join(procedure),
            " ".join(_tests_made(protocol, summary)),
            "Only those who completed are analysed. "
            + (f"The grounds for exclusion {fixed}: {rules}." if rules else "None were excluded."),
        ],
    )


def assignment(protocol: Protocol) -> str:
    if len(protocol.conditions) == 1:
        return "There is one condition."
    if protocol.design == "within":
        return "Each person is given every condition, in an order from a balanced Latin square."
    return "Each person is given one condition, drawn at random from those with fewest people."


def exclusion_rules(protocol: Protocol) -> str:
    """A rule that nobody could break is left out."""
    rules, checks = protocol.analysis, len(protocol.attention_checks)
    allowed = rules.failed_checks_allowed
    failures = (
        f"failing {'more than ' + str(allowed) if allowed else 'any'} of {checks} attention checks"
    )
    grounds = [
        *[failures if checks > 1 else "failing the attention check"] * (checks > allowed),
        *[f"taking under {rules.least_minutes:g} minutes"] * bool(rules.least_minutes),
        *["seeing a recipe that not every condition could explain"] * rules.like_recipes_only,
    ]
    return listed(grounds, "or") if grounds else ""


def _what_people_did(results: Results) -> Iterator[str]:
    rated = Counter(
        row["participant"]
        for row in included(results.responses)
        if row["phase"] == "taste" and row["value"]
    )
    shown = Counter((row["participant"], row["condition"]) for row in included(results.trials))
    if rated:
        yield (
            f"Those analysed rated {_span(rated.values(), 'dish', 'dishes')}, and were then shown "
            f"{_span(shown.values(), 'recipe', 'recipes')} a condition."
        )


def _span(counts: Collection[int], singular: str, plural: str) -> str:
    least, most = min(counts), max(counts)
    return counted(most, singular, plural) if least == most else f"{least} to {most} {plural}"


def _tests_made(protocol: Protocol, summary: Summary) -> Iterator[str]:
    yield (
        "The participant is the unit: a score is their mean over a condition's trials and a "
        "measure's questions."
    )
    tested = [finding for finding in summary.findings if finding.overall]
    if not tested:
        yield "No test could be made."
        return
    yield "All tests are two-sided."
    if protocol.design == "within":
        yield "They are paired, so means whose intervals overlap can still differ."
    if len(tested) > 1:
        yield (
            f"Holm's correction over the {len(tested)} measures that were tested keeps the chance "
            f"of any false finding among them at {protocol.analysis.alpha:.3g} or less."
        )
    if any(finding.pairs for finding in tested):
        yield (
            "Where a measure's overall test is significant, pairs are compared, with Holm's "
            "correction over the pairs."
        )
