"""What every adapter must do."""

import numpy as np
from numpy.testing import assert_allclose
from scipy.sparse import csr_array, vstack

from engine.recommenders.state import restore, to_arrays
from tests.recommenders.kitchen import PER_THEME, RECIPES, person, themed_dataset

DATA, ALL = themed_dataset(), np.arange(RECIPES)


def fitted(kind):
    model = kind()
    model.fit(DATA.ratings, DATA.catalog, 3)
    return model


def check_adapter(kind, least_agreement):
    model = fitted(kind)
    assert model.agreement >= least_agreement
    restore(loaded := kind(), to_arrays(model))
    stranger = person({0: 5, 1: 5, 2: 5, 3: 5, PER_THEME: 1})
    scores = loaded.score(stranger, ALL)
    assert_allclose(scores, model.score(stranger, ALL), atol=1e-4)
    assert_allclose(scores[:, [40, 3]], loaded.score(stranger, np.array([40, 3])), atol=1e-5)
    liked, disliked, unknown = scores[0].reshape(-1, PER_THEME)[:, 4:-1].mean(axis=1)
    # A library that predicts stars may itself expect a generous rater to love the unknown kind.
    assert liked > disliked and (liked > unknown or model.STARS)
    (trained := kind()).fit(vstack([DATA.ratings, stranger], format="csr"), DATA.catalog, 3)
    theirs = trained.trained_scores(np.array([DATA.ratings.shape[0]]), ALL)
    assert np.corrcoef(scores[0, 4:-1], theirs[0, 4:-1])[0, 1] > 0.7
    assert np.isfinite(loaded.score(csr_array((1, RECIPES), dtype=np.float32), ALL)).all()
    return model
