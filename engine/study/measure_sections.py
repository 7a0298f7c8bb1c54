"""This module writes the report's tables of tests,
and its sections on each measure and on trust."""

from collections.abc import Sequence

from engine.reporting import Plot, ReportPart, ReportTable, Section
from engine.study import figures
from engine.study.analysis import ConditionMean, Finding, RankTest, TrustLink
from engine.study.effects import Effect
from engine.study.measures import measures_of
from engine.study.plan import model_name
from engine.study.protocol import Protocol
from engine.study.summary import StudySummary, p_phrase, p_text


def tables_of_tests(protocol: Protocol, summary: StudySummary) -> list[ReportPart]:
    """The table that the conclusions rest on comes first."""
    tables: list[ReportPart] = []
    if ranked := [([each.measure], each.overall) for each in summary.findings if each.overall]:
        tables.append(_rank_table(["Measure"], ranked, "Do the conditions differ, by a rank test?"))
    if summary.effects:
        headers = ["Measure", "Factor", "Found", "Holm's p", "p", "F", "df", "Partial η²"]
        rows = [
            [e.measure, e.term, e.significant, p_text(e.p_holm), p_text(e.p), e.f,
             f"{e.df}, {e.df_error}", e.partial_eta_squared]
            for e in summary.effects
        ]  # fmt: skip
        caption = f"Does each factor matter, by a {model_name(protocol)}?"
        tables.insert(0 if protocol.factors else len(tables), ReportTable(headers, rows, caption))
    return tables or ["The means so far are under Measures."]


def measure_section(protocol: Protocol, finding: Finding, effects: Sequence[Effect]) -> Section:
    measure = measures_of(protocol)[finding.measure]
    figure = figures.means_figure(finding, measure.scale)
    parts: list[ReportPart] = [
        f"{measure.meaning}.",
        Plot(figure, f"Means of {finding.measure}, with 95% intervals."),
        _means_table("Condition", finding.means),
    ]
    if finding.overall and finding.overall.significant and not protocol.factors:
        parts += _pairs(finding.pairs)
    for effect in effects:
        if effect.measure == finding.measure and (test := effect.rank_test):
            caption = f"By {effect.term} ({test.test}, uncorrected {p_phrase(test.p)})."
            parts.append(_means_table("Level", effect.means, caption))
            parts += _pairs(effect.pairs) if effect.significant else []
    return Section(finding.measure, parts)


def trust_section(protocol: Protocol, summary: StudySummary) -> Section:
    found, heading = summary.faithfulness, "Trust and faithfulness"
    if not found.necessity:
        return Section(heading, ["No suggestion that was rated or chosen among cited a rating."])
    name = protocol.analysis.trust_measure
    trust = next((each for each in summary.findings if each.measure == name and each.means), None)
    trusted = {mean.condition: mean.mean for mean in trust.means} if trust else {}
    rows = [
        [real.condition, trusted.get(real.condition), real.mean, _span(real), chance.mean]
        for real, chance in zip(found.necessity, found.by_chance, strict=True)
    ]
    parts: list[ReportPart] = [
        "An explanation is faithful if the ratings that it cites are what put the recipe in the "
        "list. For each one shown, the black box scored again without them (the first three at "
        "most). Necessity is the share of recipes that then left the person's list. Chance is the "
        "same without as many of the person's likes, chosen at random.",
        ReportTable(["Condition", name, "Necessity", "95% interval", "By chance"], rows),
    ]
    if trust:
        caption = "What people trusted, beside how faithful it was, with 95% intervals."
        parts += [
            Plot(figures.trust_figure(trust, found), caption),
            _link(protocol, found.link_to_trust),
        ]
    return Section(heading, parts)


def _rank_table(
    headers: list[str], tests: Sequence[tuple[Sequence[str], RankTest]], caption: str
) -> ReportTable:
    first = tests[0][1]
    columns = ["Differ", "Holm's p", "p", "n", f"{first.test} statistic", first.effect_name]
    rows = [
        [*names, t.significant, p_text(t.p_holm), p_text(t.p), t.n, t.statistic, t.effect]
        for names, t in tests
    ]
    return ReportTable([*headers, *columns], rows, caption)


def _pairs(pairs: Sequence[RankTest]) -> list[ReportTable]:
    caption = "Each pair. The effect is above 0 when the first is higher."
    named = [(pair.conditions, pair) for pair in pairs]
    return [_rank_table(["First", "Second"], named, caption)] if pairs else []


def _means_table(header: str, means: Sequence[ConditionMean], caption: str = "") -> ReportTable:
    rows = [[each.condition, each.n, each.mean, _span(each)] for each in means]
    return ReportTable([header, "n", "Mean", "95% interval"], rows, caption)


def _span(mean: ConditionMean) -> str | None:
    return f"{mean.low:z.2f} to {mean.high:z.2f}" if mean.low is not None else None


def _link(protocol: Protocol, link: TrustLink | None) -> str:
    question = "Did people trust the more faithful explanations more?"
    if link is None:
        return f"{question} There is too little variation to tell."
    how = "Spearman's correlation over people"
    if protocol.blocks > 1:
        how = "The mean of each person's Spearman correlation over the conditions"
    return (
        f"{question} {how} is {link.rho:z.2f} ({p_phrase(link.p)}, n = {link.n}). This is "
        "exploratory: it is uncorrected, and styles differ in more than faithfulness."
    )
