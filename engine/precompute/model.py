"""A model is all that one fit produces, and all that is needed to rank and explain for anyone."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import numpy as np

from engine.catalog import IMPLICIT_STARS, NO_STARS, Dataset, Indices, Keys, Mask
from engine.explainers.base import Style
from engine.explainers.batch import Batch, PersonCases, in_batches
from engine.explainers.crowd import Crowd
from engine.explainers.evidence import Advice
from engine.explainers.explain import explain
from engine.explainers.foods import FoodIndex
from engine.explainers.removals import RIVALS
from engine.explainers.styles import encode_reasons
from engine.plugins import blaming
from engine.ranking.features import CandidateMask, RankingFeatures, Shortlist
from engine.ranking.ranking import Ranking
from engine.recommenders.base import Recommender, sample_scores
from engine.recommenders.noise import corrected
from engine.taste import Taste
from store.builds import Listed
from store.records import BuildSettings

Styles = Sequence[Style[Any]]  # to run beside the stored ones
Asking = tuple[BuildSettings, Taste, CandidateMask]


@dataclass(frozen=True)
class StoreKeys:
    """These keys are what the store calls each column and row of a dataset."""

    recipes: Keys
    people: Keys
    simulated: Mask


@dataclass(frozen=True)
class Model:
    recommender: Recommender
    features: RankingFeatures
    crowd: Crowd
    foods: FoodIndex
    recipe_keys: Keys  # the store's key of each catalog row, rising
    person_keys: Keys
    removed: tuple[int, ...] = ()  # These recipes were removed after the fit, and keep their rows.
    implicit: bool = False  # Feedback without stars counts as a like.

    @classmethod
    def fit(
        cls,
        recommender: Recommender,
        data: Dataset,
        seed: int,
        keys: StoreKeys | None = None,
        denoise: bool = False,
    ) -> "Model":
        """Without `keys`, recipes and people go by their rows in the data.

        Only the black box sees corrected stars, so every count in a sentence stays true.
        """
        people, recipes = data.ratings.shape
        keys = keys or StoreKeys(np.arange(recipes), np.arange(people), np.zeros(people, bool))
        recommender = recommender.suited_to(data.ratings)
        with blaming(type(recommender)):
            recommender.fit(
                corrected(data.ratings) if denoise else data.ratings, data.catalog, seed
            )
            if not type(recommender).__module__.startswith("engine."):
                sample_scores(recommender, recipes)
            features = RankingFeatures.of(data.ratings, data.catalog, recommender)
        crowd = Crowd.of(data.ratings, keys.simulated, features.reference_recipes, seed)
        foods = FoodIndex.of(data.catalog)
        return cls(
            recommender, features, crowd, foods, keys.recipes, keys.people, (), data.implicit
        )

    def rows(self, keys: Collection[int]) -> Indices:
        """Give the catalog rows of those of these recipes that the model knows, rising."""
        return _places(self.recipe_keys, {*keys} - {*self.removed} if self.removed else keys)

    def mask(self, keys: Collection[int]) -> Mask:
        chosen = np.zeros(len(self.features), bool)
        chosen[_places(self.recipe_keys, keys)] = True
        return chosen

    def twins(self, keys: Collection[int]) -> list[int]:
        """Give the keys of every version of these recipes' dishes."""
        dish = self.features.dish
        twins: list[int] = self.recipe_keys[np.isin(dish, dish[self.rows(keys)])].tolist()
        return twins

    def taste(
        self,
        stars: Mapping[int, float | None],
        passed_over: Collection[int] = (),
        person: int | None = None,
    ) -> Taste:
        """Make a taste from stars by recipe key, other recipes never to suggest, and whose it
        is."""
        rated = self.rows(stars)
        given = [stars[key] for key in self.recipe_keys[rated].tolist()]
        without_stars = IMPLICIT_STARS if self.implicit else NO_STARS
        own_row = _places(self.person_keys, [] if person is None else [person])
        return Taste(
            rated,
            np.array([each or without_stars for each in given], np.float32),
            self.rows({*stars, *passed_over}) if passed_over else rated,
            own_row.item() if len(own_row) else None,
            np.array([not each for each in given], bool) if self.implicit else None,
        )

    def ranking(
        self,
        settings: BuildSettings,
        taste: Taste,
        candidate_mask: CandidateMask,
        *,
        shortlist: Shortlist | None = None,
    ) -> Ranking:
        return Ranking(
            self.recommender, self.features, settings, taste, candidate_mask, shortlist=shortlist
        )

    def advise(
        self,
        settings: BuildSettings,
        taste: Taste,
        candidate_mask: CandidateMask,
        styles: Styles = (),
    ) -> list[Advice]:
        """Give a person's list, with the evidence of every style."""
        [(_, advice)] = self.advise_many([(settings, taste, candidate_mask)], styles)
        return advice

    def advise_many(
        self, people: Sequence[Asking], styles: Styles = ()
    ) -> Iterator[tuple[int, list[Advice]]]:
        """Yield each person's place, with what `advise` gives, in any order and much less time."""
        waiting = sorted(range(len(people)), key=lambda place: len(people[place][1].rated))
        with np.errstate(), blaming(type(self.recommender)):
            np.setbufsize(1024)  # NumPy copies rows shorter than this buffer before it broadcasts
            for attempt in count():
                listings = (self._listing(*people[place], attempt) for place in waiting)
                answers = chain.from_iterable(
                    self._explain(each, styles) for each in in_batches(listings)
                )
                unsettled = []
                for place, (advice, settled) in zip(waiting, answers, strict=True):
                    if settled:
                        yield place, advice
                    else:
                        unsettled.append(place)
                if not (waiting := unsettled):
                    return

    def explain(self, ranking: Ranking, rows: Indices, styles: Styles = ()) -> list[Advice]:
        """Find the evidence for any recipes, listed or not, in a ranking of the whole catalog."""
        top = ranking.settings.top
        ranks = [ranking.rank(row) for row in rows.tolist()]
        [(advice, _)] = self._explain(
            [PersonCases(ranking, rows, ranks, ranking.top(top + RIVALS)[top:])], styles
        )
        return advice

    def _listing(
        self, settings: BuildSettings, taste: Taste, candidate_mask: CandidateMask, attempt: int
    ) -> PersonCases:
        """Each attempt is on a longer shortlist, and the last is on the whole catalog."""
        ranking = self.ranking(
            settings, taste, candidate_mask, shortlist=(*candidate_mask.shortlists, None)[attempt]
        )
        columns = ranking.top(settings.top + RIVALS)
        listed, rivals = columns[: settings.top], columns[settings.top :]
        return PersonCases(ranking, listed, range(1, len(listed) + 1), rivals)

    def _explain(
        self, people: Sequence[PersonCases], styles: Styles
    ) -> Iterator[tuple[list[Advice], bool]]:
        """Give each one's advice, and whether their shortlist was enough to settle it."""
        cases = len(people[0].columns)
        reasons = iter(
            explain(Batch(people, self.recipe_keys, self.crowd, self.foods), styles)
            if cases
            else ()
        )
        for person_cases in people:
            ranking, columns = person_cases.ranking, person_cases.columns
            keys = self.recipe_keys[ranking.candidates[columns]].tolist()
            scores = zip(keys, ranking.shown_scores(columns).tolist(), strict=True)
            yield [Advice(key, score, next(reasons)) for key, score in scores], ranking.settled


def as_rows(advice: Sequence[Advice]) -> list[Listed]:
    return [(each.recipe, each.score, encode_reasons(each.reasons)) for each in advice]


def _places(known: Keys, wanted: Collection[int]) -> Indices:
    keys = np.sort(np.fromiter(wanted, np.int64, len(wanted)))
    places = known.searchsorted(keys)
    inside = places < len(known)
    return places[inside].compress(known[places[inside]] == keys[inside])
