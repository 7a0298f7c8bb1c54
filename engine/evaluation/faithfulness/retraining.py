"""Measures necessity the hard way: it deletes the cited ratings, and trains again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from engine.catalog import Dataset, Indices
from engine.evaluation.accuracy.trials import Row, Steps, unwatched
from engine.evaluation.faithfulness.breakdown import groups_of
from engine.evaluation.faithfulness.cases import NOTHING, Bench, Case, Sample
from engine.evaluation.faithfulness.rescoring import extent, share
from engine.evaluation.faithfulness.sources import CONTROL, RETRAINED
from engine.evaluation.people import taste_of
from engine.explainers.evidence import MOST_CITED
from engine.explainers.removals import MOST_REMOVED
from engine.recommenders.signals import with_values
from engine.taste import Taste
from store.records import LIKED_STARS

Trials = Sequence[tuple[Taste, Case]]  # one recommendation of each person

# Noise swamps a result if the control reaches this share of it.
_SWAMPING = 0.5


def retrain(
    bench: Bench,
    sample: Sample,
    sources: Sequence[str] = RETRAINED,
    rounds: int = 1,
    progress: Steps = unwatched,
    case_rows: list[Row] | None = None,
) -> list[Row]:
    """Give a row for each source. Each takes one fit a round, for one recipe of each person.

    `rescored` is the necessity of the same cases without training again.
    """
    tastes = [taste_of(bench.dataset.ratings, person) for person in sample.people]
    drawn = [
        bench.cases(taste, rounds, np.random.default_rng([bench.settings.seed, person]))
        for person, taste in zip(sample.people, tastes, strict=True)
    ]
    turns = [
        [(taste, cases[turn]) for taste, cases in zip(tastes, drawn, strict=True) if cases[turn:]]
        for turn in range(max(map(len, drawn)))
    ]
    found: dict[str, list[Row]] = {source: [] for source in sources}
    for place, source in enumerate(sources):
        for turn, trials in enumerate(turns):
            progress(place * len(turns) + turn, len(sources) * len(turns))
            tested = _control(bench, trials) if source == CONTROL else _test(bench, trials, source)
            found[source] += tested
    if case_rows is not None:
        case_rows += [case for cases in found.values() for case in cases]

    rows = []
    for group, places in groups_of(sample.by, found[sources[0]]):
        summaries = [_summary([found[source][at] for at in places]) for source in sources]
        noise = next((row["necessity"] for row in summaries if row["style"] == CONTROL), None)
        for row in summaries:
            judged = noise is not None and row["style"] != CONTROL
            swamped = bool(noise) and noise >= _SWAMPING * row["necessity"] if judged else None
            rows.append(row | {"swamped": swamped} | bench.describe(sample) | group)
    return rows


def _length(source: str) -> int:
    """A counterfactual claims nothing about a part of its set, so it is deleted whole."""
    return {"counterfactual": MOST_REMOVED, CONTROL: 0}.get(source, MOST_CITED)


def _test(bench: Bench, trials: Trials, source: str) -> Iterator[Row]:
    deletions = [(t, case.cited.get(source, NOTHING)[: _length(source)]) for t, case in trials]
    again = Bench(_without(bench.dataset, deletions), bench.settings)
    for (taste, case), (_, cited) in zip(trials, deletions, strict=True):
        retrained, rescored = (
            len(cited) > 0 and case.recipe not in each.listed(taste.without(cited))
            for each in (again, bench)
        )
        row = bench.describe_case(taste, case, source, cited)
        yield row | {"necessary": retrained, "rescored": rescored}


def _control(bench: Bench, trials: Trials) -> Iterator[Row]:
    """Train again without likes of as many other people, and with all of the person's own.

    Where the data has too few others, each half of the people stands in for the other's.
    """
    ratings = bench.dataset.ratings
    random = np.random.default_rng([bench.settings.seed, trials[0][1].recipe])
    likes = (ratings >= LIKED_STARS).sum(axis=1)
    likers = random.permutation(np.flatnonzero(likes))
    size = len(trials) if len(likers) >= 2 * len(trials) else -(-len(trials) // 2)
    for start in range(0, len(trials), size):
        tested = trials[start : start + size]
        others = likers[~np.isin(likers, [taste.crowd_row or 0 for taste, _ in tested])]
        # Those with enough likes go first, so that no fewer are deleted than for a style.
        others = others[(likes[others] < MOST_CITED).argsort(kind="stable")][: len(trials)]
        deletions = [
            (taste, random.permutation(np.flatnonzero(taste.liked))[:MOST_CITED])
            for taste in (taste_of(ratings, person) for person in others)
        ]
        again = Bench(_without(bench.dataset, deletions), bench.settings)
        for taste, case in tested:
            row = bench.describe_case(taste, case, CONTROL, NOTHING)
            yield row | {"necessary": case.recipe not in again.listed(taste), "rescored": False}


def _summary(cases: Sequence[Row]) -> Row:
    source, owners = cases[0]["style"], [case["user"] for case in cases]
    return {
        "style": source,
        "length": _length(source),
        **share("necessity", np.array([case["necessary"] for case in cases], float), owners),
        "rescored": float(np.mean([case["rescored"] for case in cases])),
        **extent(np.array([len(case["because"]) for case in cases], float), owners),
        "retrained": True,
    }


def _without(dataset: Dataset, deletions: Sequence[tuple[Taste, Indices]]) -> Dataset:
    ratings = dataset.ratings.sorted_indices()
    stars = ratings.data.copy()
    for taste, positions in deletions:
        stars[ratings.indptr[taste.crowd_row] + positions] = 0
    return replace(dataset, ratings=with_values(ratings, stars))
