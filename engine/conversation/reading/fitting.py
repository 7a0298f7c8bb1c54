"""Fits a classifier's weights to its example sentences."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

from engine.conversation.reading.linear import WEIGHT_STEP, WordModel


def fitted(
    inputs: csr_matrix | NDArray[np.float32], classes: Iterable[NDArray[np.bool_]]
) -> NDArray[np.int8]:
    """Return a column of weights for each class, which tells its sentences from all the others."""
    model = LinearSVC(fit_intercept=False, dual=True, tol=0.01, random_state=0)
    columns = [model.fit(inputs, members).coef_[0] for members in classes]
    return np.array((np.array(columns).T / WEIGHT_STEP).round().clip(-127, 127), np.int8)


def fit_words(
    rows: Sequence[list[int]],
    classes: Iterable[NDArray[np.bool_]],
    least_uses: int,
    least_weight: float,
) -> WordModel:
    """A row is a sentence's hashed features. Rare and weak ones are dropped, to save space."""
    features, columns, uses = np.unique(
        np.concatenate(rows), return_inverse=True, return_counts=True
    )
    sizes = np.array([len(row) for row in rows])
    # Every sentence has the feature "^", which serves as the intercept.
    words = csr_matrix((np.repeat(sizes**-0.5, sizes), columns, np.cumsum([0, *sizes])))
    weights = fitted(words[:, uses >= least_uses], classes)
    weights[np.abs(weights) < least_weight / WEIGHT_STEP / 2] = 0
    telling = np.abs(weights).max(axis=1) >= least_weight / WEIGHT_STEP
    return WordModel(features[uses >= least_uses][telling].astype(np.uint32), weights[telling])
