"""This module works out from participants' scores to findings.

Only those who are included count.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.study import statistics
from engine.study.measures import measures_of
from engine.study.protocol import Protocol
from engine.study.results import Row, StudyResults
from engine.study.statistics import RankOutcome, Sample

# It holds a number for each participant, in each condition.
ScoreTable = dict[str, dict[str, float]]

_LEAST_PEOPLE = 2


class ConditionMean(Struct, frozen=True):
    condition: str
    n: int
    mean: float
    low: float | None
    high: float | None


class RankTest(RankOutcome, frozen=True):
    conditions: tuple[str, ...]
    p_holm: float = 1
    significant: bool = False


class Finding(Struct, frozen=True):
    """`overall` is corrected over all measures but the primary, which stands alone.

    `pairs` are corrected over this measure's pairs, and are significant only if `overall` is.
    """

    measure: str
    means: list[ConditionMean]
    overall: RankTest | None
    pairs: list[RankTest]


class TrustLink(Struct, frozen=True):
    """Trust goes with faithfulness by Spearman's rho, or within people the mean of theirs."""

    rho: float
    p: float
    n: int


class TrustAndFaithfulness(Struct, frozen=True):
    necessity: list[ConditionMean]
    by_chance: list[ConditionMean]
    link_to_trust: TrustLink | None


def tables_of(protocol: Protocol, scores: Iterable[Row]) -> dict[str, ScoreTable]:
    by_measure: dict[str, list[Row]] = {name: [] for name in measures_of(protocol)}
    for row in scores:
        by_measure[row["measure"]].append(row)
    return {name: _table(protocol, rows, "score") for name, rows in by_measure.items()}


def findings(protocol: Protocol, scores: Iterable[Row]) -> list[Finding]:
    """A mixed design's conditions are neither all paired nor all apart, so no rank test fits."""
    tables, paired = tables_of(protocol, scores), protocol.design == "within"
    tested = {
        name: found
        for name, table in tables.items()
        if protocol.design != "mixed" and (found := compare(table, list(table), paired=paired))
    }
    overall: dict[str, RankTest] = {}
    for is_primary in (True, False):
        names = [name for name in tested if (name == protocol.analysis.primary) == is_primary]
        overall |= zip(names, _corrected(protocol, [tested[name] for name in names]), strict=True)
    pairs = {
        name: pairs_of(protocol, tables[name], paired=paired, gate_open=test.significant)
        for name, test in overall.items()
    }
    return [
        Finding(name, means_of(table), overall.get(name), pairs.get(name, []))
        for name, table in tables.items()
    ]


def faithfulness(results: StudyResults) -> TrustAndFaithfulness:
    protocol = results.protocol
    necessity = _table(protocol, results.trials, "necessity")
    trusted = [row for row in results.scores if row["measure"] == protocol.analysis.trust_measure]
    return TrustAndFaithfulness(
        means_of(necessity),
        means_of(_table(protocol, results.trials, "necessity_by_chance")),
        _link(protocol, necessity, _table(protocol, trusted, "score")),
    )


def _table(protocol: Protocol, rows: Iterable[Row], column: str) -> ScoreTable:
    values: dict[str, dict[str, list[float]]] = {each.name: {} for each in protocol.conditions}
    for row in rows:
        if row["included"] and row[column] is not None:
            values[row["condition"]].setdefault(row["participant"], []).append(row[column])
    return {
        condition: {person: fmean(given) for person, given in people.items()}
        for condition, people in values.items()
    }


def _sample(people: Mapping[str, float], chosen: Iterable[str] | None = None) -> Sample:
    return np.array([people[person] for person in (people if chosen is None else chosen)], float)


def means_of(table: ScoreTable) -> list[ConditionMean]:
    return [
        ConditionMean(
            name, len(people), fmean(people.values()), *statistics.interval(_sample(people))
        )
        for name, people in table.items()
        if people
    ]


def compare(table: ScoreTable, names: Sequence[str], *, paired: bool) -> RankTest | None:
    """Within participants, someone who skipped the measure in one of these is left out."""
    everywhere = [person for person in table[names[0]] if all(person in table[n] for n in names)]
    samples = [_sample(table[name], everywhere if paired else None) for name in names]
    if len(samples) < 2 or min(map(len, samples)) < _LEAST_PEOPLE:
        return None
    return RankTest(
        **asdict(statistics.compare_all(samples, paired=paired)), conditions=tuple(names)
    )


def _corrected(
    protocol: Protocol, family: Sequence[RankTest], *, gate_open: bool = True
) -> list[RankTest]:
    return [
        replace(each, p_holm=p, significant=gate_open and p < protocol.analysis.alpha)
        for each, p in zip(family, statistics.holm([each.p for each in family]), strict=True)
    ]


def pairs_of(
    protocol: Protocol, table: ScoreTable, *, paired: bool, gate_open: bool
) -> list[RankTest]:
    """With two conditions, the overall test is the pair's."""
    pairs = (compare(table, pair, paired=paired) for pair in combinations(table, 2))
    found = [pair for pair in pairs if pair] if len(table) > 2 else []
    return _corrected(protocol, found, gate_open=gate_open)


def _link(protocol: Protocol, necessity: ScoreTable, trust: ScoreTable) -> TrustLink | None:
    by_person: dict[str, list[tuple[float, float]]] = {}
    for condition, people in necessity.items():
        for person in people.keys() & trust[condition].keys():
            by_person.setdefault(person, []).append((people[person], trust[condition][person]))
    if not by_person:
        return None
    if protocol.blocks == 1:
        found = statistics.rank_correlation(*np.concatenate(list(by_person.values())).T)
        return TrustLink(*found, len(by_person)) if found else None
    each = [statistics.rank_correlation(*np.array(pairs).T) for pairs in by_person.values()]
    rhos = np.array([found[0] for found in each if found])
    if len(rhos) < _LEAST_PEOPLE:
        return None
    return TrustLink(float(rhos.mean()), statistics.signed_ranks(rhos).p, len(rhos))
