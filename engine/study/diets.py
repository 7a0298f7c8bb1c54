"""Turns a participant's answers about food into their profile."""

import re
from collections.abc import Sequence

from engine.application.restrictions import with_restrictions
from engine.sentences.phrases import listed
from engine.study import script
from engine.study.answers import SEPARATOR
from engine.study.study import Study
from store.errors import UsageError
from store.records import ALLERGENS, DIETS, Profile
from store.studies.records import Answer

_BETWEEN_FOODS = re.compile(r"[,;/&.\n]|\b(?:and|or)\b", re.IGNORECASE)
_MOST_FOODS = 40


def avoided_text(answers: Sequence[Answer]) -> str:
    return _latest(answers).get(script.AVOIDED.name, "")


def profile_of(study: Study, answers: Sequence[Answer]) -> Profile:
    given = _latest(answers)
    profile = Profile(
        tuple(each for each in ALLERGENS if each in given[script.ALLERGY.name].split(SEPARATOR)),
        tuple(each for each in DIETS if each in given[script.DIET.name].split(SEPARATOR)),
    )
    for food in _BETWEEN_FOODS.split(avoided_text(answers))[:_MOST_FOODS]:
        try:
            profile = with_restrictions(profile, study.app.foods, allergies=[food])
        except UsageError:  # not a food that we know, so recipes that name it are left out
            profile = with_restrictions(profile, study.app.foods, dislikes=[food])
    return profile


def what_was_understood(study: Study, answers: Sequence[Answer]) -> list[str]:
    profile = profile_of(study, answers)
    return [
        f"You wrote: {avoided_text(answers)}",
        f"We will leave out recipes with {listed([*profile.allergens, *profile.dislikes], 'or')}.",
    ]


def _latest(answers: Sequence[Answer]) -> dict[str, str]:
    return {answer.question: answer.answer for answer in answers if answer.phase == "diet"}
