"""Reads a free answer to "which foods do you avoid?", as the conversation would."""

from typing import NamedTuple

from engine.application.foods import Foods
from engine.application.restrictions import allergens_named, with_restrictions
from engine.conversation.reading.clauses import clauses_of
from engine.conversation.reading.exclusions import Exclusion, exclusions_in
from engine.conversation.reading.patterns import without
from engine.conversation.reading.phrases import phrases_of
from engine.conversation.reading.reader import reader_for
from engine.conversation.reading.stances import Phrase, Stance
from engine.matching.limits import Allergy, OnDiet
from engine.matching.vocabulary import Vocabulary
from store.records import Profile

_SAYS_NO_FOOD = "@refusal, @harm, @filler, @degree, @distaste, @verdict, @nothing_to_avoid"


class Avoidance(NamedTuple):
    profile: Profile  # It is the given profile, with all that was understood.
    understood: list[str]  # Each is a label, such as "no onions" or "gluten-free".
    not_understood: list[str]  # These are the person's own words.


def read_avoided(text: str, foods: Foods, profile: Profile | None = None) -> Avoidance:
    """A bare "prawns" may be an allergy, so it is taken for one. "I love prawns" adds nothing."""
    tokens = reader_for(foods.knowledge).read(text.replace("\n", ". "))
    phrases = [part for phrase in phrases_of(clauses_of(tokens)) for part in _as_an_answer(phrase)]
    found = exclusions_in(phrases)
    profile = with_exclusions(profile or Profile(), found, foods)
    labels = [each.limit.label for each in found]
    unknown = []
    for phrase in phrases:
        if phrase.stance not in (Stance.LIKE, Stance.ALLOW):
            left = without(phrase.tokens, _SAYS_NO_FOOD)
            dishes = [t.word for t in left if t.kind == "dish"]
            profile = with_restrictions(profile, foods, dislikes=dishes)
            labels += [f"no {dish}" for dish in dishes]
            unknown += [t.typed for t in left if t.kind in ("other", "mood", "cuisine", "nutrient")]
    return Avoidance(profile, list(dict.fromkeys(labels)), list(dict.fromkeys(unknown)))


def _as_an_answer(phrase: Phrase) -> list[Phrase]:
    if phrase.stance in (Stance.LIKE, Stance.ALLOW, Stance.HARM, Stance.DISLIKE):
        return [phrase]
    risky = [food for food in phrase.foods if food.allergens and not food.is_dish]
    rest = [token for token in phrase.tokens if token not in risky]
    return [Phrase(Stance.HARM, risky, phrase.clause), Phrase(Stance.DOUBT, rest, phrase.clause)]


def with_exclusions(profile: Profile, exclusions: list[Exclusion], foods: Foods) -> Profile:
    """Return the profile that holds these for good. A distaste for nuts is saved as no allergy."""
    for limit, word, phrase in exclusions:
        if isinstance(limit, OnDiet):
            profile = with_restrictions(profile, foods, diets=[limit.diet])
        elif not isinstance(limit, Allergy) or phrase.stance is Stance.DISLIKE:
            profile = with_restrictions(profile, foods, dislikes=[word])
        elif allergens_named(limit.name) or foods.knowledge.food_named(limit.name):
            profile = with_restrictions(profile, foods, allergies=[limit.name])
        else:  # It is a group, such as "legumes", or a dish.
            vocabulary = Vocabulary(foods.knowledge)
            members = [food for term in vocabulary.find(word) for food in vocabulary.foods_of(term)]
            profile = with_restrictions(profile, foods, members, dislikes=[word] * (not members))
    return profile
