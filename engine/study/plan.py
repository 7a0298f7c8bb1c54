"""Puts a study's design and analysis into words, for both its report and its pre-registration."""

from collections.abc import Collection, Iterator, Mapping

from engine.reporting import ReportTable
from engine.sentences.phrases import listed
from engine.study.factors import factors_of
from engine.study.mixed_models import term_name, terms_of
from engine.study.protocol import UNEXPLAINED, Condition, Protocol


def conditions_table(protocol: Protocol, usual_health: Mapping[str, float]) -> ReportTable:
    """`usual_health` has each model's weight, for conditions that set none."""

    def ranking(condition: Condition) -> str:
        if condition.rerank:
            return f"re-ranking {condition.rerank}"
        health = usual_health.get(condition.model) if condition.health is None else condition.health
        return "the default health weight" if health is None else f"health weight {health:g}"

    nutrition = {False: "no", True: "WHO targets", "grade": "grade"}
    rows = []
    for each in protocol.conditions:
        reworded = each.style not in UNEXPLAINED and bool(each.templates or protocol.templates)
        style = each.style + " (reworded)" * reworded
        rows.append([each.name, style, nutrition[each.nutrition], each.model, ranking(each)])
    return ReportTable(["Condition", "Style", "Nutrition", "Black box", "Ranking"], rows)


def assignment(protocol: Protocol) -> str:
    if len(protocol.conditions) == 1:
        return "There is one condition."
    crossing = [
        f"{factor.name} ({len(factor.levels)} levels, {factor.design} participants)"
        for factor in protocol.factors
    ]
    how = {
        "within": "Each person is given every condition, in an order from a balanced Latin square.",
        "between": "Each person is given one condition, drawn at random from those with fewest "
        "people.",
        "mixed": "Each person joins one group, drawn at random from those with fewest people, and "
        f"is given its {protocol.blocks} conditions in an order from a balanced Latin square.",
    }[protocol.design]
    return f"The factors are: {listed(crossing)}. {how}" if crossing else how


def exclusion_rules(protocol: Protocol) -> str:
    """A rule that nobody could break is left out."""
    rules, checks = protocol.analysis, len(protocol.attention_checks)
    allowed = rules.failed_checks_allowed
    failures = f"{f'more than {allowed}' if allowed else 'any'} of {checks} attention checks"
    unlike = rules.like_recipes_only and protocol.recipes_a_block > 0
    grounds = [
        *[f"failing {failures if checks > 1 else 'the attention check'}"] * (checks > allowed),
        *[f"taking under {rules.least_minutes:g} minutes"] * bool(rules.least_minutes),
        *["seeing a recipe that not every condition could explain"] * unlike,
    ]
    return listed(grounds, "or") if grounds else ""


def model_name(protocol: Protocol) -> str:
    return "mixed model" if protocol.blocks > 1 else "linear model"


def tests(protocol: Protocol, measures: Collection[str]) -> Iterator[str]:
    """Say how these measures are tested."""
    rules, terms = protocol.analysis, terms_of(protocol)
    yield (
        "The participant is the unit: a score is their mean over a condition's trials and a "
        f"measure's questions. All tests are two-sided, at a level of {rules.alpha:.3g}."
    )
    yield from _model(protocol) if protocol.factors else _rank_tests(protocol)
    several = len(terms) > 1
    if rules.primary in measures:
        correction = f", with Holm's correction over its {len(terms)} terms" * several
        yield f"The primary outcome, {rules.primary}, is tested by itself{correction}."
    if (count := len(set(measures) - {rules.primary})) * len(terms) > 1:
        other = "other " * (rules.primary in measures)
        yield (
            f"Holm's correction over all the tests of {count} {other}measure{'s' * (count > 1)} "
            f"keeps the chance of any false finding among them at {rules.alpha:.3g} or less."
        )
    if any(len(factor.levels) > 2 for factor in factors_of(protocol)):
        yield (
            "Where a test of three or more conditions or levels is significant, their pairs are "
            "compared by rank tests, with Holm's correction over the pairs."
        )


def _rank_tests(protocol: Protocol) -> Iterator[str]:
    many, paired = len(protocol.conditions) > 2, protocol.design == "within"
    name = [["Mann-Whitney", "Kruskal-Wallis"], ["Wilcoxon", "Friedman"]][paired][many]
    yield f"Each measure has one {name} test."
    yield f"A {model_name(protocol)} is given beside it, as a check."
    if paired:
        yield "The tests are paired, so means whose intervals overlap can still differ."


def _model(protocol: Protocol) -> Iterator[str]:
    terms = listed([term_name(term) for term in terms_of(protocol)])
    yield f"Each measure has a {model_name(protocol)} in statsmodels, with F tests of {terms}."
    if protocol.blocks > 1:
        slopes = sum(factor.design == "within" for factor in protocol.factors) > 1
        yield (
            "It has a random intercept for each participant"
            + ", and random effects of the within-participant factors" * slopes
            + ". It is fitted by restricted maximum likelihood, and its degrees of freedom are "
            "those of the matching repeated-measures analysis of variance."
        )
    yield "Rank tests are given beside it, as a check."
