"""Measures AUC and top-of-list measures for each person, and their means with confidence
intervals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, Mask, row_runs
from engine.evaluation.accuracy.splits import Split

NO_RECIPE = -1  # fills a list that has too few candidates

Values = NDArray[np.float64]
Scorer = Callable[[Indices], Floats]  # these people by the split's candidates


@dataclass(frozen=True)
class FoldResult:
    """This holds one split's results: a value or a list for each person. NaN where one is
    undefined."""

    people: Indices
    lists: Indices
    auc: Values
    ndcg: Values
    recall: Values
    coverage: float


class Estimate(NamedTuple):
    """This is a mean and its 95% confidence interval."""

    mean: float | None = None
    low: float | None = None
    high: float | None = None

    def within(self, least: float, most: float) -> "Estimate":
        """Clip the interval, so that it claims nothing impossible."""
        return Estimate(*(None if end is None else min(max(end, least), most) for end in self))

    def columns(self, name: str) -> dict[str, float | None]:
        return {name: self.mean, f"{name}_low": self.low, f"{name}_high": self.high}


def measure(scorer: Scorer, split: Split) -> FoldResult:
    """Rank, for each person, every candidate that they are not known to have rated."""
    # Ties must not be settled by the order of the catalog, which may follow popularity.
    shuffle = np.random.default_rng(0).permutation(len(split.candidates))
    candidates = split.candidates[shuffle]
    lists = np.full((len(split.people), min(split.top, split.test.shape[1])), NO_RECIPE)
    auc = np.empty(len(split.people))
    for rows in row_runs(len(split.people), len(candidates)):
        people = split.people[rows]
        scores = np.asarray(scorer(people)).take(shuffle, axis=1)
        scores = np.where(split.known[people][:, candidates].toarray() != 0, -np.inf, scores)
        wanted = split.test[people][:, candidates].toarray() != 0
        auc[rows] = auc_of(scores, wanted)
        best = _best(scores, split.top)
        ranked = np.isfinite(np.take_along_axis(scores, best, axis=1))
        lists[rows, : best.shape[1]] = np.where(ranked, candidates[best], NO_RECIPE)
    return judged(lists, split, auc)


def judged(lists: Indices, split: Split, auc: Values) -> FoldResult:
    """Measure a list for each of the split's people."""
    test = split.test[split.people]
    coverage = len(np.unique(lists[lists != NO_RECIPE])) / max(len(split.candidates), 1)
    return FoldResult(split.people, lists, auc, ndcg(lists, test), recall(lists, test), coverage)


def ndcg(lists: Indices, test: csr_array) -> Values:
    """Give each list's NDCG at its full length, against its row of `test`."""
    discounts = 1 / np.log2(np.arange(lists.shape[1]) + 2)
    ideal = np.cumsum(discounts)[np.minimum(np.diff(test.indptr), lists.shape[1]) - 1]
    return np.asarray(_hits(lists, test) @ discounts / ideal)


def recall(lists: Indices, test: csr_array) -> Values:
    return np.asarray(_hits(lists, test).sum(axis=1) / np.diff(test.indptr))


def mean_who(lists: Indices, catalog: Catalog) -> Values:
    """Give each list's mean WHO score, over the recipes that have one."""
    return _mean_of_known(lists, [facts.scores.who for facts in catalog.facts])


def mean_grade_points(lists: Indices, catalog: Catalog) -> Values:
    """Give each list's mean grade points, over the recipes that have a grade. Lower is better."""
    return _mean_of_known(lists, [facts.scores.grade_points for facts in catalog.facts])


def _mean_of_known(lists: Indices, by_recipe: list[int | None]) -> Values:
    # The extra place at the end is the one that NO_RECIPE reads.
    listed = np.array([*by_recipe, None], dtype=np.float64)[lists]
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(listed, axis=1) / np.isfinite(listed).sum(axis=1))


def estimate(values: Sequence[Values], groups: Sequence[Indices] = ()) -> Estimate:
    """Give the mean of all folds' values. Those of one group (a person) are not independent."""
    from scipy.special import stdtrit

    pooled = np.concatenate([[], *values])
    group = np.concatenate(groups) if groups else np.arange(len(pooled))
    group, pooled = group[np.isfinite(pooled)], pooled[np.isfinite(pooled)]
    if not len(pooled):
        return Estimate()
    mean, count = float(pooled.mean()), len(np.unique(group))
    if count < 2:
        return Estimate(mean)
    residuals = np.bincount(group, pooled - mean)
    error = np.sqrt((residuals**2).sum() * count / (count - 1)) / len(pooled)
    margin = float(stdtrit(count - 1, 0.975) * error)
    return Estimate(mean, mean - margin, mean + margin)


def auc_of(scores: Floats, wanted: Mask) -> Values:
    """Find, for each row, how often a wanted recipe beats another. Ties count half, and -inf leaves
    a recipe out."""
    others = np.where(wanted, -np.inf, scores)
    others.sort(axis=1)
    left_out = (others == -np.inf).sum(axis=1)
    halves = np.zeros(len(scores))
    for row, rivals in enumerate(others):
        found, rivals = scores[row][wanted[row]], rivals[left_out[row] :]
        halves[row] = (rivals.searchsorted(found) + rivals.searchsorted(found, "right")).sum()
    pairs = wanted.sum(axis=1) * (scores.shape[1] - left_out)
    return np.asarray(halves / np.where(pairs, 2 * pairs, np.nan))


def _best(scores: Floats, top: int) -> Indices:
    length = min(top, scores.shape[1])
    best = np.argpartition(-scores, length - 1, axis=1)[:, :length]
    order = np.argsort(-np.take_along_axis(scores, best, axis=1), axis=1, kind="stable")
    return np.take_along_axis(best, order, axis=1)


def _hits(lists: Indices, test: csr_array) -> Mask:
    people, recipes = test.nonzero()
    width = np.int64(test.shape[1])
    listed = np.arange(len(lists))[:, None] * width + lists
    return np.asarray(np.isin(listed, people * width + recipes) & (lists != NO_RECIPE))
