"""Tests each factor's main effect, and their interactions, with a linear mixed model.

The model has a random intercept for each participant, and a random effect of each
within-participant term that the residual does not stand for. Each term gets a Wald F test with
between-within degrees of freedom. With complete data that is the classical analysis of variance,
which `balanced_p` computes directly for the many studies that a power analysis simulates.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, optimize, stats

from engine.study.factors import factors_of, groups, levels_of
from engine.study.protocol import Factor, Protocol

Matrix = NDArray[np.float64]
ModelTerm = tuple[Factor, ...]  # One factor is a main effect, and several are an interaction.

_LOG_RATIOS = (-12, 12)  # These bound the log of a random effect's variance over the residual's.


class FTest(NamedTuple):
    f: float
    df: int
    df_error: int
    p: float


def terms_of(protocol: Protocol) -> list[ModelTerm]:
    return list(_subsets([each for each in factors_of(protocol) if len(each.levels) > 1]))


def term_name(term: ModelTerm) -> str:
    return " × ".join(factor.name for factor in term)


def fit_terms(protocol: Protocol, scores: Mapping[str, Mapping[str, float]]) -> dict[str, FTest]:
    """`scores` has each participant's score, by condition. Too few of them give no tests."""
    from statsmodels.regression.linear_model import OLS

    rows = [(c, person, score) for c, people in scores.items() for person, score in people.items()]
    terms, counts = terms_of(protocol), Counter(person for _, person, _ in rows)
    spare = sum(count == protocol.blocks for count in counts.values()) - len(groups(protocol))
    if not terms or spare < 1 or not all(scores.values()):
        return {}
    conditions, people, given = zip(*rows, strict=True)
    y = np.array(given, float)
    if all(np.ptp([*people.values()]) == 0 for people in scores.values()):
        return {}  # With no noise at all, there is nothing to test against.
    blocks = [_columns(protocol, term, conditions) for term in terms]
    x = np.hstack([np.ones((len(y), 1)), *blocks])
    x, y = _whitened(protocol, (y - y.mean()) / y.std(), x, conditions, people)
    fitted = OLS(y, x).fit()
    estimates, covariance = fitted.params, fitted.cov_params()
    tests, start = {}, 1
    for term, block in zip(terms, blocks, strict=True):
        own = slice(start, start := start + block.shape[1])
        wald = estimates[own] @ np.linalg.pinv(covariance[own, own]) @ estimates[own]
        df, df_error = block.shape[1], spare * _within_df(term)
        f = float(wald) / df
        tests[term_name(term)] = FTest(f, df, df_error, float(stats.f.sf(f, df, df_error)))
    return tests


def balanced_p(protocol: Protocol, term: ModelTerm, scores: Matrix) -> Matrix:
    """Give each study's p. `scores` are by study, group, person and the group's conditions."""
    explained, error = sums_of_squares(protocol, term, scores)
    _, group_count, people, _ = scores.shape
    df = prod(len(factor.levels) - 1 for factor in term)
    df_error = group_count * (people - 1) * _within_df(term)
    return np.asarray(stats.f.sf((explained / df) / (error / df_error), df, df_error), float)


def sums_of_squares(protocol: Protocol, term: ModelTerm, scores: Matrix) -> tuple[Matrix, Matrix]:
    """Give what the term explains in each study, and the error that it is tested against."""
    cells = groups(protocol)
    within = tuple(factor for factor in term if factor.design == "within")
    between = tuple(factor for factor in term if factor.design != "within")
    contrasts = scores @ linalg.orth(_columns(protocol, within, [c.name for c in cells[0]]))
    across = linalg.orth(_columns(protocol, between, [group[0].name for group in cells]))
    means = contrasts.mean(axis=2)
    explained = scores.shape[2] * ((across.T @ means) ** 2).sum(axis=(1, 2))
    return explained, ((contrasts - means[:, :, None]) ** 2).sum(axis=(1, 2, 3))


def _whitened(
    protocol: Protocol, y: Matrix, x: Matrix, conditions: Sequence[str], people: Sequence[str]
) -> tuple[Matrix, Matrix]:
    """Fit the random effects by restricted maximum likelihood, and take them out of x and y."""
    from statsmodels.regression.mixed_linear_model import MixedLM, MixedLMParams, VCSpec

    if protocol.blocks == 1:  # With one score from each person, nothing is left to be random.
        return x, y
    within = [factor for factor in factors_of(protocol) if factor.design == "within"]
    random = [(), *_subsets(within)][:-1]
    effects = [_columns(protocol, term, conditions) for term in random]
    _, numbers = np.unique(people, return_inverse=True)
    own = [numbers == number for number in range(numbers.max() + 1)]
    components = VCSpec(
        [str(at) for at in range(len(effects))],
        [[[str(column) for column in range(z.shape[1])]] * len(own) for z in effects],
        [[z[rows] for rows in own] for z in effects],
    )
    model = MixedLM(y, x, numbers, exog_vc=components)
    model.cov_pen = None

    def cost(log_ratios: Matrix) -> float:
        ratios = MixedLMParams.from_components(x[0], np.zeros((0, 0)), vcomp=np.exp(log_ratios))
        return -float(model.loglike(ratios))

    # `MixedLM.fit` fails where a variance is 0, a proper estimate, so the search here has bounds.
    best = optimize.minimize(cost, np.zeros(len(effects)), bounds=[_LOG_RATIOS] * len(effects))
    x, y = x.copy(), y.copy()
    for rows in own:  # Dividing out each person's covariance leaves an ordinary regression.
        pairs = zip(np.exp(best.x), effects, strict=True)
        spread = np.eye(rows.sum()) + sum(ratio * z[rows] @ z[rows].T for ratio, z in pairs)
        root = np.linalg.cholesky(spread)
        x[rows], y[rows] = np.linalg.solve(root, x[rows]), np.linalg.solve(root, y[rows])
    return x, y


def _columns(protocol: Protocol, term: ModelTerm, conditions: Sequence[str]) -> Matrix:
    """Code a term with contrasts that add up to 0, so that a main effect averages over the rest."""
    codes = {}
    for condition in set(conditions):
        levels = levels_of(protocol, condition)
        parts = (
            linalg.helmert(len(f.levels))[:, [each.name for each in f.levels].index(levels[f.name])]
            for f in term
        )
        codes[condition] = reduce(
            lambda code, part: np.outer(code, part).ravel(), parts, np.ones(1)
        )
    return np.array([codes[condition] for condition in conditions])


def _within_df(term: ModelTerm) -> int:
    return prod(len(factor.levels) - 1 for factor in term if factor.design == "within")


def _subsets(factors: Sequence[Factor]) -> Iterator[ModelTerm]:
    for size in range(1, len(factors) + 1):
        yield from combinations(factors, size)
