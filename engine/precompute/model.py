"""Everything that one fit produces: all that is needed to rank and explain for anyone."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.catalog import NO_STARS, Dataset, Indices, Mask
from engine.explainers.content import FoodIndex
from engine.explainers.counterfactual import RIVALS
from engine.explainers.crowd import Crowd
from engine.explainers.evidence import Advice
from engine.explainers.explainer import Explainer
from engine.ranking.menu import Menu, Offer, Shortlist
from engine.ranking.ranking import Ranking
from engine.recommenders.base import Recommender
from engine.taste import Taste
from store.records import BuildSettings

Keys = NDArray[np.int64]


@dataclass(frozen=True)
class StoreKeys:
    """What the store calls each column and row of a dataset."""

    recipes: Keys
    people: Keys
    simulated: Mask


@dataclass(frozen=True)
class Model:
    recommender: Recommender
    menu: Menu
    crowd: Crowd
    foods: FoodIndex
    recipe_keys: Keys  # the store's key of each catalog row, rising
    person_keys: Keys

    @classmethod
    def fit(
        cls, recommender: Recommender, data: Dataset, seed: int, keys: StoreKeys | None = None
    ) -> "Model":
        """Without `keys`, recipes and people go by their rows in the data."""
        people, recipes = data.ratings.shape
        keys = keys or StoreKeys(np.arange(recipes), np.arange(people), np.zeros(people, bool))
        recommender.fit(data.ratings, data.catalog, seed)
        menu = Menu.of(data.ratings, data.catalog, recommender)
        crowd = Crowd.of(data.ratings, keys.simulated, menu.yardstick, seed)
        foods = FoodIndex.of(data.catalog)
        return cls(recommender, menu, crowd, foods, keys.recipes, keys.people)

    def rows(self, keys: Collection[int]) -> Indices:
        """The catalog rows of those of these recipes that the model knows, rising."""
        return _places(self.recipe_keys, keys)

    def mask(self, keys: Collection[int]) -> Mask:
        chosen = np.zeros(len(self.menu), bool)
        chosen[self.rows(keys)] = True
        return chosen

    def taste(
        self,
        stars: Mapping[int, float | None],
        passed_over: Collection[int] = (),
        person: int | None = None,
    ) -> Taste:
        """From stars by recipe key, the keys of other recipes never to suggest, and whose it is."""
        rated = self.rows(stars)
        given = [stars[key] or NO_STARS for key in self.recipe_keys[rated].tolist()]
        own_row = _places(self.person_keys, [] if person is None else [person])
        return Taste(
            rated,
            np.array(given, np.float32),
            self.rows({*stars, *passed_over}) if passed_over else rated,
            own_row.item() if len(own_row) else None,
        )

    def ranking(
        self,
        settings: BuildSettings,
        taste: Taste,
        offer: Offer,
        *,
        shortlist: Shortlist | None = None,
    ) -> Ranking:
        return Ranking(self.recommender, self.menu, settings, taste, offer, shortlist=shortlist)

    def advise(self, settings: BuildSettings, taste: Taste, offer: Offer) -> list[Advice]:
        """A person's list, with the evidence of every style."""
        for shortlist in (*offer.shortlists, None):
            ranking = self.ranking(settings, taste, offer, shortlist=shortlist)
            columns = ranking.top(settings.top + RIVALS)
            listed, rivals = columns[: settings.top], columns[settings.top :]
            advice = self._explain(ranking, listed, list(range(1, len(listed) + 1)), rivals)
            if ranking.settled:
                break
        return advice

    def explain(self, ranking: Ranking, rows: Indices) -> list[Advice]:
        """The evidence for any recipes, listed or not, in a ranking of the whole catalog."""
        top = ranking.settings.top
        ranks = [ranking.rank(row) for row in rows.tolist()]
        return self._explain(ranking, rows, ranks, ranking.top(top + RIVALS)[top:])

    def _explain(
        self, ranking: Ranking, columns: Indices, ranks: list[int | None], rivals: Indices
    ) -> list[Advice]:
        if not len(columns):
            return []
        explainer = Explainer(ranking, self.crowd, self.foods, self.recipe_keys, columns)
        keys = self.recipe_keys[ranking.candidates[columns]].tolist()
        scores = ranking.shown_scores(columns).tolist()
        found = explainer.reasons(ranks, rivals)
        return [Advice(*each) for each in zip(keys, scores, found, strict=True)]


def _places(known: Keys, wanted: Collection[int]) -> Indices:
    keys = np.sort(np.fromiter(wanted, np.int64, len(wanted)))
    places = known.searchsorted(keys)
    inside = places < len(known)
    return places[inside].compress(known[places[inside]] == keys[inside])
