"""This module runs the conversation task: whydish answers a participant as it would a user,
and keeps nothing."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.application.session import Session
from engine.application.views import Card
from engine.conversation import Conversation, Reply
from engine.study import diets
from engine.study.history import ParticipantHistory
from engine.study.protocol import UNEXPLAINED, Condition
from engine.study.study import Study
from engine.study.suggestions import (
    SuggestionList,
    build_for,
    by_style,
    trial_of,
)
from store.records import ME, Profile
from store.studies import guests
from store.studies.records import ConversationTurn, Explainable, Trial

_LIST_ROW = re.compile(r"^\d+\. .*\n?", re.MULTILINE)
_OFFER_TO_SAVE = re.compile(r'\n?^.*\bTo (?:save|stop|keep) .*, say "yes"\.$', re.MULTILINE)
_ASKS_FOR_REASONS = ("why", "why_not", "what_if", "how_it_works")
_ABOUT_DINNER = (
    "recommend", "search", "refine", "show", "ingredients", "steps", "time", "nutrition",
    "allergens", "rate", "compare", "healthier", "similar", "profile", "undo", "chat", "unknown",
    "convert", "substitute", "adapt", *_ASKS_FOR_REASONS,
)  # fmt: skip
_OFF_TOPIC = "Here I can help you to choose a dish. Say what you feel like, or ask about a recipe."
_NO_REASONS = "I can't go into that in this part of the study."
_LIMITS_HOLD = "That can't be changed during the study. Your diets and allergies hold throughout."


class Exchange(NamedTuple):
    reply: Reply
    profile: Profile  # This is the participant's, after all that they said.
    dishes: list[Card]  # The reply lists these, or is about this one.
    unsuitable: set[str]  # These ids are of dishes that something they said rules out.


def reply_to_last_message(
    study: Study, history: ParticipantHistory, block: int
) -> tuple[ConversationTurn, list[Trial]]:
    """Return the reply, and the dishes that are then on offer, with the condition's reasons."""
    condition, said = history.conditions[block - 1], history.messages(block)
    earlier = [turn.profile for turn in history.turns if turn.block < block]
    limits = earlier[-1] if earlier else diets.profile_of(study, history.answers)
    offered = history.on_offer(block)
    ids = [trial.recipe for trial in offered]
    exchange = converse(study, condition, limits, history.stars, said, ids)
    reply, found = exchange.reply, _as_options(study, condition, history.stars, exchange)
    text = _text(reply, condition, found[0].explanation if found else "")
    # A question about one dish of a list, or about none, leaves the list on offer.
    if reply.recipes or (found and reply.focus not in ids):
        offered = found
    first = 1 + sum(trial.block == block for trial in (*history.trials, *history.offered))
    suitable = [trial for trial in offered if trial.recipe not in exchange.unsuitable]
    return ConversationTurn(block, len(said), reply.intent, text, exchange.profile), [
        replace(trial, block=block, trial=number, round=len(said))
        for number, trial in enumerate(suitable, start=first)
    ]


def converse(
    study: Study,
    condition: Condition,
    limits: Profile,
    stars: Mapping[int, float],
    said: Sequence[str],
    on_offer: Sequence[str] = (),
) -> Exchange:
    """Answer the last of the messages.

    The participant is a user only inside a transaction that is rolled back. So their earlier
    messages are said again each time, and nothing that they say can change the database.
    """
    app = study.guest_app
    app.models.fixed = build_for(study, condition)
    with guests.visiting(app.db, limits, stars):
        session = Session(app)
        conversation = Conversation(session)
        for text in said:
            reply = _without_offer(conversation, conversation.ask(text))
            if (held := _holding(limits, now := session.profile())) != now:
                app.people.save_profile(ME, held)
                reply = Reply(reply.intent, _LIMITS_HOLD)
        if reply.intent not in _ABOUT_DINNER:  # It could be about the database's own plan.
            reply = Reply(reply.intent, _OFF_TOPIC)
        listed = reply.recipes[: study.protocol.conversation.dishes]
        dishes = listed or [session.card(id_) for id_ in filter(None, [reply.focus])]
        cards = (*dishes, *map(session.card, on_offer))
        unsuitable = {card.id for card in cards if session.conflicts(card)}
        return Exchange(reply, session.profile(), dishes, unsuitable)


def _without_offer(conversation: Conversation, reply: Reply) -> Reply:
    """A participant has no profile to save things in. An allergy is kept without asking."""
    if not (offer := _OFFER_TO_SAVE.search(reply.text)):
        return reply
    if "allergic to" in offer[0]:
        conversation.ask("yes")
    return replace(reply, text=reply.text.replace(offer[0], ""))


def _as_options(
    study: Study, condition: Condition, stars: Mapping[int, float], exchange: Exchange
) -> list[Trial]:
    keys = [card.key for card in exchange.dishes]
    others = {key: given for key, given in stars.items() if key not in keys}
    whys = SuggestionList(study, condition, others, exchange.profile, keys).whys if keys else {}
    remarks, options = dict(zip(keys, exchange.reply.remarks, strict=False)), []
    for key in filter(whys.__contains__, keys):
        why = replace(whys[key], lead=remarks.get(key, ""))
        explained = condition.style in {"best", *UNEXPLAINED, *by_style(why)}
        explainable: Explainable = "by this" if explained else "not by this"
        options.append(trial_of(study.protocol, condition, why, explainable, (0, 0, "converse", 0)))
    return options


def _holding(limits: Profile, now: Profile) -> Profile:
    """Put back any limit that was lifted, and the condition's own health weight."""
    held = {
        kind: tuple(dict.fromkeys([*getattr(now, kind), *getattr(limits, kind)]))
        for kind in ("allergens", "diets", "dislikes", "allergic_to")
    }
    return replace(now, **held, health=None)


def _text(reply: Reply, condition: Condition, reason: str) -> str:
    """Only the style "best" keeps the conversation's own reasons. A list is shown as options."""
    if reply.intent in _ASKS_FOR_REASONS and condition.style != "best":
        explains = reply.intent == "why" and condition.style != "none"
        return (reason if explains else "") or _NO_REASONS
    if reply.recipes:
        return f"{_LIST_ROW.sub('', reply.text).strip()}\nThe dishes are below.".strip()
    return reply.text
