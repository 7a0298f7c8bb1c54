"""One participant's dishes to rate, and their trials: the recipes, their explanations, and how
faithful those are."""

from collections.abc import Mapping, Sequence
from dataclasses import replace as changed
from random import Random
from statistics import fmean

from msgspec.structs import replace

from engine.application.views import Explanation, Why
from engine.catalog import Indices
from engine.conversation.avoidance import read_avoided
from engine.explainers.evidence import MOST_CITED
from engine.explainers.removals import ranks_without
from engine.explainers.styles import find_styles, study_wording
from engine.study.allocation import Candidate, Source, deal, source_of
from engine.study.protocol import Condition
from engine.study.script import MOST_OFFERED
from engine.study.study import Study
from store import recipes
from store.records import Person, Profile
from store.studies.records import Trial

_CHANCE_DRAWS = 20


class _List:
    """What one black box, at one health weight, suggests to a participant."""

    def __init__(
        self, study: Study, source: Source, stars: Mapping[int, float], profile: Profile
    ) -> None:
        app, protocol = study.app, study.protocol
        build, profile = study.models()[source[0]], replace(profile, health=source[1])
        ids = {key: recipes.id_and_name(app.db, key)[0] for key in stars}
        self._key_of = {id_: key for key, id_ in ids.items()}
        self._size = protocol.list_size
        styles = find_styles(protocol.styles)
        wording = study_wording(protocol.templates, styles)
        by_id = {ids[key]: given for key, given in stars.items()}
        suggested = app.advisor.for_guest(build.key, by_id, profile, self._size, wording, styles)
        self.whys = {why.card.key: why for why in suggested}
        now = app.lists.query(Person(None, "guest", profile=profile), build=build, stars=stars)
        self._now = now = changed(now, settings=replace(now.settings, top=self._size))
        self._whole = now.ranking()
        self._shortened = [
            now.model.ranking(now.settings, now.taste, now.candidate_mask, shortlist=shortlist)
            for shortlist in now.candidate_mask.shortlists[:1]
        ]

    def candidates(self) -> list[Candidate]:
        return [Candidate(key, frozenset(_by_style(why))) for key, why in self.whys.items()]

    def faithfulness(
        self, recipe: int, because: Sequence[str], rng: Random
    ) -> tuple[int | None, float | None, float | None]:
        """The recipe's rank without the cited ratings, whether that is out of the list, and how
        often it leaves without as many of the person's likes chosen at random."""
        if not because:
            return None, None, None
        model, taste = self._now.model, self._now.taste
        rows = model.rows([self._key_of[id_] for id_ in because])
        cited = taste.rated.searchsorted(rows).tolist()
        likes = taste.liked.nonzero()[0].tolist()
        chance = [rng.sample(likes, min(len(cited), len(likes))) for _ in range(_CHANCE_DRAWS)]
        row = model.rows([recipe])
        [rank] = ranks_without(self._whole, [cited], row.item())
        return rank, float(rank > self._size), self._share_leaving(row, chance)

    def _share_leaving(self, row: Indices, removals: Sequence[list[int]]) -> float:
        """Only whether it leaves matters here, which a shortlist can nearly always settle."""
        for ranking in (*self._shortened, self._whole):
            if row.item() in ranking.candidates:
                ranks = ranks_without(ranking, removals, ranking.columns(row).item())
                if ranking.settled:
                    break
        return fmean(rank > self._size for rank in ranks)


def warm_up(study: Study) -> None:
    """Go through the work once for nobody, which loads all that it needs."""
    read_avoided("no onyons", study.app.foods)
    liked = dict.fromkeys(dishes_for(study, Profile())[:MOST_CITED], 5)
    plan_trials(study, study.protocol.conditions, liked, Profile(), Random())


def dishes_for(study: Study, profile: Profile) -> list[int]:
    """Those to rate. They come from the snapshot, since the pinned models know no later recipe."""
    protocol, guest = study.protocol, Person(None, "guest", profile=profile)
    with study.db.snapshot():
        now = study.app.lists.query(guest, build=next(iter(study.models().values())))
    allowed = now.candidate_mask.allowed
    rows = now.model.rows(study.snapshot.dishes)
    suitable = set(now.model.recipe_keys[rows[allowed[rows]]].tolist())
    # A rated recipe is never suggested, so a strict diet must keep some back for the trials.
    count = int(allowed.sum())
    spare = max(count - protocol.blocks * protocol.trials, count // 2)
    most = min(MOST_OFFERED * protocol.recipes_to_rate, spare)
    return [key for key in study.snapshot.dishes if key in suitable][:most]


def plan_trials(
    study: Study,
    conditions: Sequence[Condition],
    stars: Mapping[int, float],
    profile: Profile,
    rng: Random,
) -> list[Trial]:
    """For these conditions, in this order. It is empty if they cannot all have a recipe."""
    protocol = study.protocol
    sources = dict.fromkeys(source_of(condition) for condition in conditions)
    lists = {source: _List(study, source, stars, profile) for source in sources}
    styles = frozenset(each.style for each in protocol.conditions if each.style != "none")
    candidates = {source: listed.candidates() for source, listed in lists.items()}
    hands = deal(conditions, styles, candidates, protocol.trials, rng)
    trials = []
    for block, condition in enumerate(conditions, start=1):
        listed = lists[source_of(condition)]
        for number, (recipe, explainable) in enumerate(hands[condition.name], start=1):
            why = listed.whys[recipe]
            explanation = _by_style(why).get(condition.style)
            because = explanation.because[:MOST_CITED] if explanation else []
            assert why.rank is not None
            trials.append(
                Trial(
                    block, number, condition.name, recipe, why.card.id, why.card.name, why.rank,
                    explainable, _text(why, condition), len(because),
                    *listed.faithfulness(recipe, because, rng),
                )
            )  # fmt: skip
    return trials


def _by_style(why: Why) -> dict[str, Explanation]:
    explained = [each for each in why.explanations if each.explained]
    return {style: each for each in explained for style in (each.style, *["best"] * each.best)}


def _text(why: Why, condition: Condition) -> str:
    """A style without evidence says so, as it would outside a study."""
    reasons: dict[str, str] = {each.style: each.reason for each in why.explanations}
    reason = (reasons | {"best": why.lead, "none": ""})[condition.style]
    return "\n".join(filter(None, [reason, why.nutrition_line * condition.nutrition]))
