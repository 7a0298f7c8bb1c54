"""Draws recommendations from the product's own lists, each with the ratings cited for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from engine.catalog import Dataset, Indices
from engine.evaluation.accuracy.trials import Row
from engine.evaluation.faithfulness.breakdown import band_of
from engine.evaluation.faithfulness.sources import LEAST_LIKES, Breakdown
from engine.evaluation.own_files import Citations
from engine.evaluation.people import sample_people, taste_of
from engine.explainers.removals import MOST_REMOVED
from engine.precompute.model import Model, Styles
from engine.ranking.ranking import Ranking
from engine.recommenders.registry import create
from engine.taste import Taste
from store.errors import DataError
from store.records import LIKED_STARS, BuildSettings

Answer = TypeVar("Answer")

NOTHING: Indices = np.empty(0, np.intp)

_FEWEST_PEOPLE = 50


class Sample(NamedTuple):
    people: Indices
    likes: int  # that each has at least
    by: Breakdown | None = None


@dataclass(frozen=True)
class Case:
    recipe: int
    rank: int
    cited: dict[str, Indices]  # positions among the person's ratings, strongest first


class Bench:
    """This is the product, fitted on a data set, for people who have set no filters."""

    def __init__(
        self,
        dataset: Dataset,
        settings: BuildSettings,
        styles: Styles = (),
        given: Citations | None = None,
    ) -> None:
        self.dataset, self.settings, self._styles, self.given = dataset, settings, styles, given
        self.model = Model.fit(
            create(settings.model), dataset, settings.seed, None, settings.denoise
        )
        self._candidate_mask = self.model.features.candidate_mask(
            np.ones(len(dataset.catalog), bool)
        )

    def cases(self, taste: Taste, count: int, random: np.random.Generator) -> list[Case]:
        """Draw some of a person's list, whether or not they have an explanation.

        With explanations from a file, only the recipes that it explains are drawn.
        """
        advice = self.model.advise(self.settings, taste, self._candidate_mask, self._styles)
        given = {} if self.given is None else self.given[taste.crowd_row or 0]
        places = random.permutation(len(advice)).tolist()
        cases = []
        for place in [at for at in places if not given or advice[at].recipe in given][:count]:
            reasons = advice[place].reasons
            cited: dict[str, Indices] = {
                style: taste.rated.searchsorted([each.recipe for each in reasons.cited(style)])
                for style in reasons.evidence
            }
            cited["best"] = cited[reasons.best] if reasons.best else NOTHING
            cited["chance"] = random.permutation(np.flatnonzero(taste.liked))[:MOST_REMOVED]
            for style, rows in given.get(advice[place].recipe, {}).items():
                cited[style] = taste.rated.searchsorted(rows)
            cases.append(Case(advice[place].recipe, place + 1, cited))
        return cases

    def ask(self, taste: Taste, question: Callable[[Ranking], Answer]) -> Answer:
        """Ask a shortlist where that settles the answer, and else the whole catalog."""
        for shortlist in (*self._candidate_mask.shortlists, None):
            ranking = self.model.ranking(
                self.settings, taste, self._candidate_mask, shortlist=shortlist
            )
            answer = question(ranking)
            if ranking.settled:
                break
        return answer

    def listed(self, taste: Taste) -> Indices:
        return self.ask(taste, lambda ranking: ranking.candidates[ranking.top(self.settings.top)])

    def list_of(self, person: int) -> Indices:
        return self.listed(taste_of(self.dataset.ratings, person))

    def describe_case(self, taste: Taste, case: Case, style: str, cited: Indices) -> Row:
        ids = self.dataset.recipe_ids
        return {
            "user": self.dataset.person_ids[taste.crowd_row or 0],
            "recipe": ids[case.recipe],
            "style": style,
            "because": [ids[row] for row in taste.rated[cited]],
            "rank": case.rank,
            "ratings": len(taste.rated),
            "model": self.settings.model,
        }

    def describe(self, sample: Sample) -> Row:
        """Give the fields that every row of results carries."""
        chosen = self.settings
        rerank = chosen.rerank and "{}:{}".format(*chosen.rerank)
        return {
            "likes": sample.likes,
            "model": chosen.model,
            "health": chosen.health,
            "rerank": rerank,
            "top": chosen.top,
            "seed": chosen.seed,
            "denoise": chosen.denoise,
        }


def keen_people(
    dataset: Dataset,
    settings: BuildSettings,
    most: int,
    likes: int | None = None,
    by: Breakdown | None = None,
    among: Sequence[int] | None = None,
) -> Sample:
    """Sample the people who have so many likes. By number of ratings, each band has its own sample.

    The default is eight, or fewer where too few have eight. A breakdown or a file takes everyone.
    """
    ratings = dataset.ratings
    # No recipe can leave the list of someone who has rated all the others.
    roomy = ratings.shape[1] - np.diff(ratings.indptr) > settings.top
    counts = (ratings >= LIKED_STARS).sum(axis=1) * roomy
    if not counts.any():
        raise DataError(
            f"Faithfulness needs people who have likes, and more than {settings.top} recipes that "
            "they have not rated. Import more, or try a shorter list with --top."
        )
    if likes is None:
        usual = int(np.sort(counts)[-_FEWEST_PEOPLE:][0].clip(1, LEAST_LIKES))
        likes = 0 if by or among else usual
    if counts.max() < likes:
        raise DataError(f"Nobody has {likes} likes. Try --likes {counts.max()} or fewer.")
    eligible = (
        roomy & (counts >= likes) & np.isin(np.arange(len(counts)), among or (), invert=not among)
    )
    if not eligible.any():
        raise DataError(f"Nobody in the file has {likes} likes and room in their list.")
    bands = np.array([band_of(n) * (by == "ratings") for n in np.diff(ratings.indptr).tolist()])
    drawn = [sample_people(eligible & (bands == b), most, settings.seed) for b in np.unique(bands)]
    return Sample(np.concatenate(drawn), likes, by)
