"""This module works out the main effects and interactions on each measure."""

from collections.abc import Iterable
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from engine.study import analysis, statistics
from engine.study.analysis import ConditionMean, RankTest, ScoreTable
from engine.study.factors import levels_of
from engine.study.mixed_models import fit_terms, term_name, terms_of
from engine.study.protocol import Factor, Protocol
from engine.study.results import Row


class Effect(Struct, frozen=True):
    """A main effect has its levels' means, and the rank tests that go with those."""

    measure: str
    term: str
    f: float
    df: int
    df_error: int
    p: float
    partial_eta_squared: float
    means: list[ConditionMean] = []
    rank_test: RankTest | None = None
    pairs: list[RankTest] = []
    p_holm: float = 1
    significant: bool = False


def effects(protocol: Protocol, scores: Iterable[Row]) -> list[Effect]:
    """The primary outcome's terms are corrected by themselves, and all the others together."""
    tables, found = analysis.tables_of(protocol, scores), []
    for measure, table in tables.items():
        for term, test in fit_terms(protocol, table).items():
            share = test.f * test.df / (test.f * test.df + test.df_error)
            found.append(Effect(measure, term, *test, share))
    factors = {term_name(term): term[0] for term in terms_of(protocol) if len(term) == 1}
    corrected = []
    for is_primary in (True, False):
        family = [e for e in found if (e.measure == protocol.analysis.primary) == is_primary]
        for effect, p in zip(family, statistics.holm([each.p for each in family]), strict=True):
            effect = replace(effect, p_holm=p, significant=p < protocol.analysis.alpha)
            if protocol.factors and (factor := factors.get(effect.term)):
                effect = _by_level(protocol, effect, factor, tables[effect.measure])
            corrected.append(effect)
    return corrected


def _by_level(protocol: Protocol, effect: Effect, factor: Factor, table: ScoreTable) -> Effect:
    given: dict[str, dict[str, list[float]]] = {level.name: {} for level in factor.levels}
    for condition, people in table.items():
        for person, score in people.items():
            given[levels_of(protocol, condition)[factor.name]].setdefault(person, []).append(score)
    levels = {
        level: {person: fmean(scores) for person, scores in people.items()}
        for level, people in given.items()
    }
    paired = factor.design == "within"
    return replace(
        effect,
        means=analysis.means_of(levels),
        rank_test=analysis.compare(levels, list(levels), paired=paired),
        pairs=analysis.pairs_of(protocol, levels, paired=paired, gate_open=effect.significant),
    )
