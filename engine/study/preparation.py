"""This module runs the work between two questions that needs the models, and so may be slow."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from engine.study import diets
from engine.study.history import NO_DISH_LIKED, TOO_FEW_RECIPES, ParticipantHistory
from engine.study.study import Study
from engine.study.talking import reply_to_last_message
from engine.study.trials import dishes_for, plan_trials
from store.builds import Build
from store.studies import participants
from store.studies.records import ConversationTurn, Event, Trial


@dataclass(frozen=True)
class Prepared:
    """It holds the dishes to rate, or a reply and the dishes that it offers, or else the trials."""

    history: ParticipantHistory
    models: dict[str, Build]
    dishes: list[int] | None = None
    turn: ConversationTurn | None = None
    trials: Sequence[Trial] = ()

    def save(self, study: Study, history: ParticipantHistory, now: float) -> bool:
        """Return False if nothing can be suggested. The caller holds a transaction."""
        db, key = study.db, history.person.key
        if _stage(history) != _stage(self.history) or study.models() != self.models:
            return True  # Another window was first, or a rater was erased, so it is out of date.
        for trial in self.trials:
            participants.record(db, key, trial)
        if self.dishes is not None:
            participants.set_dishes(db, key, self.dishes)
        elif self.turn:
            participants.record_turn(db, key, self.turn)
        else:
            wanted = study.protocol.recipes_shown
            alike = sum(trial.explainable == "by all" for trial in self.trials)
            summary = f"{wanted} trials wanted, {len(self.trials)} made, {alike} on like recipes"
            if history.person.dishes and not history.likes_a_dish:
                participants.record(db, key, Event(now, NO_DISH_LIKED, "", ""))
            elif alike < wanted:
                participants.record(db, key, Event(now, TOO_FEW_RECIPES, "", summary))
            return bool(self.trials)
        return True


def prepare(study: Study, history: ParticipantHistory, rng: Random) -> Prepared:
    """Do the next piece of work that is due, and store nothing."""
    if block := history.awaits_reply():
        models = study.models()
        turn, offered = reply_to_last_message(study, history, block)
        return Prepared(history, models, turn=turn, trials=offered)
    profile = diets.profile_of(study, history.answers)
    with study.db.snapshot():
        models = study.models()
        if history.person.dishes is None:
            return Prepared(history, models, dishes=dishes_for(study, profile))
        if not history.likes_a_dish:
            return Prepared(history, models)
        trials = plan_trials(study, history.conditions, history.stars, profile, rng)
        return Prepared(history, models, trials=trials)


def _stage(history: ParticipantHistory) -> object:
    return history.person.dishes, len(history.trials), len(history.turns)
