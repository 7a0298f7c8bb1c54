"""The adapters, with the real libraries. LensKit's is in check_lenskit.py."""

import cornac
import implicit
import numpy as np
import pytest
import surprise
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.decomposition import TruncatedSVD
from sklearn.ensemble import RandomForestRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import whydish
from engine.evaluation import measure_accuracy
from engine.evaluation.accuracy.metrics import measure
from engine.evaluation.accuracy.splits import folds, p_core
from engine.recommenders.signals import for_implicit, positives
from engine.recommenders.state import restore, to_arrays
from tests.recommenders.adapter_checks import ALL, DATA, check_adapter, fitted
from tests.recommenders.kitchen import person


def adapted(base, make, **settings):
    return type("Adapted", (base,), {"make": lambda self, seed: make(seed), **settings})


class CornacBPR(whydish.CornacAdapter):
    def make(self, seed):
        return cornac.models.BPR(k=8, max_iter=200, learning_rate=0.05, seed=seed)


class ALS(whydish.ImplicitAdapter):
    def make(self, seed):
        return implicit.als.AlternatingLeastSquares(4, 1, 3, num_threads=1, random_state=seed)


MODELS = {
    "Cornac BPR": CornacBPR,
    "Cornac EASE": adapted(whydish.CornacAdapter, lambda _: cornac.models.EASE(verbose=False)),
    "Cornac MF": adapted(
        whydish.CornacAdapter, lambda seed: cornac.models.MF(max_iter=100, seed=seed), STARS=True
    ),
    "implicit ALS": ALS,
    "implicit BPR": adapted(
        whydish.ImplicitAdapter,
        lambda seed: implicit.bpr.BayesianPersonalizedRanking(8, num_threads=1, random_state=seed),
    ),
    "implicit cosine": adapted(
        whydish.ImplicitAdapter, lambda _: implicit.nearest_neighbours.CosineRecommender()
    ),
    "Surprise SVD": adapted(
        whydish.SurpriseAdapter, lambda seed: surprise.SVD(4, 200, random_state=seed)
    ),
    "Surprise KNN": adapted(whydish.SurpriseAdapter, lambda _: surprise.KNNBasic(verbose=False)),
}


@pytest.mark.parametrize("name", MODELS)
def test_a_stranger_is_folded_in_much_as_the_library_scores_its_own(name):
    check_adapter(MODELS[name], 0.6)


def test_als_folds_in_as_the_library_does():
    model, stranger = fitted(ALS), person({0: 5, 9: 4, 20: 5, 21: 1})
    theirs = model.make(3)
    theirs.fit(for_implicit(positives(DATA.ratings)[model.people][:, model.recipes]), False)
    factors = theirs.recalculate_user(0, for_implicit(positives(stranger)[:, model.recipes]))
    assert_allclose(
        model.score(stranger, model.recipes)[0], theirs.item_factors @ factors, atol=1e-4
    )


def test_the_quick_scores_of_svd_are_its_predictions():
    class Same(surprise.SVD): ...

    slow = adapted(whydish.SurpriseAdapter, lambda seed: Same(4, 200, random_state=seed))
    ours, theirs = (fitted(k).trained_scores(ALL, ALL) for k in (MODELS["Surprise SVD"], slow))
    assert_allclose(ours, theirs, atol=1e-4)


def test_accuracy_is_the_librarys_own(kitchen):
    def ndcg(split):
        data = cornac.data.Dataset(
            *split.train.shape,
            *({row: row for row in range(size)} for size in split.train.shape),
            (*map(np.int64, split.train.nonzero()), np.ones(split.train.nnz)),
        )
        model = CornacBPR().make(0).fit(data)
        return measure(lambda rows: np.array([model.score(row) for row in rows]), split).ndcg

    expected = np.concatenate([*map(ndcg, folds(p_core(kitchen.dataset(), 8).ratings, 0))])
    [row] = measure_accuracy(kitchen, models=[CornacBPR], core=8)
    assert row["ndcg_at_10"] == pytest.approx(expected.mean())
    assert "of its top 10" in row["note"]


def test_an_adapted_model_is_built_and_explained(kitchen):
    kitchen.build(CornacBPR)
    kitchen.people.rate("me", "100", 5)
    first = kitchen.advisor.recommend().items[0].card.id
    assert kitchen.advisor.why(first).citations["lire"]


def test_without_feedback_it_says_so():
    with pytest.raises(whydish.DataError, match="needs likes"):
        ALS().fit(csr_array(DATA.ratings.shape, dtype=np.float32), DATA.catalog, 0)


class Forest(whydish.Recommender):
    def fit(self, ratings, catalog, seed):
        steps = TruncatedSVD(3, random_state=seed), RandomForestRegressor(3, random_state=seed)
        self.pipeline = make_pipeline(*steps).fit(ratings, ratings.toarray())

    def score(self, ratings, candidates):
        return self.pipeline.predict(ratings)[:, candidates]


def test_a_scikit_learn_model_is_kept():
    model = fitted(Forest)
    restore(loaded := Forest(), to_arrays(model))
    assert_allclose(loaded.score(DATA.ratings, ALL), model.score(DATA.ratings, ALL))


def test_an_estimator_that_holds_other_code_is_refused():
    model = Forest()
    model.pipeline = FunctionTransformer(person)
    with pytest.raises(whydish.DataError, match=r"kitchen\.person"):
        to_arrays(model)
