"""The conversation task: whydish answers a participant as it would a user, and keeps nothing."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.application.session import Session
from engine.conversation import Conversation, Reply
from engine.study import diets
from engine.study.history import ParticipantHistory
from engine.study.protocol import UNEXPLAINED, Condition
from engine.study.study import Study
from engine.study.suggestions import (
    SuggestionList,
    TrialPlace,
    build_for,
    by_style,
    explanation_text,
    trial_of,
)
from store.records import ME, Profile
from store.studies import guests
from store.studies.records import ConversationTurn, Trial

_LIST_ROW = re.compile(r"^\d+\. .*\n?", re.MULTILINE)
_ASKS_FOR_REASONS = ("why", "why_not", "what_if", "how_it_works")
_ABOUT_DINNER = (
    "recommend", "search", "refine", "show", "ingredients", "steps", "time", "nutrition",
    "allergens", "rate", "compare", "healthier", "similar", "profile", "undo", "chat", "unknown",
    "substitute", "adapt", *_ASKS_FOR_REASONS,
)  # fmt: skip
_OFF_TOPIC = "Here I can help you to choose a dish. Say what you feel like, or ask about a recipe."
_NO_REASONS = "I can't go into that in this part of the study."
_LIMITS_HOLD = "That can't be changed during the study. Your diets and allergies hold throughout."


def reply_to_last_message(
    study: Study, history: ParticipantHistory, block: int
) -> tuple[ConversationTurn, list[Trial]]:
    """Return the reply, and the dishes that it offers, with the condition's explanations."""
    protocol, condition, said = (
        study.protocol,
        history.conditions[block - 1],
        history.messages(block),
    )
    earlier = [turn.profile for turn in history.turns if turn.block < block]
    limits = earlier[-1] if earlier else diets.profile_of(study, history.answers)
    reply, profile = converse(study, condition, limits, history.stars, said)
    cards = reply.recipes or [study.app.cookbook.card(id_) for id_ in filter(None, [reply.focus])]
    keys = [card.key for card in cards[: protocol.conversation.dishes]]
    stars = {key: given for key, given in history.stars.items() if key not in keys}
    explained = SuggestionList(study, condition, stars, profile, keys).whys if keys else {}
    whys = [explained[key] for key in keys if key in explained]
    if condition.style == "best":
        remarks = dict(zip(keys, reply.remarks, strict=False))
        whys = [replace(why, lead=remarks.get(why.card.key, "")) for why in whys]
    reason = next((explanation_text(protocol, condition, why) for why in whys), "")
    turn = ConversationTurn(
        block, len(said), reply.intent, _text(reply, condition, reason), profile
    )
    if not reply.recipes and reply.focus in {trial.recipe for trial in history.on_offer(block)}:
        return turn, []  # A question about one dish of a list leaves the list on offer.
    first = 1 + sum(trial.block == block for trial in (*history.trials, *history.offered))
    offered = []
    for number, why in enumerate((each for each in whys if not each.card.conflicts), start=first):
        has_reason = condition.style in {"best", *UNEXPLAINED, *by_style(why)}
        place: TrialPlace = block, number, "converse", len(said)
        offered.append(
            trial_of(protocol, condition, why, "by this" if has_reason else "not by this", place)
        )
    return turn, offered


def converse(
    study: Study,
    condition: Condition,
    limits: Profile,
    stars: Mapping[int, float],
    said: Sequence[str],
) -> tuple[Reply, Profile]:
    """Return the reply to the last message, and the participant's profile after it.

    They are a user only inside a transaction that is rolled back. So their earlier messages are
    said again each time, and nothing that they say can change the database.
    """
    app = study.guest_app
    app.models.fixed = build_for(study, condition)
    with guests.visiting(app.db, limits, stars):
        session = Session(app)
        conversation = Conversation(session)
        for text in said:
            reply = conversation.ask(text)
            if (held := _holding(limits, now := session.profile())) != now:
                app.people.save_profile(ME, held)
                reply = Reply(reply.intent, _LIMITS_HOLD)
        return reply, session.profile()


def _holding(limits: Profile, now: Profile) -> Profile:
    """Put back any limit that was lifted, and the condition's own health weight."""
    held = {
        kind: tuple(dict.fromkeys([*getattr(now, kind), *getattr(limits, kind)]))
        for kind in ("allergens", "diets", "dislikes", "allergic_to")
    }
    return replace(now, **held, health=None)


def _text(reply: Reply, condition: Condition, reason: str) -> str:
    """Only the style "best" keeps the conversation's own reasons. A list is shown as options."""
    if reply.intent not in _ABOUT_DINNER:
        return _OFF_TOPIC
    if reply.intent in _ASKS_FOR_REASONS and condition.style != "best":
        explains = reply.intent == "why" and condition.style != "none"
        return (reason if explains else "") or _NO_REASONS
    if reply.recipes:
        return f"{_LIST_ROW.sub('', reply.text).strip()}\nThe dishes are below.".strip()
    return reply.text
