"""Measures necessity the hard way: it deletes the cited ratings, and trains again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.catalog import Dataset, Indices
from engine.evaluation.accuracy.trials import Row, Steps, unwatched
from engine.evaluation.faithfulness.cases import Bench, Sample
from engine.evaluation.faithfulness.rescoring import extent, share
from engine.evaluation.faithfulness.sources import RETRAINED
from engine.evaluation.people import taste_of
from engine.explainers.evidence import MOST_CITED
from engine.explainers.removals import MOST_REMOVED
from engine.recommenders.signals import with_values
from engine.taste import Taste


def retrain(
    bench: Bench,
    sample: Sample,
    sources: Sequence[str] = RETRAINED,
    rounds: int = 1,
    progress: Steps = unwatched,
    case_rows: list[Row] | None = None,
) -> list[Row]:
    """Give a row for each source. Each takes one fit a round, for one recommendation of each
    person.

    `rescored` is the necessity of the same cases without training again.
    """
    tastes = [taste_of(bench.dataset.ratings, person) for person in sample.people]
    drawn = [
        bench.cases(taste, rounds, np.random.default_rng([bench.settings.seed, person]))
        for person, taste in zip(sample.people, tastes, strict=True)
    ]
    rounds = max(map(len, drawn))
    rows = []
    for place, source in enumerate(sources):
        # A counterfactual claims nothing about a part of its set.
        length = MOST_REMOVED if source == "counterfactual" else MOST_CITED
        found, owners = [], []
        for turn in range(rounds):
            progress(place * rounds + turn, len(sources) * rounds)
            trials = [
                (taste, cases[turn].recipe, cases[turn].cited[source][:length])
                for taste, cases in zip(tastes, drawn, strict=True)
                if turn < len(cases)
            ]
            thinned = _without(bench.dataset, [(taste, cited) for taste, _, cited in trials])
            again = Bench(thinned, bench.settings)
            for taste, recipe, cited in trials:
                left = [recipe not in each.listed(taste.without(cited)) for each in (again, bench)]
                found.append([len(cited), *(gone and len(cited) > 0 for gone in left)])
                owners.append(taste.crowd_row or 0)
                if case_rows is not None:
                    row = bench.describe_case(taste, recipe, source, cited)
                    case_rows.append(row | {"necessary": bool(found[-1][1])})
        cited_counts, retrained, rescored = np.array(found, np.float64).T
        rows.append(
            {
                "style": source,
                "length": length,
                **share("necessity", retrained, owners),
                "rescored": float(rescored.mean()),
                **extent(cited_counts, owners),
                "retrained": True,
                **bench.describe(sample),
            }
        )
    return rows


def _without(dataset: Dataset, deletions: Sequence[tuple[Taste, Indices]]) -> Dataset:
    ratings = dataset.ratings.sorted_indices()
    stars = ratings.data.copy()
    for taste, positions in deletions:
        stars[ratings.indptr[taste.crowd_row] + positions] = 0
    return replace(dataset, ratings=with_values(ratings, stars))
