"""Rank tests, effect sizes and intervals. Each number in a sample is one participant's."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy import stats

Sample = NDArray[np.float64]

_MOST_EXACT = 13  # With more people, SciPy too turns to the normal approximation for ties.


class RankOutcome(Struct, frozen=True):
    test: str
    statistic: float
    p: float
    effect_name: str
    effect: float
    n: int


def interval(sample: Sample) -> tuple[float | None, float | None]:
    """Give the 95% interval of the mean, by Student's t."""
    if len(sample) < 2:
        return None, None
    margin = stats.t.ppf(0.975, len(sample) - 1) * sample.std(ddof=1) / np.sqrt(len(sample))
    return float(sample.mean() - margin), float(sample.mean() + margin)


def holm(p_values: Sequence[float]) -> list[float]:
    order = np.argsort(p_values)
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(scaled).clip(max=1)
    return [float(p) for p in adjusted]


def compare_all(samples: Sequence[Sample], *, paired: bool) -> RankOutcome:
    """Test whether any of the conditions differ."""
    if len(samples) == 2:
        return compare_two(samples[0], samples[1], paired=paired)
    if paired:
        n = len(samples[0])
        all_tied = not np.ptp(samples, axis=0).any()
        statistic, p = (0, 1) if all_tied else stats.friedmanchisquare(*samples)
        effect = statistic / (n * (len(samples) - 1))
        return RankOutcome("Friedman", float(statistic), float(p), "Kendall's W", float(effect), n)
    everyone = np.concatenate(samples)
    statistic, p = stats.kruskal(*samples) if np.ptp(everyone) else (0, 1)
    n = len(everyone)
    return RankOutcome(
        "Kruskal-Wallis", float(statistic), float(p), "ε²", float(statistic / (n - 1)), n
    )


def compare_two(first: Sample, second: Sample, *, paired: bool) -> RankOutcome:
    """The effect is the rank-biserial correlation: above 0 when the first is higher."""
    if paired:
        return signed_ranks(first - second)
    statistic, p = stats.mannwhitneyu(first, second)
    effect = 2 * statistic / (len(first) * len(second)) - 1
    p = 1 if np.isnan(p) else p  # Everyone gave the same answer.
    n = len(first) + len(second)
    return RankOutcome(
        "Mann-Whitney", float(statistic), float(p), "rank-biserial r", float(effect), n
    )


def signed_ranks(differences: Sample) -> RankOutcome:
    """Test by Wilcoxon's method that differences centre on 0. Those that are 0 are dropped."""
    rounded = differences.round(5)  # Thirds that are equal must tie.
    changed = rounded[rounded != 0]
    ranks = stats.rankdata(np.abs(changed))
    above, total = ranks[changed > 0].sum(), ranks.sum()
    if len(changed) > _MOST_EXACT:
        p = stats.wilcoxon(changed).pvalue
    else:
        # SciPy gives the same p here, but with ties it takes a second for each test.
        signs = np.arange(2 ** len(ranks))[:, None] >> np.arange(len(ranks)) & 1
        p = np.mean(np.abs(signs @ ranks - total / 2) >= abs(above - total / 2))
    statistic, effect = min(above, total - above), 2 * above / total - 1 if total else 0
    return RankOutcome(
        "Wilcoxon", float(statistic), float(p), "rank-biserial r", float(effect), len(differences)
    )


def rank_correlation(first: Sample, second: Sample) -> tuple[float, float] | None:
    """Give Spearman's rho and its p, unless either has nothing to rank."""
    if not (np.ptp(first) and np.ptp(second)):
        return None
    rho, p = stats.spearmanr(first, second)
    return float(rho), float(p) if len(first) > 2 else 1
