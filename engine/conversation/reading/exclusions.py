"""Turns the phrases that rule foods out into limits: allergies, diets and excluded foods."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.conversation.reading.patterns import finds, spans
from engine.conversation.reading.stances import FEARED, LEAVING_OUT, WANTING, Phrase, Stance
from engine.conversation.reading.tokens import Token, Tokens, at, has
from engine.matching.limits import Allergy, OnDiet, Without
from engine.matching.terms import Term
from store.records import Diet

MEANS_A_DIET: dict[str, Diet] = {
    "meat": "vegetarian", "meats": "vegetarian", "pork": "no pork", "animal products": "vegan",
}  # fmt: skip
_OFTEN_JUST_UNWANTED = frozenset({"egg", "eggs", "milk", "fish", "seafood", "celery", "mustard"})


class Exclusion(NamedTuple):
    limit: Allergy | OnDiet | Without
    word: str  # The person named this food or diet.
    phrase: Phrase


def exclusions_in(phrases: list[Phrase]) -> list[Exclusion]:
    return [found for phrase in phrases for found in (*_foods(phrase), *_diets(phrase))]


def religious_diet(tokens: Tokens) -> list[OnDiet]:
    """Pork is the one part of these laws that a recipe's text can be checked for."""
    return [OnDiet("no pork")] if finds(tokens, "halal|kosher") else []


def limits_for(food: Token, stance: Stance) -> list[Allergy | OnDiet | Without]:
    """Either limit leaves out what may contain one of the 14. An allergy is harder to lift."""
    is_harm = stance is Stance.HARM
    if stance in (Stance.SKIP, Stance.DISLIKE) and food.word in _OFTEN_JUST_UNWANTED:
        return [Without(Term("food", food.word))]
    # Whoever may be harmed by prawns may be by crab, and to go without either costs little.
    is_feared = (
        stance is Stance.DOUBT and bool(food.allergens) and FEARED.issuperset(food.allergens)
    )
    if food.is_allergen or is_feared or (is_harm and food.allergens):
        return [Allergy(allergen) for allergen in food.allergens]
    if food.word in MEANS_A_DIET:
        return [OnDiet(MEANS_A_DIET[food.word])]
    return [Allergy(food.word) if is_harm else Without(Term("food", food.word))]


def refused_foods(phrase: Phrase) -> list[Token]:
    """Return its foods, but for those that only describe a dish: "no chicken curry"."""
    tokens, is_harm = phrase.tokens, phrase.stance in (Stance.HARM, Stance.DOUBT)
    return [
        token
        for index, token in enumerate(tokens)
        if (token.kind == "food" or (phrase.stance is Stance.HARM and token.allergens))
        and (is_harm or token.is_allergen or not (token.is_dish or at(tokens, index + 1).is_dish))
    ]


def _foods(phrase: Phrase) -> Iterator[Exclusion]:
    for food in refused_foods(phrase) if phrase.stance in LEAVING_OUT else ():
        for limit in limits_for(food, phrase.stance):
            yield Exclusion(limit, food.word, phrase)


def _diets(phrase: Phrase) -> Iterator[Exclusion]:
    """A diet narrows the list, so naming one is enough, unless the words just before deny it."""
    tokens = phrase.tokens
    if phrase.stance in (Stance.ASK, Stance.ALLOW):
        return
    denied = {span[-1] for span in spans(tokens, "@denied_diet")}
    for index, token in enumerate(tokens):
        if token.kind == "diet" and index not in denied:
            yield Exclusion(OnDiet(token.value), token.value, phrase)


def unknown_foods(phrases: list[Phrase]) -> list[Token]:
    """Return the last word of "allergic to eggs and FODMAPs", which names no food that is known."""
    unknown = []
    for phrase in phrases:
        tokens = phrase.tokens
        if phrase.stance not in WANTING and finds(tokens, "@harm"):
            listed = {n for span in spans(tokens, "@harmful_list") for n in span}
            unknown += [
                token
                for index, token in enumerate(tokens)
                if index in listed
                and token.kind == "other"
                and not has([at(tokens, index + 1)], "<food>", "<dish>")
                and not finds([token], "@harm, @filler, @degree, @someone_else")
                and not token.word.endswith("ly")
            ]
    return unknown
