"""The dishes that a newcomer is asked about, and the experiment that compares ways to pick them."""

import numpy as np

from engine.application import cookbook
from engine.evaluation import measure_accuracy
from engine.evaluation.accuracy.first_visits import WAYS, first_visits
from store.records import Profile


def test_every_way_is_tested_on_the_same_unseen_ratings(kitchen):
    for fold in first_visits(kitchen.dataset(), 0):
        for way, split in zip(WAYS, fold, strict=True):
            assert (split.test != fold[0].test).nnz == 0
            assert split.known.multiply(split.test).nnz == split.train[split.people].nnz == 0
            assert len(np.unique(split.known.indices)) <= 12 * (way != "none")


def test_asking_beats_not_asking(kitchen):
    rows = measure_accuracy(kitchen, experiment="first-dishes", core=2)
    ndcg = {row["asked"]: row["ndcg_at_10"] for row in rows}
    assert ndcg["popular"] > ndcg["none"]


def test_a_real_crowds_most_rated_dishes_are_asked_about_first(kitchen, monkeypatch):
    most = sorted((kitchen.dataset().ratings > 0).sum(axis=0))[-12:]

    def raters():
        return [card.crowd_count for card in kitchen.cookbook.first_dishes(Profile())]

    monkeypatch.setattr(cookbook, "FAMOUS", 1000)
    assert sum(raters()) < sum(most)
    monkeypatch.setattr(cookbook, "FAMOUS", 1)
    assert sorted(raters()) == most
