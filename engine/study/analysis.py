"""From participants' scores to findings. Only those who are included count."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.study import statistics
from engine.study.protocol import Protocol
from engine.study.results import Results, Row, measure_names
from engine.study.statistics import Outcome, Sample

# A number for each participant, in each condition.
Scores = dict[str, dict[str, float]]

_LEAST_PEOPLE = 2


class Mean(Struct, frozen=True):
    condition: str
    n: int
    mean: float
    low: float | None
    high: float | None


class Comparison(Outcome, frozen=True):
    conditions: tuple[str, ...]
    p_holm: float = 1
    significant: bool = False


class Finding(Struct, frozen=True):
    """`overall` is corrected over all the measures, and `pairs` over this measure's pairs. A pair
    is significant only if `overall` is."""

    measure: str
    means: list[Mean]
    overall: Comparison | None
    pairs: list[Comparison]


class Link(Struct, frozen=True):
    """How trust goes with faithfulness: Spearman's rho, or within people the mean of theirs."""

    rho: float
    p: float
    n: int


class Faithfulness(Struct, frozen=True):
    necessity: list[Mean]
    by_chance: list[Mean]
    link_to_trust: Link | None


def findings(protocol: Protocol, scores: Iterable[Row]) -> list[Finding]:
    by_measure: dict[str, list[Row]] = {name: [] for name in measure_names(protocol)}
    for row in scores:
        by_measure[row["measure"]].append(row)
    tables = {name: _table(protocol, rows, "score") for name, rows in by_measure.items()}
    overall = {name: _compare(protocol, table, list(table)) for name, table in tables.items()}
    tested = {name: found for name, found in overall.items() if found}
    corrected = dict(zip(tested, _corrected(protocol, list(tested.values())), strict=True))
    return [
        Finding(
            name, _means(table), corrected.get(name), _pairs(protocol, table, corrected.get(name))
        )
        for name, table in tables.items()
    ]


def faithfulness(results: Results) -> Faithfulness:
    protocol = results.protocol
    necessity = _table(protocol, results.trials, "necessity")
    trusted = [row for row in results.scores if row["measure"] == protocol.analysis.trust_measure]
    return Faithfulness(
        _means(necessity),
        _means(_table(protocol, results.trials, "necessity_by_chance")),
        _link(protocol, necessity, _table(protocol, trusted, "score")),
    )


def _table(protocol: Protocol, rows: Iterable[Row], column: str) -> Scores:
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


def _means(table: Scores) -> list[Mean]:
    return [
        Mean(name, len(people), fmean(people.values()), *statistics.interval(_sample(people)))
        for name, people in table.items()
        if people
    ]


def _compare(protocol: Protocol, table: Scores, names: Sequence[str]) -> Comparison | None:
    """Within participants, someone who skipped the measure in one of these is left out."""
    paired = protocol.design == "within"
    everywhere = [person for person in table[names[0]] if all(person in table[n] for n in names)]
    samples = [_sample(table[name], everywhere if paired else None) for name in names]
    if len(samples) < 2 or min(map(len, samples)) < _LEAST_PEOPLE:
        return None
    return Comparison(
        **asdict(statistics.compare_all(samples, paired=paired)), conditions=tuple(names)
    )


def _corrected(
    protocol: Protocol, family: Sequence[Comparison], *, gate_open: bool = True
) -> list[Comparison]:
    return [
        replace(each, p_holm=p, significant=gate_open and p < protocol.analysis.alpha)
        for each, p in zip(family, statistics.holm([each.p for each in family]), strict=True)
    ]


def _pairs(protocol: Protocol, table: Scores, overall: Comparison | None) -> list[Comparison]:
    if overall is None or len(table) == 2:
        return []
    pairs = [_compare(protocol, table, pair) for pair in combinations(table, 2)]
    return _corrected(protocol, [pair for pair in pairs if pair], gate_open=overall.significant)


def _link(protocol: Protocol, necessity: Scores, trust: Scores) -> Link | None:
    by_person: dict[str, list[tuple[float, float]]] = {}
    for condition, people in necessity.items():
        for person in people.keys() & trust[condition].keys():
            by_person.setdefault(person, []).append((people[person], trust[condition][person]))
    if not by_person:
        return None
    if protocol.design == "between":
        found = statistics.rank_correlation(*np.concatenate(list(by_person.values())).T)
        return Link(*found, len(by_person)) if found else None
    each = [statistics.rank_correlation(*np.array(pairs).T) for pairs in by_person.values()]
    rhos = np.array([found[0] for found in each if found])
    if len(rhos) < _LEAST_PEOPLE:
        return None
    return Link(float(rhos.mean()), statistics.signed_ranks(rhos).p, len(rhos))
