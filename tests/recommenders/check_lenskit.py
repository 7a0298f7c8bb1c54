"""The adapter for LensKit, which needs PyTorch and an older pandas. scripts/check_lenskit.sh runs
this in an environment of its own."""

import numpy as np
from lenskit.als import BiasedMFScorer, ImplicitMFScorer
from lenskit.basic import PopScorer
from lenskit.funksvd import FunkSVDScorer
from lenskit.knn import ItemKNNScorer

import whydish
from engine.recommenders.signals import positives
from tests.recommenders.adapter_checks import ALL, DATA, check_adapter, fitted


class ALS(whydish.LensKitAdapter):
    def make(self, seed):
        return ImplicitMFScorer(embedding_size=4, weight=3)


class Neighbours(whydish.LensKitAdapter):
    def make(self, seed):
        return ItemKNNScorer(feedback="implicit")


class Explicit(whydish.LensKitAdapter):
    STARS = True

    def make(self, seed):
        return BiasedMFScorer(embedding_size=4)


class Funk(whydish.LensKitAdapter):
    STARS = True

    def make(self, seed):
        return FunkSVDScorer(embedding_size=4, epochs=200, learning_rate=0.01)


class Popular(whydish.LensKitAdapter):
    def make(self, seed):
        return PopScorer(score="count")


def test_a_scorers_own_fold_in_is_used():
    for kind in (ALS, Neighbours, Explicit):
        assert check_adapter(kind, 0.95).history is not None


def test_a_scorer_without_one_gets_ours():
    assert check_adapter(Funk, 0.6).history is None


def test_a_scorer_that_takes_no_query_works_too():
    scores = fitted(Popular).score(DATA.ratings[[0]], ALL)[0]
    np.testing.assert_allclose(scores, positives(DATA.ratings).sum(axis=0), atol=1e-3)
