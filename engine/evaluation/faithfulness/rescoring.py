"""Measures necessity, sufficiency, deletion and insertion, by asking the same fitted model
again."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from engine.catalog import Mask
from engine.evaluation.accuracy.metrics import estimate
from engine.evaluation.accuracy.trials import Row, Steps, unwatched
from engine.evaluation.faithfulness.breakdown import groups_of
from engine.evaluation.faithfulness.cases import NOTHING, Bench, Case, Sample
from engine.evaluation.faithfulness.sources import SOURCES
from engine.evaluation.people import taste_of
from engine.explainers.lasso import Doubles
from engine.ranking.ranking import Ranking
from engine.recommenders.base import checked_scores
from engine.taste import Taste

LENGTHS = range(1, 6)
CASES_EACH = 3


def rescore(
    bench: Bench,
    sample: Sample,
    sources: Sequence[str] = SOURCES,
    progress: Steps = unwatched,
    cases: list[Row] | None = None,
) -> list[Row]:
    """Give a row for each source and length. A shorter explanation is used whole.

    `cases` is given a row for each recommendation and source.
    """
    trials = [(source, length) for source in sources for length in LENGTHS]
    count = bench.settings.top if bench.given or sample.by == "rank" else CASES_EACH
    found, described = [], []
    for done, person in enumerate(sample.people):
        progress(done, len(sample.people))
        taste = taste_of(bench.dataset.ratings, person)
        random = np.random.default_rng([bench.settings.seed, person])
        for case in bench.cases(taste, count, random):
            found.append(_outcomes(bench, taste, case, trials))
            described.append(bench.describe_case(taste, case, "", NOTHING))
            if cases is not None:
                cases += _case_rows(bench, taste, case, sources, found[-1])

    rows, by_trial = [], np.stack(found, axis=2).swapaxes(0, 1)
    for group, places in groups_of(sample.by, described):
        owners = [described[at]["user"] for at in places]
        for trial, outcomes in zip(trials, by_trial[..., places], strict=True):
            rows.append(_summary(*trial, outcomes, owners) | bench.describe(sample) | group)
    return rows


def _summary(source: str, length: int, outcomes: Doubles, owners: Sequence[str]) -> Row:
    cited, leaves, stays, original, deleted, inserted = outcomes
    whole = original.sum()  # A mean of ratios would be ruled by the few scores that are near 0.
    return {
        "style": source,
        "length": length,
        **share("necessity", leaves, owners),
        **share("sufficiency", stays, owners),
        "deletion": float(deleted.sum() / whole) if whole > 0 else None,
        "insertion": float(inserted.sum() / whole) if whole > 0 else None,
        **extent(cited, owners),
        "retrained": False,
    }


def share(name: str, successes: Doubles, owners: Sequence[str]) -> Row:
    people = np.unique(owners, return_inverse=True)[1]
    return estimate([successes], [people]).within(0.0, 1.0).columns(name)


def extent(cited: Doubles, owners: Sequence[str]) -> Row:
    """Summarise the number of ratings cited in each case."""
    return {
        "explained": float((cited > 0).mean()),
        "cited": float(cited[cited > 0].mean()) if cited.any() else None,
        "cases": len(cited),
        "people": len(set(owners)),
    }


def _outcomes(bench: Bench, taste: Taste, case: Case, trials: Sequence[tuple[str, int]]) -> Doubles:
    """Give six figures for each trial. A recommendation with no explanation neither leaves nor
    stays."""
    cited = np.zeros((len(trials), len(taste.rated)), bool)
    for row, (source, length) in enumerate(trials):
        cited[row, case.cited.get(source, NOTHING)[:length]] = True
    # Styles often cite the same ratings, and each set is scored once.
    every = np.concatenate([cited, ~cited, np.zeros_like(cited)])
    _, firsts, places = np.unique(
        every.view(f"V{every.shape[1]}").ravel(), return_index=True, return_inverse=True
    )
    removed = every[firsts]
    listed = bench.ask(taste, partial(_listed_without, removed, case.recipe))
    ratings = taste.rows(np.where(removed, 0, taste.stars), len(bench.model.features))
    scores = checked_scores(bench.model.recommender, ratings, np.array([case.recipe]))[:, 0]

    without, alone, whole = places.reshape(3, -1)
    explained = cited.any(axis=1)
    leaves, stays = explained & ~listed[without], explained & listed[alone]
    figures = cited.sum(axis=1), leaves, stays, scores[whole], scores[without], scores[alone]
    return np.array(figures, np.float64)


def _case_rows(
    bench: Bench, taste: Taste, case: Case, sources: Sequence[str], outcomes: Doubles
) -> Iterator[Row]:
    _, leaves, stays, *_ = outcomes.reshape(-1, len(sources), len(LENGTHS)).astype(bool).tolist()
    for source, left, stayed in zip(sources, leaves, stays, strict=True):
        row = bench.describe_case(taste, case, source, case.cited.get(source, NOTHING))
        row |= {f"necessary_{length}": left[length - 1] for length in LENGTHS}
        yield row | {f"sufficient_{length}": stayed[length - 1] for length in LENGTHS}


def _listed_without(removed: Mask, recipe: int, ranking: Ranking) -> Mask:
    if recipe not in ranking.candidates:
        ranking.settled = False
        return np.zeros(len(removed), bool)
    ranks = ranking.ranks_without(removed, ranking.columns(np.array([recipe])).item())
    return np.array(ranks) <= ranking.settings.top
