"""Runs the paper's protocol once: train, recommend, and link each recommendation to likes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.catalog import Dataset, Floats, Indices, top_k
from engine.evaluation.accuracy.trials import Steps, unwatched
from engine.evaluation.fidelity import lists
from engine.evaluation.fidelity import protocol as paper
from engine.evaluation.fidelity.ingredients import food_links, ingredients_of
from engine.evaluation.fidelity.neighbours import Neighbours
from engine.evaluation.fidelity.protocol import FidelityProtocol, Measure
from engine.evaluation.fidelity.surrogate import Surrogates
from engine.evaluation.fidelity.transactions import Transactions
from engine.evaluation.own_files import own_lists
from engine.evaluation.people import sample_people, taste_of
from engine.explainers.crowd import Crowd
from engine.explainers.lasso import Doubles
from engine.explainers.raters import Raters
from engine.explainers.surrogate import MOST_FEATURES
from engine.ranking.orders import Rebalanced
from engine.taste import Taste
from store.errors import DataError
from store.records import LIKED_STARS

_MOST_COUNTED = 100  # people whose local rules are counted


@dataclass(frozen=True)
class Recommendations:
    """These are one person's recommendations. Each measure's `links` are their listed recipes by
    their liked ones."""

    person: int
    listed: Indices
    scores: Floats
    liked: Indices
    links: dict[Measure, Doubles]

    def cited(self, measure: Measure, value: float, place: int) -> list[int]:
        """Give the liked recipes that explain the one at this place, strongest first."""
        strengths = self.links[measure][place]
        order = (-strengths).argsort(kind="stable")[: measure.passes(strengths, value).sum()]
        rows: list[int] = self.liked[order].tolist()
        return rows[: int(value)] if measure == paper.LIRE else rows


class FidelityTrial:
    def __init__(
        self, dataset: Dataset, protocol: FidelityProtocol, seed: int, progress: Steps = unwatched
    ) -> None:
        self.dataset, self.protocol = dataset, protocol
        self.measures = [each for each in paper.MEASURES if each.style in protocol.styles]
        self.ingredients = ingredients_of(dataset.catalog)
        self.cut_short: set[Measure] = set()  # those with more rules than could be mined
        ratings = dataset.ratings
        counts = np.diff(ratings.indptr)
        eligible = (counts > 0) & (counts < ratings.shape[1])
        if given := own_lists(dataset, protocol.lists) if protocol.lists else None:
            eligible &= np.isin(np.arange(len(counts)), list(given))
        people = sample_people(eligible, protocol.people, seed)
        if not len(people):
            raise DataError("Fidelity needs people who have rated some recipes, but not all.")

        progress(0, len(people))
        model = lists.black_box("popular" if given else protocol.model, dataset, seed)
        most_rated = top_k(ratings.count_nonzero(axis=0).astype(np.float32), MOST_FEATURES)
        self._crowd = Crowd.of(ratings, np.zeros(len(counts), bool), np.sort(most_rated), seed)
        observed = protocol.transactions == "likes"
        self._baskets = (
            ratings >= LIKED_STARS if observed else lists.predicted_baskets(model, ratings)
        )
        self._global = Transactions(self._baskets, paper.GLOBAL_SUPPORT)
        self._neighbours = Neighbours(ratings, self._crowd, protocol.neighbours)
        self._surrogates = Surrogates(model, ratings, self._crowd, protocol, seed)
        self._balance = np.nan_to_num(
            np.array([facts.scores.balance for facts in dataset.catalog.facts], float), nan=np.inf
        )

        self.people: list[Recommendations] = []
        scored = (
            (lists.scores_in_order(given[person], ratings.shape[1]) for person in people)
            if given
            else lists.scores_of(model, ratings, people)
        )
        for person, scores in zip(people, scored, strict=True):
            taste = taste_of(ratings, person)
            listed = lists.top_unrated(scores, taste.rated, paper.LONGEST_LIST)
            if given and not len(listed := listed[scores[listed] > 0]):
                raise DataError(f'"{dataset.person_ids[person]}" has rated all of their list.')
            links = dict(self._links(taste, listed))
            liked = taste.rated[taste.liked]
            self.people.append(Recommendations(person, listed, scores[listed], liked, links))
            progress(len(self.people), len(people))

    def strengths(self, measure: Measure, top: int, keep: int | None) -> Doubles:
        """Give every recommendation's strongest link."""
        found = []
        for each in self.people:
            order = Rebalanced(self._balance[each.listed], top)
            places = order.top(each.scores, keep) if keep else slice(top)
            found.append(each.links[measure][places].max(axis=1, initial=0))
        return np.concatenate(found)

    def rule_counts(self, measure: Measure) -> list[float] | None:
        """Count the rules at each confidence. Local rules are a mean over people, and None is too
        many to count."""
        if measure not in (paper.GLOBAL_RULES, paper.LOCAL_RULES):
            return None
        counts = []
        for each in self.people[: _MOST_COUNTED if measure == paper.LOCAL_RULES else 1]:
            taste = taste_of(self.dataset.ratings, each.person)
            if (count := self._transactions(measure, taste).count()) is None:
                return None
            counts.append(count)
        means: list[float] = np.mean(counts, axis=0).tolist()
        return means

    def _transactions(self, measure: Measure, taste: Taste) -> Transactions:
        if measure == paper.GLOBAL_RULES:
            return self._global
        return Transactions(self._baskets[self._neighbours.of(taste)], paper.LOCAL_SUPPORT)

    def _links(self, taste: Taste, listed: Indices) -> Iterator[tuple[Measure, Doubles]]:
        liked, measures = taste.rated[taste.liked], self.measures
        if paper.SHARED_FOODS in measures:
            similar, shared = food_links(self.ingredients, listed, liked, self.protocol.similarity)
            yield from ((paper.SIMILAR_FOODS, similar), (paper.SHARED_FOODS, shared))
        if paper.SHARED_FANS in measures:
            # The paper counts the person among the fans.
            anyone = Taste(taste.rated, taste.stars, taste.rated)
            everyone = Raters(self._crowd, [anyone], listed[None]).fans()
            likes = taste.liked.nonzero()[0]
            both, people = everyone.both[:, likes], everyone.people[:, likes]
            yield paper.SHARED_FANS, both / (people + everyone.fans[:, None] - both)
        for measure in (paper.GLOBAL_RULES, paper.LOCAL_RULES):
            if measure in measures:
                surest, complete = self._transactions(measure, taste).confidences(listed, liked)
                if not complete:
                    self.cut_short.add(measure)
                yield measure, surest
        if paper.LIRE in measures:
            yield paper.LIRE, self._surrogates.largest_sets(taste, listed)
