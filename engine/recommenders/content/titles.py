"""Defines similarities between titles as strings of characters: 1 less a normalised distance."""

import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from itertools import chain, pairwise
from multiprocessing import parent_process
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats, Indices, Mask
from engine.recommenders.content.similarity import Similarity, per_catalog
from engine.recommenders.signals import take

_FIRST_SYMBOL, _LAST_SYMBOL = 0x20, 0xD7FF
_PAIRS_A_THREAD = 20_000


class TitleSimilarity(Similarity):
    NEEDS = "titles"
    METRIC: ClassVar[str]  # its name in rapidfuzz.distance

    def _spell(self, catalog: Catalog) -> Sequence[str]:
        return _plain_titles(catalog)

    def _describe(self, stars: csr_array, catalog: Catalog, seed: int) -> Mask:
        titles = self._spell(catalog)
        # One string is saved and loaded far faster than a list of them.
        self.titles = "\n".join(titles)
        return np.array([bool(title) for title in titles], dtype=bool)

    def _compare(self, rated: Indices, candidates: Indices) -> Floats:
        from rapidfuzz import distance, process

        titles = _lines(self.titles)
        scorer = getattr(distance, self.METRIC).normalized_similarity
        compare = partial(process.cdist, titles[rated], scorer=scorer, dtype=np.float32)
        others = take(titles, candidates)
        # A worker process has others beside it on every core.
        cores = 1 if parent_process() else os.cpu_count() or 1
        if (threads := min(cores, len(rated) * len(others) // _PAIRS_A_THREAD)) < 2:
            return np.asarray(compare(others))
        # rapidfuzz's own threads would share out the rated titles, and often there is only one.
        with ThreadPoolExecutor(threads) as pool:
            return np.hstack(list(pool.map(compare, np.array_split(others, threads))))


class Levenshtein(TitleSimilarity):
    METRIC = "Levenshtein"


class CommonSubsequence(TitleSimilarity):
    METRIC = "LCSseq"


class JaroWinkler(TitleSimilarity):
    METRIC = "JaroWinkler"


class Bigram(Levenshtein):
    """This is the edit distance between two titles' sequences of overlapping pairs of letters."""

    def _spell(self, catalog: Catalog) -> Sequence[str]:
        return _paired_titles(catalog)


@per_catalog
def _plain_titles(catalog: Catalog) -> Sequence[str]:
    return [" ".join(name.casefold().split()) for name in catalog.names]


@per_catalog
def _paired_titles(catalog: Catalog) -> Sequence[str]:
    """Write one character for each pair of letters, the commonest lowest, as rapidfuzz prefers."""
    titles = [f" {title}" for title in _plain_titles(catalog)]
    counts = Counter(chain.from_iterable(map(pairwise, titles)))
    symbols = {
        pair: chr(min(_FIRST_SYMBOL + rank, _LAST_SYMBOL))
        for rank, (pair, _) in enumerate(counts.most_common())
    }
    return ["".join(symbols[pair] for pair in pairwise(title)) for title in titles]


@lru_cache(maxsize=4)
def _lines(text: str) -> NDArray[np.object_]:
    return np.array(text.split("\n"), dtype=object)
