"""This measures how well and how fairly lists serve groups, and how true their reasons are."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Dataset, Indices, top_k
from engine.evaluation.accuracy.metrics import NO_RECIPE, Estimate, estimate, ndcg
from engine.evaluation.accuracy.splits import folds
from engine.evaluation.accuracy.trials import Row
from engine.evaluation.people import taste_of
from engine.explainers.evidence import MOST_CITED
from engine.explainers.styles import STORED
from engine.groups.aggregation import RIVALS
from engine.groups.evidence import decisive_ratings, own_advice
from engine.groups.members import Member
from engine.groups.ranking import GroupRanking, Removal
from engine.precompute.model import Model
from engine.precompute.query import RankingQuery
from engine.recommenders.registry import create
from engine.reporting import ReportTable
from store.errors import DataError
from store.records import LIKED_STARS, BuildSettings

Kind = Literal["similar", "mixed"]
KINDS: tuple[Kind, ...] = ("similar", "mixed")
SIZES = (2, 3, 4)
_NEIGHBOURS = 20


class GroupTrial:
    """A model learns four fifths of the ratings, and lists must find the likes in the rest."""

    def __init__(self, dataset: Dataset, settings: BuildSettings) -> None:
        split = next(folds(dataset.ratings, settings.seed))
        self._settings, self._known = settings, split.stars
        self._wanted = csr_array((split.test >= LIKED_STARS).astype(np.float32))
        self._people = np.flatnonzero(np.diff(self._wanted.indptr) * np.diff(self._known.indptr))
        if len(self._people) < max(SIZES):
            raise DataError(f"Groups need at least {max(SIZES)} people with several likes each.")
        training = replace(dataset, ratings=split.stars)
        self._model = Model.fit(create(settings.model), training, settings.seed)
        self._everything = self._model.features.candidate_mask(np.ones(len(dataset.catalog), bool))
        rated = csr_array((self._known[self._people] != 0).astype(np.float32))
        self._profiles = csr_array(rated.multiply(1 / np.sqrt(rated.sum(axis=1))[:, None]))
        self._random = np.random.default_rng(settings.seed)

    def rows(
        self, kind: Kind, count: int, explained: int, step: Callable[[], None]
    ) -> Iterator[Row]:
        """Give a row for each strategy, and one for each style from `explained` of the groups."""
        accuracy: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
        truth: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
        for number in range(count):
            people = self._draw(kind, SIZES[number % len(SIZES)])
            group = GroupRanking([*map(self._member, people)], self._everything, self._settings.top)
            for strategy, listed in _lists(group).items():
                padded = np.pad(listed, (0, group.size - len(listed)), constant_values=NO_RECIPE)
                each = ndcg(np.tile(padded, (len(people), 1)), self._wanted[people])
                accuracy[strategy].append((each.mean(), each.min()))
            if number < explained and len(top := group.top(group.size)):
                row = int(self._random.choice(top))
                for style, cited in self._citations(group, row).items():
                    is_explained = any(cited.values())
                    leaves = is_explained and (group.without(cited).rank(row) or 0) > group.size
                    truth[style].append((is_explained, leaves))
            step()
        yield from _summary(kind, "strategy", ("mean_ndcg", "worst_ndcg"), accuracy)
        yield from _summary(kind, "style", ("fidelity", "necessity"), truth)

    def _draw(self, kind: Kind, size: int) -> Indices:
        """A similar group is a person with some of their nearest neighbours, by cosine."""
        if kind == "mixed":
            return self._random.choice(self._people, size, replace=False)
        first = int(self._random.integers(len(self._people)))
        likeness = (self._profiles @ self._profiles[[first]].T).toarray()[:, 0]
        likeness[first] = -1
        nearest = top_k(likeness, min(_NEIGHBOURS, len(likeness) - 1))
        return self._people[[first, *self._random.choice(nearest, size - 1, replace=False)]]

    def _member(self, person: int) -> Member:
        taste = taste_of(self._known, person)
        return Member(
            str(person), RankingQuery(self._model, self._settings, taste, self._everything)
        )

    def _citations(self, group: GroupRanking, row: int) -> dict[str, Removal]:
        """Each style cites up to three ratings of each member, and chance three of their likes."""
        cited: defaultdict[str, dict[int, list[int]]] = defaultdict(dict)
        for place, member in enumerate(group.members):
            taste, [advice] = member.query.taste, own_advice(member, np.array([row]))
            for style in STORED:
                recipes = [each.recipe for each in advice.reasons.cited(style.name)[:MOST_CITED]]
                cited[style.name][place] = taste.rated.searchsorted(recipes).tolist()
            likes = self._random.permutation(np.flatnonzero(taste.liked))
            cited["chance"][place] = likes[:MOST_CITED].tolist()
        decisive = decisive_ratings(group, row)
        return {**cited, "counterfactual": decisive[0] if decisive else {}}


def _lists(group: GroupRanking) -> dict[str, Indices]:
    candidates = np.flatnonzero(group.is_open)
    scores = np.array([member.appeal[candidates] for member in group.members])
    rivals = {name: candidates[pick(scores, group.size)] for name, pick in RIVALS.items()}
    return {"default": group.top(group.size), **rivals}


def _summary(
    kind: Kind,
    subject: str,
    measures: Sequence[str],
    found: Mapping[str, list[tuple[float, float]]],
) -> Iterator[Row]:
    for name, pairs in found.items():
        row: Row = {"kind": kind, "strategy": "default", "style": None, subject: name}
        measured = dict(zip(measures, np.array(pairs, float).T, strict=True))
        for measure in ("mean_ndcg", "worst_ndcg", "fidelity", "necessity"):
            found_mean = estimate([measured[measure]]) if measure in measured else Estimate()
            row |= found_mean.within(0, 1).columns(measure)
        yield row | {"groups": len(pairs)}


def tables_of(rows: Sequence[Row]) -> list[ReportTable]:
    def table(caption: str, subject: str, measures: dict[str, str]) -> ReportTable:
        chosen = [row for row in rows if row[next(iter(measures))] is not None]
        cells = [[row["kind"], row[subject], *(row[name] for name in measures)] for row in chosen]
        headers = ["Groups", subject.capitalize(), *measures.values()]
        return ReportTable(headers, cells, caption, decimals=4)

    return [
        table(
            "NDCG@10 is how well a list finds a member's held-out likes, from 0 to 1.",
            "strategy",
            {"mean_ndcg": "Mean over members", "worst_ndcg": "Worst member"},
        ),
        table(
            "Fidelity is the share of recipes that a style explains. Necessity is the share that "
            "leave the list without the ratings that it cites.",
            "style",
            {"fidelity": "Fidelity", "necessity": "Necessity"},
        ),
    ]
