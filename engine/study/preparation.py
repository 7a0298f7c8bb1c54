"""The work between two questions that needs the models, and so may be slow."""

from collections.abc import Callable
from random import Random

from engine.study import diets
from engine.study.history import NO_DISH_LIKED, TOO_FEW_RECIPES, ParticipantHistory
from engine.study.study import Study
from engine.study.talking import reply_to_last_message
from engine.study.trials import dishes_for, plan_trials
from store.studies import participants
from store.studies.records import Event


def prepare(
    study: Study, history: ParticipantHistory, rng: Random, clock: Callable[[], float]
) -> bool:
    """Do the next piece of work that is due. Return False if nothing can be suggested."""
    db, key = study.db, history.person.key
    if block := history.awaits_reply():
        _reply(study, history, block)
        return True
    profile = diets.profile_of(study, history.answers)
    if history.person.dishes is None:
        participants.set_dishes(db, key, dishes_for(study, profile))
        return True
    trials = []
    with db.snapshot():
        models = study.models()
        if history.likes_a_dish:
            trials = plan_trials(study, history.conditions, history.stars, profile, rng)
    with db.transaction():
        person = study.participant(history.person.id)
        if not person or ParticipantHistory.load(study, person).trials or study.models() != models:
            return True  # They withdrew, another window was first, or a rater was erased.
        for trial in trials:
            participants.record(db, key, trial)
        wanted = study.protocol.recipes_shown
        alike = sum(trial.explainable == "by all" for trial in trials)
        if history.person.dishes and not history.likes_a_dish:
            participants.record(db, key, Event(clock(), NO_DISH_LIKED, "", ""))
        elif alike < wanted:
            summary = f"{wanted} trials wanted, {len(trials)} made, {alike} on like recipes"
            participants.record(db, key, Event(clock(), TOO_FEW_RECIPES, "", summary))
    return bool(trials)


def _reply(study: Study, history: ParticipantHistory, block: int) -> None:
    turn, offered = reply_to_last_message(study, history, block)
    with study.db.transaction():
        person = study.participant(history.person.id)
        if person and participants.turns(study.db, person.key) == history.turns:
            participants.record_turn(study.db, person.key, turn)
            for trial in offered:
                participants.record(study.db, person.key, trial)
