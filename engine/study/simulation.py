"""A dry run: simulated people take the real steps, so that a study can be checked end to end."""

import re
import time
from collections.abc import Mapping
from random import Random

from engine.study import script
from engine.study.participation import Participation
from engine.study.script import Step
from engine.study.study import Study
from store.errors import DataError, UsageError
from store.studies import participants

_RESTRICTED_SHARE = 0.1  # who tick a diet, and who tick an allergy
_MOST_SCREENED_OUT_IN_A_ROW = 20


class SimulatedPerson:
    """Answers with a leaning of their own, noise, and whatever effect a condition is given."""

    def __init__(self, rng: Random, effects: Mapping[str, float]) -> None:
        self._rng, self._effects = rng, effects
        self._leaning = rng.gauss(0, 0.6)
        self._appeal: dict[int | None, float] = {}
        self.now = time.time()

    def choose(self, step: Step) -> list[int]:
        rng, question = self._rng, step.question
        self.now += rng.uniform(4, 16)
        if step.expected:
            return [question.options.index(step.expected)]
        if question.kind == "text":
            return [0]
        if step.phase == "diet" and rng.random() > _RESTRICTED_SHARE:
            return [len(question.options)]
        if question.kind != "scale":
            return [rng.randrange(len(question.options))]
        top = len(question.options) - 1
        effect = self._effects.get(step.trials[0].condition, 0) if step.trials else 0
        if question in (script.TASTE, script.BEFORE, script.AFTER):
            recipe = step.trials[0].recipe_key if step.trials else step.dish
            place = self._appeal.setdefault(recipe, rng.gauss(2.6, 0.9)) + rng.gauss(0, 0.6)
            place += effect if question is script.BEFORE else 0  # words don't change the dish
        else:
            lift = self._leaning + effect + rng.gauss(0, 1)
            place = top / 2 + (-lift if question.reverse else lift)
        return [round(min(max(place, 0), top))]


def read_effect(text: str) -> tuple[str, float]:
    if found := re.fullmatch(r"(.+)=([-+]?\d{0,2}\.?\d{1,6})", text):
        return found[1], float(found[2])
    raise UsageError("An effect is a condition and a number of scale points, such as lire=0.5.")


def simulate(
    study: Study, count: int, seed: int = 0, effects: Mapping[str, float] | None = None
) -> None:
    """Replace the dry run with one that `count` people finish. `effects` are in scale points."""
    assert study.cohort.simulated
    effects = effects or {}
    names = [condition.name for condition in study.protocol.conditions]
    if unknown := sorted(effects.keys() - set(names)):
        raise UsageError(f'There is no condition "{unknown[0]}". Choose from {", ".join(names)}.')
    participants.clear_dry_run(study.db, study.snapshot.key)
    rng, finished, screened_out = Random(seed), 0, 0
    while finished < count:
        study.app.progress("Simulating", finished, count)
        with study.db.transaction():  # one write to the disk for a person, not one for an answer
            completed = _take_part(study, SimulatedPerson(rng, effects), rng)
        finished, screened_out = (finished + 1, 0) if completed else (finished, screened_out + 1)
        if screened_out == _MOST_SCREENED_OUT_IN_A_ROW:
            raise DataError("There are too few recipes to suggest for anyone to finish this study.")


def _take_part(study: Study, person: SimulatedPerson, rng: Random) -> bool:
    ticket = study.tickets.for_stranger()
    visit = Participation(study, ticket, rng, lambda: person.now)
    visit.begin()
    visit.answer([0])
    while visit.step:
        visit.answer(person.choose(visit.step))
    stored = study.participant(ticket.participant)
    return stored is not None and stored.status == "completed"
