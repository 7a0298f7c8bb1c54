"""Turns a participant's answers about food into their profile."""

from collections.abc import Sequence

from engine.application.restrictions import with_restrictions
from engine.conversation.avoidance import Avoidance, read_avoided
from engine.sentences.phrases import listed
from engine.study import script
from engine.study.answers import SEPARATOR
from engine.study.study import Study
from store.records import ALLERGENS, DIETS, Profile
from store.studies.records import GivenAnswer

_MOST_UNKNOWN = 40


def profile_of(study: Study, answers: Sequence[GivenAnswer]) -> Profile:
    return _read(study, answers).profile


def what_was_understood(study: Study, answers: Sequence[GivenAnswer]) -> list[str]:
    _, understood, unknown = _read(study, answers)
    quoted = listed([f"“{word}”" for word in unknown], "or") if unknown else ""
    reading = [
        *[f"We understood: {'; '.join(understood)}. Every recipe will respect that."]
        * bool(understood),
        *[f"We don't know {quoted} as a food, so we can only leave out recipes that use that word."]
        * bool(unknown),
    ]
    nothing = "We found no food in that, so nothing more will be left out."
    return [f"You wrote: {script.avoided_text(answers)}", *(reading or [nothing])]


def _read(study: Study, answers: Sequence[GivenAnswer]) -> Avoidance:
    given, foods = _latest(answers), study.app.foods
    ticked = Profile(
        tuple(each for each in ALLERGENS if each in given[script.ALLERGY.name].split(SEPARATOR)),
        tuple(each for each in DIETS if each in given[script.DIET.name].split(SEPARATOR)),
    )
    found = read_avoided(script.avoided_text(answers), foods, ticked)
    unknown = found.not_understood[:_MOST_UNKNOWN]
    profile = with_restrictions(found.profile, foods, dislikes=unknown)
    return Avoidance(profile, found.understood, unknown)


def _latest(answers: Sequence[GivenAnswer]) -> dict[str, str]:
    return {answer.question: answer.answer for answer in answers if answer.phase == "diet"}
