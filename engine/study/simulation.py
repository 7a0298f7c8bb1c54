"""This module runs a dry run: simulated people take the real steps, so
that a study can be checked end to end."""

import re
import time
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from math import exp
from random import Random

from engine.study import script
from engine.study.factors import levels_of
from engine.study.participation import Participation
from engine.study.protocol import Protocol
from engine.study.script import Step
from engine.study.study import Study
from store.errors import DataError, UsageError
from store.records import GRADES
from store.studies import participants

_MESSAGES = ("what should I cook?", "something quick", "a soup", "why the first?", "with rice")
_RESTRICTED_SHARE = 0.1  # This share ticks a diet, and as many tick an allergy.
_MOST_SCREENED_OUT_IN_A_ROW = 20


class SimulatedPerson:
    """They answer with a leaning of their own, noise, and whatever effect a condition is given."""

    def __init__(self, rng: Random, effects: Mapping[str, float]) -> None:
        self._rng, self._effects = rng, effects
        self._leaning = rng.gauss(0, 0.6)
        self._appeal: dict[int | None, float] = {}
        self._condition = ""
        self.now = time.time()

    def choose(self, step: Step) -> list[int]:
        rng, question = self._rng, step.question
        self.now += rng.uniform(4, 16)
        if step.expected:
            return [question.options.index(step.expected)]
        if question.kind == "text":
            return [0]
        if step.offers_its_trials:
            return self._pick(step)
        if step.phase == "diet" and rng.random() > _RESTRICTED_SHARE:
            return [len(question.options)]
        if question.kind != "scale":
            return [rng.randrange(len(question.options))]
        top = len(question.options) - 1
        effect = self._effect_at(step)
        if question in (script.TASTE, script.BEFORE, script.AFTER):
            recipe = step.trials[0].recipe_key if step.trials else step.dish
            place = self._appeal.setdefault(recipe, rng.gauss(2.6, 0.9)) + rng.gauss(0, 0.6)
            place += effect if question is script.BEFORE else 0  # Words don't change the dish.
        else:
            lift = self._leaning + effect + rng.gauss(0, 1)
            place = top / 2 + (-lift if question.reverse else lift)
        return [round(min(max(place, 0), top))]

    def says(self, step: Step) -> str:
        """They ask until they are offered something, and sometimes a little more."""
        asks = step.question.kind == "message" and (not step.trials or self._rng.random() < 0.5)
        return self._rng.choice(_MESSAGES) if asks else ""

    def _pick(self, step: Step) -> list[int]:
        """An effect is the log-odds by which they prefer a dish that is one grade better."""
        steps = [GRADES.index(trial.grade or "C") for trial in step.trials]
        weights = [exp(-max(min(self._effect_at(step), 9), -9) * each) for each in steps]
        return self._rng.choices(range(len(steps)), weights) if steps else [0]

    def _effect_at(self, step: Step) -> float:
        self._condition = step.condition or self._condition  # It holds to the closing questions.
        return self._effects.get(self._condition, 0)


def read_effects(protocol: Protocol, texts: Iterable[str]) -> dict[str, float]:
    """Give each condition's effect. One on a level applies to every condition that has it."""
    reached: dict[str, list[str]] = {each.name: [each.name] for each in protocol.conditions}
    for condition in protocol.conditions if protocol.factors else ():
        for factor, level in levels_of(protocol, condition.name).items():
            reached.setdefault(f"{factor}.{level}", []).append(condition.name)
    effects: dict[str, float] = {}
    for name, points in map(_read_effect, texts):
        if name not in reached:
            raise UsageError(f'There is no condition "{name}". Choose from {", ".join(reached)}.')
        effects |= {each: effects.get(each, 0) + points for each in reached[name]}
    return effects


def _read_effect(text: str) -> tuple[str, float]:
    if found := re.fullmatch(r"(.+)=([-+]?\d{0,4}\.?\d{1,6})", text):
        return found[1], float(found[2])
    raise UsageError("An effect is a condition and a number of points, such as lire=0.5.")


def simulate(
    study: Study, count: int, seed: int = 0, effects: Mapping[str, float] | None = None
) -> None:
    """Replace the dry run with one that `count` people finish. `effects` are in scale points."""
    assert study.cohort.simulated
    effects = effects or {}
    participants.clear_dry_run(study.db, study.snapshot.key)
    rng, finished, screened_out = Random(seed), 0, 0
    while finished < count:
        study.app.progress("Simulating", finished, count)
        # A transaction writes to the disk once for a person, but a conversation needs the lock.
        with nullcontext() if "converse" in study.protocol.tasks else study.db.transaction():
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
        visit.answer(person.choose(visit.step), person.says(visit.step))
    stored = study.participant(ticket.participant)
    return stored is not None and stored.status == "completed"
