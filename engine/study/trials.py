"""Chooses one participant's dishes to rate, and the recipes that each condition shows them."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from engine.conversation.avoidance import read_avoided
from engine.explainers.evidence import MOST_CITED
from engine.study.allocation import deal, source_of
from engine.study.factors import groups
from engine.study.protocol import UNEXPLAINED, Condition, Protocol
from engine.study.script import MOST_OFFERED
from engine.study.study import Study
from engine.study.suggestions import SuggestionList, by_style, trial_of
from engine.study.talking import converse
from store.records import Person, Profile
from store.studies.records import Task, Trial


def warm_up(study: Study) -> None:
    """Go through the work once for nobody, which loads all that it needs."""
    read_avoided("no onyons", study.app.foods)
    liked = dict.fromkeys(dishes_for(study, Profile())[:MOST_CITED], 5)
    for conditions in groups(study.protocol):
        plan_trials(study, conditions, liked, Profile(), Random())
    if "converse" in study.protocol.tasks:
        converse(study, study.protocol.conditions[0], Profile(), liked, ["somthing quick"])


def dishes_for(study: Study, profile: Profile) -> list[int]:
    """The dishes come from the snapshot, since the pinned models know no later recipe."""
    protocol, guest = study.protocol, Person(None, "guest", profile=profile)
    with study.db.snapshot():
        query = study.app.lists.query(guest, build=next(iter(study.models().values())))
    allowed = query.candidate_mask.allowed
    rows = query.model.rows(study.snapshot.dishes)
    suitable = set(query.model.recipe_keys[rows[allowed[rows]]].tolist())
    # A rated recipe is never suggested, so a strict diet must keep some back for the trials.
    count = int(allowed.sum())
    spare = max(count - protocol.recipes_shown, count // 2)
    most = min(MOST_OFFERED * protocol.recipes_to_rate, spare)
    return [key for key in study.snapshot.dishes if key in suitable][:most]


def plan_trials(
    study: Study,
    conditions: Sequence[Condition],
    stars: Mapping[int, float],
    profile: Profile,
    rng: Random,
) -> list[Trial]:
    """Plan for these conditions, in this order. The plan is empty if any task would have none."""
    protocol = study.protocol
    distinct = {_wording_of(condition): condition for condition in conditions}
    lists = {key: SuggestionList(study, each, stars, profile) for key, each in distinct.items()}
    candidates = {source_of(distinct[key]): each.candidates() for key, each in lists.items()}
    styles = frozenset(each.style for each in protocol.conditions) - UNEXPLAINED
    hands = deal(conditions, styles, candidates, protocol.recipes_a_block, rng)
    trials = []
    for block, condition in enumerate(conditions, start=1):
        listed, hand = lists[_wording_of(condition)], hands[condition.name]
        uses = zip(hand, _uses(protocol, len(hand)), strict=False)
        for number, ((recipe, explainable), use) in enumerate(uses, start=1):
            why = listed.whys[recipe]
            trial = trial_of(protocol, condition, why, explainable, (block, number, *use))
            if explanation := by_style(why).get(condition.style):
                because = explanation.because[:MOST_CITED]
                rank, necessity, chance = listed.faithfulness(recipe, because, rng)
                trial = replace(
                    trial, cited=len(because), rank_without=rank, necessity=necessity,
                    necessity_by_chance=chance,
                )  # fmt: skip
            trials.append(trial)
    return trials


def _wording_of(condition: Condition) -> object:
    """Conditions that agree on this can share one explained list."""
    return source_of(condition), frozenset(condition.templates.items())


def _uses(protocol: Protocol, recipes: int) -> list[tuple[Task, int | None]]:
    """Share out a condition's recipes. A shortage costs whole rounds, and never a whole task."""
    rates, options = "rate" in protocol.tasks, protocol.choice.options
    wanted = protocol.choice.rounds * ("choose" in protocol.tasks)
    rounds = min(wanted, max(recipes - rates, 0) // options)
    rated = min(protocol.trials * rates, recipes - rounds * options)
    if (wanted and not rounds) or (rates and not rated):
        return []
    uses: list[tuple[Task, int | None]] = [("rate", None)] * rated
    return uses + [("choose", at // options + 1) for at in range(rounds * options)]
