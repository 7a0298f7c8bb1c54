"""Adapts the models of Cornac, implicit and Surprise."""

from typing import Any, ClassVar

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Floats
from engine.recommenders.adapters.base import Adapter, PersonScores
from engine.recommenders.fold_in import solve_ridge
from engine.recommenders.signals import for_implicit, with_values


class CornacAdapter(Adapter):
    """`make` gives a Cornac model. Set `STARS = True` for one that predicts ratings."""

    def _train(self, model: Any, feedback: csr_array, seed: int) -> PersonScores:
        from cornac.data import Dataset

        entries = feedback.tocoo()
        ids = [{row: row for row in range(size)} for size in feedback.shape]
        triples = entries.row.astype(int), entries.col.astype(int), entries.data.astype(float)
        model.fit(Dataset(*feedback.shape, *ids, triples, seed=seed))
        return lambda person: np.ravel(model.score(person))


class ImplicitAdapter(Adapter):
    """`make` gives a model of implicit. ALS and the item neighbours keep their own fold-in."""

    links: csr_array | None = None
    gram: Floats | None = None

    def _train(self, model: Any, feedback: csr_array, seed: int) -> PersonScores:
        from implicit.nearest_neighbours import ItemItemRecommender
        from threadpoolctl import threadpool_limits

        by_links = isinstance(model, ItemItemRecommender)
        with threadpool_limits(1, "blas"):
            model.fit(for_implicit(feedback).astype(float if by_links else np.float32), False)
        if by_links:
            return lambda person: (feedback[[person]] @ model.similarity).toarray()[0]
        model = _on_cpu(model)
        return lambda person: model.item_factors @ model.user_factors[person]

    def _takes_own_fold_in(self, model: Any) -> bool:
        from implicit.cpu.als import AlternatingLeastSquares
        from implicit.nearest_neighbours import ItemItemRecommender

        if isinstance(model, ItemItemRecommender):
            self.links = csr_array(model.similarity, dtype=np.float32)
        elif isinstance(model := _on_cpu(model), AlternatingLeastSquares):
            self.factors, self.alpha = model.item_factors, float(model.alpha)
            self.gram = model.YtY + model.regularization * np.eye(model.factors, dtype=np.float32)
        return self.links is not None or self.gram is not None

    def _fold_in(self, ratings: csr_array) -> Floats:
        feedback = self._feedback(ratings)
        if self.links is not None:
            return np.asarray((feedback @ self.links).toarray())
        if self.gram is None:
            return super()._fold_in(ratings)
        # This is `recalculate_user`, for many rows at once and without the library's object.
        confidence = self.alpha * feedback.data
        people = solve_ridge(
            self.factors,
            weights=with_values(feedback, confidence - 1),
            targets=with_values(feedback, confidence),
            penalty=self.gram.astype(float),
            scale=np.ones(feedback.shape[0], np.float32),
        )
        return people.astype(np.float32) @ self.factors.T


def _on_cpu(model: Any) -> Any:
    return model.to_cpu() if hasattr(model, "to_cpu") else model


class SurpriseAdapter(Adapter):
    """`make` gives an algorithm of Surprise. Its predictions are not clipped, or most would tie."""

    STARS: ClassVar[bool] = True

    def _train(self, model: Any, feedback: csr_array, seed: int) -> PersonScores:
        from surprise import SVD, Trainset

        people, recipes = feedback.shape
        by_person: dict[int, list[tuple[int, float]]] = {row: [] for row in range(people)}
        by_recipe: dict[int, list[tuple[int, float]]] = {row: [] for row in range(recipes)}
        entries = feedback.tocoo()
        columns = entries.row.tolist(), entries.col.tolist(), entries.data.tolist()
        for person, recipe, stars in zip(*columns, strict=True):
            by_person[person].append((recipe, stars))
            by_recipe[recipe].append((person, stars))
        ids = [{row: row for row in range(size)} for size in feedback.shape]
        model.fit(Trainset(by_person, by_recipe, people, recipes, feedback.nnz, (1, 5), *ids))
        if type(model) is SVD:  # Its own `predict` takes a hundred times as long.
            mean = model.trainset.global_mean * model.biased
            return lambda person: mean + model.bu[person] + model.bi + model.qi @ model.pu[person]
        return lambda person: [model.predict(person, at, clip=False).est for at in range(recipes)]
