"""Adapts LensKit's scorers, many of which can score a history that training never saw."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Floats
from engine.recommenders.adapters.base import Adapter, PersonScores


class LensKitAdapter(Adapter):
    """`make` gives a scorer of LensKit. Set `STARS = True` for one that predicts ratings.

    A scorer can be stored only by pickle. So one with a fold-in of its own is stored as its
    training data and seed, and is trained again in each process that needs new scores.
    """

    __slots__ = ("_scorer",)

    history: csr_array | None = None  # the training data, if the scorer's own fold-in is used

    def _train(self, model: Any, feedback: csr_array, seed: int) -> PersonScores:
        import pandas as pd
        from lenskit.data import from_interactions_df
        from lenskit.training import TrainingOptions

        entries = feedback.tocoo()
        ids = {"user_id": entries.row.astype(int), "item_id": entries.col.astype(int)}
        data = from_interactions_df(pd.DataFrame(ids | {"rating": entries.data}))
        model.train(data, TrainingOptions(rng=seed))
        self._scorer, self.history, self.seed = model, feedback, seed
        return lambda person: self._ask(feedback[[person]], person)

    def _takes_own_fold_in(self, model: Any) -> bool:
        """It has a fold-in if a stranger's history changes their scores."""
        assert self.history is not None
        keenest = self.history[[np.diff(self.history.indptr).argmax()]]
        with_history, without = self._ask(keenest), self._ask(csr_array(keenest.shape))
        if np.array_equal(with_history, without, equal_nan=True):
            self.history = None
        return self.history is not None

    def _fold_in(self, ratings: csr_array) -> Floats:
        if self.history is None:
            return super()._fold_in(ratings)
        if not hasattr(self, "_scorer"):
            self._train(self.make(self.seed), self.history, self.seed)
        feedback = self._feedback(ratings)
        scores = np.empty(feedback.shape, np.float32)
        for row in range(len(scores)):
            scores[row] = self._ask(feedback[[row]])
        return scores

    def _ask(self, row: csr_array, person: int | None = None) -> Floats:
        from inspect import signature

        from lenskit.data import ItemList, RecQuery

        history = ItemList(item_ids=row.indices.astype(int), rating=row.data) if row.nnz else None
        query = {"query": RecQuery(user_id=person, history_items=history)}
        asked = query if "query" in signature(self._scorer.__call__).parameters else {}
        items = ItemList(item_ids=np.arange(row.shape[1]))
        return np.asarray(self._scorer(items=items, **asked).scores(), np.float32)
