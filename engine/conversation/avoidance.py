"""Reads a free answer to "which foods do you avoid?", as the conversation would."""

from dataclasses import replace
from typing import NamedTuple

from engine.application.foods import Foods
from engine.application.restrictions import allergens_named, with_likes, with_restrictions
from engine.conversation.reading.clauses import Clause, clauses_of
from engine.conversation.reading.exclusions import Exclusion, exclusions_in, religious_diet
from engine.conversation.reading.patterns import finds, fits, without
from engine.conversation.reading.phrases import phrases_of
from engine.conversation.reading.reader import reader_for
from engine.conversation.reading.stances import Phrase, Stance
from engine.conversation.reading.tokens import Tokens
from engine.matching.limits import Allergy, OnDiet
from engine.matching.vocabulary import Vocabulary
from store.records import Profile

_SAYS_NO_FOOD = (
    "@refusal, @harm, @filler, @degree, @distaste, @verdict, @nothing_to_avoid, eats|touch"
)
# It must end the answer, because more words may turn it round: "loves nuts but is allergic".
_WHAT_IS_EATEN = "he|she|they|i? still|does|do|will|can|happily* eat|eats|loves|likes @items"
_TURNS = ("but", "though", "although", ",", ".")
_FISH = "fish|seafood"
_HEAT = frozenset({"spicy", "spicey", "hot and spicy"})


class Avoidance(NamedTuple):
    profile: Profile  # It is the given profile, with all that was understood.
    understood: list[str]  # Each is a label, such as "no onions" or "gluten-free".
    not_understood: list[str]  # These are the person's own words.


def read_avoided(text: str, foods: Foods, profile: Profile | None = None) -> Avoidance:
    """A bare "prawns" may be an allergy, so it is taken for one. "I love prawns" adds nothing."""
    tokens = reader_for(foods.knowledge).read(text.replace("\n", ". "))
    phrases = [part for phrase in _phrases(tokens) for part in _as_an_answer(phrase)]
    found = exclusions_in(phrases)
    found += [Exclusion(diet, "pork", p) for p in phrases for diet in religious_diet(p.tokens)]
    if any(each.stance is Stance.ALLOW and finds(each.tokens, _FISH) for each in phrases):
        found = list(map(_with_fish, found))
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


def read_eater(text: str, foods: Foods, profile: Profile | None = None) -> Avoidance:
    """At home, "nothing spicy" is kept too, as a like that ranks lists and rules nothing out."""
    profile, understood, unknown = read_avoided(text, foods, profile)
    if not _HEAT.isdisjoint(unknown):
        profile, understood = with_likes(profile, foods, ["not spicy"]), [*understood, "not spicy"]
    return Avoidance(profile, understood, [word for word in unknown if word not in _HEAT])


def _phrases(tokens: Tokens) -> list[Phrase]:
    """The question asks what is avoided, but an answer may end in what is not: "but eats eggs"."""
    end = len(tokens) - (bool(tokens) and tokens[-1].word == ".")
    for at, token in enumerate(tokens):
        rest = tokens[at + 1 : end]
        is_eaten = token.word in _TURNS and fits(rest, _WHAT_IS_EATEN)
        if is_eaten and not finds(rest, "@harm, @possible_harm, @refusal, <other> <other>"):
            before = phrases_of(clauses_of(tokens[:at]))
            if exclusions_in(before):  # Otherwise any harm may be this food's.
                return [*_with_dislikes_apart(before), Phrase(Stance.ALLOW, rest, Clause(rest))]
    return _with_dislikes_apart(phrases_of(clauses_of(tokens)))


def _with_dislikes_apart(phrases: list[Phrase]) -> list[Phrase]:
    """In "nut allergy (epipen), hates olives", the harm has its food already."""
    if not any(each.foods and finds(each.tokens, "@harm") for each in phrases):
        return phrases
    return [
        replace(each, stance=Stance.DISLIKE) if _is_only_disliked(each) else each
        for each in phrases
    ]


def _is_only_disliked(phrase: Phrase) -> bool:
    tokens = phrase.tokens
    is_safe = not (finds(tokens, "@harm, @possible_harm") or any(t.allergens for t in tokens))
    return phrase.stance is Stance.HARM and is_safe and finds(tokens, "@dislike")


def _with_fish(exclusion: Exclusion) -> Exclusion:
    is_meatless = exclusion.limit == OnDiet("vegetarian")
    return exclusion._replace(limit=OnDiet("pescatarian")) if is_meatless else exclusion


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
