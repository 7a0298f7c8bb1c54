"""This module works out a study's whole analysis, and what it comes to in words."""

from collections.abc import Sequence

from msgspec import Struct

from engine.sentences.phrases import listed
from engine.study import analysis, overview
from engine.study.analysis import Finding, RankTest, TrustAndFaithfulness
from engine.study.effects import Effect, effects
from engine.study.overview import Overview
from engine.study.results import StudyResults


class StudySummary(Struct, frozen=True):
    """With `factors`, the conclusions rest on `effects`. Without, they rest on `findings`."""

    study: str
    simulated: bool
    participants: Overview
    findings: list[Finding]
    faithfulness: TrustAndFaithfulness
    effects: list[Effect]
    factors: list[str]
    primary: str | None


def summarise(results: StudyResults) -> StudySummary:
    protocol = results.protocol
    return StudySummary(
        protocol.name,
        results.simulated,
        overview.overview(results),
        analysis.findings(protocol, results.scores),
        analysis.faithfulness(results),
        effects(protocol, results.scores),
        [factor.name for factor in protocol.factors],
        protocol.analysis.primary or None,
    )


def conclusions(summary: StudySummary) -> list[str]:
    """The primary outcome comes first, whatever was found on it."""
    if summary.factors:
        tested = [(e.measure, e.significant, _of_effect(e)) for e in summary.effects]
    else:
        tested = [
            (f.measure, f.overall.significant, _of_finding(f, f.overall))
            for f in summary.findings
            if f.overall
        ]
    if not tested:
        return ["There is too little to compare: each of two or more conditions needs two people."]
    first = [
        f"Primary outcome, {text}" for measure, _, text in tested if measure == summary.primary
    ]
    others = [each for each in tested if each[0] != summary.primary]
    said = [*first, *(text for _, significant, text in others if significant)]
    if not all(significant for _, significant, _ in others):
        rest = (
            "No other difference was found." if said else "No difference was found on any measure."
        )
        said.append(f"{rest} That does not show that there is none.")
    return said


def p_text(p: float) -> str:
    return "< .001" if p < 0.001 else f"{p:.3f}".removeprefix("0")


def p_phrase(p: float) -> str:
    return f"p {'= ' * (p >= 0.001)}{p_text(p)}"


def _of_finding(finding: Finding, overall: RankTest) -> str:
    told = _ordering(finding.pairs or [overall]) or "the conditions differ, though no pair does"
    corrected = "corrected " * (overall.p_holm != overall.p)
    return (
        f"{finding.measure}: {told if overall.significant else 'no difference was found'} "
        f"({overall.test}, {corrected}{p_phrase(overall.p_holm)}, "
        f"{overall.effect_name} = {overall.effect:.2f})."
    )


def _of_effect(effect: Effect) -> str:
    kind = "effect of" if effect.means else "interaction"
    told = f"no {kind} {effect.term} was found"
    if effect.significant and effect.means:
        means = listed([f"{mean.mean:.2f} for {mean.condition}" for mean in effect.means])
        told = f"{effect.term} matters, with means of {means}"
    elif effect.significant:
        told = f"there is an interaction {effect.term}: one's effect depends on the other"
    corrected = "corrected " * (effect.p_holm != effect.p)
    return (
        f"{effect.measure}: {told} (F({effect.df}, {effect.df_error}) = {effect.f:.2f}, "
        f"{corrected}{p_phrase(effect.p_holm)}, partial η² = {effect.partial_eta_squared:.2f})."
    )


def _ordering(pairs: Sequence[RankTest]) -> str:
    above: dict[str, list[str]] = {}
    for pair in pairs:
        if pair.significant:
            higher, lower = pair.conditions[:: 1 if pair.effect > 0 else -1]
            above.setdefault(higher, []).append(lower)
    alike: dict[tuple[str, ...], list[str]] = {}
    for higher in sorted(above, key=lambda name: -len(above[name])):
        alike.setdefault(tuple(above[higher]), []).append(higher)
    return "; ".join(
        f"{listed(names)} {'is' if len(names) == 1 else 'are'} above {listed(below)}"
        for below, names in alike.items()
    )
