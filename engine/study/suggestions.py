"""This module works out what one condition suggests to a participant, in its own words,
and how faithful those are."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from statistics import fmean

from msgspec.structs import replace

from engine.application.views import Explanation, Why
from engine.catalog import Indices
from engine.explainers.removals import ranks_without
from engine.explainers.styles import find_styles, study_wording
from engine.ranking.ranking import Ranking
from engine.sentences.grade import grade_line
from engine.study.allocation import Candidate
from engine.study.protocol import Condition, Protocol
from engine.study.study import Study
from store.builds import Build
from store.records import Person, Profile
from store.studies.records import Explainable, Task, Trial

# A trial's place is its block, its number in that, its task and its round.
TrialPlace = tuple[int, int, Task, int | None]

_CHANCE_DRAWS = 20


def build_for(study: Study, condition: Condition) -> Build:
    """Give the condition's pinned model, with its health weight or its re-ranking."""
    build = study.models()[condition.model]
    settings = replace(build.settings, top=study.protocol.list_size)
    if condition.reranking:
        settings = replace(
            settings, health=0, rerank=condition.reranking, top=condition.reranking[1]
        )
    elif condition.health is not None:
        settings = replace(settings, health=condition.health)
    return replace(build, settings=settings)


class SuggestionList:
    def __init__(
        self,
        study: Study,
        condition: Condition,
        stars: Mapping[int, float],
        profile: Profile,
        recipes: Sequence[int] | None = None,
    ) -> None:
        """Given `recipes`, it explains those in place of the person's best."""
        app, protocol = study.app, study.protocol
        guest, styles = Person(None, "guest", profile=profile), find_styles(protocol.styles)
        self._query = app.lists.query(guest, build=build_for(study, condition), stars=stars)
        wording = study_wording(protocol.templates | condition.templates, styles)
        suggested = app.advisor.for_guest(guest, self._query, wording, styles, recipes)
        self.whys = {why.card.key: why for why in suggested}
        self._key_of = {card.id: card.key for card in app.directory.cards(list(stars), guest)}

    def candidates(self) -> list[Candidate]:
        return [Candidate(key, frozenset(by_style(why))) for key, why in self.whys.items()]

    def faithfulness(
        self, recipe: int, because: Sequence[str], rng: Random
    ) -> tuple[int, float, float]:
        """Test whether the cited ratings put the recipe in the list.

        Return its rank without them, whether that is out of the list, and how often it leaves
        without as many of the person's likes chosen at random.
        """
        model, taste = self._query.model, self._query.taste
        rows = model.rows([self._key_of[id_] for id_ in because])
        cited = taste.rated.searchsorted(rows).tolist()
        likes = taste.liked.nonzero()[0].tolist()
        chance = [rng.sample(likes, min(len(cited), len(likes))) for _ in range(_CHANCE_DRAWS)]
        row = model.rows([recipe])
        [rank] = ranks_without(self._rankings[-1], [cited], row.item())
        return rank, float(rank > self._query.settings.top), self._share_leaving(row, chance)

    @cached_property
    def _rankings(self) -> list[Ranking]:
        """The last ranks the whole catalog, and any before it a shortlist."""
        query, mask = self._query, self._query.candidate_mask
        shortened = [
            query.model.ranking(query.settings, query.taste, mask, shortlist=shortlist)
            for shortlist in mask.shortlists[:1]
        ]
        return [*shortened, query.ranking()]

    def _share_leaving(self, row: Indices, removals: Sequence[list[int]]) -> float:
        """Only whether it leaves matters here, which a shortlist can nearly always settle."""
        for ranking in self._rankings:
            if row.item() in ranking.candidates:
                ranks = ranks_without(ranking, removals, ranking.columns(row).item())
                if ranking.settled:
                    break
        return fmean(rank > self._query.settings.top for rank in ranks)


def by_style(why: Why) -> dict[str, Explanation]:
    explained = [each for each in why.explanations if each.explained]
    return {style: each for each in explained for style in (each.style, *["best"] * each.best)}


def explanation_text(protocol: Protocol, condition: Condition, why: Why) -> str:
    """A style without evidence says so, as it would outside a study."""
    reasons: dict[str, str] = {each.style: each.reason for each in why.explanations}
    reasons |= {"best": why.lead, "placebo": protocol.placebo, "none": ""}
    nutrition = {False: "", True: why.nutrition_line, "grade": grade_line(why.card.facts)[0]}
    return "\n".join(filter(None, [reasons[condition.style], nutrition[condition.nutrition]]))


def trial_of(
    protocol: Protocol,
    condition: Condition,
    why: Why,
    explainable: Explainable,
    place: TrialPlace,
) -> Trial:
    block, number, task, round_ = place
    card, scores = why.card, why.card.facts.scores
    return Trial(
        block, number, condition.name, card.key, card.id, card.name, why.rank or 0, explainable,
        explanation_text(protocol, condition, why), 0, None, None, None,
        task, round_, scores.grade, scores.fsa, scores.who, card.facts.nutrition.kcal,
    )  # fmt: skip
