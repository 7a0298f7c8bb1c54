"""Guesses the act of a text that no pattern knows, and checks the guess against its clauses."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.conversation.reading import lexicon
from engine.conversation.reading.classifier import LIST, LISTING, classifier
from engine.conversation.reading.clauses import Clause, run_of
from engine.conversation.reading.patterns import finds, fits
from engine.conversation.reading.stances import LEAVING_OUT, WANTING, Phrase, Stance
from engine.conversation.reading.tokens import Tokens, has

CHAT = ("hello", "thanks", "bye", "identity", "yes", "no")
_OF_WHAT_IS_IN_VIEW = ("substitute", "compare", "adapt", "quality", "contains", "keeping", "tools")
_LEAST_SCORE = -0.6  # Below this, most guesses are wrong.
_SURE_SCORE = -0.1  # Above this, nine in ten are right.


class Guess(NamedTuple):
    act: str
    is_sure: bool


def classified(tokens: Tokens, barred: Sequence[str] = ()) -> Guess:
    """An act is ruled out by the lack of any word that its rule needs_ACT asks for."""
    if not any(token.word[:1].isalnum() for token in tokens):
        return Guess("help" if has(tokens, "?") else "unknown", True)
    scores = {
        act: score
        for act, score in classifier().scores(tokens).items()
        if act not in barred
        and (act not in lexicon.rules_named("needs") or finds(tokens, f"@needs_{act}"))
    }
    act = max(scores.keys() - set(LISTING), key=lambda act: (scores[act], act))
    score = scores[act]
    if act == LIST:
        act = max((each for each in LISTING if each in scores), key=scores.__getitem__)
    return Guess(act if score >= _LEAST_SCORE else "unknown", score >= _SURE_SCORE)


def checked(guess: Guess, clauses: list[Clause], phrases: Sequence[Phrase]) -> str:
    """The classifier sees no clauses, so what they plainly say overrules it."""
    act, words = guess.act, run_of(clauses)
    is_asked = any(clause.asks_about_something for clause in clauses)
    stances = {phrase.stance for phrase in phrases if _has_content(phrase)}
    is_a_meal = fits(words, "@wisher? had|ate the @name @when <stop>")  # It is offered for the log.
    if act in ("rate", "dismiss") and finds(words, "@about_a_recipe") and not is_a_meal:
        return act
    if stances == {Stance.ALLOW} and not is_asked:
        return "allow"
    if act == "unknown" and stances <= {Stance.DOUBT} and finds(words, "@off_topic"):
        return act
    if act in ("restrict", "unrestrict") and finds(words, "@about_the_profile"):
        return act
    rules_out = not stances.isdisjoint((*LEAVING_OUT, Stance.LESS))
    is_statement = not is_asked and not finds(words, "<similar>, like <it>, <alternative>")
    is_about_contents = act in ("contains", "allergens", "ingredients", "missing", "unknown")
    if is_statement and Stance.HAVE in stances and is_about_contents:
        return "pantry"
    if act == "relax" and not rules_out:
        return act
    if act == "refine" or (is_statement and rules_out and act not in LISTING):
        return "recommend" if any(map(_asks_afresh, phrases)) else "refine"
    if act in LISTING or (act == "more" and not stances):
        return act
    is_only_a_wish = stances == {Stance.WANT} and not (is_asked or guess.is_sure)
    if act in _OF_WHAT_IS_IN_VIEW and is_only_a_wish and not finds(words, "@leaning_on_a_recipe"):
        return "recommend"
    if act in ("similar", "show", "contains") and is_statement and stances == {Stance.LIKE}:
        return "recommend"
    if act in (*CHAT, "help", "pick", "complaint"):  # None of these says what dish it wants.
        is_a_wish = not guess.is_sure and finds(words, "<term=mood>|<term=flavour>|<course>")
        return "recommend" if is_a_wish or any(map(_describes_a_dish, phrases)) else act
    if act in ("restrict", "unrestrict", "relax", "liking", "unknown", "more"):
        is_open = not (is_asked and guess.is_sure and act == "unknown")
        return "recommend" if _is_a_request(words, is_asked, is_open) else "unknown"
    return act


def _is_a_request(words: Tokens, is_asked: bool, is_open: bool) -> bool:
    """Whatever is about food gets a list, unless it asks something that no list answers."""
    if finds(words, "a|an|some <any>? <any>? recipe|recipes|dish"):
        return is_about_food(words)
    is_for_a_list = not is_asked or finds(words, "@question_for_a_list")
    is_for_a_list = is_for_a_list or (is_open and finds(words, "@open_question"))
    return is_for_a_list and is_about_food(words) and not finds(words, "@off_topic")


def _describes_a_dish(phrase: Phrase) -> bool:
    return phrase.stance in WANTING and finds(phrase.tokens, "@kind_of_dish")


def _asks_afresh(phrase: Phrase) -> bool:
    """ "A Thai curry" is a new request, and "make it Thai" adds to the one in force."""
    is_added = finds(phrase.clause.tokens, "@addition")
    return phrase.stance in WANTING and finds(phrase.tokens, "@new_request") and not is_added


def _has_content(phrase: Phrase) -> bool:
    if phrase.stance is Stance.HARM:
        return not finds(phrase.clause.tokens, "@not_a_food_allergy")
    return finds(phrase.tokens, "<food>|<dish>|<term>|<diet>|<nutrient>|<minutes>|<calories>")


def is_about_food(words: Tokens) -> bool:
    is_cooked = finds(words, "recipe|recipes|dish|homemade, at home")
    return finds(words, "@about_food") and (is_cooked or not finds(words, "@eating_out"))
