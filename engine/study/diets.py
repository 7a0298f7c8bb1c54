"""From a participant's answers about food to their profile."""

import re
from collections.abc import Sequence

from engine.application.restrictions import with_restrictions
from engine.study import script
from engine.study.study import Study
from store.errors import UsageError
from store.records import ALLERGENS, DIETS, Profile
from store.studies.records import Answer

SEPARATOR = "; "  # between the options that someone ticked
_BETWEEN_FOODS = re.compile(r"[,;/&.]|\b(?:and|or)\b", re.IGNORECASE)
_MOST_FOODS = 40


def profile_of(study: Study, answers: Sequence[Answer]) -> Profile:
    given = {answer.question: answer.answer for answer in answers if answer.phase == "diet"}
    profile = Profile(
        tuple(each for each in ALLERGENS if each in given[script.ALLERGY.name].split(SEPARATOR)),
        tuple(each for each in DIETS if each in given[script.DIET.name].split(SEPARATOR)),
    )
    for food in _BETWEEN_FOODS.split(given[script.AVOIDED.name])[:_MOST_FOODS]:
        try:
            profile = with_restrictions(profile, study.app.foods, allergies=[food])
        except UsageError:  # not a food that we know, so recipes that name it are left out
            profile = with_restrictions(profile, study.app.foods, dislikes=[food])
    return profile
