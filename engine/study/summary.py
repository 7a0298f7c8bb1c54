"""A study's whole analysis, and what it comes to in words."""

from msgspec import Struct

from engine.sentences.phrases import listed
from engine.study import analysis, overview
from engine.study.analysis import Comparison, Faithfulness, Finding
from engine.study.overview import Overview
from engine.study.results import Results


class Summary(Struct, frozen=True):
    study: str
    simulated: bool
    participants: Overview
    findings: list[Finding]
    faithfulness: Faithfulness


def summarise(results: Results) -> Summary:
    protocol = results.protocol
    return Summary(
        protocol.name,
        results.simulated,
        overview.overview(results),
        analysis.findings(protocol, results.scores),
        analysis.faithfulness(results),
    )


def conclusions(summary: Summary) -> list[str]:
    tested = [finding for finding in summary.findings if finding.overall]
    if not tested:
        return ["There is too little to compare: each of two or more conditions needs two people."]
    said = [_conclusion(f, f.overall) for f in tested if f.overall and f.overall.significant]
    rest = "any other measure" if said else "any measure"
    if len(said) < len(tested):
        said.append(f"No difference was found on {rest}. That does not show that there is none.")
    return said


def p_text(p: float) -> str:
    return "< .001" if p < 0.001 else f"{p:.3f}".removeprefix("0")


def p_phrase(p: float) -> str:
    return f"p {'= ' * (p >= 0.001)}{p_text(p)}"


def _conclusion(finding: Finding, overall: Comparison) -> str:
    above: dict[str, list[str]] = {}
    for pair in finding.pairs or [overall]:
        if pair.significant:
            higher, lower = pair.conditions[:: 1 if pair.effect > 0 else -1]
            above.setdefault(higher, []).append(lower)
    alike: dict[tuple[str, ...], list[str]] = {}
    for higher in sorted(above, key=lambda name: -len(above[name])):
        alike.setdefault(tuple(above[higher]), []).append(higher)
    told = "; ".join(
        f"{listed(names)} {'is' if len(names) == 1 else 'are'} above {listed(below)}"
        for below, names in alike.items()
    )
    return (
        f"{finding.measure}: {told or 'the conditions differ, though no single pair does'} "
        f"({overall.test}, corrected {p_phrase(overall.p_holm)}, "
        f"{overall.effect_name} = {overall.effect:.2f})."
    )
