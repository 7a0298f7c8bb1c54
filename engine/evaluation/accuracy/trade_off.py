"""Measures what health costs in accuracy: the product's own ranking, beside the paper's
re-ranking."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Dataset, Floats, Indices
from engine.evaluation.accuracy.jobs import Job, run_jobs
from engine.evaluation.accuracy.metrics import (
    NO_RECIPE,
    Values,
    estimate,
    mean_grade_points,
    mean_who,
    ndcg,
)
from engine.evaluation.accuracy.splits import Split, folds
from engine.evaluation.accuracy.trials import Row, Steps, fit, unwatched
from engine.ranking.features import RankingFeatures
from engine.ranking.health import DEFAULT_HEALTH_WEIGHT
from engine.ranking.ranking import Ranking
from engine.recommenders.base import Recommender, checked_scores
from engine.recommenders.signals import NotAvailableError
from engine.taste import Taste
from store.records import BuildSettings

LENGTH = 5
WEIGHTS = sorted({0.0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1.0, DEFAULT_HEALTH_WEIGHT})
RERANKED = (10, 20, 50)
BLEND, RERANKING = "health blend", "paper's re-ranking"

_MOST_PEOPLE = 2000  # in each fold


def health_trade_off(
    core: Dataset, model: str, seed: int, progress: Steps = unwatched
) -> list[Row]:
    """Give a row for each health weight and each re-ranking. Changes are from taste alone."""
    catalog = core.catalog
    if all(facts.scores.who is None for facts in catalog.facts):
        raise NotAvailableError("The health trade-off needs nutrition, which no recipe has.")
    settings = [BuildSettings(model, weight) for weight in WEIGHTS]
    settings += [BuildSettings(model, 0.0, rerank=(top, LENGTH)) for top in RERANKED]
    splits = [split for split in folds(core.ratings, seed) if len(split.people)]
    people = [
        np.random.default_rng([seed, fold]).permutation(split.people)[:_MOST_PEOPLE]
        for fold, split in enumerate(splits)
    ]
    trials = list(zip(splits, people, strict=True))
    jobs = [Job(model, core, partial(_lists, model, seed, settings, *trial)) for trial in trials]
    accuracy: list[Values] = []
    health: list[Values] = []
    points: list[Values] = []
    for (split, asked), lists in zip(trials, run_jobs(jobs, progress), strict=True):
        accuracy.append(np.array([ndcg(each, split.test[asked]) for each in lists]))
        health.append(np.array([mean_who(each, catalog) for each in lists]))
        points.append(np.array([mean_grade_points(each, catalog) for each in lists]))

    rows = [
        {
            "model": model,
            "ranking": RERANKING if setting.rerank else BLEND,
            "health": None if setting.rerank else setting.health,
            "top": setting.rerank[0] if setting.rerank else None,
            "default": not setting.rerank and setting.health == DEFAULT_HEALTH_WEIGHT,
            **estimate([f[place] for f in accuracy], people).within(0, 1).columns("ndcg_at_5"),
            **estimate([f[place] for f in health], people).within(0, 7).columns("mean_who"),
            **estimate([f[place] - f[0] for f in health], people).columns("who_gain"),
            **estimate([f[place] for f in points], people).columns("grade_points"),
            **estimate([f[0] - f[place] for f in points], people).columns("grade_gain"),
        }
        for place, setting in enumerate(settings)
    ]
    return [_with_change(row, rows[0]) for row in rows]


def _with_change(row: Row, taste_alone: Row) -> Row:
    before = taste_alone["ndcg_at_5"]
    return row | {"ndcg_change": row["ndcg_at_5"] / before - 1 if before else None}


class _Remembered(Recommender):
    """Scores a person once for all the rankings of their list."""

    def __init__(self, scores: Floats) -> None:
        self._scores = scores

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        """There is nothing to learn."""

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        return self._scores[:, candidates]


def _lists(
    name: str,
    seed: int,
    settings: Sequence[BuildSettings],
    split: Split,
    people: Indices,
    catalog: Catalog,
) -> Indices:
    return shown_lists(fit(name, split, catalog, seed), settings, split, people, catalog, LENGTH)


def shown_lists(
    model: Recommender,
    settings: Sequence[BuildSettings],
    split: Split,
    people: Indices,
    catalog: Catalog,
    length: int,
) -> Indices:
    """Make the lists that people would see, as an array of settings by people by places."""
    features = RankingFeatures.of(split.train, catalog, model)
    candidate_mask = features.candidate_mask(np.ones(len(catalog), dtype=bool))
    lists = np.full((len(settings), len(people), length), NO_RECIPE)
    for row, person in enumerate(people):
        ratings = split.known[[person]].sorted_indices()
        rated = ratings.indices.astype(np.intp)
        scored = _Remembered(checked_scores(model, ratings, split.candidates))
        taste = Taste(rated, ratings.data, passed_over=rated)
        for place, setting in enumerate(settings):
            ranking = Ranking(scored, features, setting, taste, candidate_mask)
            top = ranking.candidates[ranking.top(length)]
            lists[place, row, : len(top)] = top
    return lists
