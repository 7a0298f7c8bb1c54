"""Defines latent Dirichlet allocation: over words for the similarities, and over ratings as a
model."""

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices
from engine.recommenders.base import Recommender
from engine.recommenders.signals import compact, positives, preferences, take, with_values

_FOLD_IN_STEPS = 10
_ROWS_AT_ONCE = 512
_DENSE_SHARE = 0.03


def learn_topics(
    counts: csr_array, topics: int, prior: float, smoothing: float, passes: int, seed: int
) -> Floats:
    """Words by topics: each word's probability in each topic."""
    from sklearn.decomposition import LatentDirichletAllocation

    model = LatentDirichletAllocation(
        topics,
        doc_topic_prior=prior,
        topic_word_prior=smoothing,
        max_iter=passes,
        max_doc_update_iter=_FOLD_IN_STEPS,
        random_state=seed,
    ).fit(counts[np.diff(counts.indptr) > 0])
    words = model.components_ / model.components_.sum(axis=1, keepdims=True)
    return np.ascontiguousarray(words.T, dtype=np.float32)


def topic_counts(counts: csr_array, words: Floats, prior: float) -> Floats:
    """Count each row's words in each topic, by expectation maximisation."""
    found = np.zeros((counts.shape[0], words.shape[1]), dtype=np.float32)
    for start in range(0, len(found) if counts.nnz else 0, _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        used, block = compact(counts[rows])
        found[rows] = _assign(block, words[used], prior)
    return found


def _assign(counts: csr_array, words: Floats, prior: float) -> Floats:
    found = np.zeros((counts.shape[0], words.shape[1]), dtype=np.float32)
    row = np.repeat(np.arange(len(found)), np.diff(counts.indptr))
    # An explainer's rows are variations on one person, and then dense products are quicker.
    dense = counts.nnz > _DENSE_SHARE * counts.shape[0] * counts.shape[1]
    table, each = (counts.toarray(), words) if dense else (counts.copy(), words[counts.indices])
    for _ in range(_FOLD_IN_STEPS):
        mixture = found + np.float32(prior)
        if dense:
            found = mixture * (table / (mixture @ words.T) @ words)
        else:
            table.data = counts.data / np.einsum("ij,ij->i", mixture[row], each)
            found = mixture * (table @ words)
    return found


class LDA(Recommender):
    """People are documents and the recipes that they like are words."""

    TOPICS = 5
    PRIOR = 1.0
    SMOOTHING = 1.0
    PASSES = 20
    # scikit-learn's time goes by people, and the busiest few thousand give most of the ratings.
    MOST_PEOPLE = 4000

    def fit(self, ratings: csr_array, catalog: Catalog, seed: int) -> None:
        liked = positives(ratings)
        self.recipes: Floats = np.ones((len(catalog), 1), dtype=np.float32)
        if liked.nnz:
            liked = liked[np.argsort(-np.diff(liked.indptr), kind="stable")[: self.MOST_PEOPLE]]
            self.recipes = learn_topics(
                liked, self.TOPICS, self.PRIOR, self.SMOOTHING, self.PASSES, seed
            )

    def score(self, ratings: csr_array, candidates: Indices) -> Floats:
        """Give each recipe's chance under the person's topics, less that under their dislikes'."""
        asked = preferences(ratings)
        liked, disliked = (
            topic_counts(with_values(asked, np.maximum(side, 0)), self.recipes, self.PRIOR)
            for side in (asked.data, -asked.data)
        )
        total = (liked + disliked + self.PRIOR).sum(axis=1, keepdims=True)
        mixtures: Floats = (liked - disliked + self.PRIOR) / total
        return mixtures @ take(self.recipes, candidates).T
