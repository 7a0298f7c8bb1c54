"""Answers a sentence about the plan or the shopping list, and leaves any other alone."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial, reduce

from engine.conversation import dialogue
from engine.conversation.memory import Awaited, Memory
from engine.conversation.planning.classifier import NO_VIEW
from engine.conversation.planning.days import days_in, tidy
from engine.conversation.planning.examples import TOPICS
from engine.conversation.planning.marking import marked
from engine.conversation.planning.orders import Order, orders_in
from engine.conversation.planning.pieces import HARM
from engine.conversation.planning.plan_talk import PlanTalk
from engine.conversation.planning.references import with_dinners_as_days
from engine.conversation.planning.shopping_talk import ShoppingTalk
from engine.conversation.reading.stances import Stance
from engine.conversation.reply import Said
from engine.conversation.turn import Turn, UnclearError
from store.errors import WhydishError

# With neither topic in view, a sentence must have a day or one of these.
_CUES = re.compile(
    r"plan|menu|week|fortnight|wish|days|nights|dinners|suppers|meals|we (?:hav|eat)ing|lis[ty]"
    r"|shop|store|market|grocer|buy|cart|basket|pantry|cupboard|larder|staple|tick|check|cross"
    r"|mark|out of|always|usually|used up|pick up|tesco|aldi|costco"
)
_AT_THE_STOVE = re.compile(r"plan|list|shop|pantry|day\b")
_THE_LIST = re.compile(r"\b(?:the|my|our) list\b(?! of)")
_MAY_SPEAK_OF_HARM = ("new", "wish", "suits", "which")
_OF_A_DINNER = (
    "day", "why", "move", "keep", "unkeep", "keep_only", "redraw", "clear", "set", "double",
)  # fmt: skip


def answer(
    turn: Turn, text: str, turn_for: Callable[[str], Turn], awaited: Awaited | None
) -> tuple[str, Said] | None:
    """Give the topic and the answer. `turn_for` reads a recipe's name."""
    topic = view = _view(turn.memory, text)
    said = []
    try:
        if view in TOPICS and awaited and awaited.on_yes and dialogue.agrees(turn):
            return view, awaited.on_yes()
        for order in _orders(turn, tidy(text), view):
            topic = order.topic
            talk = (PlanTalk if topic == "plan" else ShoppingTalk)(turn, order, view, turn_for)
            if part := talk.answer():
                said.append(part)
                view = topic
    except UnclearError as unclear:
        names = "; ".join(card.name for card in unclear.candidates)
        said.append(Said(f"{unclear} Say it again with one of: {names}."))
    except WhydishError as error:
        said.append(Said(str(error)))
    return (topic, reduce(Said.then, said)) if said else None


def _view(memory: Memory, text: str) -> str:
    """A topic stays in view through a misunderstanding, and "the list" is the latest one."""
    if memory.topic in TOPICS:
        return memory.topic
    is_latest = memory.latest_list == "shopping" and _THE_LIST.search(tidy(text))
    return "shopping" if is_latest else NO_VIEW


def _orders(turn: Turn, text: str, view: str) -> list[Order]:
    if view == NO_VIEW and not (_CUES.search(text) or _names_a_day(text)):
        return []
    if turn.memory.is_cooking and view == NO_VIEW and not _AT_THE_STOVE.search(text):
        return []
    people = [each.lower() for each in turn.app.directory.household() if each != "me"]
    mark = partial(marked, vocabulary=turn.vocabulary, people=people)
    orders = orders_in(text, view, mark)
    # "The risotto" may stand for its day, but "use the spinach" is not about Spinach Rice.
    if view == "plan" or any(order.act in ("why", "move") for order in orders):
        dated = with_dinners_as_days(text, turn.session.plan.meals(), turn.memory.listed)
        is_of_food = any(x.act in ("wish", "new") or x.topic != "plan" for x in orders)
        if dated != text and not is_of_food:
            by_day = orders_in(dated, view, mark)
            orders = by_day if any(each.act in _OF_A_DINNER for each in by_day) else orders
    if HARM.search(text) or any(each.stance is Stance.HARM for each in turn.reading.phrases):
        # An allergy belongs in the profile, unless it is told of a plan or of some days.
        has_day = any(word.mark == "day" for order in orders for word in order.words)
        is_told = HARM.search(text) is not None
        return [x for x in orders if _may_speak_of_harm(x, has_day, is_told)]
    return orders


def _names_a_day(text: str) -> bool:
    """The "sun" of "sun cream" is none."""
    days = days_in(text, date.today())
    return any(text[day.start : day.end] not in ("sun", "sat", "wed") for day in days)


def _may_speak_of_harm(order: Order, has_day: bool, is_told: bool) -> bool:
    if order.act == "wish":
        return has_day
    return order.act in _MAY_SPEAK_OF_HARM or (not is_told and order.is_clear)
