"""Runs the act of a reading, and recovers where its words name no one recipe."""

from dataclasses import replace
from functools import reduce

from engine.conversation.acts import ACTS
from engine.conversation.answers import lists
from engine.conversation.answers.figures import at_a_glance
from engine.conversation.answers.looking_up import look_up
from engine.conversation.answers.notes import define, notes_on
from engine.conversation.memory import Awaited
from engine.conversation.reading.patterns import finds
from engine.conversation.reading.spelling import is_english
from engine.conversation.reading.stances import as_a_statement
from engine.conversation.reading.tokens import Token, Tokens
from engine.conversation.reading.understanding import Setting
from engine.conversation.reply import Said, numbered
from engine.conversation.turn import OF_ITS_PARTS, NoSuchRecipeError, Turn, UnclearError, chosen
from store.errors import WhydishError

ABOUT_ONE_RECIPE = frozenset({
    "why", "why_not", "steps", "time", "nutrition", "ingredients", "allergens", "contains",
    "has_allergen", "standing", "similar", "healthier", "quality", "servings", "missing",
    "keeping", "tools",
})  # fmt: skip
_ASKED_OF_EACH = (ABOUT_ONE_RECIPE | {"show"}) - {"why", "why_not", "steps", "similar", "healthier"}
_MOST_UNASKED = 5


def answer(turn: Turn) -> Said:
    """A question that names no one recipe, such as "how do I make a curry?", gets a list."""
    opened = turn.memory.focus if turn.memory.setting is not Setting.LIST else None
    try:
        if lists.is_a_search(turn):
            return lists.recommend(_restated(turn))
        return reduce(Said.then, map(ACTS[turn.reading.act].answer, _for_each_recipe(turn)))
    except UnclearError as unclear:
        cards = unclear.candidates
        reading = replace(unclear.turn.reading, tokens=_pinned(unclear.turn), then=None)
        ids = [card.id for card in cards]
        turn.memory.awaited = Awaited("recipe", reading, unclear=unclear.name, candidates=ids)
        return numbered(str(unclear), cards, list(map(at_a_glance, cards)))
    except NoSuchRecipeError as error:
        if opened and _is_no_title(turn, error.name):
            turn.memory.focus = opened
            return _about_the_recipe_instead(turn, error.name)
        said = _with_no_such_recipe(turn, error)
        if not said.recipes and turn.reading.act in OF_ITS_PARTS:  # It was only an aside.
            turn.memory.focus = turn.memory.focus or opened
        return said
    except WhydishError as error:
        return Said(str(error))


def _is_no_title(turn: Turn, name: Token) -> bool:
    """At a recipe, plain words such as "my bird" name no other dish, unless one is asked for."""
    parts = name.parts or (name,)
    is_plain = all(map(is_english, name.word.split())) and not any(x.is_dish for x in parts)
    is_plain = is_plain and not finds(turn.tokens, "<nutrient> is|are? there? in a|an !@portion")
    is_with = finds(turn.reading.words, "with|without the <food>|<dish> <stop>")
    return (is_plain or is_with) and turn.reading.act in OF_ITS_PARTS


def _about_the_recipe_instead(turn: Turn, name: Token) -> Said:
    if turn.reading.act in ("steps", "ingredients", "convert") or name not in turn.tokens:
        return look_up(turn)
    return answer(turn.saying([chosen(turn.resolve(None).id), *turn.without(name).tokens]))


def _with_no_such_recipe(turn: Turn, error: NoSuchRecipeError) -> Said:
    """What was taken for a name may be a word to explain, a wish, or a part of the dish in view."""
    act, name = turn.reading.act, error.name
    if act == "compare" and notes_on(turn.text, "terms"):
        return define(turn)
    if act == "show" and turn.session.request and finds(turn.reading.words, "the <any> one"):
        return lists.refine(_restated(turn)).within(error.lack)
    is_a_food = len(name.foods) == 1 and not name.parts[-1].is_dish
    is_a_part = is_a_food or finds(name.parts, "@part_of_a_dish")
    is_in_view = turn.memory.focus or (turn.memory.listed and not finds(turn.tokens, "the|a|an"))
    if is_a_part and is_in_view and act in OF_ITS_PARTS and name in turn.tokens:
        return answer(turn.saying([chosen(turn.resolve(None).id), *turn.without(name).tokens]))
    if act in ("steps", "show", "similar", "healthier", "ingredients"):
        return lists.nearest(_restated(turn)).within(error.lack * (not is_a_food))
    return Said(str(error))


def _for_each_recipe(turn: Turn) -> list[Turn]:
    """ "How long do the first two take?" is one question about each."""
    several = turn.several_recipes() if turn.reading.act in _ASKED_OF_EACH else []
    if not several or (
        turn.reading.act in ("ingredients", "servings", "show") and not _is_listed(turn)
    ):
        return [turn]
    if not finds(turn.reading.words, "<place>|top|other|others|rest|both|<number>|all|each"):
        several = several[:_MOST_UNASKED]
    rest = [token for token in turn.tokens if token.kind not in ("place", "number", "them", "it")]
    return [turn.saying([Token("in"), chosen(card.id), Token(","), *rest]) for card in several]


def _is_listed(turn: Turn) -> bool:
    """In "2 for 6" and "those amounts for 6", not everything counts recipes."""
    return finds(turn.reading.words, "<place>|top <number>, both, <place> and the? <place>")


def _restated(turn: Turn) -> Turn:
    phrases = [each for phrase in turn.reading.phrases for each in as_a_statement(phrase)]
    return replace(turn, reading=replace(turn.reading, phrases=phrases))


def _pinned(turn: Turn) -> Tokens:
    """The question is about to replace the list, so "the second one" is settled now."""
    places = [token for token in turn.references() if token.kind in ("place", "number")]
    return [chosen(turn.resolve(t).id) if t in places else t for t in turn.tokens]
