"""From a participant's answers about food to the recipes that they may be shown."""

import re
from collections.abc import Sequence

from engine.application.cookbook import NO_FILTERS, with_profile
from engine.application.restrictions import with_restrictions
from engine.study import script
from engine.study.study import Study
from store import search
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


def dishes_for(study: Study, profile: Profile) -> list[int]:
    """Those to rate. They come from the snapshot, since the pinned models know no later recipe."""
    protocol = study.protocol
    filters = study.app.cookbook.resolved(with_profile(NO_FILTERS, profile))
    allowed = set(search.passing(study.db, filters))
    suitable = [key for key in study.snapshot.dishes if key in allowed]
    # A rated recipe is never suggested, so a strict diet must keep some back for the trials.
    spare = max(len(allowed) - protocol.blocks * protocol.trials, len(allowed) // 2)
    return suitable[: min(script.MOST_OFFERED * protocol.recipes_to_rate, spare)]
