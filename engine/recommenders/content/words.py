"""Defines similarities between the words of titles, ingredient lines and directions."""

from typing import ClassVar, Literal

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats
from engine.recommenders.content.similarity import CosineSimilarity, per_catalog
from engine.recommenders.content.texts import texts_of
from engine.recommenders.topics import learn_topics, topic_counts

Field = Literal["name", "ingredients", "steps"]

TOPICS = 100

_PRIOR = 0.1
_SMOOTHING = 0.01
_PASSES = 10
_MOST_DOCUMENTS = 10_000


class WordSimilarity(CosineSimilarity):
    """This is the cosine of TF-IDF vectors."""

    FIELD: ClassVar[Field]

    def _vectors(self, catalog: Catalog, seed: int) -> csr_array:
        from sklearn.feature_extraction.text import TfidfTransformer

        counts = _word_counts(catalog, self.FIELD)
        return csr_array(TfidfTransformer().fit_transform(counts)) if counts.nnz else counts


class TopicSimilarity(CosineSimilarity):
    """This is the cosine of LDA topic vectors."""

    FIELD: ClassVar[Field]

    def _vectors(self, catalog: Catalog, seed: int) -> Floats:
        return _topic_vectors(catalog, self.FIELD, seed)


class TitleTopics(TopicSimilarity):
    FIELD, NEEDS = "name", "words in titles"


class IngredientWords(WordSimilarity):
    FIELD, NEEDS = "ingredients", "ingredient lines"


class IngredientTopics(TopicSimilarity):
    FIELD, NEEDS = "ingredients", "ingredient lines"


class DirectionWords(WordSimilarity):
    FIELD, NEEDS = "steps", "directions"


class DirectionTopics(TopicSimilarity):
    FIELD, NEEDS = "steps", "directions"


@per_catalog
def _word_counts(catalog: Catalog, field: Field) -> csr_array:
    from sklearn.feature_extraction.text import CountVectorizer

    texts = catalog.names if field == "name" else [getattr(t, field) for t in texts_of(catalog)]
    counter = CountVectorizer(
        token_pattern=r"[^\W\d_]{2,}",
        strip_accents="unicode",
        stop_words="english",
        dtype=np.float32,
    )
    if not any(map(counter.build_analyzer(), texts)):
        return csr_array((len(catalog), 1), dtype=np.float32)
    return csr_array(counter.fit_transform(texts))


@per_catalog
def _topic_vectors(catalog: Catalog, field: Field, seed: int) -> Floats:
    counts = _word_counts(catalog, field)
    if not counts.nnz:
        return np.zeros((len(catalog), 1), dtype=np.float32)
    documents = np.flatnonzero(np.diff(counts.indptr))
    sample = np.random.default_rng(seed).permutation(documents)[:_MOST_DOCUMENTS]
    words = learn_topics(counts[sample], TOPICS, _PRIOR, _SMOOTHING, _PASSES, seed)
    return topic_counts(counts, words, _PRIOR)
