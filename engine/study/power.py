"""Finds by simulation how many participants a study needs to detect a given effect."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import cache

import numpy as np
from msgspec import Struct

from engine.sentences.phrases import listed
from engine.study import statistics
from engine.study.factors import factors_of, groups, levels_of
from engine.study.measures import measures_of
from engine.study.mixed_models import (
    Matrix,
    ModelTerm,
    balanced_p,
    sums_of_squares,
    term_name,
    terms_of,
)
from engine.study.orders import orders
from engine.study.plan import model_name
from engine.study.protocol import Protocol
from store.errors import DataError, UsageError

MOST_PARTICIPANTS = 3000
_USUAL_EFFECT = 0.5  # This is in standard deviations: what Cohen calls a medium effect.


class PowerPoint(Struct, frozen=True):
    participants: int
    power: float


class PowerOfTerm(Struct, frozen=True):
    term: str
    test: str
    participants: int | None  # It is None if the most that are tried are not enough.
    curve: list[PowerPoint]


class PowerAnalysis(Struct, frozen=True):
    measure: str
    effects: dict[str, float]
    sd: float
    correlation: float
    alpha: float  # This is each test's share, after the correction that the report makes.
    target: float
    runs: int
    terms: list[PowerOfTerm]


def analyse_power(
    protocol: Protocol,
    effects: Mapping[str, float],
    measure: str | None = None,
    sd: float | None = None,
    correlation: float = 0.5,
    target: float = 0.8,
    runs: int = 1000,
    seed: int = 0,
) -> PowerAnalysis:
    """`effects` are by condition, in the measure's own units.

    Scores are normal, with that standard deviation within a condition and that correlation between
    one person's conditions. Each study is tested as the report would test it.
    """
    measures, primary, terms = measures_of(protocol), protocol.analysis.primary, terms_of(protocol)
    measure = measure or primary or next(iter(measures))
    if measure not in measures:
        raise UsageError(f'There is no measure "{measure}". Choose from {", ".join(measures)}.')
    if not terms:
        raise DataError("The study has one condition, so there is nothing to compare.")
    spread = measures[measure].usual_sd if sd is None else sd
    if not (0 < spread < np.inf and 0 <= correlation < 1 and 0 < target < 1):
        raise UsageError("The deviation is above 0; the correlation and the power are below 1.")
    effects = dict(effects) or _usual_effects(protocol, _USUAL_EFFECT * spread)
    family = 1 if measure == primary else len(measures) - bool(primary)
    alpha = protocol.analysis.alpha / (family * len(terms))
    cells = groups(protocol)
    means = np.array([[effects.get(each.name, 0) for each in group] for group in cells]) / spread

    def studies(participants: int) -> Matrix:
        rng, shape = np.random.default_rng(seed), (len(cells), participants // len(cells))
        leaning = correlation**0.5 * rng.standard_normal((runs, *shape, 1))
        noise = (1 - correlation) ** 0.5 * rng.standard_normal((runs, *shape, protocol.blocks))
        return np.asarray(means[:, None, :] + leaning + noise)

    # A term that the effects leave at 0 cannot be detected by any number of people.
    moved = [
        term for term in terms if sums_of_squares(protocol, term, means[None, :, None])[0] > 1e-12
    ]
    found = [_search(protocol, term, studies, alpha, target) for term in moved]
    if not found:
        raise UsageError("Those effects make no difference between the conditions.")
    return PowerAnalysis(measure, effects, spread, correlation, alpha, target, runs, found)


def in_words(found: PowerAnalysis) -> list[str]:
    planted = listed([f"{name} {points:+g}" for name, points in found.effects.items()])
    said = [
        f"Assumed for {found.measure}: {planted}, a standard deviation of {found.sd:g}, and a "
        f"correlation of {found.correlation:g} between one person's scores. Each test is at "
        f"{found.alpha:.2g}, and each figure is from {found.runs:,} simulated studies."
    ]
    for each in found.terms:
        needed = f"{each.participants:,}" if each.participants else f"over {MOST_PARTICIPANTS:,}"
        said.append(
            f"{each.term} ({each.test}): {needed} participants for a power of {found.target:.0%}."
        )
    return [*said, "These count only those who are analysed. Recruit more, for any who are not."]


def _usual_effects(protocol: Protocol, size: float) -> dict[str, float]:
    """The last level of each factor raises the score, and nothing interacts."""
    last = {(factor.name, factor.levels[-1].name) for factor in factors_of(protocol)}
    raised = {c.name: len(last & levels_of(protocol, c.name).items()) for c in protocol.conditions}
    return {name: size * count for name, count in raised.items() if count}


def _search(
    protocol: Protocol,
    term: ModelTerm,
    studies: Callable[[int], Matrix],
    alpha: float,
    target: float,
) -> PowerOfTerm:
    """Only whole sets of orders are tried, since a study is balanced only with those."""
    step, paired, curve = len(orders(protocol)), protocol.design == "within", {}
    test = model_name(protocol)

    @cache
    def is_enough(sets: int) -> bool:
        nonlocal test
        scores = studies(sets * step)
        if protocol.factors:
            p = balanced_p(protocol, term, scores)
        else:
            by_condition = scores[:, 0].transpose(0, 2, 1) if paired else scores[..., 0]
            tests = [statistics.compare_all(list(study), paired=paired) for study in by_condition]
            p, test = np.array([each.p for each in tests]), tests[0].test
        curve[sets * step] = float((p < alpha).mean())
        return curve[sets * step] >= target

    least, most = 2 if step == len(groups(protocol)) else 1, MOST_PARTICIPANTS // step
    low = high = least
    while not is_enough(high) and high < most:
        low, high = high + 1, min(2 * high, most)
    needed = step * (low + bisect_left(range(low, high), True, key=is_enough))
    points = [PowerPoint(*point) for point in sorted(curve.items())]
    return PowerOfTerm(term_name(term), test, needed if is_enough(high) else None, points)
